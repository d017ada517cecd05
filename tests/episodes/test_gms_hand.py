"""A GM's hand in an episode."""

from datetime import timedelta

import pytest

from rules.dice import SeededDice
from tests.any_control import use
from tests.episodes.table import (
    ENDS,
    TOLL,
    begin,
    check,
    file_of,
    game,
    latest,
    more,
    offered,
    press,
    scene,
)
from tests.pace.channel import pings, said

pytestmark = pytest.mark.usefixtures("heroes")

GATE = file_of(
    gate="""choices = [
  { label = "Walk in", if = ["open", "food >= 5"], to = "won" },
  { label = "Knock", to = "knock" },
  { label = "Leave it", to = "lost" },
]""",
    knock='effects = { flags = ["open"] }\nnext = "gate"',
    **ENDS,
).replace("[cast.", '[counters.food]\nname = "Food"\nmost = 10\n[cast.')


async def test_choose_for_them_takes_a_choice_whatever_the_votes(room):
    await begin(room, GATE, room.ann, room.ben)
    await press(room.ann, "Knock")
    await room.gm.pick(await more(room.gm, "GM tools"), "Choose for them", "Leave it")
    assert await scene(room) == "lost"
    assert "The GM chose “Leave it”" in (await room.ann("recap")).text


async def test_flags_and_counters_open_a_choice_and_a_count_past_its_limit_is_refused(room):
    await begin(room, GATE, room.ann)
    card = await room.gm.click(await more(room.gm, "GM tools"), "Flags and counters")
    await room.gm.pick(card, "Flags", "open")
    for typed in ("11", "-1", "five", "²"):
        form = await room.gm.pick(card, "Change a counter", "Food")
        await room.refused(room.gm.submit(form, count=typed), "0 to 10", typed)
    assert "Walk in" not in offered(room)
    await room.gm.submit(await room.gm.pick(card, "Change a counter", "Food"), count=" 7")
    assert ((await game(room)).story.counters, "Walk in" in offered(room)) == ((7,), True)
    assert "Food 7 (+7)" in latest(room)
    await room.gm.confirm("undo")
    assert (await game(room)).story.counters == (0,)


async def test_a_gms_battle_holds_the_story_and_its_deadline_and_does_not_move_it(room):
    room.spare_dice = SeededDice(1)
    await room.gm("table settings", turn_time="1h")
    await room.person().hero("Achilles")
    await begin(room, TOLL, room.ann, room.ben)
    voting = await press(room.ann, "Cut the rope")
    _, button = voting.control("Talk to him")
    board = await room.gm("battle start")
    assert (await room.battle()).called == await room.ids_of("Eteus", "Private Ed")
    await room.refused(use(room.ben, button["custom_id"]), "GM's battle")
    await room.ann.click(board, "Join")
    await room.wait(days=2)
    await room.gm.confirm("battle end")
    assert (await scene(room), "Cut the rope" in offered(room)) == ("The bridge", True)
    await room.refused(more(room.ann, "Go on"), "when the time is up")
    await press(room.ben, "Cut the rope")
    assert await scene(room) == "The rope is down"


async def test_after_a_gms_battle_the_party_has_its_ten_minutes_again(room):
    await begin(room, TOLL, room.ann, room.ben)
    await press(room.ann, "Cut the rope")
    await room.gm("battle start")
    room.now += timedelta(hours=1)
    await room.gm.confirm("battle end")
    await room.refused(more(room.ann, "Go on"), "in 10 min")


async def test_a_guided_scene_pings_its_gm_once_when_it_waits_for_them(room):
    await begin(room, GATE, room.ann, room.ben, guided=True)
    await press(room.ann, "Knock")
    assert pings(room)[room.gm.id] == 0
    for label in ("Knock", "Leave it", "Knock"):
        await press(room.ben, label)
    assert (pings(room)[room.gm.id], await scene(room)) == (1, "gate")


async def test_the_gm_can_read_an_endings_notes(room):
    await begin(room, check().replace('end = "victory"', 'gm = "Psst."\nend = "victory"'), room.ann)
    await press(room.ann, "Roll", dice=[1])
    assert "Psst" not in latest(room)
    await room.refused(press(room.ann, "GM tools"), "Only a GM")
    notes = await press(room.gm, "GM tools")
    assert (notes.private, "Psst" in notes.text) == (True, True)


async def test_at_a_guided_votes_deadline_the_gm_is_told_and_the_bot_claims_no_play(room):
    await room.gm("table settings", turn_time="1h")
    await begin(room, GATE, room.ann, room.ben, guided=True)
    await press(room.ann, "Knock")
    await room.wait(hours=2)
    assert (pings(room)[room.gm.id], await scene(room)) == (1, "gate")
    assert not any("The bot played" in each for each in said(room))
