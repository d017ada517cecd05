"""Every Confirm acts only if nothing that its question described has changed."""

import pytest

from bot.cards.core.control_id import CONTROL_IDS
from tests.all_controls import ETEUS, use
from tests.strategies import SeededDice


async def in_battle(room):
    battle = await room.gm.start_battle()
    await room.gm("gm foe", name="Wolf", body=9)
    await room.ann.click(battle, "Join")
    return battle


def command(name, by="ann", fighting=False, **options):
    async def ask(room):
        if fighting:
            await in_battle(room)
        return await getattr(room, by)(name, **options)

    return ask


async def grow(room):
    return await room.ann.pick(await room.ann("sheet"), "Spend growth", "Strength")


async def answer_a_call(room):
    return await room.ann.click(await room.gm("gm call", ability="fear"), "Roll")


async def join(room):
    return await room.ann.click(await room.gm.start_battle(), "Join")


async def attack(room):
    return await room.ann.click(await in_battle(room), "Attack")


async def attack_in_a_round(room):
    board = await room.gm("battle start")
    await room.gm("gm foe", name="Wolf")
    return await room.ann.click(board, "Attack")


async def roll_in_a_match(room):
    await room.ben.hero("Eteus")
    match = await room.ann("versus", form="test", against="Eteus", ability="pathos")
    return await room.ann.click(match, "Roll")


async def edit(room):
    return await room.ann.submit(await room.ann("hero edit"), sheet=f"{ETEUS}\nWounds: 5 -> 2")


async def erase_server(room):
    return await room.gm.click(await room.gm("privacy erase"), "Erase the whole")


# The name of its Confirm -> who is asked, what the hero holds, and how the question comes.
QUESTIONS = {
    "madness": ("ann", {}, command("madness")),
    "check": ("ann", {}, command("check", ability="pathos", action="a last speech")),
    "call.confirm": ("ann", {}, answer_a_call),
    "rite": ("ann", {}, command("berserk rite")),
    "fury": ("ann", {"berserker": True}, command("berserk fury")),
    "night": ("ann", {"rage": 1}, command("berserk night")),
    "grow.confirm": ("ann", {"growth": 1, "discord": 18}, grow),
    "join": ("ann", {"berserker": True}, join),
    "attack.confirm": ("ann", {"discord": 18}, attack),
    "board.confirm": ("ann", {"discord": 18}, attack_in_a_round),
    "match.confirm": ("ann", {}, roll_in_a_match),
    "invoke": ("ann", {}, command("battle invoke", fighting=True, mania="fear")),
    "contest": ("gm", {}, command("battle contest", "gm", True, leader="ed", foe="Wolf")),
    "battle.end": ("gm", {}, command("battle end", "gm", True)),
    "nightfall.fall": ("gm", {"rage": 1}, command("gm night", "gm")),
    "delete": ("ann", {}, command("hero delete", character="ed")),
    "sheet.save": ("ann", {}, edit),
    "undo": ("ann", {}, command("undo")),
    "erase.mine": ("ann", {}, command("privacy erase")),
    "erase.server": ("gm", {}, erase_server),
}


def test_every_control_that_takes_a_stamp_is_walked():
    stamped = {name for name, kind in CONTROL_IDS.items() if "stamp" in kind.__annotations__}
    # These two write no entry here, or need an empty table: tests/table walks them.
    assert stamped == {*QUESTIONS, "campaign.delete", "table.import"}


@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.parametrize("since", ["nothing", "a change and its undo"])
async def test_a_confirm_acts_once_and_only_on_what_it_described(room, name, since):
    by, held, ask = QUESTIONS[name]
    person, room.spare_dice = getattr(room, by), SeededDice(1)
    await room.ann.hero(madness=6, **held)
    confirm = (await ask(room)).control("Confirm")[1]["custom_id"]
    assert confirm.partition(":")[0] == name
    if since == "nothing":
        before = (await room.dump())["guilds"][0]["last_entry"]
        await use(person, confirm)
        assert (await room.dump())["guilds"][0]["last_entry"] > before
    else:
        await room.gm("gm adjust", character="ed", what="deeds", amount=1)
        await room.gm.confirm("undo")
    await room.refused(use(person, confirm))


@pytest.mark.parametrize("command", ["gm night", "battle end"])
async def test_an_undone_heal_makes_the_gms_question_stale(room, command):
    await room.ann.hero(rage=1, madness=1, wounds=10)
    await in_battle(room)
    await room.ann("heal", amount=5)
    question = await room.gm(command)
    await room.ann.confirm("undo")
    await room.refused(room.gm.click(question, "Confirm"), "has changed")


async def test_an_erasure_does_not_take_a_hero_that_it_did_not_count(room):
    await room.ann("roll", dice="d6", faces=[1])
    question = await room.ann("privacy erase")
    await room.ann.hero()
    await room.refused(room.ann.click(question, "Confirm"), "has changed")


async def test_an_undo_does_not_take_an_answer_that_came_since(room):
    await room.ann.hero()
    call = await room.gm("gm call", ability="wit")
    question = await room.gm("undo")
    await room.ann.click(call, "Roll", dice=[1])
    await room.refused(room.gm.click(question, "Confirm"), "has changed")


async def test_a_setting_that_changes_the_odds_makes_the_question_stale(room):
    await room.gm("table settings", seventh_point="six")
    await room.ann.hero(madness=6)
    question = await room.ann("madness")
    await room.gm("table settings", seventh_point="any")
    await room.refused(room.ann.click(question, "Confirm"), "has changed")
