import json
from dataclasses import replace

import pytest

from rules import READY_MADE

ED_DICE = [3, 3, 3, 4, 6, 4, 2, 1, 3]


async def test_from_help_to_a_first_roll_in_three_clicks(room):
    hero = await room.ann.click(await room.ann("help"), "Eteus")
    seen = await room.ann.pick(hero, "Roll a check", "Body", dice=[4])  # open, and pick
    assert (await room.rolled()).margin == 9
    assert seen.public


async def test_a_double_click_makes_no_twin(room):
    card = await room.ann("help")
    await room.ann.click(card, "Eteus")
    await room.refused(room.ann.click(card, "Eteus"), "You have Eteus already")


async def test_rolling_a_hero_then_the_swap_then_the_prelude(room):
    card = await room.ann("hero new", name="Kleon", pillar="mind", dice=ED_DICE)
    assert "Knit 4 · Kit 6 · Wit 4" in card.public
    assert list(card.options("Swap")) == ["Knit 4 and Kit 6", "Kit 6 and Wit 4"]
    swapped = await room.ann.pick(card, "Swap", "Kit 6 and")
    assert not any(name.startswith("Swap") for name in swapped.controls)
    await room.ann.pick(swapped, "Play the prelude", "Esoteric", dice=[14, 4])
    assert (await room.entry()).kind == "prelude"
    expected = dict(name="Kleon", kit=4, wit=6, saved=1, curses=1, prelude_done=True, weapons=())
    assert await room.stored("Kleon") == replace(READY_MADE["Private Ed"], **expected)
    await room.refused(room.ann("hero prelude", ability="wit"), "has passed")


async def test_the_swap_ends_when_anything_else_happens(room):
    form = await room.ann.click(await room.ann("help"), "Roll a hero")
    card = await room.ann.submit(form, name="Kleon", pillar=["Mind"], dice=ED_DICE)
    await room.refused(room.ann("hero prelude", ability="body"), "nine abilities")
    await room.ann("hero prelude", ability="wit", dice=[1, 1])
    await room.refused(room.ann.pick(card, "Swap", "Kit 6 and"), "swap has passed")


async def test_a_taken_name_is_refused_but_a_ready_made_hero_takes_a_number(room):
    await room.ann("hero pregen", template="Eteus")
    await room.ben("hero pregen", template="Eteus")
    assert (await room.stored("Eteus 2")).name == "Eteus 2"
    await room.ben("hero pregen", template="Eteus", name="ETÉUS")
    assert (await room.stored("ETÉUS 3")).name == "ETÉUS 3"
    await room.refused(room.ben("hero new", name="etéus", pillar="body"), "Eteus is taken")
    await room.refused(room.ben("hero new", name="\u200b", pillar="body"), "empty")
    await room.gm("gm mark", character="Eteus", state="dead")
    await room.refused(room.ann("hero new", name="Eteus", pillar="body"), "taken by a dead hero")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Sigríðr Ødd", "SIGRIDR odd"),
        ("Ὀδυσσεύς", "ΟΔΥΣΣΕΥΣ"),
        ("Игорь", "игО"),
        ("D’Arc", "d'arc"),
        ("武蔵", "武"),
        ("Weiß", "ＷＥＩＳＳ"),
        ("100%_x", "100%_"),
    ],
)
async def test_names_match_as_people_type_them(room, name, typed):
    await room.ann.hero(name=name)
    await room.ann.hero(name="1000 x")
    assert (await room.ben("sheet", character=typed)).title == name
    assert await room.ben.suggestions("sheet", "character", typed) == [name]


async def test_a_whole_name_wins_and_an_ambiguous_one_lists_the_candidates(room):
    await room.ann.hero("Alexander")
    await room.ann.hero("Alexander in India")
    assert (await room.ann("sheet", character="alexander")).title == "Alexander"
    await room.refused(room.ann("sheet", character="alex"), "Alexander, Alexander in India")


async def test_the_active_hero_across_channels_and_threads(room):
    async def active(channel):
        return (await room.ann.at(channel)("sheet")).title

    here, there, elsewhere = room.channel, *map(room.guild.create_text_channel, "ab")
    thread = await room.thread()
    await room.ann.at(thread).hero("Eteus")
    await room.ann.at(there).hero("Alexander")
    assert [await active(c) for c in (here, thread, there)] == ["Eteus", "Eteus", "Alexander"]
    assert await active(elsewhere) == "Alexander"
    await room.ann.at(thread).hero()
    await room.restart()
    assert [await active(c) for c in (here, thread)] == ["Eteus", "Private Ed"]
    await room.ann("hero switch", character="alex")
    assert [await active(c) for c in (here, thread)] == ["Alexander", "Private Ed"]
    assert await active(await room.thread()) == "Alexander"
    assert "Alexander · active here" in (await room.ann("hero list")).text
    await room.refused(room.gm("hero switch", character="alex"), "not your hero")


async def test_deleting_leaves_only_a_name_and_frees_it(room, snapshot):
    await room.ann.hero("Eteus")
    card = await room.ann.hero(notes="a secret past")
    assert (await room.ann.confirm("hero delete", character="ed")).public == snapshot
    assert (await room.entry()).kind == "delete"
    row = (await room.rows("characters"))[1]
    assert (row["name"], row["owner_id"], row["sheet"]) == ("Private Ed", None, {"kind": "hero"})
    assert (await room.ann("sheet")).title == "Eteus"
    await room.refused(room.ann("undo"), "cannot be undone")
    await room.ben.hero()
    await room.refused(room.ann.pick(card, "Roll a check", "Body"), "deleted")


async def test_the_sheets_menu_rolls_in_the_open_and_redraws_the_sheet(room, snapshot):
    await room.ann.hero()
    sheet = await room.ann("sheet")
    assert sheet.private
    seen = await room.ann.pick(sheet, "Roll a check", "Pray over Social", dice=[3])
    assert seen.public == snapshot
    assert (await room.stored("Private Ed")).jinxed
    assert "Jinxed" in sheet.text
    assert list((await room.ben("sheet", character="ed")).controls) == ["Explain", "Picture"]
    assert not (await room.ann("sheet", public=True)).private


async def test_a_hero_file_goes_out_and_comes_back_whole(room):
    await room.ann.hero(name="Ὀδυσσεύς", notes="one\ntwo", curses=3, jinxed=True, pathos_earned=-2)
    exported = await room.ann("hero export")
    assert exported.private
    _, elsewhere = room.new_server()
    await room.env.settle()
    await elsewhere("hero import", file=("any.json", await exported.file()))
    assert await (await elsewhere("hero export")).file() == await exported.file()
    assert json.loads(await exported.file())["curses"] == 3


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"name": "Ed",', "broken at line 1"),
        (b"[1, 2]", "not a hero file"),
        (b'{"format": "grunt-table"}', "not a grunt-hero file"),
        (b'{"version": 2}', "upgrade"),
        (b" " * 65537, "64 KiB"),
        (b"\n", "empty"),
        ("Éd".encode("cp1252"), "not UTF-8"),
        ("Ed".encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_file(room, content, words):
    await room.refused(room.ann("hero import", file=("ed.json", content)), words)


async def test_only_a_gm_imports_a_foe(room):
    text = b"Ogre\nKind: foe\nStr 12, Sta 9, Agi 2, Knit 1, Kit 1, Wit 1, Ani 5, Soc 1, Eso 1"
    refused = await room.ann("hero import", file=("ogre.txt", text))
    assert ("Only a GM" in refused.text, refused.buttons) == (True, ["Fix it"])
    assert (await room.gm.confirm("hero import", file=("ogre.txt", text))).private
    assert (await room.stored("Ogre")).hit_points == 23


async def test_damage_and_healing(room, snapshot):
    await room.ann.hero()
    await room.refused(room.ann("heal", amount=2), "no wounds")
    seen = await room.ann("damage", amount=9, target="ed")
    assert (seen.title, seen.footer) == ("9 damage · Private Ed", "HP 0/9 · at Death's Door · #2")
    assert (await room.ann("heal", amount=4)).footer == snapshot
    assert (await room.stored("Private Ed")).wounds == 5
    await room.refused(room.ann("damage", amount=1, target="ed", by="ed"), "both target")


async def test_the_party_is_paged_and_a_player_keeps_25_heroes(room):
    await room.refused(room.ann("party"), "Nobody has a hero")
    for _ in range(25):
        await room.ann("hero pregen", template="Eteus")
    await room.refused(room.ann("hero pregen", template="Eteus"), "25 heroes")
    await room.ben.hero()
    await room.refused(room.gm("gm assign", character="ed", player=room.ann.actor), "25 heroes")
    await room.gm("gm mark", character="Eteus 2", state="retired")
    party = await room.ben("party")
    assert "Eteus 2 " not in party.public
    assert "Eteus 3 " in party.public
    assert party.footer == "25 living heroes"
    await room.ben.click(party, "Next")
    await room.ben.click(party, "Next")
    await room.ben.click(party, "Next")
    assert "Private Ed" in party.public
    assert list(party.controls) == ["Previous"]


@pytest.mark.parametrize("way", [("undo", {}), ("hero delete", {"character": "Third"})])
async def test_when_the_active_hero_goes_the_one_chosen_before_is_active(room, way):
    for name in ("First", "Second"):
        await room.ann.hero(name=name)
    await room.ann("hero switch", character="First")
    await room.ann.hero(name="Third", notes="of Argos")
    question = await room.ann(way[0], **way[1])
    assert "copy" in question.text
    gone = await room.ann.click(question, "Confirm")
    assert "First is now the active hero" in gone.public
    assert (await room.ann("sheet")).title == "First"
    [copy] = [message for message in gone.messages if message.attachments]
    assert copy.ephemeral
    await room.ann("hero import", file=("third.json", await copy.attachments[0].read()))
    assert (await room.stored("Third")).notes == "of Argos"


async def test_undoing_a_creation_warns_that_it_is_for_good(room):
    await room.ann.hero()
    assert "Private Ed will be gone for good" in (await room.ann("undo")).text


async def test_a_dead_or_assigned_hero_does_not_take_over(room):
    for name in ("First", "Second"):
        await room.gm.hero(name=name)
        await room.gm("gm assign", character=name, player=room.ann.actor)
    await room.ann.hero(name="Ghost", dead=True)
    assert (await room.ann("sheet")).title == "First"


async def test_an_undone_swap_is_offered_again(room):
    card = await room.ann("hero new", name="Kleon", pillar="mind", dice=ED_DICE)
    await room.ann.pick(card, "Swap", "Kit 6 and")
    await room.ann.confirm("undo")
    await room.ann.pick(card, "Swap", "Knit 4 and")
    assert (await room.stored("Kleon")).knit == 6


async def test_a_suggestions_label_finds_its_character(room):
    await room.gm("gm foe", name="Rat", body=3)
    await room.gm("damage", amount=3, target="Rat")
    [label] = await room.gm.suggestions("damage", "target")
    await room.gm("damage", amount=1, target=label)
    assert (label, (await room.stored("Rat")).wounds) == ("Rat · down", 4)
