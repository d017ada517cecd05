import re

import pytest


def numbers(seen):
    return [int(number) for number in re.findall(r"^#(\d+) ", seen.text, re.MULTILINE)]


async def test_the_log_is_paged_and_shows_dice_changes_and_undos(room):
    await room.refused(room.ann("log"), "nothing there yet")
    await room.ann.hero()
    await room.ann("check", ability="kit", dice=[6, 10])
    await room.gm.confirm("undo", entry=2)
    for _ in range(7):
        await room.ben("roll", dice="d6", faces=[4])
    log = await room.ben("log")
    assert log.private
    assert (numbers(log), list(log.controls)) == ([10, 9, 8, 7, 6], ["Older", "Luck"])
    await room.ben.click(log, "Older")
    assert (numbers(log), list(log.controls)) == ([5, 4, 3, 2, 1], ["Newer", "Luck"])
    for words in ("#2 · UNDONE", "d20 → 10 against Fear 5", "Curses 0 → 5", "Curses 5 → 0"):
        assert words in log.text
    await room.ben.click(log, "Newer")
    assert (numbers(log), list(log.controls)) == ([10, 9, 8, 7, 6], ["Older", "Luck"])
    assert numbers(await room.ben("log", character="ed")) == [3, 2, 1]


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ([4, 5, 5, 5, 5, 5], "Too few to judge"),
        ([12, 8, 10, 10, 11, 9], "Nothing unusual"),  # chi-squared 1.0
        ([20, 8, 8, 8, 8, 8], "Unusual: under 1 time in 20 do fair dice stray this far"),  # 12.0
        ([25, 7, 7, 7, 7, 7], "Very unusual"),  # 27.0
    ],
)
async def test_luck(room, counts, words):
    faces = [face for face, count in enumerate(counts, 1) for _ in range(count)]
    await room.ann("roll", dice=f"{len(faces)}d6", faces=faces)
    luck = await room.ann.click(await room.ann("log"), "Luck")
    assert words in luck.text
    assert [int(n) for n in re.findall(r"^ +\d █+ +(\d+)", luck.text, re.MULTILINE)] == counts


async def test_luck_counts_a_burned_action_once_and_one_character_alone(room):
    await room.ann.hero(saved=1)
    await room.ann.click(await room.ann("check", ability="wit", dice=[6]), "Burn", dice=[1])
    await room.ann("roll", dice="d6", faces=[2])
    for options, words in (({}, "d6 · 3 rolled"), ({"character": "ed"}, "d6 · 2 rolled")):
        assert words in (await room.ann.click(await room.ann("log", **options), "Luck")).text


async def test_a_player_undoes_a_run_of_their_own_slips_in_reverse(room, snapshot):
    await room.refused(room.ann("undo"), "nothing to undo")
    await room.ann.hero()
    await room.ann("damage", amount=5, target="ed")
    await room.ann("heal", amount=2)
    await room.refused(room.ann("undo", entry=2), "first undo #3")
    await room.refused(room.ben("undo", entry=3), "Only a GM")
    again = await room.ann("undo")
    assert (await room.ann.confirm("undo")).public == snapshot
    assert (await room.stored("Private Ed")).wounds == 5
    await room.refused(room.ann.click(again, "Confirm"), "already")
    await room.refused(room.gm("undo", entry=4), "cannot be undone")
    await room.ann.confirm("undo")
    assert (await room.stored("Private Ed")).wounds == 0
    assert (await room.ann.confirm("undo")).public == snapshot
    await room.refused(room.ann("sheet"), "no hero yet")
    await room.refused(room.gm("undo", entry=2**40), "no entry")


async def test_only_a_gm_undoes_dice_rites_furies_and_nightfall(room):
    await room.ann.hero(berserker=True, wounds=10, strength=6)
    await room.gm("battle start")
    for deed in (
        lambda: room.ann("check", ability="wit", dice=[6]),
        lambda: room.ann("roll", dice="d6", faces=[6]),
        lambda: room.ann("berserk rite"),
        lambda: room.ann("berserk fury"),
    ):
        number = (await deed()).number
        await room.refused(room.ann("undo"), "Only a GM")
        await room.gm.confirm("undo", entry=number)
    await room.ann.click(await room.ann("battle status"), "Join")
    await room.refused(room.ann("undo"), "Only a GM")
    await room.ann("damage", amount=3, target="ed")
    await room.ann.confirm("berserk night")
    await room.refused(room.ann("undo"), "Only a GM")


async def test_settings_cannot_be_undone(room):
    await room.gm("table settings", hubris_test="pathos")
    await room.refused(room.gm("undo"), "/table settings")


async def test_free_dice(room, snapshot):
    seen = await room.ann("roll", dice="4D6 k3 - 1 + d% <= 60 the gate", faces=[2, 5, 1, 6, 48])
    assert (await room.entry()).details.total == 60
    assert (await room.entry()).details.success
    assert seen.public == snapshot
    assert (await room.ann("roll", dice="2d6<=7", faces=[4, 4])).title == snapshot
    assert (await room.entry()).details.success is False
    assert (await room.ann("roll", dice="100d1000", faces=[1000] * 100)).title == snapshot
    await room.refused(room.ann("roll", dice="Endurance"), "/check Stamina")
    await room.refused(room.ann("roll", dice="4d6!"), "does not know")
    await room.refused(room.ann("roll", dice="999999999d999"), "100 dice")


async def test_undoing_a_burn_brings_back_a_card_with_its_offers(room, snapshot):
    await room.ann.hero(saved=1)
    restored = await room.ann("check", ability="wit", dice=[6])
    await room.ann.click(restored, "Burn", dice=[1])
    await room.gm.confirm("undo", entry=3)
    assert restored.title == snapshot
    assert list(restored.controls) == ["Burn", "Overreach"]
    await room.ann.click(restored, "Burn", dice=[2])
    assert (await room.rolled()).margin == 2


async def test_undoing_a_battles_end_says_that_it_is_on_again(room, snapshot):
    await room.ann.hero()
    await room.ann.click(await room.gm("battle start"), "Join")
    await room.gm.confirm("battle end", dice=[1])
    undone = await room.gm.confirm("undo")
    assert undone.public == snapshot
    assert await room.roster() == ["Private Ed"]
    assert (await room.ann.click(undone, "Show the battle")).public == snapshot


async def test_an_undo_never_sends_anyone_down_a_chain_that_is_barred(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.ann("damage", amount=1, target="ed")
    await room.gm("damage", amount=1, target="ed", by="eteus")
    await room.refused(room.ann("undo", entry=3), "ask a GM to first undo #4, or fix it")
    await room.gm("table settings", sheet_edits="gm")
    await room.refused(room.ann("undo", entry=3), "Only a GM")
    await room.gm.confirm("hero delete", character="eteus")
    await room.refused(room.gm("undo", entry=3), "bars the way back")


async def test_an_undo_under_too_many_entries_is_not_listed(room):
    await room.ann.hero()
    for _ in range(52):
        await room.ann("damage", amount=1, target="ed")
    await room.refused(room.ann("undo", entry=3), "first undo 50 entries: #53, then")
    await room.refused(room.ann("undo", entry=2), "in over 50 entries")


async def test_a_burn_in_the_log_names_the_roll_that_it_overturned(room):
    await room.ann.hero(saved=2)
    card = await room.ann("check", ability="wit", dice=[6])
    for face in (5, 1):
        await room.ann.click(card, "Burn", dice=[face])
    log = (await room.ann("log")).text
    assert re.findall(r"#(\d) · OVERTURNED by #(\d)", log) == [("3", "4"), ("2", "3")]
    assert re.findall(r"overturns #(\d)", log) == ["3", "2"]


async def test_only_a_gm_undoes_damage_that_came_from_dice(room):
    await room.ann.hero()
    await room.gm("table settings", damage="named")
    battle = await room.gm("battle start")
    await room.ann.click(battle, "Join")
    await room.gm("gm foe", name="Wolf")
    await room.ann.click(battle, "Attack", dice=[2])
    form = await room.ann.click(battle, "Damage")
    await room.ann.submit(form, dice=[6], **{name.replace(":", "_"): "d6" for name in form.fields})
    await room.refused(room.ann("undo"), "Only a GM")


async def test_where_only_a_gm_edits_an_undo_is_no_way_round(room):
    await room.gm("table settings", sheet_edits="gm")
    await room.gm("battle start")
    await room.gm("gm foe", name="Wolf", body=9)
    await room.ann("hero pregen", template="Eteus")
    await room.refused(room.ann("undo"), "Only a GM")
    await room.ann("damage", amount=1, target="Eteus")
    await room.refused(room.ann("undo"), "Only a GM")
    await room.ann("damage", amount=1, target="Wolf")
    await room.ann.confirm("undo")
    assert (await room.stored("Wolf")).wounds == 0


async def test_a_full_page_shows_the_die_that_stands_and_what_it_brought(room):
    await room.ann.hero(curses=9, rout=17)
    for _ in range(5):
        await room.ann("check", ability="spirit", action="a long speech " * 5, dice=[2, 20])
    text = (await room.ann("log")).text
    assert (text.count("→ 20 against 6"), "a success" in text) == (5, False)
    assert "Rout rises to 18" in text
