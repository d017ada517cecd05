"""A battle's beginning and end, and coming and going between them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.formats.text import one_line
from bot.play.account import Account, Question, Step, step
from bot.play.battlefield import (
    Field,
    battle_here,
    field,
    find_battle,
    require_out_of_battle,
    with_fighters,
)
from bot.play.finding import Who, actor, find
from bot.play.game import reads, writes
from bot.play.limits import clean_name
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.store.battles import Battle
from bot.store.sheets import Sheet
from rules import battle as rule
from rules.beats import Doomed
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class Development:
    """Something that happened in a battle, and the battle after it."""

    account: Account
    field: Field


@writes
def start(table: Table, name: str = "") -> Field:
    table.require_gm("start a battle")
    if battle_here(table):
        raise Refusal(
            "A battle is under way in this channel: see /battle status, or use /battle end first."
        )
    name = clean_name(name) if one_line(name) else ""
    battle = table.store.battles.add(table.caller.channel_id, name)
    table.record("battle", battles=[(None, battle)], text=name)
    return field(table, battle.id)


@reads
def status(table: Table, battle_id: int | None = None) -> Field:
    return field(table, battle_id)


@writes
def join(
    table: Table, battle_id: int | None, who: Who = None, seen: int | None = None
) -> Development | Question:
    """The Join button names no character; /battle add, which is the GM's, names no battle."""
    if battle_id is None:
        table.require_gm("use /battle add (players press Join on the battle's card)")
    battle = find_battle(table, battle_id)
    sheet = actor(table, who)
    if sheet.id in battle.roster:
        raise Refusal(f"{sheet.name} is in this battle already: press Attack to fight.")
    table.require_unchanged(sheet, seen)
    joined = enlist(table, battle, sheet, confirmed=seen is not None)
    return joined if isinstance(joined, Question) else Development(joined, field(table, battle.id))


def enlist(table: Table, battle: Battle, sheet: Sheet, *, confirmed: bool) -> Account | Question:
    require_out_of_battle(table, sheet)
    outcome = rule.join(sheet.character)
    joined = with_fighters(table, battle, [sheet])
    if not confirmed and Doomed() in outcome.beats:
        return Question("join", sheet, table.latest(sheet), battle_id=battle.id)
    return table.record("join", step(sheet, outcome), battles=[(battle, joined)])


@writes
def bring_foes(table: Table, battle_id: int, ids: Sequence[int]) -> Field:
    table.require_gm("bring in foes")
    battle = find_battle(table, battle_id)
    foes = [actor(table, who) for who in ids]
    for foe in foes:
        require_out_of_battle(table, foe)
    steps = (step(foe, rule.join(foe.character)) for foe in foes)
    table.record("join", *steps, battles=[(battle, with_fighters(table, battle, foes))])
    return field(table, battle_id)


@writes
def remove(table: Table, who: Who) -> Account:
    table.require_gm("take someone out of a battle")
    battle = find_battle(table, None)
    sheet = find(table, who)
    if sheet.id not in battle.roster:
        raise Refusal(f"{sheet.name} is not in this battle: see /battle status for who is.")
    left = replace(battle, roster=tuple(each for each in battle.roster if each != sheet.id))
    return table.record("leave", Step(sheet, sheet), battles=[(battle, left)])


@reads
def before_the_end(table: Table, battle_id: int | None = None) -> Field:
    table.require_gm("end a battle")
    return field(table, battle_id)


@writes
def end(table: Table, battle_id: int, seen: int, mania: str | None = None) -> Account:
    table.require_gm("end a battle")
    last = field(table, battle_id)
    for sheet in last.fighters:
        if sheet.character.doomed and table.latest(sheet) > seen:
            raise Refusal(f"{sheet.name} is doomed, and has changed since: use /battle end again.")
    named = Score(mania) if mania else None
    steps = [
        Step(sheet, sheet.with_fields({"retired": True}))
        if sheet.character.is_foe
        else step(sheet, rule.see_the_end(sheet.character, table.dice, table.settings, named))
        for sheet in last.fighters
    ]
    over = replace(last.battle, over=True)
    return table.record("end", *steps, battles=[(last.battle, over)], asked={"mania": named})
