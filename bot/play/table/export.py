"""/table export. The journal is read in short transactions, so that nobody waits on it."""

import asyncio
from dataclasses import asdict
from functools import partial
from typing import Any

from bot.formats.stored_beats import write_beat
from bot.formats.table_file import TableFile
from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.store.entry import Entry
from bot.store.sheets import Status

BATCH = 200


def export(size_limit: int) -> Move[TableFile]:
    async def move(game: Game, caller: Caller) -> TableFile:
        table_file, names, last = await game.read(caller, _begin)
        try:
            after = 0
            while entries := await game.read(caller, partial(_batch, after=after, last=last)):
                for entry in entries:
                    table_file.add(_document(entry, names))
                after = entries[-1].number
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


def _begin(ctx: GameContext) -> tuple[TableFile, dict[int, str], int]:
    ctx.require_gm("export the table")
    sheets = ctx.store.sheets.with_status(*Status)
    settings = asdict(ctx.settings) | {"gm_role": _snowflake(ctx.settings.gm_role)}
    table_file = TableFile(settings, (sheet.character for sheet in sheets if not sheet.deleted))
    return table_file, {sheet.id: sheet.name for sheet in sheets}, ctx.store.last_entry


def _batch(ctx: GameContext, after: int, last: int) -> list[Entry]:
    numbers = ctx.store.journal.page(after, BATCH, older=False)
    return ctx.store.journal.load(number for number in numbers if number <= last)


def _document(entry: Entry, names: dict[int, str]) -> dict[str, Any]:
    changes = {
        change.id: change.fields for change in entry.changes if change.subject == "character"
    }
    return {
        "number": entry.number,
        "kind": entry.kind,
        "at": entry.at.isoformat(),
        "user_id": _snowflake(entry.user_id),
        "characters": [names[who] for who in entry.character_ids],
        "dice": [{"sides": die.sides, "value": die.face} for die in entry.dice],
        "undone": entry.undone,
        "secret": entry.secret,
        "parent": entry.parent,
        "text": entry.text,
        "parts": [
            {
                "character": names.get(part.character_id or 0),
                "beats": [write_beat(beat) for beat in part.beats],
                "changes": {
                    name: list(map(_snowflake, change)) if name == "owner_id" else change
                    for name, change in changes.get(part.character_id or 0, {}).items()
                },
            }
            for part in entry.parts
        ],
    }


def _snowflake(discord_id: int | None) -> str | None:
    """As text, since many JSON readers round numbers this long."""
    return None if discord_id is None else str(discord_id)
