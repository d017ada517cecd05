"""A seeded random game, played through the use cases, with every kind of thing that is stored."""

import random
from contextlib import suppress

from bot.play.battle import battles, ending, foes, gm_tools, tactics, turns, wounds
from bot.play.calls import calls
from bot.play.core.refusal import Refusal
from bot.play.heroes import berserk, gear, gm_overrides, heroes, portraits
from bot.play.journal import undo
from bot.play.matches import matches
from bot.play.rolls import actions, burning, overreach, secrets
from bot.play.table import settings
from rules import READY_MADE, Forbidden, Score


def any_move(draw, state):
    """`state` is a dump of the database."""
    ids = [row["id"] for row in state["characters"]]
    who, other = draw.choice(ids), draw.choice(ids)
    last, battle = state["guilds"][0]["last_entry"], state["battles"][-1]
    fight, this_round = battle["id"], battle["state"]["round"]

    def latest(*kinds):
        return max((row["number"] for row in state["entries"] if row["kind"] in kinds), default=1)

    roll = latest("check", "burn")
    moves = [
        actions.check(who, draw.choice(list(Score)), action="a try", secret=draw.random() < 0.2),
        calls.call("wit", "an ambush"),
        *[turns.attack(fight, this_round, who), turns.foes_act(fight, this_round)] * 3,
        turns.burn(fight, last, who),
        turns.next_round(fight, this_round),
        battles.join(fight, who),
        battles.start("The ford"),
        foes.make(draw.choice(["Wolf", "Raider"]), foes.FoeNumbers(), 2),
        gm_tools.aim(fight, ids, who),
        gm_tools.withdraw(fight, [who], "fled"),
        tactics.invoke(who, "rout"),
        wounds.damage(2, who, other),
        wounds.rest(None, ""),
        berserk.rite(who),
        gear.weapon(who, "Axe"),
        gear.item(who, "Rope", 3),
        gear.give(who, draw.choice(["Rope", "Axe"]), other),
        portraits.say(who, "Hold the ford."),
        gm_overrides.adjust(who, "saved", 2),
        gm_overrides.assign(who, draw.randint(1, 3)),
        heroes.pregen(draw.choice(list(READY_MADE))),
        matches.challenge("chase", other, who=who, stakes="a horse"),
        settings.change(hubris_test=draw.choice(["mania", "pathos"])),
        undo.undo(last),
    ]
    if roll > 1:
        moves += [burning.burn(roll), overreach.use(roll, "curses"), secrets.reveal(roll)]
    if (call := latest("call")) > 1:
        moves.append(calls.roll(call, last))
    if (match := latest("match")) > 1:
        moves += [matches.roll_for(match, exchange, ids) for exchange in (1, 2)]
    if draw.random() < 0.4:
        moves.append(ending.end(fight))
    return draw.choice(moves)


async def play_random_game(play, dump, seed, moves=120):
    draw = random.Random(seed)
    for user, template in enumerate(["Eteus", "Private Ed", "Achilles"], 1):
        await play(heroes.pregen(template), user=user)
    await play(battles.start())
    await play(foes.make("Boar", foes.FoeNumbers(), 2))
    for _ in range(moves):
        with suppress(Refusal, Forbidden):
            await play(any_move(draw, await dump()), user=draw.randint(1, 3))
