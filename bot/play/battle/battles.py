"""A battle's beginning and end, and coming and going between them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.formats.text import one_line
from bot.play.battle.roster import (
    Field,
    battle_here,
    battle_of,
    field,
    field_of,
    find_battle,
    require_out_of_battle,
    with_fighters,
)
from bot.play.core.context import Table
from bot.play.core.entry_view import Account, Step, step
from bot.play.core.game import reads, writes
from bot.play.core.guard import Confirmed, Question, Stale, guard, guard_sheet, is_stamp
from bot.play.core.limits import clean_name
from bot.play.core.lookup import Who, actor, find
from bot.play.core.refusal import Refusal
from bot.store.battles import Battle
from bot.store.sheets import Sheet
from rules.battle import join_and_end as rule
from rules.beats import Doomed
from rules.doom import can_doom
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class Development:
    """Something that happened in a battle, and the battle after it."""

    account: Account
    field: Field


@dataclass(frozen=True, slots=True)
class JoinQuestion(Question):
    sheet: Sheet
    battle_id: int


@dataclass(frozen=True, slots=True)
class EndQuestion(Question):
    field: Field
    mania: Score | None
    # Those whom Death's Shadow can doom.
    at_risk: list[Sheet]
    elsewhere: bool
    # The server's other battles, since one in a deleted thread must be ended from somewhere.
    others: list[Battle]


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


@reads
def look(table: Table, battle_id: int) -> Field:
    """Even if it is over."""
    return field_of(table, table.store.battles.get(battle_id) or find_battle(table, battle_id))


@writes
def join(
    table: Table, battle_id: int | None, who: Who = None, confirmed: Confirmed = None
) -> Development | JoinQuestion:
    """The Join button names no character; /battle add, which is the GM's, names no battle."""
    if battle_id is None:
        table.require_gm("use /battle add (players press Join on the battle's card)")
    battle = find_battle(table, battle_id)
    sheet = actor(table, who)
    if sheet.id in battle.roster:
        raise Refusal(f"{sheet.name} is in this battle already: press Attack to fight.")
    if question := ask_to_join(table, battle, sheet, confirmed):
        return question
    return Development(enlist(table, battle, sheet), field(table, battle.id))


def ask_to_join(
    table: Table, battle: Battle, sheet: Sheet, confirmed: Confirmed = None
) -> JoinQuestion | None:
    stamp = guard_sheet(table, confirmed, sheet)
    require_out_of_battle(table, sheet)
    dooms = Doomed() in rule.join(sheet.character).beats
    return JoinQuestion(stamp, sheet, battle.id) if dooms and confirmed is None else None


def enlist(table: Table, battle: Battle, sheet: Sheet) -> Account:
    joined = with_fighters(table, battle, [sheet])
    return table.record("join", step(sheet, rule.join(sheet.character)), battles=[(battle, joined)])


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
    sheet = find(table, who)
    battle = battle_of(table, sheet)
    if battle is None:
        raise Refusal(f"{sheet.name} is not in a battle: see /battle status for who is.")
    left = replace(battle, roster=tuple(each for each in battle.roster if each != sheet.id))
    return table.record("leave", Step(sheet, sheet), battles=[(battle, left)])


@reads
def ask_to_end(table: Table, battle_id: int | None = None, mania: str | None = None) -> EndQuestion:
    """With no battle named: this channel's, or else the server's latest."""
    table.require_gm("end a battle")
    under_way = sorted(table.store.battles.under_way(), key=lambda battle: battle.id)
    if battle_id is None and under_way:
        battle_id = (battle_here(table) or under_way[-1]).id
    last, named = field(table, battle_id), Score(mania) if mania else None
    see_the_end = partial(rule.see_the_end, settings=table.settings, mania=named)
    return EndQuestion(
        _guard_the_end(table, None, last),
        last,
        named,
        [s for s in last.fighters if can_doom(s.character, partial(see_the_end, s.character))],
        elsewhere=last.battle.channel_id != table.caller.channel_id,
        others=[battle for battle in under_way if battle.id != last.battle.id],
    )


def _guard_the_end(table: Table, confirmed: Confirmed, last: Field) -> str:
    heroes = [sheet for sheet in last.fighters if not sheet.character.is_foe]
    if confirmed and not is_stamp(confirmed):
        doomed = (sheet for sheet in heroes if sheet.character.doomed)
        if any(table.latest(sheet) > int(confirmed) for sheet in doomed):
            raise Stale
    # An end that was undone leaves the same roster, and may have had no hero in it.
    last_touch = table.store.journal.last_touch(last.battle.id, "battle")
    return guard(table, confirmed, heroes, last_touch, table.settings.seventh_point)


@writes
def end(table: Table, battle_id: int, confirmed: str, mania: str | None = None) -> Account:
    table.require_gm("end a battle")
    last = field(table, battle_id)
    _guard_the_end(table, confirmed, last)
    named = Score(mania) if mania else None
    steps = [
        Step(sheet, sheet.with_fields({"retired": True}))
        if sheet.character.is_foe
        else step(sheet, rule.see_the_end(sheet.character, table.dice, table.settings, named))
        for sheet in last.fighters
    ]
    over = replace(last.battle, over=True)
    return table.record("end", *steps, battles=[(last.battle, over)], asked={"mania": named})
