"""Nothing that one member does changes what is another's, beyond what they were given."""

import pytest

from rules.character import Armour, Item, Weapon
from tests.all_controls import ETEUS
from tests.episodes.table import battle, begin, check, gather, press

BIRTH = [1, 2, 3, 4, 4, 4, 5, 5, 5]
PACK = (Item("Drachmas", 10), Item("Pebble", 99))


@pytest.fixture(autouse=True)
async def heroes(room):
    await room.ann.hero("Eteus", items=PACK, weapons=(Weapon("Quillon", 5),))
    await room.ben.hero(saved=1, armour=None)


async def rename(person, name):
    asked = await person.submit(await person("hero edit"), sheet=f"Name: {name}")
    if "Confirm" in asked.controls:
        await person.click(asked, "Confirm")


@pytest.mark.parametrize("is_ally", [False, True])
async def test_only_a_gm_gives_to_a_foe(room, is_ally):
    await room.gm("battle start", players="ed")
    await room.gm("gm foe", name="Wolf", ally=is_ally)
    await room.refused(room.ann("gear give", name="Shield", to="Wolf"), "Only a GM", "Shield")
    assert "Wolf" not in await room.ann.suggestions("gear give", "to")
    assert "Wolf" in await room.gm.suggestions("gear give", "to")
    await room.gm("gear give", name="Shield", to="Wolf", character="Eteus")
    assert (await room.stored("Wolf")).armour.name == "Shield"


async def test_a_hero_in_an_episode_takes_gifts_from_its_party_and_gms_alone(room):
    await gather(room, check(), room.ben)
    await room.refused(room.ann("gear give", name="Pebble", to="ed"), "in an episode")
    assert "Private Ed" not in await room.ann.suggestions("gear give", "to")
    await room.gm("gear give", name="Pebble", to="ed", character="Eteus")
    await press(room.ann, "Join")
    await room.ann("gear give", name="Pebble", to="ed")
    assert (await room.stored("Private Ed")).items == (Item("Pebble", 2),)


async def test_gifts_and_a_new_name_leave_a_burn_open_and_outlast_it(room):
    failure = await room.ben("check", ability="wit", dice=[6])
    for gift in ("Pebble", "Shield", "Quillon"):
        await room.ann("gear give", name=gift, to="ed")
    await rename(room.ben, "Edmund")
    await room.ben.click(failure, "Burn", dice=[1])
    ed = await room.stored("Edmund")
    assert (ed.saved, ed.items, ed.armour.name) == (0, (Item("Pebble"),), "Shield")
    assert ed.weapons[-1].name == "Quillon"


async def test_a_gift_leaves_a_burn_open_in_a_battle(room):
    await room.leave_foes_to_the_gm()
    board = await room.gm("battle start", players="ed")
    await room.gm("gm foe", name="Lion")
    await room.ben.click(board, "Attack", dice=[17, 18])
    await room.ann("gear give", name="Pebble", to="ed")
    await room.ben.click(board, "Burn", dice=[2])
    assert (await room.stored("Lion")).wounds


async def test_no_number_of_gifts_nor_a_new_name_ends_the_swap(room):
    card = await room.ben("hero new", name="Kleno", pillar="body", dice=BIRTH)
    for _ in range(51):
        await room.ann("gear give", name="Pebble", to="Kleno")
    await rename(room.ben, "Kleon")
    await room.ben.pick(card, "Swap", "Strength 1 and Agility 3")
    assert (await room.stored("Kleon")).strength == 3


async def test_an_edit_of_a_number_still_ends_the_swap_and_the_burn(room):
    card = await room.ben("hero new", name="Kleon", pillar="body", dice=BIRTH)
    failure = await room.ben("check", ability="wit", character="ed", dice=[6])
    for name in ("Kleon", "ed"):
        form = await room.ben("hero edit", character=name)
        text = form.fields["sheet"]["value"].replace("Wounds: 0", "Wounds: 1")
        await room.ben.submit(form, sheet=text)
    await room.refused(room.ben.pick(card, "Swap", "Strength 1 and Agility 3"), "has passed")
    await room.refused(room.ben.click(failure, "Burn"), "Too late")


async def test_a_gift_is_the_takers_name_and_all(room):
    await room.ann("gear give", name="Drachmas", to="ed", count=10)
    await room.ann("gear give", name="Quillon", to="ed")
    await room.ben("gear item", name="Drachmas", count=500)
    before = await room.stored("Private Ed")
    asked = await room.ann("privacy erase")
    assert "A gift is the taker's" in asked.text
    await room.ann.click(asked, "Confirm")
    assert await room.stored("Private Ed") == before
    assert "is given 10 Drachmas" in (await room.ben("log", character="ed")).text
    assert "Pebble" not in str(await room.dump())


async def test_gear_that_a_gm_put_on_a_sheet_stays_until_its_bearer_goes(room):
    await room.gm("gear item", name="Zz darics", count=3, character="ed")
    await room.gm("gear armour", name="Zz quilt", protection=2, character="ed")
    await room.gm("gear skill", name="Zz quoits", character="ed")
    await room.gm("check", ability="wit", skill="Zz", character="ed", action="a throw", dice=[1])
    await room.gm.confirm("privacy erase")
    ed = await room.stored("Private Ed")
    assert (ed.items, ed.armour) == ((Item("Zz darics", 3),), Armour("Zz quilt", 2))
    assert ed.skills == ("Zz quoits",)
    await room.ben.confirm("privacy erase")
    assert "Zz" not in str(await room.dump())


async def test_an_erasure_leaves_the_words_of_anothers_attacks_and_calls(room):
    await room.leave_foes_to_the_gm()
    await room.ann("gear skill", name="Climbing")
    call = await room.gm("gm call", ability="wit", action="the cliff", skill="Climbing")
    await room.gm("battle start")
    await room.gm("gm foe", name="Lion")
    await room.ben("attack", target="Lion", action="for Bunker Hill", dice=[17, 18])
    await room.gm("attack", target="Lion", character="Eteus", action="he leaps", dice=[17])
    await room.ann("gear give", name="Quillon", to="ed")
    await room.ann.confirm("privacy erase")
    attacks = [row["text"] for row in await room.rows("entries") if row["kind"] == "attack"]
    assert attacks == ["Rifle\nfor Bunker Hill", "\nhe leaps"]
    assert (await room.entry(call.number)).text == "the cliff (skill: Climbing)"


@pytest.mark.parametrize("again_before", [0, 2])
async def test_roll_again_posts_no_erased_label(room, again_before):
    card = await room.ann("roll", dice="d6 # Zzyzx", faces=[1])
    for _ in range(again_before):
        card = await room.ben.click(card, "Roll again", dice=[2])
        assert "Zzyzx" in card.public
    await room.ann.confirm("privacy erase")
    assert "Zzyzx" not in (await room.ben.click(card, "Roll again", dice=[3])).text


async def test_a_refused_undo_is_the_same_whatever_was_done_in_secret(room):
    gift = await room.ann("gear give", name="Pebble", to="ed")
    failure = await room.ben("check", ability="wit", secret=True, dice=[6])
    before = await room.refused(room.ann("undo", entry=gift.number), f"#{gift.number + 1}")
    await room.ben.click(failure, "Burn", dice=[6])
    await room.gm("check", ability="wit", character="ed", secret=True, dice=[1])
    after = await room.refused(room.ann("undo", entry=gift.number))
    assert after.text == before.text
    await room.refused(room.ann("undo", entry=gift.number + 2), "There is no entry")
    await room.refused(room.gm("undo", entry=gift.number), f"#{gift.number + 2}")


async def test_an_undo_that_only_a_gms_secret_blocks_numbers_nothing(room):
    gift = await room.ann("gear give", name="Pebble", to="ed")
    await room.gm("check", ability="wit", character="ed", secret=True, dice=[1])
    refusal = await room.refused(room.ann("undo", entry=gift.number), "ask a GM")
    assert f"#{gift.number + 1}" not in refusal.text


async def foes(room):
    """The name and Strength of each foe, oldest first."""
    rows = await room.rows("characters")
    return [(r["name"], r["sheet"]["strength"]) for r in rows if r["sheet"]["kind"] == "foe"]


async def test_a_cast_takes_no_notice_of_the_gms_foes_and_lends_them_nothing(room):
    aside = room.gm.at(room.guild.create_text_channel("aside"))
    await aside("gm foe", name="Thug", body=30)
    await begin(room, battle(), room.ben)
    assert await foes(room) == [("Thug", 10), ("Thug", 3)]
    await aside("gm foe", name="Thug")
    assert (await foes(room))[-1] == ("Thug 2", 10)

    await aside("damage", amount=1, target="Thug")
    await room.gm("damage", amount=2, target="thu")
    rows = await room.rows("characters")
    assert [row["sheet"]["wounds"] for row in rows if row["name"] == "Thug"] == [1, 2]
    assert await aside.suggestions("sheet", "character", "Thug") == ["Thug", "Thug 2"]


async def test_the_gms_foes_take_no_notice_of_a_cast(room):
    aside = room.gm.at(room.guild.create_text_channel("aside"))
    await begin(room, battle(), room.ben)
    await room.refused(aside("gm foe", name="Thug"), "No earlier or stock foe")
    await aside("gm foe", name="Thug", body=30)
    assert await foes(room) == [("Thug", 3), ("Thug", 10)]

    exported = await (await room.gm("table export")).file()
    _, other_gm = room.new_server()
    imported = await other_gm.confirm("table import", file=("table.json", exported))
    assert "A game is imported" in imported.text


async def test_two_in_one_battle_never_answer_to_one_name(room):
    await room.gm.at(room.guild.create_text_channel("aside"))("gm foe", name="Thug", body=30)
    await begin(room, battle(), room.ben)
    await room.gm("gm foe", name="Thug")
    assert (await room.roster()).count("Thug") == 1


async def test_a_cast_goes_with_its_author(room):
    await begin(room, battle(), room.ben)
    await room.gm.confirm("privacy erase")
    rows = await room.rows("characters")
    assert [(r["name"], r["status"]) for r in rows if r["sheet"]["kind"] == "foe"] == [
        ("", "deleted")
    ]


async def test_a_hero_in_an_episode_is_challenged_by_its_party_and_gms_alone(room):
    """The bot rolls for a rival who is away or silent, which would spend what the hero holds."""
    await gather(room, check(), room.ben)
    await room.refused(room.ann("versus", form="hunt", against="ed"), "in an episode")
    await press(room.ann, "Join")
    await room.ann("versus", form="hunt", against="ed")
    assert (await room.entry()).kind == "match"


async def test_an_erasure_leaves_anothers_unfinished_sheet(room):
    await room.ann.hero(name="Al")
    preview = await room.ben.paste(ETEUS.replace("Kleon", "Alkaios"))
    await room.ann.confirm("privacy erase")
    await room.ben.click(preview, "Confirm")
    assert (await room.stored("Alkaios")).strength
