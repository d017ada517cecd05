"""/table import.

The game is written in slices to a campaign that is not in play, and that is due to be erased. One
last write calls that off, and puts it in the empty one's place. So a crash leaves no half of it.
"""

import asyncio
import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import TypeVar

from bot.formats.table_file.json_stream import require_within_limit
from bot.play.battle.fights import BattleView, view_of
from bot.play.calls.calls import Call, load_call, open_calls
from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import Game, Move, writes
from bot.play.core.lobbies import close_lobby
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import battle_here, episode_here
from bot.play.episodes.loading import scene_of
from bot.play.episodes.state import SceneView
from bot.play.episodes.stopping import set_aside
from bot.play.matches.state import Match, open_matches
from bot.play.pace.open_things import restart_all
from bot.play.rolls.actions import Action
from bot.play.rolls.burning import open_burns
from bot.play.table import erasing
from bot.play.table.file.games import read_playthrough
from bot.play.table.file.going_on import GoingOn
from bot.play.table.file.parsed_table import ParsedTable
from bot.play.table.file.record_readers import read_battle
from bot.play.table.file.records import StateRecord
from bot.play.table.file.renumbering import Renumbering
from bot.store.entry import Entry
from bot.store.faults import Unavailable
from bot.store.guild import GuildStore
from bot.store.kinds import TableImportDetails
from bot.store.playthroughs import Playthrough
from bot.store.sheets import LISTED, Choice, Status

T = TypeVar("T")
R = TypeVar("R")

# Rows in one transaction.
_SLICE = 200
# What an import has written is erased after this long, unless it has finished.
_TIME_ALLOWED = timedelta(hours=1)
# The latest so many open calls, and as many matches, get new cards.
_MOST_REPOSTED = 25


class ImportTable(Question):
    details: TableImportDetails
    # Of the episode that goes on, if one does.
    title: str
    file_hash: str
    campaign_id: int


@dataclass(frozen=True, slots=True)
class Imported:
    view: EntryView
    # What was open, and goes on in this channel.
    scene: SceneView | None
    battle: BattleView | None
    calls: list[Call]
    matches: list[Match]
    burns: list[Action]


def _require_empty(ctx: GameContext) -> None:
    ctx.require_gm("import a game")
    if ctx.store.sheets.listings(*(each for each in Status if each is not Status.DELETED)):
        raise Refusal(
            "This table is not empty, as it has characters: "
            "use /campaign start in another channel, and import there."
        )
    if ctx.store.erasures.is_under_way():
        raise Refusal("Someone's data is being erased from the log: try again in a minute.")


def bring_in(url: str, size: int, draw: Callable[[EntryView], object]) -> Move[Imported]:
    """Check a table file, ask, and then write its game into this empty campaign."""

    async def move(game: Game, caller: Caller) -> Imported:
        await game.read(caller, _require_empty)
        require_within_limit(size)
        data = await game.download(url)
        file_hash = await asyncio.to_thread(lambda: hashlib.sha256(data).hexdigest())
        with ParsedTable() as table:
            await asyncio.to_thread(table.read, data, caller.user_id)
            if not caller.confirmation:  # the hash shows that a confirmed file has been checked
                await asyncio.to_thread(table.check, draw)
            beginning = _begin(table.summary, table.going_on.title, file_hash)
            staging = _Staging(game, caller, *await beginning(game, caller))
            try:
                await staging.write(table)
                goes_on = staging.new_number(table, table.going_on.game)
                return await _finish(staging.campaign_id, table, goes_on)(game, caller)
            except Exception:
                await staging.discard()
                raise

    return move


@writes
def _begin(
    ctx: GameContext, details: TableImportDetails, title: str, file_hash: str
) -> tuple[int, int]:
    """Returns a campaign to write to, and the first of the numbers set aside for its entries."""
    _require_empty(ctx)
    ctx.confirm(ImportTable(details, title, file_hash, ctx.store.campaign.id))
    store, first_number = ctx.store, ctx.next_entry
    store.last_entry += details.entries
    campaign_id = store.campaigns.new_id()
    store.of(campaign_id).erasures.add(store.last_entry, due=ctx.now + _TIME_ALLOWED)
    return campaign_id, first_number


@dataclass(frozen=True, slots=True)
class _Staging:
    game: Game
    caller: Caller
    campaign_id: int
    first_number: int

    def new_number(self, table: ParsedTable, old: int | None) -> int:
        """What one of the file's entries is numbered here. For none, it is 0."""
        if not old:
            return 0
        return self.first_number + table.numbers.index(old)

    async def write(self, table: ParsedTable) -> None:
        ids = await self._in_slices(
            iter(table.sheets), lambda store, some: store.sheets.add_all(some)
        )
        characters = dict(zip((sheet.id for sheet in table.sheets), ids, strict=True))
        new = Renumbering(characters, {}, table.numbers, self.first_number)

        channel_id, going_on = self.caller.channel_id, table.going_on
        battles = (
            replace(read_battle(b, new), channel_id=channel_id, over=b.id not in going_on.battles)
            for b in table.battles
        )
        ids = await self._in_slices(
            battles, lambda store, some: [store.battles.add(b).id for b in some]
        )
        new = replace(new, battles=dict(zip((each.id for each in table.battles), ids, strict=True)))

        files = (file._replace(number=new.entry(file.number)) for file in table.episodes)
        await self._in_slices(files, lambda store, some: store.episode_files.add(*some))
        games = (_as_it_arrives(record, new, going_on, channel_id) for record in table.playthroughs)
        await self._in_slices(games, lambda store, some: store.playthroughs.add(*some))
        choices = (
            Choice(c.user_id, c.channel_id, new.character(c.character_id)) for c in table.choices
        )
        await self._in_slices(choices, lambda store, some: store.sheets.add_choices(some))
        await self._in_slices(
            table.portraits(new), lambda store, some: store.portraits.add_all(some)
        )
        await self._in_slices(table.entries(new), lambda store, some: store.journal.add(some))

    async def _in_slices(
        self, items: Iterator[T], add: Callable[[GuildStore, list[T]], list[int] | None]
    ) -> list[int]:
        """Returns the ids that they were given, if they have any."""
        ids: list[int] = []
        while some := await asyncio.to_thread(_next_slice, items):
            given = await self._write(lambda store: add(store, some))
            ids += given or []
        return ids

    async def _write(self, work: Callable[[GuildStore], R]) -> R:
        def staged(store: GuildStore) -> R:
            return work(_staged(store, self.campaign_id, self.game.now()))

        return await self.game.database.write_guild(self.caller.guild_id, None, staged)

    async def discard(self) -> None:
        # If the database is unavailable, housekeeping does this when the hour is up.
        with suppress(Unavailable, Refusal):
            await self._write(lambda store: store.erasures.make_due())
            await erasing.finish(self.game, lambda guild_id: guild_id == self.caller.guild_id)


def _as_it_arrives(
    record: StateRecord, new: Renumbering, going_on: GoingOn, channel_id: int
) -> Playthrough:
    """A lobby that does not go on closes here. A game in play is put aside by an entry, later."""
    game = replace(read_playthrough(record, new), channel_id=channel_id)
    if not game.is_gathering or record.id == going_on.game:
        return game
    if game.has_begun:
        return game.put_aside(game.since or game.id)
    return game.ended(game.id)


def _staged(store: GuildStore, campaign_id: int, now: datetime) -> GuildStore:
    """The campaign that an import writes to, unless its erasure may have begun."""
    if not store.of(campaign_id).erasures.is_put_off(now):
        raise Refusal("The import was given up, after an hour or for an erasure: try again.")
    return store.of(campaign_id)


def _next_slice(items: Iterator[T]) -> list[T]:
    some, rows = [], 0
    for item in items:
        some.append(item)
        rows += 1
        if isinstance(item, Entry):
            rows += len(item.changes)
        if rows >= _SLICE:
            break
    return some


@writes
def _finish(ctx: GameContext, campaign_id: int, table: ParsedTable, goes_on: int) -> Imported:
    """`goes_on` is the new number of the game that goes on in this channel, or 0."""
    _require_empty(ctx)
    store, empty = ctx.store, ctx.store.campaign
    _staged(store, campaign_id, ctx.now).erasures.call_off()
    if table.going_on.game or table.going_on.battles:
        _free_the_channel(ctx)
    # The displaced game's card is redrawn after this move. What is put aside below has none.
    displaced = list(ctx.written)
    arrived = store.of(campaign_id).playthroughs.under_way()
    settings = replace(table.settings, gm=empty.settings.gm, gm_role=empty.settings.gm_role)
    store.merge_into(replace(empty, id=campaign_id, settings=settings))
    view = ctx.record("table_import", details=table.summary)
    playing = next((game for game in arrived if game.id == goes_on), None)
    # By their files, so that each file is read once.
    for game in sorted(arrived, key=lambda game: game.file):
        if game is not playing:
            set_aside(ctx.as_the_bot(), scene_of(ctx, game))
    ctx.written[:] = displaced
    battle = None
    if table.going_on.battles:
        battle = battle_here(ctx)
    restart_all(ctx, ctx.caller.channel_id)
    heroes = [sheet for sheet in store.sheets.with_status(Status.HERO) if sheet.can_roll]
    everyone = [each.id for each in store.sheets.listings(*LISTED)]
    burns = open_burns(ctx, heroes)
    calls = {call.entry.number for call in open_calls(ctx, everyone)[:_MOST_REPOSTED]}
    calls |= {burn.view.details.call for burn in burns if burn.view.details.call}
    return Imported(
        view,
        scene_of(ctx, playing) if playing else None,
        view_of(ctx, battle) if battle else None,
        [load_call(ctx, number) for number in sorted(calls, reverse=True)],
        open_matches(ctx, everyone)[:_MOST_REPOSTED],
        burns,
    )


def _free_the_channel(ctx: GameContext) -> None:
    if game := episode_here(ctx):
        if game.is_gathering:
            close_lobby(ctx.as_the_bot(), game)
        else:
            set_aside(ctx.as_the_bot(), scene_of(ctx, game))
    if battle := battle_here(ctx):
        ctx.store.battles.save(replace(battle, over=True))
