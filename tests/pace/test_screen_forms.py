"""Call, Battle, Note and Award, on the GM's screen."""

import pytest

from rules.character import Item
from rules.gear import MOST_KINDS, MOST_OF_A_KIND


async def fill_in(room, job, **fields):
    form = await room.gm.click(await room.gm("gm screen"), job)
    return await room.gm.submit(form, **fields)


async def a_party(room):
    await room.ann.hero("Eteus", items=())
    await room.ben.hero(items=())
    await room.person().hero("Alexander", items=())


async def packs(room):
    heroes = [await room.stored(name) for name in ("Eteus", "Private Ed", "Alexander")]
    return [{item.name: item.count for item in hero.items} for hero in heroes]


async def test_each_form_stores_what_its_command_does(room):
    await a_party(room)
    ben = f"<@{room.ben.id}>"
    call = {"action": "spot the ambush", "skill": "Tracking"}
    for job, fields, command, options in (
        (
            "Call",
            {"ability": ["Wit"], "edge": ["Disadvantage"], "players": ["Private"], **call},
            "gm call",
            {"ability": "wit", "edge": "disadvantage", "players": ben, **call},
        ),
        ("Call", {"ability": ["Body"]}, "gm call", {"ability": "body"}),
        ("Note", {"text": "Rain,\nand no fire."}, "gm note", {"text": "Rain, and no fire."}),
        (
            "Note",
            {"text": "Hush.", "readers": ["GMs"]},
            "gm note",
            {"text": "Hush.", "secret": True},
        ),
        (
            "Award",
            {"deed": "held on", "players": ["Private"]},
            "gm deed",
            {"text": "held on", "players": ben},
        ),
    ):
        by_form = await fill_in(room, job, **fields)
        by_command = await room.gm(command, **options)
        first, second = await room.entry(by_form.number), await room.entry(by_command.number)
        for part in ("kind", "text", "details", "secret", "character_ids"):
            assert getattr(first, part) == getattr(second, part)
        assert by_form.private == by_command.private == first.secret


async def test_battle_starts_one_with_new_and_prepared_foes(room):
    await a_party(room)
    await room.gm("gm foe", name="Ogre", body=20, count=2)
    await room.gm("gm foe", name="Lurker", body=20)
    board = await fill_in(
        room,
        "Battle",
        name="The ford",
        foe=["Raider"],
        number=" 3",
        others=["Ogre", "Chieftain"],
        players=["Eteus", "Alexander"],
    )
    battle = await room.battle()
    assert await room.roster() == [
        "Raider 1",
        "Raider 2",
        "Raider 3",
        "Chieftain",
        "Ogre 1",
        "Ogre 2",
    ]
    assert (battle.name, battle.called) == ("The ford", await room.ids_of("Eteus", "Alexander"))
    assert len(room.public_cards()) == 4
    assert [word for word in ("Raider", "Ogre", "Lurker", "Body") if word in board.public] == [
        "Raider",
        "Ogre",
    ]
    await room.ann.click(board, "Join")
    assert "Eteus" in await room.roster()


async def test_award_shares_items_evenly_and_the_odd_ones_go_round(room):
    await a_party(room)
    award = await fill_in(room, "Award", deed="held the ford", items="31 drachmas, rope\nlamp")
    assert await packs(room) == [
        {"drachmas": 11, "rope": 1},
        {"drachmas": 10, "lamp": 1},
        {"drachmas": 10},
    ]
    assert "Gains 11 drachmas and rope" in award.public
    assert (await room.stored("Alexander")).deeds == (await room.entry(4)).change_to(3).fields[
        "deeds"
    ][1]
    await fill_in(room, "Award", items="2 Drachmas")
    assert [pack["drachmas"] for pack in await packs(room)] == [11, 11, 11]
    recap = (await room.ann("recap")).text
    assert "Eteus, Private Ed and Alexander shared 31 drachmas, rope and lamp." in recap
    await room.gm.confirm("undo")
    await room.gm.confirm("undo")
    assert await packs(room) == [{}, {}, {}]


@pytest.mark.parametrize(
    ("job", "fields", "cause"),
    [
        ("Award", {"deed": "held the ford", "items": "2d6 drachmas"}, "2d6 drachmas"),
        ("Award", {"deed": "held the ford", "items": "3 figs"}, "kinds of item"),
        ("Award", {"items": "3 coins"}, "coins"),
        ("Award", {"items": ", ,"}, "no items"),
        ("Award", {"deed": " "}, "empty"),
        ("Battle", {"name": "The ford", "foe": ["Wolf"], "number": "0"}, "number of foes"),
        ("Battle", {"name": "The ford", "foe": ["Wolf"], "number": "d6"}, "number of foes"),
        ("Battle", {"name": "The ford", "number": "3"}, "pick one"),
        ("Battle", {"foe": ["Wolf"], "number": "40", "others": ["Lion"]}, "at most"),
        ("Note", {"text": "\u200b"}, "empty"),
    ],
)
async def test_bad_input_changes_nothing_and_hands_the_text_back(room, job, fields, cause):
    await room.ann.hero("Eteus", items=())
    trinkets = [Item(f"trinket {number}", 1) for number in range(MOST_KINDS - 1)]
    await room.ben.hero(items=(Item("coins", MOST_OF_A_KIND), *trinkets))
    refusal = await room.refused(fill_in(room, job, **fields), cause)
    kept = (await refusal.file()).decode()
    assert [text for text in fields.values() if isinstance(text, str) and text not in kept] == []


async def test_a_form_is_refused_before_it_is_typed_or_else_hands_the_text_back(room):
    screen = await room.gm("gm screen")
    for job in ("Call", "Award"):
        await room.refused(room.gm.click(screen, job), "Nobody has a hero")
    await a_party(room)
    award, battle = await room.gm.click(screen, "Award"), await room.gm.click(screen, "Battle")
    await room.gm("gm mark", character="Eteus", state="dead")
    await room.gm("battle start")
    refusal = await room.refused(room.gm.submit(award, items="rope", players=["Eteus"]), "dead")
    assert await refusal.file() == b"rope"
    refusal = await room.refused(room.gm.submit(battle, name="The ford"), "under way")
    assert await refusal.file() == b"The ford"
