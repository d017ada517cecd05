"""A battle's beginning and end, and coming and going between them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.formats.text import one_line
from bot.play.battle.roster import (
    BattleView,
    battle_here,
    battle_of,
    battle_view,
    find_battle,
    require_out_of_battle,
    view_of,
    with_fighters,
)
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step, step
from bot.play.core.game import reads, writes
from bot.play.core.guard import Confirmed, Question, Stale, guard, guard_sheet, is_stamp
from bot.play.core.limits import clean_name
from bot.play.core.lookup import CharacterRef, find, find_controlled
from bot.play.core.refusal import Refusal
from bot.store.battles import Battle
from bot.store.kinds import EndDetails
from bot.store.sheets import Sheet
from rules.battle import join_and_end as rule
from rules.beats import Doomed
from rules.doom import can_doom
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class BattleUpdate:
    """Something that happened in a battle, and the battle after it."""

    view: EntryView
    battle_view: BattleView


@dataclass(frozen=True, slots=True)
class JoinQuestion(Question):
    sheet: Sheet
    battle_id: int


@dataclass(frozen=True, slots=True)
class EndQuestion(Question):
    battle_view: BattleView
    mania: Score | None
    # Those whom Death's Shadow can doom.
    at_risk: list[Sheet]
    elsewhere: bool
    # The server's other battles, since one in a deleted thread must be ended from somewhere.
    others: list[Battle]


@writes
def start(ctx: GameContext, name: str = "") -> BattleView:
    ctx.require_gm("start a battle")
    if battle_here(ctx):
        raise Refusal(
            "A battle is under way in this channel: see /battle status, or use /battle end first."
        )
    name = clean_name(name) if one_line(name) else ""
    battle = ctx.store.battles.add(ctx.caller.channel_id, name)
    ctx.record("battle", battles=[(None, battle)], text=name)
    return battle_view(ctx, battle.id)


@reads
def status(ctx: GameContext, battle_id: int | None = None) -> BattleView:
    return battle_view(ctx, battle_id)


@reads
def look(ctx: GameContext, battle_id: int) -> BattleView:
    """Even if it is over."""
    return view_of(ctx, ctx.store.battles.get(battle_id) or find_battle(ctx, battle_id))


@writes
def join(
    ctx: GameContext, battle_id: int | None, who: CharacterRef = None, confirmed: Confirmed = None
) -> BattleUpdate | JoinQuestion:
    """The Join button names no character; /battle add, which is the GM's, names no battle."""
    if battle_id is None:
        ctx.require_gm("use /battle add (players press Join on the battle's card)")
    battle = find_battle(ctx, battle_id)
    sheet = find_controlled(ctx, who)
    if sheet.id in battle.roster:
        raise Refusal(f"{sheet.name} is in this battle already: press Attack to fight.")
    if question := ask_to_join(ctx, battle, sheet, confirmed):
        return question
    return BattleUpdate(add_fighter(ctx, battle, sheet), battle_view(ctx, battle.id))


def ask_to_join(
    ctx: GameContext, battle: Battle, sheet: Sheet, confirmed: Confirmed = None
) -> JoinQuestion | None:
    stamp = guard_sheet(ctx, confirmed, sheet)
    require_out_of_battle(ctx, sheet)
    dooms = Doomed() in rule.join(sheet.character).beats
    return JoinQuestion(stamp, sheet, battle.id) if dooms and confirmed is None else None


def add_fighter(ctx: GameContext, battle: Battle, sheet: Sheet) -> EntryView:
    joined = with_fighters(ctx, battle, [sheet])
    return ctx.record("join", step(sheet, rule.join(sheet.character)), battles=[(battle, joined)])


@writes
def bring_foes(ctx: GameContext, battle_id: int, ids: Sequence[int]) -> BattleView:
    ctx.require_gm("bring in foes")
    battle = find_battle(ctx, battle_id)
    foes = [find_controlled(ctx, who) for who in ids]
    for foe in foes:
        require_out_of_battle(ctx, foe)
    steps = (step(foe, rule.join(foe.character)) for foe in foes)
    ctx.record("join", *steps, battles=[(battle, with_fighters(ctx, battle, foes))])
    return battle_view(ctx, battle_id)


@writes
def remove(ctx: GameContext, who: CharacterRef) -> EntryView:
    ctx.require_gm("take someone out of a battle")
    sheet = find(ctx, who)
    battle = battle_of(ctx, sheet)
    if battle is None:
        raise Refusal(f"{sheet.name} is not in a battle: see /battle status for who is.")
    left = replace(battle, roster=tuple(each for each in battle.roster if each != sheet.id))
    return ctx.record("leave", Step(sheet, sheet), battles=[(battle, left)])


@reads
def ask_to_end(
    ctx: GameContext, battle_id: int | None = None, mania: str | None = None
) -> EndQuestion:
    """With no battle named: this channel's, or else the server's latest."""
    ctx.require_gm("end a battle")
    under_way = sorted(ctx.store.battles.under_way(), key=lambda battle: battle.id)
    if battle_id is None and under_way:
        battle_id = (battle_here(ctx) or under_way[-1]).id
    last, named = battle_view(ctx, battle_id), Score(mania) if mania else None
    see_the_end = partial(rule.see_the_end, settings=ctx.settings, mania=named)
    return EndQuestion(
        _guard_the_end(ctx, None, last),
        last,
        named,
        [s for s in last.fighters if can_doom(s.character, partial(see_the_end, s.character))],
        elsewhere=last.battle.channel_id != ctx.caller.channel_id,
        others=[battle for battle in under_way if battle.id != last.battle.id],
    )


def _guard_the_end(ctx: GameContext, confirmed: Confirmed, last: BattleView) -> str:
    heroes = [sheet for sheet in last.fighters if not sheet.character.is_foe]
    if confirmed and not is_stamp(confirmed):
        doomed = (sheet for sheet in heroes if sheet.character.doomed)
        if any(ctx.latest(sheet) > int(confirmed) for sheet in doomed):
            raise Stale
    # An end that was undone leaves the same roster, and may have had no hero in it.
    last_touch = ctx.store.journal.last_touch(last.battle.id, "battle")
    return guard(ctx, confirmed, heroes, last_touch, ctx.settings.seventh_point)


@writes
def end(ctx: GameContext, battle_id: int, confirmed: str, mania: str | None = None) -> EntryView:
    ctx.require_gm("end a battle")
    last = battle_view(ctx, battle_id)
    _guard_the_end(ctx, confirmed, last)
    named = Score(mania) if mania else None
    steps = [
        Step(sheet, sheet.with_fields({"retired": True}))
        if sheet.character.is_foe
        else step(sheet, rule.see_the_end(sheet.character, ctx.dice, ctx.settings, named))
        for sheet in last.fighters
    ]
    over = replace(last.battle, over=True)
    return ctx.record("end", *steps, battles=[(last.battle, over)], details=EndDetails(mania=named))
