"""Which character a typed name means, and which names are free."""

import pytest

from bot.play.core.names import best_matches
from bot.store.sheets import Listing, Status
from rules.names import fold


@pytest.mark.parametrize(
    ("typed", "fitting", "others"),
    [
        ("red", ['"Red" Erik'], ["Alfred"]),
        ("red erik", ["“Red” Erik"], ["Red Erika"]),
        ("red o'neil", ['"Red" O’Neil'], []),
        ("harith", ["al-Harith"], []),
        ("al harith", ["al-Harith"], []),
        ("obrien", ["O'Brien"], []),
        ("bear", ["Ulf (Bear)"], []),
        ("fenrir", ["🐺Fenrir"], ["Fenrir's Bane"]),
        ("fenrir", ["Fenrir 🐺"], ["Fenrir's Bane"]),
        ("fenrir", ["<:wolf:123456789012345678>Fenrir"], ["Fenrir's Bane"]),
        ("fenrir", ["Fenrir"], ["🐺Fenrir"]),
        ("🐺", ["🐺Fenrir"], ["🦊Loki"]),
        ("fenrir", ["🐺Fenrir", "🦊Fenrir"], ["Fenrir's Bane"]),
        ("ed", ["Edgar", "Private Ed"], ["Ned"]),
        ("wolf 1", [], ["Wolf 10"]),
        ("🐺fenrir", [], ["🦊Fenrir"]),
        ("s", [], ["Fenrir's Bane"]),
        ("राम", [], ["रीम"]),
        ("", [], ["🐺"]),
    ],
)
def test_the_whole_name_wins_and_equal_fits_are_all_returned(typed, fitting, others):
    table = [Listing(1, name, fold(name), 1, Status.HERO, False) for name in others + fitting]
    assert [each.name for each in best_matches(table, fold(typed))] == fitting


async def test_a_command_acts_on_the_whole_name_and_never_on_a_guess(room):
    names = ("Fenrir's Bane", "🐺Fenrir", "Edgar", "Private Ed", '"Red" Erik', "Erik the Tall")
    for name in names:
        await room.ann.hero(name=name)
    await room.gm("gm adjust", character="fenrir", what="curses", amount=2)
    assert [(await room.stored(name)).curses for name in names[:2]] == [0, 2]
    for typed, way in (("ed", "could be Edgar, Private Ed"), ("edgra", "did you mean Edgar?")):
        await room.refused(room.gm("gm adjust", character=typed, what="curses", amount=2), way)
    assert await room.gm.suggestions("sheet", "character", "red erik") == ['"Red" Erik']
    await room.gm("gm call", ability="wit", players="red erik, fenrir")
    assert (await room.entry()).details.called == await room.ids_of('"Red" Erik', "🐺Fenrir")


async def by_dice(ann):
    return await ann("hero new", name="Eteus", pillar="body", dice=[3] * 9)


async def ready_made(ann):
    return await ann("hero pregen", template="Eteus")


async def imported(ann):
    return await ann.hero(name="Eteus")


async def renamed(ann):
    await ann.hero()
    form = await ann("hero edit")
    return await ann.submit(
        form, sheet=form.fields["sheet"]["value"].replace("Private Ed", "Eteus")
    )


async def for_an_episode(ann):
    offer = await ann.click(await ann("episode start", name="A first fight"), "Join")
    return await ann.click(offer, "Eteus")


@pytest.mark.parametrize("way", [by_dice, ready_made, imported, renamed, for_an_episode])
async def test_a_hero_may_take_a_hidden_foes_name(room, way):
    await room.gm("gm foe", name="Eteus", body=30)
    await way(room.ann)
    rows = await room.rows("characters")
    assert [row["hidden"] for row in rows if row["name"] == "Eteus"] == [True, False]
    assert await room.ben.suggestions("sheet", "character", "ete") == ["Eteus"]


async def test_a_hero_and_a_foe_of_one_name_are_told_apart_once_both_are_known(room):
    async def wounds():
        rows = sorted(await room.rows("characters"), key=lambda row: row["id"])
        sheets = await room.database.read_guild(
            room.guild.id, lambda store: store.sheets.get(row["id"] for row in rows)
        )
        return [sheets[row["id"]].character.wounds for row in rows]

    await room.gm("gm foe", name="Eteus", body=30)
    await ready_made(room.ann)
    await room.ann("damage", amount=1, target="Eteus")
    await room.refused(room.ann("sheet", character="Eteus (foe)"), "Nobody here")
    await room.refused(room.ben("hero new", name="Eteus", pillar="body"), "is taken")

    assert await room.gm.suggestions("sheet", "character") == ["Eteus (foe)", "Eteus (hero)"]
    await room.refused(room.gm("damage", amount=2, target="Eteus"), "Eteus (foe), Eteus (hero)")
    await room.gm("gm call", ability="wit", players="Eteus")
    await room.gm("damage", amount=2, target="Eteus (hero)")
    await room.gm("damage", amount=4, target="Eteus (foe)")
    await room.ann("damage", amount=1, target="eteus foe")
    assert await wounds() == [5, 3]


async def test_a_foe_that_players_have_met_holds_its_name(room):
    await room.gm("battle start")
    await room.gm("gm foe", name="Grendel", body=30)
    await room.refused(room.ann("hero new", name="Grendel", pillar="body"), "is taken")
