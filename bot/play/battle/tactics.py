"""What is done once a battle: a vision, an invocation, the contest."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from bot.play.battle.battles import BattleUpdate
from bot.play.battle.roster import (
    battle_here,
    battle_of,
    fighter,
    fighters,
    find_battle,
    own_fighter,
)
from bot.play.battle.views import battle_view
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.core.game import writes
from bot.play.core.guard import Confirmed, Question, guard, guard_sheet
from bot.play.core.lookup import CharacterRef, find_controlled, find_in_play
from bot.play.core.refusal import Refusal
from bot.store.battles import Battle
from bot.store.sheets import Sheet
from rules.battle import contest as contest_rule
from rules.battle import invocation
from rules.battle.vision import seek_vision
from rules.doom import can_doom, chance_of_doom, on_the_brink
from rules.madness import is_due
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class InvokeQuestion(Question):
    sheet: Sheet
    battle_id: int
    mania: Score
    doom: Fraction


@dataclass(frozen=True, slots=True)
class ContestQuestion(Question):
    leader: Sheet
    foe: Sheet
    battle_id: int


@writes
def vision(ctx: GameContext, who: CharacterRef) -> EntryView:
    return _vision(ctx, *_in_battle(ctx, who))


@writes
def invoke(
    ctx: GameContext, who: CharacterRef, mania: str, battle_id: int = 0, confirmed: Confirmed = None
) -> EntryView | InvokeQuestion:
    sheet, battle = _in_battle(ctx, who, find_battle(ctx, battle_id) if battle_id else None)
    return _invoke(ctx, sheet, battle, Score(mania), confirmed)


@writes
def pick(ctx: GameContext, battle_id: int, tactic: str) -> BattleUpdate | InvokeQuestion:
    """From the menu on the battle's card: "vision" or a mania."""
    sheet, battle = _in_battle(ctx, None, find_battle(ctx, battle_id))
    if tactic == "vision":
        return BattleUpdate(_vision(ctx, sheet, battle), battle_view(ctx, battle_id))
    result = _invoke(ctx, sheet, battle, Score(tactic), None)
    return (
        result
        if isinstance(result, Question)
        else BattleUpdate(result, battle_view(ctx, battle_id))
    )


def _in_battle(
    ctx: GameContext, who: CharacterRef, named: Battle | None = None
) -> tuple[Sheet, Battle]:
    sheet = find_controlled(ctx, who) if who else own_fighter(ctx, named or battle_here(ctx))
    battle = named or battle_of(ctx, sheet) or find_battle(ctx, None)
    if sheet.id not in battle.roster:
        raise Refusal(f"{sheet.name} is not in the battle: press Join on its card first.")
    return sheet, battle


def _vision(ctx: GameContext, sheet: Sheet, battle: Battle) -> EntryView:
    outcome = seek_vision(fighter(sheet, battle), ctx.dice, contested=battle.contested)
    after = battle.with_stance(sheet.id, outcome.stance)
    return ctx.record("vision", step(sheet, outcome), battles=[(battle, after)])


def _invoke(
    ctx: GameContext, sheet: Sheet, battle: Battle, mania: Score, confirmed: Confirmed
) -> EntryView | InvokeQuestion:
    hero, settings = sheet.character, ctx.settings
    stamp = guard_sheet(ctx, confirmed, sheet, settings.seventh_point)
    invoker = fighter(sheet, battle)
    invocation.require_invocable(invoker, mania, contested=battle.contested)
    play = partial(invocation.invoke, invoker, mania, settings=settings, contested=battle.contested)
    doom = chance_of_doom(hero, play)
    # The rules allow it, but it is madness risked for nothing.
    in_vain = is_due(hero) and not hero.score(mania)
    if confirmed is None and (doom or in_vain):
        return InvokeQuestion(stamp, sheet, battle.id, mania, doom)
    outcome = play(ctx.dice)
    after = battle.with_stance(sheet.id, outcome.stance)
    return ctx.record("invoke", step(sheet, outcome), battles=[(battle, after)])


@writes
def contest(
    ctx: GameContext,
    leader: CharacterRef,
    foe: CharacterRef,
    battle_id: int | None = None,
    confirmed: Confirmed = None,
) -> EntryView | ContestQuestion:
    ctx.require_gm("hold the contest")
    battle = find_battle(ctx, battle_id)
    if battle.contested:
        raise Refusal("This battle has had its one contest: fight on, or /undo it.")
    leaders = find_in_play(ctx, leader), find_in_play(ctx, foe)
    if [sheet.character.kind for sheet in leaders] != ["hero", "foe"]:
        raise Refusal("The contest sets a hero against a foe: name a hero as leader, and a foe.")
    for sheet in leaders:
        if sheet.id not in battle.roster:
            raise Refusal(f"{sheet.name} is not in this battle: use /battle add first.")
    stamp = guard(ctx, confirmed, leaders, ctx.settings.seventh_point)
    ours, theirs = (fighter(sheet, battle) for sheet in leaders)
    play = partial(contest_rule.contest, ours, theirs, settings=ctx.settings)
    asks = confirmed is None and on_the_brink(ours.character)
    if asks and can_doom(ours.character, lambda dice: play(dice)[0]):
        return ContestQuestion(stamp, *leaders, battle.id)

    others = [sheet for sheet in fighters(ctx, battle) if sheet not in leaders]
    outcomes = play(ctx.dice, others=[fighter(sheet, battle) for sheet in others])
    steps = [each for each in map(step, [*leaders, *others], outcomes) if each.beats]
    after = replace(battle.with_stance(leaders[0].id, outcomes[0].stance), contested=True)
    return ctx.record("contest", *steps, battles=[(battle, after)])
