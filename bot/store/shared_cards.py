"""Where the cards that a channel shares were last posted, so that they can be redrawn."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from sqlalchemy import (
    BigInteger,
    Connection,
    Text,
    bindparam,
    delete,
    select,
)

from bot.store.campaigns import Referent
from bot.store.schema import battles, entries, shared_cards
from bot.store.scoped import Scoped, in_campaign, insert_if_new, insert_in_campaign
from bot.store.sqlite.prepared import Prepared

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


_s = shared_cards.c
_THIS = in_campaign(shared_cards), _s.kind == bindparam("kind"), _s.subject_id == bindparam("id")
_FIND = select(_s.channel_id, _s.message_id).where(*_THIS)
_REMOVE = Prepared(delete(shared_cards).where(*_THIS))
_ADD = Prepared(insert_in_campaign(shared_cards))
_BATTLE = Prepared(
    select(battles.c.id).where(in_campaign(battles), battles.c.id == bindparam("id"))
)
_ENTRY = Prepared(
    select(entries.c.number).where(in_campaign(entries), entries.c.number == bindparam("id"))
)


class SharedCards(Scoped):
    def find(self, card: SharedCard) -> Posted | None:
        row = self._run(_FIND, **card._asdict()).first()
        if not row:
            return None
        return Posted(*row)

    def save(self, card: SharedCard, posted: Posted) -> None:
        """Note where a card is, unless what it shows was erased while the card was being sent."""
        if card.kind == "battle":
            what_it_shows = _BATTLE
        else:
            what_it_shows = _ENTRY
        if not self._run_prepared(what_it_shows, {"id": card.id}):
            return
        self._run_prepared(_REMOVE, card._asdict())
        self._run_prepared(_ADD, {"kind": card.kind, "subject_id": card.id, **posted._asdict()})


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
    adding = insert_if_new(connection, shared_cards)
    rows = [
        {"guild": guild_id, **card._asdict(), **posted._asdict()}
        for (guild_id, card), posted in cards.items()
    ]
    connection.execute(adding.from_select(shared_cards.c.keys(), _OF_AN_ENTRY), rows)
