"""What is done once a battle: a vision, an invocation, the contest."""

from dataclasses import replace

from bot.play.account import Account, Question, step
from bot.play.battlefield import battle_of, field, fighter, find_battle
from bot.play.battles import Development
from bot.play.finding import Who, actor, in_play
from bot.play.game import writes
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.store.battles import Battle
from bot.store.sheets import Sheet
from rules import contest as contest_rule
from rules import invocation
from rules.madness import is_due
from rules.scores import Score
from rules.vision import seek_vision


@writes
def vision(table: Table, who: Who) -> Account:
    return _vision(table, *_in_battle(table, who))


@writes
def invoke(
    table: Table, who: Who, mania: str, battle_id: int = 0, seen: int | None = None
) -> Account | Question:
    sheet, battle = _in_battle(table, who, find_battle(table, battle_id) if battle_id else None)
    table.require_unchanged(sheet, seen)
    return _invoke(table, sheet, battle, Score(mania), confirmed=seen is not None)


@writes
def pick(table: Table, battle_id: int, tactic: str) -> Development | Question:
    """From the menu on the battle's card: "vision" or a mania."""
    sheet, battle = _in_battle(table, None, find_battle(table, battle_id))
    result = (
        _vision(table, sheet, battle)
        if tactic == "vision"
        else _invoke(table, sheet, battle, Score(tactic), confirmed=False)
    )
    return result if isinstance(result, Question) else Development(result, field(table, battle_id))


def _in_battle(table: Table, who: Who, named: Battle | None = None) -> tuple[Sheet, Battle]:
    sheet = actor(table, who)
    battle = named or battle_of(table, sheet) or find_battle(table, None)
    if sheet.id not in battle.roster:
        raise Refusal(f"{sheet.name} is not in the battle: press Join on /battle status first.")
    return sheet, battle


def _vision(table: Table, sheet: Sheet, battle: Battle) -> Account:
    outcome = seek_vision(fighter(sheet, battle), table.dice, contested=battle.contested)
    after = battle.with_stance(sheet.id, outcome.stance)
    return table.record("vision", step(sheet, outcome), battles=[(battle, after)])


def _invoke(
    table: Table, sheet: Sheet, battle: Battle, mania: Score, *, confirmed: bool
) -> Account | Question:
    hero, contested = fighter(sheet, battle), battle.contested
    invocation.require_invocable(hero, mania, contested=contested)
    # The rules allow it, but it is madness risked for nothing.
    if not confirmed and is_due(sheet.character) and not sheet.character.score(mania):
        return Question("invoke", sheet, table.latest(sheet), battle_id=battle.id, mania=mania)
    outcome = invocation.invoke(hero, mania, table.dice, table.settings, contested=contested)
    after = battle.with_stance(sheet.id, outcome.stance)
    return table.record("invoke", step(sheet, outcome), battles=[(battle, after)])


@writes
def contest(table: Table, leader: Who, foe: Who) -> Account:
    table.require_gm("hold the contest")
    battle = find_battle(table, None)
    if battle.contested:
        raise Refusal("This battle has had its one contest: fight on, or /undo it.")
    sheets = in_play(table, leader), in_play(table, foe)
    if [sheet.character.kind for sheet in sheets] != ["hero", "foe"]:
        raise Refusal("The contest sets a hero against a foe: name a hero as leader, and a foe.")
    for sheet in sheets:
        if sheet.id not in battle.roster:
            raise Refusal(f"{sheet.name} is not in this battle: use /battle add first.")
    ours, theirs = (fighter(sheet, battle) for sheet in sheets)
    outcomes = contest_rule.contest(ours, theirs, table.dice, table.settings)
    after = replace(battle.with_stance(sheets[0].id, outcomes[0].stance), contested=True)
    return table.record("contest", *map(step, sheets, outcomes), battles=[(battle, after)])
