"""Wounds whose amount the table names, and healing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.formats.notation import read_amount
from bot.formats.unreadable import Unreadable
from bot.play.battle.camp import party_and_allies
from bot.play.battle.decided import tell_if_decided
from bot.play.battle.fights import (
    BattleUpdate,
    BattleView,
    battle_view,
    view_of,
)
from bot.play.battle.recording import apply, damage_details
from bot.play.calls.call_targets import called_heroes
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.core.game import reads, writes
from bot.play.core.lookup import (
    CharacterRef,
    active_hero,
    find_controlled,
    find_in_play,
    quote_input,
)
from bot.play.core.refusal import Refusal
from bot.play.core.roster import (
    battle_of,
    fighter,
    find_battle,
    in_battle_of,
    own_fighters,
    settings_in,
)
from bot.play.rolls.free_dice import record_throw
from bot.store.battles import Battle
from bot.store.kinds import FreeRollDetails
from bot.store.sheets import Sheet
from rules.battle import damage as rule
from rules.battle.fight import Hit
from rules.battle.fighter import FighterOutcome, Side
from rules.battle.turns import NameDamage
from rules.forbidden import Forbidden, Why

MOST_WOUNDS = 9999


class DealtDamage(NamedTuple):
    view: EntryView
    # The dice that gave its amount, if any did.
    thrown: EntryView | None
    # Whether the heroes now hold the field in the target's battle.
    battle_is_won: bool


@writes
def damage(
    ctx: GameContext, amount: int, target: CharacterRef, by: CharacterRef = None
) -> DealtDamage:
    """Wound a character, in a battle or out of one."""
    return _deal(ctx, amount, target, by, None)


@writes
def damage_from_form(
    ctx: GameContext, battle_id: int, amount: str, targets: Sequence[int], attackers: Sequence[int]
) -> DealtDamage:
    """Wound a fighter by a number or by dice, as a GM."""
    ctx.require_gm("use GM tools")
    find_battle(ctx, battle_id)
    if len(targets) != 1 or len(attackers) > 1:
        raise Refusal("Pick one target, and one attacker at most: press Damage again.")
    points, thrown = _read_amount(ctx, amount)
    return _deal(ctx, points, targets[0], next(iter(attackers), None), thrown)


@reads
def own_hits(ctx: GameContext, battle_id: int) -> tuple[BattleView, list[Hit]]:
    """Find the waiting hits whose damage the caller may name."""
    view = battle_view(ctx, battle_id)
    hits = [h for h in view.fight.open_hits if ctx.is_gm or ctx.owns(view.sheets([h.by])[0])]
    if not hits:
        raise Refusal("No hit of yours is waiting: its player names a hero's, and a GM a foe's.")
    return view, hits


@writes
def name_damage(ctx: GameContext, battle_id: int, amounts: Mapping[Hit, str]) -> BattleUpdate:
    """Deal the amounts that have been named for waiting hits."""
    update = BattleUpdate([], battle_view(ctx, battle_id))
    if not amounts:
        raise Refusal("No amount was given: press Damage again, and type such as 4 or d6+1.")
    for hit in amounts:
        find_controlled(ctx, hit.by)
        if hit not in update.now.fight.open_hits:
            raise Forbidden(Why.HIT_LAPSED)
    for hit, amount in amounts.items():
        if hit in update.now.fight.open_hits:  # an earlier one may have felled its target
            points, thrown = _read_amount(ctx, amount)
            update = apply(ctx, update.now, NameDamage(hit, points), thrown=thrown)
    return update


def _read_amount(ctx: GameContext, typed: str) -> tuple[int, EntryView | None]:
    """A number or a sum, or free dice, which get an entry of their own."""
    try:
        throw, label = read_amount(typed)
    except Unreadable as unreadable:
        raise Refusal(f"“{quote_input(typed)}” was not dealt. {unreadable}") from None
    if any(term.sides for term in throw.terms):
        thrown = record_throw(ctx, throw, label)
        return max(0, min(MOST_WOUNDS, thrown.details_as(FreeRollDetails).total)), thrown
    if not 0 <= throw.total(()) <= MOST_WOUNDS:
        raise Refusal(
            f"“{quote_input(typed)}” is not a number from 0 to {MOST_WOUNDS:,}: "
            "press Damage again, and type such as 4 or d6+1."
        )
    return throw.total(()), None


def _deal(
    ctx: GameContext, amount: int, target: CharacterRef, by: CharacterRef, thrown: EntryView | None
) -> DealtDamage:
    """Wound a character by this amount, if the caller may."""
    struck = find_in_play(ctx, target)
    if struck.character.ally:
        ctx.require_gm(f"wound {struck.name}, an ally")
    elif not struck.character.is_foe:
        ctx.require_control(struck)
    if settled := _settle_a_waiting_hit(ctx, amount, struck, by, thrown):
        return settled
    attacker = _attacker(ctx, struck, by)
    sheets = [struck]
    if attacker:
        sheets.append(attacker)
    battles = [battle_of(ctx, sheet) for sheet in sheets]
    targets_battle = battles[0]
    is_in_an_episode = any(battle and battle.episode for battle in battles)
    if struck.is_cast or is_in_an_episode:
        ctx.require_gm("name damage in an episode, whose battles are fought from the board")

    if targets_battle:
        settings = settings_in(ctx, targets_battle)
    else:
        settings = ctx.settings
    dealer = None
    if attacker:
        dealer = fighter(attacker, battles[1])
    outcomes = rule.damage(amount, fighter(struck, targets_battle), dealer, settings)
    details = damage_details(targets_battle, thrown)
    before = None
    if targets_battle:
        before = view_of(ctx, targets_battle)
    view = ctx.record(
        "damage",
        *map(step, sheets, outcomes),
        battles=_with_manias_spent(sheets, battles, outcomes),
        details=details,
    )
    if before is None:
        return DealtDamage(view, thrown, False)
    after = battle_view(ctx, before.battle.id)
    tell_if_decided(ctx, after.battle, before.fight, after.fight)
    return DealtDamage(view, thrown, _is_won(after))


def _with_manias_spent(
    sheets: list[Sheet], battles: list[Battle | None], outcomes: Sequence[FighterOutcome]
) -> list[tuple[Battle, Battle]]:
    """Each battle in which a blow has spent an invoked mania, before and after."""
    changed: dict[int, tuple[Battle, Battle]] = {}
    for sheet, battle, outcome in zip(sheets, battles, outcomes, strict=True):
        if battle and outcome.stance != battle.stance(sheet.id):
            _, so_far = changed.get(battle.id, (battle, battle))
            changed[battle.id] = (battle, so_far.with_stance(sheet.id, outcome.stance))
    return list(changed.values())


def _is_won(view: BattleView) -> bool:
    return view.fight.winner is Side.HEROES and not view.ends_by_itself


def _settle_a_waiting_hit(
    ctx: GameContext, amount: int, struck: Sheet, by: CharacterRef, thrown: EntryView | None
) -> DealtDamage | None:
    """Deal the amount as that of the oldest hit that it fits, so that no hit is dealt twice."""
    battle = battle_of(ctx, struck)
    if not (battle and battle.named):
        return None
    view = view_of(ctx, battle)
    named = find_in_play(ctx, by).id if by else None
    for hit in view.fight.open_hits:
        [attacker] = view.sheets([hit.by])
        # A player may name the damage of their own hero's hit, or of a foe's hit on their hero.
        may_name = (
            ctx.is_gm or ctx.owns(attacker) or (ctx.owns(struck) and attacker.character.is_foe)
        )
        if hit.target == struck.id and named in (None, hit.by) and may_name:
            update = apply(ctx, view, NameDamage(hit, amount), thrown=thrown)
            return DealtDamage(update.entries[0], thrown, _is_won(update.now))
    return None


def _attacker(ctx: GameContext, struck: Sheet, by: CharacterRef) -> Sheet | None:
    """Who dealt it: the one who is named or, when a player wounds a foe, their own hero."""
    if by is None:
        if ctx.is_gm or not struck.character.is_foe:
            return None
        fighting = own_fighters(ctx, battle_of(ctx, struck))
        if len(fighting) == 1:
            return fighting[0]
        return active_hero(ctx)
    attacker = find_in_play(ctx, by)
    # A player may say which foe wounded their own hero: that spends nothing of the foe's.
    if struck.character.is_foe or not attacker.character.is_foe:
        ctx.require_control(attacker)
    if attacker.id == struck.id:
        raise Refusal(f"{struck.name} is both target and attacker: name another, or leave it out.")
    # A player who wounds a foe cannot leave the attacker out, so this advice is not for them.
    if attacker.character.down and (ctx.is_gm or not struck.character.is_foe):
        raise Refusal(
            f"{attacker.name} has fallen, and deals no damage: "
            "for a blow that was struck before that, leave out who dealt it."
        )
    return attacker


@writes
def heal(ctx: GameContext, amount: int, target: CharacterRef) -> EntryView:
    """Take wounds from one character."""
    sheet = find_controlled(ctx, target)
    ctx.require_editor("heal")
    healed = step(sheet, rule.heal(sheet.character, amount))
    return ctx.record("heal", healed, details=in_battle_of(ctx, sheet))


@writes
def rest(ctx: GameContext, amount: int | None, players: str) -> EntryView:
    """Take wounds from the party and its allies, or from the heroes who are named."""
    ctx.require_gm("rest the party")
    if players:
        resting = called_heroes(ctx, players, "use /heal")
    else:
        resting = party_and_allies(ctx)
    hurt = [sheet for sheet in resting if sheet.character.wounds and not sheet.character.dead]
    if not hurt:
        raise Refusal("None of them has any wounds: play on.")
    steps = (step(sheet, rule.heal(sheet.character, amount or MOST_WOUNDS)) for sheet in hurt)
    battles = ctx.store.battles.under_way()
    fighting = [(b, b) for b in battles if any(sheet.id in b.roster for sheet in hurt)]
    return ctx.record("rest", *steps, battles=fighting)
