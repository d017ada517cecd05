"""What is done once a battle: a vision, an invocation, the contest."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from bot.play.battle.battles import Development
from bot.play.battle.roster import (
    battle_here,
    battle_of,
    field,
    fighter,
    fighters,
    find_battle,
    own_fighter,
)
from bot.play.core.context import Table
from bot.play.core.entry_view import Account, step
from bot.play.core.game import writes
from bot.play.core.guard import Confirmed, Question, guard, guard_sheet
from bot.play.core.lookup import Who, actor, in_play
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
def vision(table: Table, who: Who) -> Account:
    return _vision(table, *_in_battle(table, who))


@writes
def invoke(
    table: Table, who: Who, mania: str, battle_id: int = 0, confirmed: Confirmed = None
) -> Account | InvokeQuestion:
    sheet, battle = _in_battle(table, who, find_battle(table, battle_id) if battle_id else None)
    return _invoke(table, sheet, battle, Score(mania), confirmed)


@writes
def pick(table: Table, battle_id: int, tactic: str) -> Development | InvokeQuestion:
    """From the menu on the battle's card: "vision" or a mania."""
    sheet, battle = _in_battle(table, None, find_battle(table, battle_id))
    if tactic == "vision":
        return Development(_vision(table, sheet, battle), field(table, battle_id))
    result = _invoke(table, sheet, battle, Score(tactic), None)
    return result if isinstance(result, Question) else Development(result, field(table, battle_id))


def _in_battle(table: Table, who: Who, named: Battle | None = None) -> tuple[Sheet, Battle]:
    sheet = actor(table, who) if who else own_fighter(table, named or battle_here(table))
    battle = named or battle_of(table, sheet) or find_battle(table, None)
    if sheet.id not in battle.roster:
        raise Refusal(f"{sheet.name} is not in the battle: press Join on /battle status first.")
    return sheet, battle


def _vision(table: Table, sheet: Sheet, battle: Battle) -> Account:
    outcome = seek_vision(fighter(sheet, battle), table.dice, contested=battle.contested)
    after = battle.with_stance(sheet.id, outcome.stance)
    return table.record("vision", step(sheet, outcome), battles=[(battle, after)])


def _invoke(
    table: Table, sheet: Sheet, battle: Battle, mania: Score, confirmed: Confirmed
) -> Account | InvokeQuestion:
    hero, settings = sheet.character, table.settings
    stamp = guard_sheet(table, confirmed, sheet, settings.seventh_point)
    invoker = fighter(sheet, battle)
    invocation.require_invocable(invoker, mania, contested=battle.contested)
    play = partial(invocation.invoke, invoker, mania, settings=settings, contested=battle.contested)
    doom = chance_of_doom(hero, play)
    # The rules allow it, but it is madness risked for nothing.
    in_vain = is_due(hero) and not hero.score(mania)
    if confirmed is None and (doom or in_vain):
        return InvokeQuestion(stamp, sheet, battle.id, mania, doom)
    outcome = play(table.dice)
    after = battle.with_stance(sheet.id, outcome.stance)
    return table.record("invoke", step(sheet, outcome), battles=[(battle, after)])


@writes
def contest(
    table: Table, leader: Who, foe: Who, battle_id: int | None = None, confirmed: Confirmed = None
) -> Account | ContestQuestion:
    table.require_gm("hold the contest")
    battle = find_battle(table, battle_id)
    if battle.contested:
        raise Refusal("This battle has had its one contest: fight on, or /undo it.")
    leaders = in_play(table, leader), in_play(table, foe)
    if [sheet.character.kind for sheet in leaders] != ["hero", "foe"]:
        raise Refusal("The contest sets a hero against a foe: name a hero as leader, and a foe.")
    for sheet in leaders:
        if sheet.id not in battle.roster:
            raise Refusal(f"{sheet.name} is not in this battle: use /battle add first.")
    stamp = guard(table, confirmed, leaders, table.settings.seventh_point)
    ours, theirs = (fighter(sheet, battle) for sheet in leaders)
    play = partial(contest_rule.contest, ours, theirs, settings=table.settings)
    asks = confirmed is None and on_the_brink(ours.character)
    if asks and can_doom(ours.character, lambda dice: play(dice)[0]):
        return ContestQuestion(stamp, *leaders, battle.id)

    others = [sheet for sheet in fighters(table, battle) if sheet not in leaders]
    outcomes = play(table.dice, others=[fighter(sheet, battle) for sheet in others])
    steps = [each for each in map(step, [*leaders, *others], outcomes) if each.beats]
    after = replace(battle.with_stance(leaders[0].id, outcomes[0].stance), contested=True)
    return table.record("contest", *steps, battles=[(battle, after)])
