"""Attacks in a round: whom each goes for, recording one, and the foes' turn."""

from collections import Counter

from bot.play.battle.roster import details_of, fight_steps, fighter
from bot.play.battle.rounds import BoardUpdate, after_a_move, current_round
from bot.play.battle.views import BattleView, RoundView
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import writes
from bot.play.core.refusal import Refusal
from bot.store.battles import Battle
from bot.store.kinds import ActionDetails
from bot.store.sheets import Sheet
from rules.action import Edge
from rules.battle import blows
from rules.battle.rounds import foes_target
from rules.gear import weapon_edge


def record_attack(
    ctx: GameContext,
    battle: Battle,
    sheet: Sheet,
    target: Sheet,
    edge: Edge | None = None,
    foes_turn: int | None = None,
) -> tuple[EntryView, Battle]:
    attacker, settings = sheet.character, ctx.settings
    attempt = blows.attack_attempt(attacker, edge)
    outcomes = blows.attack(
        fighter(sheet, battle), fighter(target, battle), attempt, ctx.dice, settings
    )
    steps, battles = fight_steps(battle, [sheet, target], outcomes)
    details = ActionDetails(
        battle=battle.id,
        round=battle.round,
        target=target.id,
        score=attempt.score,
        edge=attempt.edge,
        skilled=attempt.edge is not None and attempt.edge is weapon_edge(attacker),
        hubris_test=settings.hubris_test,
        seventh_point=settings.seventh_point,
    )
    weapon = attacker.weapon.name if attacker.weapon and not attacker.is_foe else ""
    view = ctx.record(
        "attack", *steps, battles=battles, text=weapon, details=details, parent=foes_turn
    )
    return view, battles[0][1] if battles else battle


def default_target(ctx: GameContext, view: BattleView, under_way: RoundView, sheet: Sheet) -> int:
    """A hero's last target, or else the first standing foe. A foe chooses as in the foes' turn."""
    attacks = ctx.store.journal.attacks_in(view.battle.id)
    heroes = [
        each.id for each in view.standing if not each.character.is_foe and each.id != sheet.id
    ]
    if sheet.character.is_foe:
        target = _foes_target(view.battle, sheet, heroes, attacks, _attacked(under_way))
    else:
        targets = [each.id for each in view.standing if each.character.is_foe]
        targets += heroes if view.battle.duel else []
        last = dict(attacks).get(sheet.id)
        target = last if last in targets else next(iter(targets), None)
    if target is None:
        raise Refusal("Nobody is standing to be attacked: wait for the GM, or press Join or Pass.")
    return target


def _attacked(under_way: RoundView) -> Counter[int]:
    attacks = (view for view in under_way.story if view.kind == "attack")
    return Counter(view.details.target or 0 for view in attacks if view.sheet.character.is_foe)


def _foes_target(
    battle: Battle,
    foe: Sheet,
    heroes: list[int],
    attacks: list[tuple[int, int]],
    attacked: Counter[int],
) -> int | None:
    latest = next((attacker for attacker, target in reversed(attacks) if target == foe.id), None)
    return foes_target(heroes, battle.stance(foe.id).aim, latest, attacked)


@writes
def foes_act(ctx: GameContext, battle_id: int, round_number: int) -> BoardUpdate:
    ctx.require_gm("play the foes' turn")
    view, under_way = current_round(ctx, battle_id, round_number)
    foes = [sheet for sheet in under_way.waiting if sheet.character.is_foe]
    heroes = {sheet.id: sheet for sheet in view.standing if not sheet.character.is_foe}
    if not foes:
        way = "end the battle" if under_way.decided else "wait for the heroes"
        raise Refusal(f"No foe is left to act in this round: {way}, or open GM tools.")
    if not heroes:
        raise Refusal("No hero is standing: wait for one to join, or end the battle.")
    battle, attacked = view.battle, _attacked(under_way)
    attacks = ctx.store.journal.attacks_in(battle_id)
    turn = ctx.record("foes_turn", details=details_of(battle)).number
    for foe in foes:
        standing = [who for who, hero in heroes.items() if not hero.character.down]
        target = _foes_target(battle, foe, standing, attacks, attacked)
        if target is None:
            break
        attack, battle = record_attack(ctx, battle, foe, heroes[target], foes_turn=turn)
        heroes[target] = attack.cast.get(target, heroes[target])
        attacked[target] += 1
    return after_a_move(ctx, battle_id)
