"""A battle's beginning, and joining and leaving it."""

from dataclasses import dataclass, replace

from bot.formats.text import one_line
from bot.play.battle.gm_tools import set_withdrawn
from bot.play.battle.roster import (
    battle_here,
    battle_of,
    fighter,
    find_battle,
    require_out_of_battle,
    with_fighters,
)
from bot.play.battle.views import BattleView, battle_view, view_of
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step, step
from bot.play.core.game import reads, writes
from bot.play.core.guard import Confirmed, Question, guard_sheet
from bot.play.core.limits import clean_name
from bot.play.core.lookup import CharacterRef, find, find_controlled
from bot.play.core.refusal import Refusal
from bot.store.battles import Battle
from bot.store.sheets import Sheet
from rules.battle import join_and_end as rule
from rules.beats import Doomed


@dataclass(frozen=True, slots=True)
class BattleUpdate:
    """Something that happened in a battle, and the battle after it."""

    view: EntryView
    battle_view: BattleView


@dataclass(frozen=True, slots=True)
class JoinQuestion(Question):
    sheet: Sheet
    battle_id: int


@writes
def start(ctx: GameContext, name: str = "", *, duel: bool = False) -> BattleView:
    return battle_view(ctx, begin_battle(ctx, name, duel=duel).id)


def begin_battle(ctx: GameContext, name: str, *, duel: bool = False) -> Battle:
    ctx.require_gm("start a battle")
    if battle_here(ctx):
        raise Refusal(
            "A battle is under way in this channel: see /battle status, or use /battle end first."
        )
    name = clean_name(name) if one_line(name) else ""
    battle = Battle(0, ctx.caller.channel_id, name, duel=duel)
    if ctx.settings.damage == "reckoned":
        battle = replace(battle, round=1, round_entry=ctx.store.last_entry + 1)
    battle = ctx.store.battles.add(battle)
    ctx.record("battle", battles=[(None, battle)], text=name)
    return battle


@reads
def status(ctx: GameContext, battle_id: int | None = None) -> BattleView:
    return battle_view(ctx, battle_id)


@reads
def load(ctx: GameContext, battle_id: int) -> BattleView:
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
    if sheet.id in battle.roster and ctx.is_gm and fighter(sheet, battle).withdrawn:
        return BattleUpdate(set_withdrawn(ctx, battle, [sheet], None), battle_view(ctx, battle.id))
    if sheet.id in battle.roster:
        way = "press Attack to fight" if ctx.owns(sheet) else "see /battle status"
        raise Refusal(f"{sheet.name} is in this battle already: {way}.")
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
def remove(ctx: GameContext, who: CharacterRef) -> EntryView:
    ctx.require_gm("take someone out of a battle")
    sheet = find(ctx, who)
    battle = battle_of(ctx, sheet)
    if battle is None:
        raise Refusal(f"{sheet.name} is not in a battle: see /battle status for who is.")
    left = replace(battle, roster=tuple(each for each in battle.roster if each != sheet.id))
    return ctx.record("leave", Step(sheet, sheet), battles=[(battle, left)])
