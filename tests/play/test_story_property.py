"""For random games, a recap tells or counts all that the player has missed, in whole sentences."""

import random
import re
from contextlib import suppress
from itertools import takewhile

import pytest

from bot.cards.story.recap import recap_card
from bot.cards.story.sentences import sentence
from bot.play.battle import wounds
from bot.play.core.refusal import Refusal
from bot.play.heroes import gm_overrides, heroes, portraits
from bot.play.rolls import actions
from bot.play.story import events as e
from bot.play.story import recap, sessions
from rules import Forbidden
from tests.person import plain
from tests.random_game import any_move, play_random_game
from tests.stored import dump

ABSENT = 9


@pytest.mark.parametrize("seed", range(5))
async def test_every_death_battle_and_note_of_the_latest_session_with_a_story(play, database, seed):
    draw = random.Random(seed)
    await play_random_game(play, lambda: dump(database), seed, moves=15)
    hero = (await play(heroes.pregen("Alexander", "Absent"), user=ABSENT)).sheet.id
    last_turn = (await play(actions.check(hero, "knit"), user=ABSENT)).view.number
    await play(sessions.start_session())
    await play(sessions.note("The first thing missed."))
    for _ in range(draw.choice([10, 40, 90])):
        state = await dump(database)
        who = draw.choice([row["id"] for row in state["characters"] if row["id"] != hero])
        note = " ".join(draw.choices(["dawn", "the ford", "smoke"], k=draw.choice([2, 40, 110])))
        more = [sessions.note(note), gm_overrides.mark(who, "dead"), wounds.damage(20, who)]
        with suppress(Refusal, Forbidden):
            await play(draw.choice(more) if draw.random() < 0.3 else any_move(draw, state))
    await play(sessions.mark_the_end())
    await play(sessions.start_session())
    # Neither of these is taking part.
    await play(portraits.save(hero, b"face"), user=ABSENT)
    with suppress(Refusal, Forbidden):
        await play(actions.check(hero, "knit"), user=ABSENT)

    told = await play(recap.recap(), user=ABSENT)
    stored = await dump(database)
    live = {row["number"]: row for row in stored["entries"] if not row["undone"]}
    live = {number: row for number, row in live.items() if number > last_turn}
    kinds = {row["id"]: row["sheet"]["kind"] for row in stored["characters"]}
    deaths = [
        row["entry"]
        for row in stored["touches"]
        if row["entry"] in live and live[row["entry"]]["kind"] != "undo"
        if row["changes"].get("dead") == [False, True] and kinds[row["subject_id"]] == "hero"
    ]
    numbered = sorted([*deaths, *(n for n, row in live.items() if row["kind"] in ("note", "end"))])
    weighty = [
        event
        for event in told.story.events
        if isinstance(event, e.Death | e.Note)
        or (isinstance(event, e.BattleFought) and event.is_over)
    ]
    assert [event.number for event in weighty] == numbered

    card = recap_card(told)
    whole = [plain(" ".join(reversed(sentence(each))).strip()) for each in told.story.events]
    shown = [
        plain(line)[2:]
        for line in takewhile(lambda x: "Waiting" not in x, card.lines)
        if line.startswith("- ")
    ]
    assert set(shown) <= set(whole)
    unshown = sum(
        plain(" ".join(reversed(sentence(each))).strip()) not in shown for each in weighty
    )
    counted = re.search(r"(\d+) more in /chronicle", card.footer)
    assert unshown <= (int(counted[1]) if counted else 0)
