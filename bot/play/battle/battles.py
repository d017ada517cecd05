"""A battle's beginning, and joining and leaving it."""

from dataclasses import replace

from bot.play.battle.fights import (
    BattleUpdate,
    BattleView,
    battle_view,
    free_to_fight,
    view_of,
)
from bot.play.battle.recording import apply
from bot.play.calls.call_targets import called_heroes, the_party
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import reads, writes
from bot.play.core.limits import clean_name
from bot.play.core.lobbies import make_way
from bot.play.core.lookup import CharacterRef, find, find_controlled
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import (
    battle_of,
    episode_here,
    fighter,
    find_battle,
    require_free_to_fight,
    require_no_battle_here,
    require_room_in,
)
from bot.play.rolls.secrets import entry_views
from bot.store.battles import Battle
from bot.store.sheets import Sheet
from rules.battle import join_and_end
from rules.battle.moves import Join, Withdraw
from rules.beats import Doomed
from rules.names import one_line

_MOST_CALLED_UNASKED = 20


class JoiningDooms(Question):
    sheet: Sheet


@writes
def start(
    ctx: GameContext,
    name: str = "",
    players: str = "",
    *,
    duel: bool = False,
    fearless: bool = False,
) -> BattleView:
    """Start a battle in this channel, and call the party to it, or those who are named."""
    ctx.require_gm("start a battle")
    make_way(ctx)
    game = episode_here(ctx)
    if game and game.is_gathering:
        raise Refusal("A party is gathering here for an episode: use /episode stop, or a thread.")
    require_no_battle_here(ctx)
    called = _those_called(ctx, players, duel=duel)
    battle = Battle(
        0,
        ctx.caller.channel_id,
        clean_name(name) if one_line(name) else "",
        duel=duel,
        named=ctx.settings.damage == "named",
        fearless=fearless,
        called=tuple(hero.id for hero in called),
        round_entry=ctx.next_entry,
    )
    battle = ctx.store.battles.add(battle)
    ctx.record("battle", battles=[(None, battle)], text=battle.name)
    return view_of(ctx, battle)


def _those_called(ctx: GameContext, players: str, *, duel: bool) -> list[Sheet]:
    """The heroes who are named, or else the party. A duel or a huge party calls nobody unasked."""
    if players:
        named = called_heroes(ctx, players, "bring it in from GM tools")
        require_free_to_fight(ctx, named, None)
        return named
    if game := episode_here(ctx):
        heroes = ctx.store.sheets.get(game.party)
        party = free_to_fight(ctx, (heroes[who] for who in game.party))
    else:
        party = free_to_fight(ctx, the_party(ctx))
    if duel or len(party) > _MOST_CALLED_UNASKED:
        return []
    return party


@reads
def status(ctx: GameContext, battle_id: int | None = None) -> BattleView:
    """Look at a battle under way: this channel's, unless one is named."""
    return battle_view(ctx, battle_id)


@reads
def load(ctx: GameContext, battle_id: int) -> BattleView:
    """Look at a battle, even one that is over."""
    return view_of(ctx, ctx.store.battles.get(battle_id) or find_battle(ctx, battle_id))


@reads
def story_of(ctx: GameContext, battle_id: int, began: int, rounds: int) -> list[EntryView]:
    """Read all that happened in so many rounds, from the one that this entry began."""
    if ctx.store.battles.get(battle_id) is None:
        raise Refusal("That battle has been erased: see /log for what there is.")
    entries = []
    for entry in ctx.store.journal.in_battle(battle_id, after=began):
        if entry.kind == "round":
            rounds -= 1
        if not rounds:
            break
        entries.append(entry)
    return entry_views(ctx, entries)


@may_ask
@writes
def join(ctx: GameContext, battle_id: int | None, who: CharacterRef = None) -> BattleUpdate:
    """Put a character into a battle: the caller's own by Join, or anyone by /battle add."""
    if battle_id is None:
        ctx.require_gm("use /battle add (players press Join on the battle's card)")
    view, sheet = battle_view(ctx, battle_id), find_controlled(ctx, who)
    if sheet.id in view.fight.fighters:
        if ctx.is_gm and view.fight.fighters[sheet.id].withdrawn:
            return apply(ctx, view, Withdraw((sheet.id,), None))
        if ctx.owns(sheet):
            way = "press Attack to fight"
        else:
            way = "see /battle status"
        raise Refusal(f"{sheet.name} is in this battle already: {way}.")
    require_free_to_fight(ctx, [sheet], view.battle)
    if Doomed() in join_and_end.join(sheet.character, view.fight.settings).beats:
        ctx.confirm(JoiningDooms(sheet))
    return add_fighters(ctx, view, [sheet])


def add_fighters(ctx: GameContext, view: BattleView, sheets: list[Sheet]) -> BattleUpdate:
    """Have these characters join a battle, if it has room and they are in no other."""
    require_free_to_fight(ctx, sheets, view.battle)
    require_room_in(ctx, view.battle, len(sheets))
    move = Join({sheet.id: fighter(sheet, view.battle) for sheet in sheets})
    return apply(ctx, view, move, joining=sheets)


@writes
def remove(ctx: GameContext, who: CharacterRef) -> EntryView:
    """Take a character out of whichever battle it is in."""
    ctx.require_gm("take someone out of a battle")
    sheet = find(ctx, who)
    battle = battle_of(ctx, sheet)
    if battle is None:
        raise Refusal(f"{sheet.name} is not in a battle: see /battle status for who is.")
    left = replace(
        battle,
        roster=tuple(each for each in battle.roster if each != sheet.id),
        called=tuple(each for each in battle.called if each != sheet.id),
    )
    return ctx.record("leave", Step(sheet, sheet), battles=[(battle, left)])
