"""Where the cards that a channel shares were last posted, so that they can be redrawn."""

from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, and_, delete, insert, select

from bot.store.schema import battles, entries, shared_cards
from bot.store.scoped import Scoped, ours


class SharedCard(NamedTuple):
    kind: Literal["battle", "round", "call", "match", "roll", "stub"]
    # A battle's id, or else the number of an entry: for a past round, the one that began it.
    id: int


class Posted(NamedTuple):
    channel_id: int
    message_id: int


class SharedCards(Scoped):
    def find(self, card: SharedCard) -> Posted | None:
        columns = shared_cards.c.channel_id, shared_cards.c.message_id
        row = self._run(select(*columns).where(_is(card))).first()
        return Posted(*row) if row else None

    def save(self, card: SharedCard, posted: Posted) -> None:
        """Unless what it shows has gone: its campaign may be erased while the card is sent."""
        key = battles.c.id if card.kind == "battle" else entries.c.number
        if not self._run(select(key).where(ours(key.table), key == card.id)).first():
            return
        self._run(delete(shared_cards).where(_is(card)))
        row = {"kind": card.kind, "subject_id": card.id, **posted._asdict()}
        self._insert(insert(shared_cards), row)


def _is(card: SharedCard) -> ColumnElement[bool]:
    columns = shared_cards.c
    return and_(ours(shared_cards), columns.kind == card.kind, columns.subject_id == card.id)
