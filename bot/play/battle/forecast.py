"""Forecast: the odds of a whole fight, for a GM. It changes nothing."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from bot.play.battle.fights import BattleView, battle_view, free_to_fight, view_of
from bot.play.calls.call_targets import the_party
from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.play.core.roster import battle_of
from bot.play.rolls.actions import load_origin
from bot.store.sheets import Sheet, Status
from rules.battle.fight import MOST_FIGHTERS, Fight
from rules.battle.fighter import Fighter, Side
from rules.battle.forecast import Forecast, forecast
from rules.battle.join_and_end import join
from rules.dice import SeededDice

# One at a time, so that many forecasts cannot crowd out other work.
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="forecast")


class Setup(NamedTuple):
    fight: Fight
    heroes: list[Sheet]
    # Those of the heroes who have not joined, and are counted all the same.
    absent: list[Sheet]


def of_a_battle(battle_id: int) -> Move[tuple[Setup, Forecast]]:
    """Forecast a battle as it stands, with those who are called to it."""

    def set_up(ctx: GameContext) -> Setup:
        return _as_it_stands(ctx, battle_view(ctx, battle_id))

    return _played_out(set_up)


def of_new_foes(number: int) -> Move[tuple[Setup, Forecast]]:
    """Forecast the party against the foes that this entry made, or the battle that they are in."""

    def set_up(ctx: GameContext) -> Setup:
        made = ctx.store.sheets.get(load_origin(ctx, number).character_ids).values()
        foes = sorted((s for s in made if s.status is Status.FOE), key=lambda sheet: sheet.id)
        if foes and (battle := battle_of(ctx, foes[0])):
            return _as_it_stands(ctx, view_of(ctx, battle))
        fighters = {foe.id: Fighter(foe.character) for foe in foes}
        fight = Fight(fighters, ctx.settings, named=ctx.settings.damage == "named")
        return _with(fight, [], free_to_fight(ctx, the_party(ctx)))

    return _played_out(set_up)


def _as_it_stands(ctx: GameContext, view: BattleView) -> Setup:
    heroes = [sheet for sheet in view.fighters if not sheet.character.is_foe]
    if not (heroes or view.awaited):
        return _with(view.fight, [], free_to_fight(ctx, the_party(ctx)))
    return _with(view.fight, heroes, view.awaited)


def _with(fight: Fight, heroes: list[Sheet], absent: list[Sheet]) -> Setup:
    """The fight once the absent have joined it, if it is one that can be forecast."""
    absent = absent[:MOST_FIGHTERS]
    joining = {hero.id: Fighter(join(hero.character, fight.settings).character) for hero in absent}
    fight = replace(fight, fighters={**fight.fighters, **joining})
    if fight.named or fight.duel:
        raise Refusal("A forecast is of heroes against foes, with damage that the bot works out.")
    if not fight.standing(Side.ENEMIES):
        raise Refusal("No enemy is standing: bring some in with /gm foe, and try again.")
    if not any(fight.fighters[hero.id].standing for hero in (*heroes, *absent)):
        raise Refusal("No hero is able to fight: /help gets players started, and /gm rest heals.")
    return Setup(fight, [*heroes, *absent], absent)


def _played_out(set_up: Callable[[GameContext], Setup]) -> Move[tuple[Setup, Forecast]]:
    """A move that sets a fight up in a transaction, and plays it on the forecasts' thread."""

    def look(ctx: GameContext) -> tuple[Setup, int]:
        ctx.require_gm("see a forecast")
        return set_up(ctx), ctx.store.last_entry

    async def move(game: Game, caller: Caller) -> tuple[Setup, Forecast]:
        # Seeded, so that asking again gives the same answer until something has happened.
        setup, seed = await game.read(caller, look)
        loop = asyncio.get_running_loop()
        return setup, await loop.run_in_executor(_THREAD, forecast, setup.fight, SeededDice(seed))

    return move
