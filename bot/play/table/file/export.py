"""/table export. All that can be long is read in short transactions, so that nobody waits on it."""

import asyncio
from dataclasses import dataclass
from functools import partial

from bot.formats.hero_file import hero_document
from bot.formats.table_file.writer import TableFile
from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game, Move
from bot.play.core.policy import policy_of
from bot.play.core.refusal import Refusal
from bot.play.table.file.records import (
    CharacterRecord,
    ChoiceRecord,
    EntryRecord,
    EpisodeRecord,
    Json,
    PortraitRecord,
    SettingsRecord,
    StateRecord,
    written,
)
from bot.store.battles import Battle
from bot.store.campaigns import Campaign
from bot.store.entry import Entry
from bot.store.episode_files import EpisodeFile
from bot.store.playthroughs import Playthrough
from bot.store.portraits import Portrait
from bot.store.sheets import Choice, Sheet, Status

_ENTRIES_AT_ONCE = 200
_PORTRAITS_AT_ONCE = 50


@dataclass(frozen=True, slots=True)
class _Start:
    """The campaign as it was when the export began."""

    campaign: Campaign
    sheets: list[Sheet]
    battles: list[Battle]
    choices: list[Choice]
    episodes: list[EpisodeFile]
    playthroughs: list[Playthrough]
    last_entry: int


def export(size_limit: int) -> Move[TableFile]:
    """Write the whole campaign to a table file."""

    async def move(game: Game, caller: Caller) -> TableFile:
        start = await game.read(caller, _begin)
        table_file = await asyncio.to_thread(_open, start)
        try:
            await _add_the_rest(game, caller, start, table_file)
            if not await asyncio.to_thread(table_file.finish, size_limit):
                raise Refusal(
                    "Even gzipped, the table file is over this server's upload limit: "
                    "ask whoever hosts the bot for a backup."
                )
        except BaseException:
            table_file.file.close()
            raise
        return table_file

    return move


def _begin(ctx: GameContext) -> _Start:
    ctx.require_gm("export the table")
    store = ctx.store
    sheets = store.sheets.with_status(*Status)
    return _Start(
        store.campaign,
        sheets,
        store.battles.all(),
        store.sheets.all_choices(),
        store.episode_files.all(),
        store.playthroughs.all(),
        store.last_entry,
    )


def _open(start: _Start) -> TableFile:
    table_file = TableFile(written(SettingsRecord, start.campaign.settings))
    for key, records in (
        ("characters", (hero_document(s.character) for s in start.sheets if not s.deleted)),
        (
            "character_records",
            (written(CharacterRecord, s, kind=s.character.kind) for s in start.sheets),
        ),
        ("battles", (written(StateRecord, b, state=b.fields()) for b in start.battles)),
        ("episodes", (written(EpisodeRecord, file) for file in start.episodes)),
        ("playthroughs", map(_game_record, start.playthroughs)),
        ("choices", (written(ChoiceRecord, choice) for choice in start.choices)),
    ):
        table_file.begin_list(key)
        table_file.add(records)
    return table_file


def _game_record(game: Playthrough) -> Json:
    """The file never loses a key, so it has two that follow from the story."""
    follow = {"scene": game.story.scene, "visited": list(game.story.visits)}
    return written(StateRecord, game, state=game.fields() | follow)


async def _add_the_rest(game: Game, caller: Caller, start: _Start, table_file: TableFile) -> None:
    names = {sheet.id: sheet.name for sheet in start.sheets}
    table_file.begin_list("portraits")
    after = 0
    while portraits := await game.read(caller, partial(_portraits, start=start, after=after)):
        table_file.add(
            written(PortraitRecord, each, jpeg=each.image)
            for each in portraits
            if each.character_id in names
        )
        after = portraits[-1].character_id

    table_file.begin_list("journal")
    after = 0
    while entries := await game.read(caller, partial(_entries, start=start, after=after)):
        since = (each for each in entries if each.number > start.last_entry)
        # Earlier entries would then disagree with the sheets, which are written already.
        if any(policy_of(each).rewrites_the_past for each in since):
            raise _changed()
        records = (EntryRecord.of(e, names) for e in entries if e.number <= start.last_entry)
        await asyncio.to_thread(table_file.add, records)
        after = entries[-1].number


def _portraits(ctx: GameContext, start: _Start, after: int) -> list[Portrait]:
    _require_same(ctx, start)
    return ctx.store.portraits.page(after, _PORTRAITS_AT_ONCE)


def _entries(ctx: GameContext, start: _Start, after: int) -> list[Entry]:
    _require_same(ctx, start)
    return ctx.store.journal.load(ctx.store.journal.page(after, _ENTRIES_AT_ONCE, older=False))


def _require_same(ctx: GameContext, start: _Start) -> None:
    if ctx.store.campaign.id != start.campaign.id or ctx.store.erasures.is_under_way():
        raise _changed()


def _changed() -> Refusal:
    return Refusal("Something was undone, erased or moved during the export: export again.")
