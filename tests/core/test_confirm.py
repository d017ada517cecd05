"""Every Confirm acts only if nothing that its question described has changed."""

import pytest

from bot.cogs.confirming import AFTER_CONFIRM
from bot.play.core.confirming import USE_CASES_THAT_ASK
from tests.all_controls import ETEUS
from tests.any_control import use
from tests.episodes.table import begin, file_of, press, take
from tests.strategies import SeededDice


async def in_battle(room):
    battle = await room.gm("battle start")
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
    return await room.ann.click(await room.gm("battle start"), "Join")


async def attack_in_a_round(room):
    board = await room.gm("battle start")
    await room.gm("gm foe", name="Wolf")
    return await room.ann.click(board, "Attack")


async def roll_in_a_match(room):
    await room.ben.hero("Eteus")
    match = await room.ann("versus", form="test", against="Eteus", ability="pathos")
    return await room.ann.click(match, "Roll")


async def roll_in_a_scene(room):
    scene = 'check = { ability = "fear", success = "end", failure = "end" }'
    await begin(room, file_of(test=scene, end='end = "mixed"'), room.ann)
    return await press(room.ann, "Roll")


async def take_an_offer(room):
    scene = 'offers = [{ label = "Glare", check = { ability = "fear" } }]\nnext = "end"'
    await begin(room, file_of(test=scene, end='end = "mixed"'), room.ann)
    return await take(room.ann, "Glare")


async def face_it_for_another(room):
    await begin(room, file_of(end='effects = { madness = 1 }\nend = "mixed"'), room.ann)
    return await press(room.gm, "Face it")


async def edit(room):
    return await room.ann.submit(await room.ann("hero edit"), sheet=f"{ETEUS}\nWounds: 5 -> 2")


async def erase_server(room):
    return await room.gm.click(await room.gm("privacy erase"), "Erase the whole")


async def attack_by_command(room):
    await in_battle(room)
    return await room.ann("attack", target="Wolf")


async def terrify(room):
    await in_battle(room)
    step = await room.ann.pick(await room.gm("battle status"), "Something else", "Terrify")
    return await room.ann.click(step, "Terrify")


async def make_camp(room):
    return await room.gm.click(await room.gm("gm screen"), "Make camp")


async def undo_the_foes_turn(room):
    board = await in_battle(room)
    await room.ann.click(board, "Pass")
    tools = await room.gm.click(await room.gm("battle status"), "GM tools")
    return await room.gm.click(tools, "Undo the foes' turn")


async def for_the_absent(room):
    return await room.gm.pick(await room.gm("gm call", ability="fear"), "GM: roll", "Private Ed")


async def for_an_absent_rival(room):
    await room.ben.hero("Eteus")
    match = await room.ann("versus", form="test", against="Eteus", ability="pathos")
    return await room.gm.pick(match, "GM: roll", "Private Ed")


# A use case that may ask -> who is asked, what the hero holds, and how the question comes.
QUESTIONS = {
    "actions.madness": ("ann", {}, command("madness")),
    "actions.check": ("ann", {}, command("check", ability="pathos", action="a last speech")),
    "calls.roll": ("ann", {}, answer_a_call),
    "calls.answer_for_absent": ("gm", {}, for_the_absent),
    "berserk.rite": ("ann", {}, command("berserk rite")),
    "berserk.fury": ("ann", {"berserker": True}, command("berserk fury")),
    "berserk.night": ("ann", {"rage": 1}, command("berserk night")),
    "berserk.grow": ("ann", {"growth": 1, "discord": 18}, grow),
    "battles.join": ("ann", {"berserker": True}, join),
    "turns.attack": ("ann", {"discord": 18}, attack_in_a_round),
    "turns.typed_attack": ("ann", {"discord": 18}, attack_by_command),
    "hero_moves.make": ("ann", {}, terrify),
    "scenes.roll": ("ann", {}, roll_in_a_scene),
    "scenes.take_offer": ("ann", {}, take_an_offer),
    "scenes.face": ("gm", {}, face_it_for_another),
    "matches.roll": ("ann", {}, roll_in_a_match),
    "matches.roll_for": ("gm", {}, for_an_absent_rival),
    "tactics.invoke": ("ann", {}, command("battle invoke", fighting=True, mania="fear")),
    "tactics.contest": ("gm", {}, command("battle contest", "gm", True, leader="ed", foe="Wolf")),
    "ending.end": ("gm", {}, command("battle end", "gm", True)),
    "nightfall.fall": ("gm", {"rage": 1}, command("gm night", "gm")),
    "camp.make_camp": ("gm", {"rage": 1, "wounds": 2}, make_camp),
    "heroes.delete": ("ann", {}, command("hero delete", character="ed")),
    "editing.edit": ("ann", {}, edit),
    "undo.undo": ("ann", {}, command("undo")),
    "undo_foes_turn.undo_foes_turn": ("gm", {}, undo_the_foes_turn),
    "privacy.erase_mine": ("ann", {}, command("privacy erase")),
    "privacy.erase_server": ("gm", {}, erase_server),
}


def test_every_use_case_that_may_ask_is_drawn_and_walked():
    assert set(USE_CASES_THAT_ASK.values()) == set(AFTER_CONFIRM)
    # These are about no sheet that exists: their own features' tests walk them.
    others = {"editing.paste", "editing.import_file", "table.import_table"}
    others |= {"campaigns.start", "campaigns.link", "campaigns.delete", "party.begin"}
    assert set(USE_CASES_THAT_ASK) == {*QUESTIONS, *others}


async def test_cancel_forgets_the_question_and_its_words(room):
    await room.ann.hero(madness=6)
    question = await room.ann("check", ability="pathos", action="a last speech")
    confirm = question.control("Confirm")[1]["custom_id"]
    await room.refused(use(room.gm, confirm), "done already")
    await room.ann.click(question, "Cancel")
    assert "last speech" not in str(await room.dump())
    await room.refused(use(room.ann, confirm), "done already")


async def test_a_question_that_would_no_longer_be_asked_is_stale(room):
    await room.ann.hero(madness=6)
    question = await room.ann("check", ability="pathos")
    await room.gm("gm adjust", character="ed", what="madness", amount=-6)
    room.spare_dice = SeededDice(1)
    await room.refused(room.ann.click(question, "Confirm"), "has changed")


@pytest.mark.parametrize("old", ["rite:1:s0123456789ab", "battle.attack:1:battle", "erase.mine"])
async def test_a_control_from_an_older_version_gets_one_sentence(room, old):
    await room.ann.hero()
    await room.refused(use(room.ann, old), "older version", "/battle status")


@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.parametrize("since", ["nothing", "a change and its undo"])
async def test_a_confirm_acts_once_and_only_on_what_it_described(room, name, since):
    by, held, ask = QUESTIONS[name]
    person, room.spare_dice = getattr(room, by), SeededDice(1)
    await room.ann.hero(madness=6, **held)
    confirm = (await ask(room)).control("Confirm")[1]["custom_id"]
    assert (await room.rows("drafts"))[-1]["body"]["use_case"] == name
    if since == "nothing":
        before = (await room.rows("guilds"))[0]["last_entry"]
        await use(person, confirm)
        assert (await room.rows("guilds"))[0]["last_entry"] > before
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
