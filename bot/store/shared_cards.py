"""Where the cards that a channel shares were last posted, so that they can be redrawn."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Text,
    and_,
    bindparam,
    delete,
    insert,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.campaigns import Referent
from bot.store.schema import battles, entries, shared_cards
from bot.store.scoped import Scoped, in_campaign

CardKind = Literal["battle", "round", "call", "match", "roll", "stub", "hero", "episode", "scene"]


class SharedCard(NamedTuple):
    kind: CardKind
    # A battle's id, or else the number of an entry: for a past round or scene, its first.
    id: int

    @property
    def referent(self) -> Referent:
        return Referent("battle" if self.kind == "battle" else "entry", self.id)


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
        if not self._run(select(key).where(in_campaign(key.table), key == card.id)).first():
            return
        self._run(delete(shared_cards).where(_is(card)))
        row = {"kind": card.kind, "subject_id": card.id, **posted._asdict()}
        self._insert(insert(shared_cards), row)


def _is(card: SharedCard) -> ColumnElement[bool]:
    columns = shared_cards.c
    return and_(in_campaign(shared_cards), columns.kind == card.kind, columns.subject_id == card.id)


_OF_AN_ENTRY = select(
    entries.c.guild_id,
    entries.c.campaign_id,
    bindparam("kind", type_=Text),
    entries.c.number,
    bindparam("channel_id", type_=BigInteger),
    bindparam("message_id", type_=BigInteger),
).where(entries.c.guild_id == bindparam("guild"), entries.c.number == bindparam("id"))


def add_first_cards(connection: Connection, cards: Mapping[tuple[int, SharedCard], Posted]) -> None:
    """Save where the cards of many entries went, each under its guild's id, in one statement."""
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    adding = dialect.insert(shared_cards).from_select(shared_cards.c.keys(), _OF_AN_ENTRY)
    rows = [
        {"guild": guild_id, **card._asdict(), **posted._asdict()}
        for (guild_id, card), posted in cards.items()
    ]
    connection.execute(adding.on_conflict_do_nothing(), rows)
