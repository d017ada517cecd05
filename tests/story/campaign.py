"""Three sessions, played through the commands on seeded dice, with a few dice scripted."""

from datetime import timedelta
from itertools import cycle

from tests.strategies import SeededDice

NOTES = [
    "The company came down to the river in the rain, and found the ford held against them.",
    "The village headman swore that he had seen no raiders. His sandals were Illyrian.",
    "On the ridge above the pass they burned their dead, and swore to go on to the sea.",
]
# Nothing may tell of these.
UNSEEN = ["Assassin", "poison the wine", "a slip of the pen", "Mistake"]


async def routine(players, times):
    abilities = cycle(["wit", "strength", "agility", "knit", "body", "animism", "mind"])
    for _, player in zip(range(times), cycle(players)):
        await player("check", ability=next(abilities))


async def a_battle_in_rounds(room, players, name, foe, count):
    await room.gm("battle start", name=name)
    await room.gm("gm foe", name=foe, body=7, weapon=0, count=count)
    for _ in range(12):
        board = await room.gm("battle status")
        if "End the battle" in board.controls:
            break
        for person, move in [*((player, "Attack") for player in players), (room.gm, "Foes act")]:
            if move in board.buttons:
                await person.click(board, move)
    await room.gm.confirm("battle end")
    await room.gm("gm rest")


async def the_first_session(room, players, rolls):
    gm, (ann, ben, _) = room.gm, players
    await gm("session start", title="The river crossing")
    await gm("gm note", text=NOTES[0])
    await ben("check", ability="kit", action="unjam the machine gun", dice=[6, 2])
    await routine(players, rolls)
    await gm("gm foe", name="Assassin", body=41)
    await gm("check", ability="wit", character="Assassin", action="poison the wine", secret=True)
    await a_battle_in_rounds(room, players, "The ford", "Raider", 4)
    await gm("gm deed", text="held the ford", players="Eteus")
    await ann("roll", dice="d6", faces=[4])
    return await gm("session end")


async def the_second_session(room, players, rolls):
    gm, (ann, ben, cal) = room.gm, players
    await gm("session start", title="The headman's lie")
    await gm("gm note", text=NOTES[1])
    await gm("gm note", text="a slip of the pen")
    await gm.confirm("undo")
    await gm("gm foe", name="Headman", body=9)
    match = await gm(
        "versus", form="parley", against="Headman", character="Eteus", stakes="a guide"
    )
    await gm.pick(await gm.click(match, "Concede"), "Concede for", "Headman")
    await routine(players, rolls)
    await cal.confirm("berserk rite")
    await gm("battle start", name="The burning barn")
    await gm("gm foe", name="Chieftain", body=14)
    for hero in ("Private Ed", "Ulf"):
        await gm("battle add", character=hero)
    await gm("damage", amount=30, target="Private Ed", by="Chieftain")
    await gm("damage", amount=15, target="Chieftain", by="Ulf")
    await gm.confirm("battle end")
    await gm("gm mark", character="Private Ed", state="dead")
    await gm.confirm("gm night", dice=[1])
    await cal.pick(await cal("sheet"), "Spend growth", "Strength")
    await ann("hero pregen", template="Eteus", name="Mistake")
    await ann.confirm("undo")
    await ben.hero("Alexander", name="Δημήτριος", people="Macedonians")
    return await gm("session end")


async def the_third_session(room, players, rolls):
    """Nobody marks this one."""
    gm = room.gm
    await gm("table settings", damage="reckoned")
    await gm("gm note", text=NOTES[2])
    await routine(players, rolls)
    await a_battle_in_rounds(room, players, "The pass", "Wolf", 3)
    await gm("gm adjust", character="Ulf", what="madness", amount=7)
    await gm.confirm("gm night")


async def play_the_campaign(room, rolls=12):
    """Returns what each /session end posted. `rolls` is each session's number of routine checks."""
    room.spare_dice = SeededDice(7)
    players = room.ann, room.ben, room.person()
    await room.ann.hero("Eteus", people="Agrianians", skills=("Climbing",))
    await room.ben.hero()
    await players[2].hero("Eteus", name="Ulf", notes="Sold south as a child.")
    posted = []
    for session in (the_first_session, the_second_session, the_third_session):
        room.now += timedelta(days=7)
        posted.append(await session(room, players, rolls))
    return posted[:2]
