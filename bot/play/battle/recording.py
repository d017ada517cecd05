"""From the engine to the store: playing a move of a fight, and recording its events."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play.battle.decided import tell_if_decided
from bot.play.battle.fights import BattleUpdate, BattleView, view_of, view_of_the_round
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.roster import (
    details_of,
)
from bot.store.battles import Battle
from bot.store.kinds import ActionDetails, DamageDetails, Details, FreeRollDetails
from bot.store.sheets import Sheet
from rules.battle.engine import FightMove, play
from rules.battle.fight import Fight, FightEvent
from rules.battle.fighting_out import FightItOut, with_orders_checked
from rules.gear import weapon_edge
from rules.settings import not_deadly


def apply(
    ctx: GameContext,
    view: BattleView,
    move: FightMove,
    *,
    joining: Sequence[Sheet] = (),
    parent: int | None = None,
    thrown: EntryView | None = None,
    words: str = "",
) -> BattleUpdate:
    """Play a move on the engine, and record each of its events as an entry.

    `parent` is the move that a burn is of, `thrown` the roll that gave named damage, and `words`
    are a player's for an attack or a feat.
    """
    battle, ended, entries = view.battle, None, []
    sheets = {sheet.id: sheet for sheet in (*view.fighters, *view.awaited, *joining)}
    events = play(_as_played_by(ctx, view), move, ctx.dice).events
    given_up = _orders_given_up(ctx, view, move, [event for event, _ in events])
    for event, played in events:
        fight = with_orders_checked(replace(played, settings=view.fight.settings), given_up)
        after = _battle_after(ctx, battle, fight)
        if event.kind == "round":
            parent = None
            if _waits_for_no_player(view, fight):
                after = replace(after, board_entry=battle.board_entry or battle.round_entry)
            else:
                after, ended = replace(after, board_entry=None), view_of(ctx, battle)
        steps = [
            Step(sheets[who], _sheet_in(fight, sheets[who]), beats) for who, beats in event.parts
        ]
        changed = []
        if after != battle:
            changed.append((battle, after))
        entry = ctx.record(
            event.kind,
            *steps,
            battles=changed,
            text=_text(fight, event, words),
            details=_details(after, played, event, thrown),
            parent=parent,
        )
        if event.kind == "foes_turn":
            parent = entry.number
        battle, sheets = after, sheets | dict(entry.cast)
        entries.append(entry)
    # What the bot plays is never shown as the bot sees it, so earlier rounds need not be read.
    if ctx.caller.is_the_bot:
        now = view_of_the_round(ctx, battle)
    else:
        now = view_of(ctx, battle)
    tell_if_decided(ctx, battle, view.fight, now.fight)
    return BattleUpdate(entries, now, ended, view.foes_are_due)


def _orders_given_up(
    ctx: GameContext, view: BattleView, move: FightMove, events: list[FightEvent]
) -> set[int]:
    """The heroes whose players have made another move than Fight it out, or have gone away."""
    given_up = {sheet.id for sheet in view.fighters if sheet.away}
    if isinstance(move, FightItOut):
        return given_up - {move.who}
    movers = {event.parts[0][0] for event in events if event.parts}
    return given_up | {s.id for s in view.fighters if s.id in movers and ctx.owns(s)}


def _waits_for_no_player(view: BattleView, fight: Fight) -> bool:
    """Whether a round that has just opened will be played through with no press."""
    heroes = [s for s in view.fighters if not s.character.is_foe and fight.fighters[s.id].standing]
    fighting_out = [hero for hero in heroes if fight.fighters[hero.id].is_fighting_it_out]
    others_are_away = all(hero.away for hero in heroes if hero not in fighting_out)
    return view.is_automatic and bool(fighting_out) and others_are_away


def _as_played_by(ctx: GameContext, view: BattleView) -> Fight:
    """In an episode only a person's own press can doom, so what the bot plays is not deadly."""
    if view.battle.episode and ctx.caller.is_the_bot:
        return replace(view.fight, settings=not_deadly(view.fight.settings))
    return view.fight


def _sheet_in(fight: Fight, sheet: Sheet) -> Sheet:
    """The sheet as the fight now has it. One who sits the battle out is unchanged."""
    fighting = fight.fighters.get(sheet.id)
    if fighting:
        return sheet.with_character(fighting.character)
    return sheet


def _battle_after(ctx: GameContext, battle: Battle, fight: Fight) -> Battle:
    """The stored battle, brought up to date with the fight."""
    if fight.round != battle.round:
        battle = replace(battle, round=fight.round, round_entry=ctx.next_entry)
    for who, each in fight.fighters.items():
        battle = battle.with_stance(who, each.stance)
    roster = tuple(dict.fromkeys([*battle.roster, *fight.fighters]))
    return replace(
        battle, roster=roster, contested=fight.contested, nerve_tested=fight.nerve_tested
    )


def _text(fight: Fight, event: FightEvent, words: str) -> str:
    """An entry's text: a feat's words, or an attack's weapon and then its words."""
    if event.kind == "feat":
        return words
    if event.kind != "attack":
        return ""
    attacker, weapon = fight.fighters[event.parts[0][0]].character, ""
    # Players are not told a foe's weapon, and under named damage it counts for nothing.
    if attacker.weapon and not (attacker.is_foe or fight.named):
        weapon = attacker.weapon.name
    return f"{weapon}\n{words}".rstrip()


def _details(battle: Battle, fight: Fight, event: FightEvent, thrown: EntryView | None) -> Details:
    """What an event's entry keeps: for a roll, all that a burn needs to play it anew."""
    if event.hit:
        return replace(damage_details(battle, thrown), hit_round=event.hit.round)
    if event.attempt is None:
        return replace(details_of(battle), target=event.target, burned=event.burned)
    edge, attacker = event.attempt.edge, fight.fighters[event.parts[0][0]].character
    by_weapon = edge is weapon_edge(attacker) and not fight.named
    return ActionDetails(
        battle=battle.id,
        round=battle.round,
        target=event.target,
        score=event.attempt.score,
        edge=edge,
        skilled=edge is not None and (by_weapon or event.kind == "feat"),
        prayer=event.attempt.prayer,
        hubris_test=fight.settings.hubris_test,
        seventh_point=fight.settings.seventh_point,
        deadly=fight.settings.deadly,
    )


def damage_details(battle: Battle | None, thrown: EntryView | None) -> DamageDetails:
    """Tie named damage to its battle, and to the roll that gave its amount."""
    details = DamageDetails()
    if battle:
        details = replace(details, battle=battle.id, round=battle.round)
    if thrown:
        details = replace(
            details, dice=thrown.details_as(FreeRollDetails).dice, throw=thrown.number
        )
    return details
