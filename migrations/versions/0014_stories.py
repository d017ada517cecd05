"""A game of an episode has a story of its own, in its state and in the journal's changes to it."""

import tomllib
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations.games_of_2_0 import OldGame, Outline, outline_of

revision = "0014"
down_revision = "0013"

_files = sa.table("episode_files", *map(sa.column, ("guild_id", "number", "text")))
_games = sa.table(
    "playthroughs", *map(sa.column, ("guild_id", "number", "file")), sa.column("state", sa.JSON)
)
_touches = sa.table(
    "touches",
    *map(sa.column, ("guild_id", "entry", "subject", "subject_id")),
    sa.column("changes", sa.JSON),
)


def upgrade() -> None:
    database = op.get_bind()
    stored = sa.select(_games.c.guild_id, _games.c.number)
    # The entries of a game outlast it, if its author has erased its file.
    journalled = sa.select(_touches.c.guild_id, _touches.c.subject_id).where(
        _touches.c.subject == "episode"
    )
    for guild_id, number in database.execute(sa.union(stored, journalled)).all():
        _upgrade_game(database, guild_id, number)
    _outline.cache_clear()


def _upgrade_game(database: sa.Connection, guild_id: int, number: int) -> None:
    this = (_games.c.guild_id == guild_id, _games.c.number == number)
    row = database.execute(sa.select(_games).where(*this)).first()
    text = _text_of(database, guild_id, row.file) if row else None
    game = OldGame(_outline(text) if text else {})

    own = (
        _touches.c.guild_id == guild_id,
        _touches.c.subject == "episode",
        _touches.c.subject_id == number,
    )
    touches = database.execute(sa.select(_touches).where(*own).order_by(_touches.c.entry)).all()
    changes: list[dict[str, Any]] = [
        {"number": touch.entry, "changes": game.changes(touch.changes)}
        for touch in touches
        if touch.changes
    ]
    if changes:
        one = _touches.c.entry == sa.bindparam("number")
        database.execute(_touches.update().where(*own, one), changes)
    if row:
        database.execute(_games.update().where(*this).values(state=game.state(row.state)))


def _text_of(database: sa.Connection, guild_id: int, number: int) -> str | None:
    """A campaign that is half deleted may have lost it."""
    this = (_files.c.guild_id == guild_id, _files.c.number == number)
    text: str | None = database.scalar(sa.select(_files.c.text).where(*this))
    return text


@lru_cache(maxsize=32)
def _outline(text: str) -> Outline:
    try:
        return outline_of(text)
    except tomllib.TOMLDecodeError:
        # An erasure took a user's id out of one of its keys. That must not stop the upgrade.
        return {}
