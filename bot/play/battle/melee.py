"""Trading blows whose damage the table names."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.formats.notation import read_amount
from bot.formats.unreadable import Unreadable
from bot.play.battle import wounds
from bot.play.battle.battles import JoinQuestion, add_fighter, ask_to_join
from bot.play.battle.roster import fighters, find_battle, own_fighter
from bot.play.battle.views import BattleView, battle_view
from bot.play.calls import calls
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.core.game import reads, writes
from bot.play.core.guard import Confirmed, Question, guard_sheet
from bot.play.core.lookup import active_hero, find_controlled, quote_input
from bot.play.core.refusal import Refusal
from bot.play.rolls.actions import Action, asks_first, load_action, load_origin, play
from bot.play.rolls.free_dice import record_throw
from bot.store.battles import Battle
from bot.store.kinds import FreeRollDetails
from bot.store.sheets import Sheet
from rules.action import Attempt, Edge
from rules.battle import join_and_end as battle_rule
from rules.beats import Doomed
from rules.forbidden import require_able_to_fight
from rules.scores import Score

# Attack serves again and again, so only time tells a slip. Entries keep whole seconds.
DOUBLE_CLICK = timedelta(seconds=2)


@dataclass(frozen=True, slots=True)
class DamageChoices:
    """Whom the caller may wound, and in whose name."""

    battle_id: int
    targets: list[Sheet]
    attackers: list[Sheet]


@dataclass(frozen=True, slots=True)
class Attack:
    # What came first: joining the battle, or the fury of one who was in it without.
    opening: EntryView | None
    action: Action
    battle_view: BattleView


@dataclass(frozen=True, slots=True)
class AttackQuestion(Question):
    sheet: Sheet
    battle_id: int
    # Whether the fury that it brings will doom. If not, its die can.
    by_fury: bool
    edge: Edge | None


@dataclass(frozen=True, slots=True)
class NamedBlow:
    # The dice that gave its amount, if any did.
    thrown: EntryView | None
    hit: wounds.DealtDamage
    battle_view: BattleView


@writes
def attack(
    ctx: GameContext,
    battle_id: int,
    who: int | None = None,
    confirmed: Confirmed = None,
    edge: Edge | None = None,
) -> Attack | AttackQuestion | JoinQuestion:
    battle = _named_battle(ctx, battle_id)
    if who is None and ctx.is_gm and active_hero(ctx) is None:
        raise Refusal(
            "Attack is for a hero of your own: press Roll for foes, "
            "or use /check Body for a player's hero."
        )
    sheet = find_controlled(ctx, who) if who else own_fighter(ctx, battle)
    return play_attack(ctx, battle, sheet, edge, confirmed)


def _named_battle(ctx: GameContext, battle_id: int) -> Battle:
    battle = find_battle(ctx, battle_id)
    if battle.round:
        raise Refusal(
            "This battle goes in rounds: play from its board, which /battle status posts."
        )
    return battle


def play_attack(
    ctx: GameContext, battle: Battle, sheet: Sheet, edge: Edge | None, confirmed: Confirmed = None
) -> Attack | AttackQuestion | JoinQuestion:
    stamp = guard_sheet(ctx, confirmed, sheet)
    require_able_to_fight(sheet.character)
    last = ctx.store.journal.get(ctx.latest(sheet))
    if confirmed is None and last and last.is_attack and ctx.now - last.at < DOUBLE_CLICK:
        raise Refusal(f"{sheet.name} attacked a moment ago: wait two seconds to attack again.")
    joins = sheet.id not in battle.roster
    if joins and (question := ask_to_join(ctx, battle, sheet)):
        return question
    fury, attempt = battle_rule.join(sheet.character), Attempt(Score.BODY, edge)
    by_fury = Doomed() in fury.beats
    if confirmed is None and (by_fury or asks_first(ctx, fury.character, attempt)):
        return AttackQuestion(stamp, sheet, battle.id, by_fury, edge)

    opening = None
    if joins:
        opening = add_fighter(ctx, battle, sheet)
    elif fury.beats:
        # An entry of its own, so that a burn does not take it back.
        opening = ctx.record("fury", step(sheet, fury))
    action = play(ctx, opening.sheet if opening else sheet, attempt, battle=battle.id)
    return Attack(opening, action, battle_view(ctx, battle.id))


@reads
def choices(ctx: GameContext, battle_id: int) -> DamageChoices:
    battle = find_battle(ctx, battle_id)
    living = [sheet for sheet in fighters(ctx, battle) if not sheet.character.dead]
    standing = [sheet for sheet in living if not sheet.character.at_deaths_door]
    own = [sheet for sheet in standing if ctx.owns(sheet)]
    # A player's one fighter strikes unasked, so there is nothing to pick.
    attackers = own if len(own) > 1 else []
    return DamageChoices(battle_id, _targets(ctx, living), standing if ctx.is_gm else attackers)


def _targets(ctx: GameContext, living: list[Sheet]) -> list[Sheet]:
    targets = [each for each in living if ctx.is_gm or ctx.owns(each) or each.character.is_foe]
    if not targets:
        raise Refusal("There is nobody here for you to wound: press Join, or wait for the foes.")
    return sorted(targets, key=lambda s: (not s.character.is_foe, s.character.at_deaths_door))


@reads
def choices_for_hit(ctx: GameContext, number: int) -> DamageChoices:
    """`number` is an attack, or the foes' rolls."""
    battle_id, hits = _undealt_hits(ctx, number)
    attackers = [hit.view.sheet for hit in hits]
    living = [
        sheet
        for sheet in battle_view(ctx, battle_id).fighters
        if not sheet.character.dead and (len(attackers) > 1 or sheet not in attackers)
    ]
    if attackers[0].character.is_foe:
        living = [sheet for sheet in living if ctx.is_gm or ctx.owns(sheet)]
    targets = _targets(ctx, living)
    targets.sort(key=lambda sheet: sheet.character.kind == attackers[0].character.kind)
    return DamageChoices(battle_id, targets, attackers)


def _undealt_hits(ctx: GameContext, number: int) -> tuple[int, list[Action]]:
    entry = load_origin(ctx, number)
    if entry.details.battle is None:
        raise Refusal("That roll was no attack: use /damage.")
    find_battle(ctx, entry.details.battle)
    rolls = (
        calls.load_call(ctx, number).answers if entry.kind == "call" else [load_action(ctx, number)]
    )
    hits = [roll for roll in rolls if roll.can_damage]
    if not hits:
        raise Refusal("That hit has dealt its damage: /undo the damage to deal it again.")
    for hit in hits:
        if not hit.view.sheet.character.is_foe:
            ctx.require_control(hit.view.sheet)
    return entry.details.battle, hits


@writes
def strike(
    ctx: GameContext, battle_id: int, amount: str, targets: Sequence[int], attackers: Sequence[int]
) -> NamedBlow:
    find_battle(ctx, battle_id)
    if len(targets) != 1 or len(attackers) > 1:
        raise Refusal("Pick one target, and one attacker at most: press Damage again.")
    return _strike(ctx, battle_id, amount, targets[0], attackers[0] if attackers else None)


@writes
def deal_hit(
    ctx: GameContext, number: int, amount: str, targets: Sequence[int], attackers: Sequence[int]
) -> tuple[Action | calls.Call, NamedBlow]:
    """The one who hit is the dealer, and each hit deals its damage once."""
    battle_id, hits = _undealt_hits(ctx, number)
    if attackers:
        hits = [hit for hit in hits if hit.view.sheet.id in attackers]
    if len(targets) != 1 or len(hits) != 1:
        raise Refusal("Pick one target, and one hit that is still to be dealt: press Damage again.")
    attacker = hits[0].view.sheet
    require_able_to_fight(attacker.character)
    blow = _strike(ctx, battle_id, amount, targets[0], attacker.id, hits[0].first)
    on_its_own_card = hits[0].first == number
    return load_action(ctx, number) if on_its_own_card else calls.load_call(ctx, number), blow


def _strike(
    ctx: GameContext,
    battle_id: int,
    amount: str,
    target: int,
    by: int | None,
    hit: int | None = None,
) -> NamedBlow:
    points, thrown = _read_amount(ctx, amount)
    dealt = wounds.deal(ctx, points, target, by, hit, thrown)
    return NamedBlow(thrown, dealt, battle_view(ctx, battle_id))


def _read_amount(ctx: GameContext, typed: str) -> tuple[int, EntryView | None]:
    """A number or a sum, or free dice, which get an entry of their own."""
    try:
        throw, label = read_amount(typed)
    except Unreadable as unreadable:
        raise Refusal(f"“{quote_input(typed)}” was not dealt. {unreadable}") from None
    if any(term.sides for term in throw.terms):
        thrown = record_throw(ctx, throw, label)
        return max(0, min(wounds.MOST_WOUNDS, thrown.details_as(FreeRollDetails).total)), thrown
    if not 0 <= throw.total(()) <= wounds.MOST_WOUNDS:
        raise Refusal(
            f"“{quote_input(typed)}” is not a number from 0 to {wounds.MOST_WOUNDS:,}: "
            "press Damage again, and type such as 4 or d6+1."
        )
    return throw.total(()), None


@reads
def standing_foes(ctx: GameContext, battle_id: int) -> BattleView:
    ctx.require_gm("roll for foes")
    whole = battle_view(ctx, battle_id)
    foes = [
        sheet for sheet in whole.fighters if sheet.character.is_foe and not sheet.character.down
    ]
    if not foes:
        raise Refusal("No foe is standing in this battle: bring some with /gm foe.")
    return BattleView(whole.battle, foes)


@writes
def roll_for_foes(
    ctx: GameContext, battle_id: int, foe_ids: Sequence[int], ability: str, edge: str | None
) -> tuple[calls.Call, BattleView]:
    """A call that the GM makes and answers in one go."""
    ctx.require_gm("roll for foes")
    battle = _named_battle(ctx, battle_id)
    if not foe_ids:
        raise Refusal("No foe was picked: press Roll for foes again, and pick some.")
    # One may have fallen or left while the form was open.
    foes = [s for s in fighters(ctx, battle) if s.id in foe_ids and not s.character.down]
    if not foes:
        raise Refusal("None of those foes is still standing: see /battle status.")
    call = calls.open_call(ctx, foes, ability, "", edge, battle=battle_id)
    return calls.answer_for(ctx, call, foes), battle_view(ctx, battle_id)
