"""What is done once a battle: a vision, an invocation, the contest."""

from fractions import Fraction
from functools import partial

from bot.play.battle.fights import BattleUpdate, BattleView, battle_view, view_of
from bot.play.battle.recording import apply
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import writes
from bot.play.core.lookup import CharacterRef, find_controlled, find_in_play
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import battle_here, battle_of, fighter, find_battle, own_fighter
from bot.store.sheets import Sheet
from rules.battle import contest as contest_rule
from rules.battle import invocation
from rules.battle.fighter import Side
from rules.battle.moves import Contest, Invoke, SeekVision
from rules.madness import is_due
from rules.odds import can_doom, chance_of_doom, on_the_brink
from rules.scores import Score


class RiskyInvocation(Question):
    sheet: Sheet
    mania: Score
    doom: Fraction


class ContestCanDoom(Question):
    leader: Sheet
    foe: Sheet


@writes
def vision(ctx: GameContext, who: CharacterRef, battle_id: int | None = None) -> BattleUpdate:
    """Have a hero seek a vision."""
    sheet, view = _in_battle(ctx, who, battle_id)
    return apply(ctx, view, SeekVision(sheet.id))


@may_ask
@writes
def invoke(
    ctx: GameContext, who: CharacterRef, mania: str, battle_id: int | None = None
) -> BattleUpdate:
    """Have a hero invoke a mania, asking first if it can doom or risks madness for nothing."""
    sheet, view = _in_battle(ctx, who, battle_id)
    hero, score, contested = sheet.character, Score(mania), view.fight.contested
    invoker = view.fight.fighters[sheet.id]
    invocation.require_invocable(invoker, score, contested=contested)
    settings = view.fight.settings
    rule = partial(invocation.invoke, invoker, score, settings=settings, contested=contested)
    doom = chance_of_doom(hero, rule)
    if doom or (is_due(hero) and not hero.score(score)):
        ctx.confirm(RiskyInvocation(sheet, score, doom))
    return apply(ctx, view, Invoke(sheet.id, score))


def _in_battle(
    ctx: GameContext, who: CharacterRef, battle_id: int | None
) -> tuple[Sheet, BattleView]:
    """The hero who is meant, and the battle that they must have joined."""
    named = None
    if battle_id:
        named = find_battle(ctx, battle_id)
    if who:
        sheet = find_controlled(ctx, who)
    else:
        sheet = own_fighter(ctx, named or battle_here(ctx))
    battle = named or battle_of(ctx, sheet) or find_battle(ctx, None)
    if sheet.id not in battle.roster:
        raise Refusal(f"{sheet.name} is not in the battle: press Join on its card first.")
    return sheet, view_of(ctx, battle)


@may_ask
@writes
def contest(ctx: GameContext, leader: CharacterRef, foe: CharacterRef) -> EntryView:
    """Hold the contest of this channel's battle, asking first if it can doom the hero."""
    ctx.require_gm("hold the contest")
    view = battle_view(ctx, None)
    leaders = find_in_play(ctx, leader), find_in_play(ctx, foe)
    ours, theirs = (fighter(sheet, view.battle) for sheet in leaders)
    if ours.character.is_foe or theirs.side is not Side.ENEMIES:
        raise Refusal("The contest sets a hero against a foe: name a hero as leader, and a foe.")
    for sheet in leaders:
        if sheet.id not in view.fight.fighters:
            raise Refusal(f"{sheet.name} is not in this battle: use /battle add first.")
    rule = partial(contest_rule.contest, ours, theirs, settings=view.fight.settings)
    is_at_risk = on_the_brink(ours.character) and not view.fight.contested
    if is_at_risk and can_doom(ours.character, lambda dice: rule(dice)[0]):
        ctx.confirm(ContestCanDoom(*leaders))
    return apply(ctx, view, Contest(leaders[0].id, leaders[1].id)).entries[0]
