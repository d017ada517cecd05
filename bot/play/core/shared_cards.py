"""Remembering where each shared card is. This is no part of the game, so it has no entry."""

from contextlib import suppress
from functools import partial

from bot.store.campaigns import Place
from bot.store.database import Database
from bot.store.faults import Unavailable
from bot.store.shared_cards import Posted, SharedCard, add_first_cards

# Every roll has a card, and a write for each would cost half as much again as the roll. So they
# are saved this many at a time, or else by the hourly upkeep or as the bot stops.
_BATCH = 100


class CardPlaces:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[tuple[int, SharedCard], Posted] = {}

    async def find(self, guild_id: int, card: SharedCard) -> Posted | None:
        return self._unsaved.get((guild_id, card)) or await self._database.read_guild(
            guild_id, lambda store: store.shared_cards.find(card), Place(referent=card.referent)
        )

    async def save(self, guild_id: int, card: SharedCard, posted: Posted) -> None:
        self._unsaved.pop((guild_id, card), None)
        await self._database.write_guild(
            guild_id,
            None,
            lambda s: s.shared_cards.save(card, posted),
            Place(referent=card.referent),
        )

    async def save_soon(self, guild_id: int, card: SharedCard, posted: Posted) -> None:
        """For an entry's first card. A crash may lose it, and that card is then not redrawn."""
        self._unsaved[guild_id, card] = posted
        if len(self._unsaved) % _BATCH == 0:
            await self.flush()

    async def flush(self) -> None:
        if batch := dict(self._unsaved):
            with suppress(Unavailable):
                await self._database.write(0, partial(add_first_cards, cards=batch))
                for key in batch:
                    self._unsaved.pop(key, None)
