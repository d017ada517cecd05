"""One guild's share of the database, inside one transaction."""

from dataclasses import asdict, dataclass
from typing import Literal

from sqlalchemy import Connection, bindparam, exists, select, update
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.battles import Battles
from bot.store.drafts import Drafts
from bot.store.erasure import Erasure
from bot.store.journal import Journal
from bot.store.portraits import Portraits
from bot.store.schema import entries, guilds
from bot.store.scoped import Scoped
from bot.store.shared_cards import SharedCards
from bot.store.sheets import Sheets
from rules.settings import Settings

SheetEdits = Literal["players", "gm"]
Damage = Literal["reckoned", "named"]


@dataclass(frozen=True, slots=True)
class TableSettings(Settings):
    gm_role: int | None = None
    sheet_edits: SheetEdits = "players"
    damage: Damage = "reckoned"


class Redelivered(Exception):
    """This interaction has been played already."""


_THIS = guilds.c.id == bindparam("guild")
_READ = select(guilds.c.last_entry, guilds.c.settings).where(_THIS)
_SET = update(guilds).where(_THIS)
# One statement takes the guild's lock on PostgreSQL, numbers the entry and reads the settings.
_CLAIM = _SET.values(last_entry=guilds.c.last_entry + 1).returning(*_READ.selected_columns)
_PLAYED = select(exists().where(entries.c.interaction_id == bindparam("interaction")))


class GuildStore(Scoped):
    def __init__(self, connection: Connection, guild_id: int) -> None:
        super().__init__(connection, guild_id)
        self.sheets = Sheets(connection, guild_id)
        self.portraits = Portraits(connection, guild_id)
        self.journal = Journal(connection, guild_id)
        self.battles = Battles(connection, guild_id)
        self.drafts = Drafts(connection, guild_id)
        self.shared_cards = SharedCards(connection, guild_id)
        self.erasure = Erasure(connection, guild_id)
        self.settings = TableSettings()
        self.last_entry = 0
        self._claimed = 0

    def open_to_read(self) -> None:
        if row := self._run(_READ).first():
            self.last_entry, self.settings = row.last_entry, TableSettings(**row.settings)

    def open_to_write(self, interaction_id: int) -> None:
        row = self._run(_CLAIM).first()
        if row is None:
            dialect = sqlite if self._connection.dialect.name == "sqlite" else postgresql
            found = dialect.insert(guilds).values(id=self._guild_id, last_entry=0, settings={})
            self._connection.execute(found.on_conflict_do_nothing())
            row = self._run(_CLAIM).one()
        if self._run(_PLAYED, interaction=interaction_id).scalar():
            raise Redelivered
        self._claimed, self.last_entry = row.last_entry, row.last_entry - 1
        self.settings = TableSettings(**row.settings)

    def next_number(self) -> int:
        self.last_entry += 1
        return self.last_entry

    def close_writing(self) -> None:
        """Put the count right, if the work wrote no entry or several."""
        if self.last_entry != self._claimed:
            self._run(_SET, last_entry=self.last_entry)

    def save_settings(self, settings: TableSettings) -> None:
        self._run(_SET, settings=asdict(settings))
        self.settings = settings
