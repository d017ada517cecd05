"""/damage and /heal."""

from dataclasses import replace
from typing import NamedTuple

from bot.play.battle.roster import battle_of, fighter, fighters, in_battle_of, own_fighters
from bot.play.calls.call_targets import called_heroes
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.core.game import writes
from bot.play.core.lookup import CharacterRef, active_hero, find_controlled, find_in_play
from bot.play.core.refusal import Refusal
from bot.store.battles import Battle
from bot.store.kinds import DamageDetails, FreeRollDetails
from bot.store.sheets import Sheet, Status
from rules.battle import damage as rule

MOST_WOUNDS = 9999


class DealtDamage(NamedTuple):
    view: EntryView
    # Whether the target's battle has foes, and all are down.
    battle_is_won: bool


@writes
def damage(
    ctx: GameContext, amount: int, target: CharacterRef, by: CharacterRef = None
) -> DealtDamage:
    return deal(ctx, amount, target, by)


def deal(
    ctx: GameContext,
    amount: int,
    target: CharacterRef,
    by: CharacterRef,
    hit: int | None = None,
    thrown: EntryView | None = None,
) -> DealtDamage:
    """`hit` is the attack that this is the damage of, and `thrown` the roll of its amount."""
    struck = find_in_play(ctx, target)
    if not struck.character.is_foe:
        ctx.require_control(struck)
    attacker = _attacker(ctx, struck, by)
    sheets = [struck, attacker] if attacker else [struck]
    battles = [battle_of(ctx, sheet) for sheet in sheets]
    outcomes = rule.damage(amount, *map(fighter, sheets, battles))

    spent: dict[int, tuple[Battle, Battle]] = {}
    for sheet, battle, outcome in zip(sheets, battles, outcomes, strict=True):
        if battle and outcome.stance != battle.stance(sheet.id):
            so_far = spent[battle.id][1] if battle.id in spent else battle
            spent[battle.id] = (battle, so_far.with_stance(sheet.id, outcome.stance))
    details = (
        DamageDetails(battle=battles[0].id, round=battles[0].round)
        if battles[0]
        else DamageDetails()
    )
    if thrown:
        details = replace(
            details, dice=thrown.details_as(FreeRollDetails).dice, throw=thrown.number
        )
    steps = map(step, sheets, outcomes)
    view = ctx.record("damage", *steps, battles=list(spent.values()), details=details, parent=hit)
    around = fighters(ctx, battles[0]) if battles[0] else []
    foes = [fighter(sheet, battles[0]) for sheet in around if sheet.character.is_foe]
    return DealtDamage(view, bool(foes) and not any(foe.standing for foe in foes))


def _attacker(ctx: GameContext, struck: Sheet, by: CharacterRef) -> Sheet | None:
    if by is None:
        if ctx.is_gm or not struck.character.is_foe:
            return None
        fighting = own_fighters(ctx, battle_of(ctx, struck))
        return fighting[0] if len(fighting) == 1 else active_hero(ctx)
    attacker = find_in_play(ctx, by)
    # A player may say which foe wounded their own hero: that spends nothing of the foe's.
    if struck.character.is_foe or not attacker.character.is_foe:
        ctx.require_control(attacker)
    if attacker.id == struck.id:
        raise Refusal(f"{struck.name} is both target and attacker: name another, or leave it out.")
    # For a player's blow at a foe, leaving it out would only name the active hero.
    if attacker.character.down and (ctx.is_gm or not struck.character.is_foe):
        raise Refusal(
            f"{attacker.name} has fallen, and deals no damage: "
            "for a blow that was struck before that, leave out who dealt it."
        )
    return attacker


@writes
def heal(ctx: GameContext, amount: int, target: CharacterRef) -> EntryView:
    sheet = find_controlled(ctx, target)
    ctx.require_editor("heal")
    healed = step(sheet, rule.heal(sheet.character, amount))
    return ctx.record("heal", healed, details=in_battle_of(ctx, sheet))


@writes
def rest(ctx: GameContext, amount: int | None, players: str) -> EntryView:
    ctx.require_gm("rest the party")
    heroes = (
        called_heroes(ctx, players, "use /heal")
        if players
        else ctx.store.sheets.with_status(Status.HERO)
    )
    hurt = [sheet for sheet in heroes if sheet.character.wounds and not sheet.character.dead]
    if not hurt:
        raise Refusal("None of them has any wounds: play on.")
    steps = (step(sheet, rule.heal(sheet.character, amount or MOST_WOUNDS)) for sheet in hurt)
    battles = ctx.store.battles.under_way()
    fighting = [(b, b) for b in battles if any(sheet.id in b.roster for sheet in hurt)]
    return ctx.record("rest", *steps, battles=fighting)
