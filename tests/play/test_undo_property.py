import random
from contextlib import suppress

import pytest

from bot.play.battle import battles, ending, foes, gm_tools, tactics, turns, wounds
from bot.play.core.refusal import Refusal
from bot.play.heroes import berserk, gear, gm_overrides, heroes
from bot.play.journal import undo
from bot.play.rolls import actions, burning, overreach
from bot.play.rolls.actions import madness
from bot.store.policies import POLICIES
from rules import Forbidden, Score
from tests.stored import dump

TABLES = ["guilds", "entries", "characters", "battles"]


def any_move(draw, state):
    who, other = draw.sample(["Private Ed", "Alexander in India", "Wolf"], 2)
    score, last = draw.choice(list(Score)), state["guilds"][0]["last_entry"]
    check = state["entries"][-1]["kind"] in ("check", "burn", "pray")
    owners = {row["name"]: row["id"] for row in state["characters"]}
    this_round = state["battles"][0]["state"]["round"]
    return draw.choice(
        [
            *[actions.check(who, score)] * 4,
            actions.check("Private Ed", "social", prayer=True),
            *[burning.burn(last), overreach.use(last, "curses")] * 4 * check,
            madness(who),
            berserk.rite(who),
            berserk.night(who),
            berserk.grow(who, score, 1),
            heroes.prelude(who, score),
            wounds.damage(draw.randint(0, 6), who, other),
            wounds.heal(4, who),
            gm_overrides.adjust(who, draw.choice(["saved", "blessings", "fear", "pathos"]), 3),
            gm_overrides.mark(who, draw.choice(["alive", "barbarian", "cured"])),
            gm_overrides.assign(who, draw.randint(1, 3)),
            *[battles.join(1, who)] * 2,
            battles.remove(who),
            tactics.vision(who),
            tactics.invoke(who, draw.choice(["discord", "fear", "rout"])),
            tactics.contest(who, "Wolf"),
            *[turns.attack(1, this_round, owners[who], owners[other])] * 4,
            turns.pass_turn(1, this_round, [owners[who]]),
            turns.burn(1, last, owners[who]),
            *[turns.foes_act(1, this_round), turns.next_round(1, this_round)] * 2,
            gm_tools.aim(1, [owners["Wolf"]], owners[who]),
            gm_tools.withdraw(1, [owners["Wolf"]], "fled"),
            gm_tools.bring_foes(1, [owners["Wolf"]]),
            gear.weapon(who, draw.choice(["Spear", "Club"])),
            *[ending.end(1)] * (last > 50),
        ]
    )


@pytest.mark.usefixtures("one_thread")
@pytest.mark.parametrize("seed", range(6))
async def test_any_run_of_moves_undone_in_reverse_gives_back_each_earlier_table(
    play, database, seed
):
    for template in ("Private Ed", "Alexander in India"):
        await play(heroes.pregen(template))
    await play(battles.start())
    await play(foes.make("Wolf", foes.FoeNumbers(30)))
    draw, history = random.Random(seed), [await dump(database, only=TABLES)]
    while len(history) < 50:
        with suppress(Refusal, Forbidden):
            await play(any_move(draw, history[-1]))
            now = await dump(database, only=TABLES)
            if now["entries"] != history[-1]["entries"]:  # an aim may change nothing
                history.append(now)
    for earlier in reversed(history[:-1]):
        # A move may have written several entries, such as an attack and the next round.
        while (latest := latest_entry(now))["number"] > last_entry(earlier):
            # What the bot did for the foes is nobody's own, so it is undone by its number.
            await play(undo.undo(latest["number"] if latest["details"].get("by_bot") else None))
            now = await dump(database, only=TABLES)
        assert (now["characters"], now["battles"]) == (earlier["characters"], earlier["battles"])


def last_entry(state):
    return state["guilds"][0]["last_entry"]


def latest_entry(state):
    rows = reversed(state["entries"])
    return next(row for row in rows if not row["undone"] and not POLICIES[row["kind"]].is_meta)
