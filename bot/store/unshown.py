"""What the bot has played at a deadline, for as long as its channel may not have seen it.

A row is written with the play, and removed once Discord has taken the cards. It holds no words:
if it is still there when `retry_at` comes, the play is told again from the journal.
"""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, insert, select

from bot.store.deadlines import Shards
from bot.store.schema import unshown_plays
from bot.store.scoped import Scoped, in_campaign
from bot.store.shared_cards import SharedCard

_u = unshown_plays.c
_THIS = in_campaign(unshown_plays), _u.kind == bindparam("kind"), _u.subject_id == bindparam("id")
_FIND, _REMOVE = select(unshown_plays).where(*_THIS), delete(unshown_plays).where(*_THIS)


class UnshownPlay(NamedTuple):
    # Whose deadline it was.
    card: SharedCard
    channel_id: int
    first_entry: int
    retry_at: int


def _play(row: Row[*tuple[Any, ...]]) -> UnshownPlay:
    card = SharedCard(row.kind, row.subject_id)
    return UnshownPlay(card, row.channel_id, row.first_entry, row.retry_at)


class UnshownPlays(Scoped):
    def find(self, card: SharedCard) -> UnshownPlay | None:
        row = self._run(_FIND, **card._asdict()).first()
        if not row:
            return None
        return _play(row)

    def save(self, play: UnshownPlay) -> None:
        self.remove(play.card)
        row = {
            "kind": play.card.kind,
            "subject_id": play.card.id,
            "channel_id": play.channel_id,
            "first_entry": play.first_entry,
            "retry_at": play.retry_at,
        }
        self._insert(insert(unshown_plays), row)

    def remove(self, card: SharedCard) -> None:
        self._run(_REMOVE, **card._asdict())


def all_unshown(connection: Connection, shards: Shards) -> list[tuple[int, UnshownPlay]]:
    """Those in any guild of these shards, each with its guild's id. There are seldom any."""
    rows = connection.execute(select(unshown_plays).where(shards.hold(unshown_plays)))
    return [(row.guild_id, _play(row)) for row in rows]
