"""A GM's evening by buttons, with no command but /gm screen."""

from rules.character import Item
from tests.episodes.table import buttons_of, press
from tests.strategies import SeededDice


async def test_a_gm_types_no_command_but_the_screen(room):
    room.spare_dice = SeededDice(1)
    await room.ann.hero("Eteus", wounds=1)
    await room.ben.hero("Alexander")
    gm, players = room.gm, (room.ann, room.ben)
    screen = await gm("gm screen")

    call = await gm.submit(await gm.click(screen, "Call"), ability=["Wit"], action="spot them")
    for player in players:
        await player.click(call, "Roll")
    await gm.submit(await gm.click(screen, "Note"), text="They come out of the reeds.")
    await gm.submit(await gm.click(screen, "Battle"), name="The ford", foe=["Raider"], number="2")
    for turn in range(40):
        if "End the battle" in buttons_of(room.public_cards()[-1]):
            break
        await press(players[turn % 2], "Attack")
    end = await gm.click(await press(gm, "End the battle"), "Confirm")
    await gm.submit(await gm.click(end, "Loot"), items="30 drachmas", gear=["Club"])
    await gm.submit(await gm.click(screen, "Award"), items="2 garlands")
    await gm.click(await gm.click(end, "Make camp"), "Confirm")

    assert (await room.battle(), await room.wounds("Eteus", "Alexander")) == (None, [0, 0])
    for name in ("Eteus", "Alexander"):
        assert (await room.stored(name)).items == (Item("drachmas", 15), Item("garlands", 1))
    assert (await room.stored("Eteus")).weapons[-1].name == "Club"
    recap = (await room.ann("recap")).text
    told = ["spot them", "the reeds", "Victory over Raider ×2", "30 drachmas", "2 garlands"]
    assert sorted(told, key=recap.index) == told
