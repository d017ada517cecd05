"""One campaign's share of the database, inside one transaction of its guild."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from sqlalchemy import Connection, bindparam, exists, literal_column, select, update

from bot.store.battles import Battles
from bot.store.campaigns import Campaign, Campaigns, Place, TableSettings
from bot.store.deadlines import Deadlines
from bot.store.drafts import Drafts
from bot.store.episode_files import EpisodeFiles
from bot.store.erasure import Erasures
from bot.store.journal import Journal
from bot.store.playthroughs import Playthroughs
from bot.store.portraits import Portraits
from bot.store.schema import CAMPAIGN_TABLES, entries, erasures, guilds, playthroughs
from bot.store.scoped import Scope, Scoped, in_campaign, insert_if_new
from bot.store.shared_cards import SharedCards
from bot.store.sheets import Sheets
from bot.store.sqlite.prepared import Prepared
from bot.store.stretches import Stretches
from bot.store.unshown import UnshownPlays
from bot.store.user_data import UserData


class Redelivered(Exception):
    """This interaction has been played already."""


_THIS = guilds.c.id == bindparam("guild")
_READ = select(guilds.c.last_entry, guilds.c.settings, guilds.c.campaigns).where(_THIS)
_SET = update(guilds).where(_THIS)
_RECOUNT = Prepared(_SET)
_PLAYED = select(entries.c.number).where(entries.c.interaction_id == bindparam("interaction"))
_HAS_EPISODES = exists().where(playthroughs.c.guild_id == bindparam("guild"), ~playthroughs.c.over)
# One statement takes the guild's lock on PostgreSQL, numbers the entry, reads the settings, and
# looks for the interaction in the journal and for any episode under way.
_CLAIM = Prepared(
    _SET.values(last_entry=guilds.c.last_entry + literal_column("1")).returning(
        *_READ.selected_columns, _PLAYED.scalar_subquery(), _HAS_EPISODES
    )
)


class GuildStore(Scoped):
    # False if none was under way in the guild as this transaction began, which saves a query.
    may_have_episodes = True

    def __init__(
        self, connection: Connection, scope: Scope, campaigns: Campaigns, last_entry: int
    ) -> None:
        super().__init__(connection, scope)
        self.campaigns = campaigns
        # Entries are numbered through the whole guild, since posted buttons hold the numbers.
        self.last_entry = last_entry
        self._claimed = last_entry + 1
        self._move_to(scope.campaign_id)

    def _move_to(self, campaign_id: int) -> None:
        connection = self._connection
        scope = self.scope = Scope(self.scope.guild_id, campaign_id)
        self.sheets = Sheets(connection, scope)
        self.portraits = Portraits(connection, scope)
        self.journal = Journal(connection, scope)
        self.stretches = Stretches(connection, scope)
        self.battles = Battles(connection, scope)
        self.playthroughs = Playthroughs(connection, scope)
        self.episode_files = EpisodeFiles(connection, scope)
        self.drafts = Drafts(connection, scope)
        self.shared_cards = SharedCards(connection, scope)
        self.deadlines = Deadlines(connection, scope)
        self.unshown = UnshownPlays(connection, scope)
        self.user_data = UserData(connection, scope)
        self.erasures = Erasures(connection, scope)

    @classmethod
    def to_read(cls, connection: Connection, guild_id: int, place: Place) -> Self:
        row = connection.execute(_READ, {"guild": guild_id}).first()
        last_entry, settings, stored = row or (0, {}, None)
        campaigns = Campaigns(connection, guild_id, settings, stored)
        return cls(connection, Scope(guild_id, campaigns.at(place).id), campaigns, last_entry)

    @classmethod
    def to_write(
        cls, connection: Connection, guild_id: int, place: Place, interaction_id: int | None
    ) -> Self:
        asking = {"guild": guild_id, "interaction": interaction_id}
        if not (rows := _CLAIM.run(connection, asking)):
            new = {"id": guild_id, "last_entry": 0, "settings": {}}
            connection.execute(insert_if_new(connection, guilds), new)
            rows = _CLAIM.run(connection, asking)
        [(claimed, settings, stored, played, has_episodes)] = rows
        if played:
            raise Redelivered
        campaigns = Campaigns(connection, guild_id, settings, stored)
        store = cls(connection, Scope(guild_id, campaigns.at(place).id), campaigns, claimed - 1)
        store.may_have_episodes = bool(has_episodes)
        return store

    def of(self, campaign_id: int) -> Self:
        """The one way to another campaign's rows. To number entries there, use `recording_in`."""
        scope = Scope(self.scope.guild_id, campaign_id)
        return type(self)(self._connection, scope, self.campaigns, self.last_entry)

    @contextmanager
    def recording_in(self, campaign_id: int) -> Iterator[Self]:
        """Like `of`, with the guild's count of entries handed over and then taken back."""
        other = self.of(campaign_id)
        yield other
        self.last_entry = other.last_entry

    @property
    def campaign(self) -> Campaign:
        return next(each for each in self.campaigns.all if each.id == self.scope.campaign_id)

    @property
    def settings(self) -> TableSettings:
        return self.campaign.settings

    def save_settings(self, settings: TableSettings) -> None:
        self.campaigns.replace(self.campaign, replace(self.campaign, settings=settings))

    def next_number(self) -> int:
        self.last_entry += 1
        return self.last_entry

    def close_writing(self) -> None:
        """Put the count right, if the work wrote no entry or several."""
        if self.last_entry != self._claimed:
            count = {"guild": self.scope.guild_id, "last_entry": self.last_entry}
            _RECOUNT.run(self._connection, count)

    def merge_into(self, successor: Campaign) -> None:
        """Hand this campaign's rows, and its place in the list, to one that was not in play."""
        for table in CAMPAIGN_TABLES:
            self._run(update(table).where(in_campaign(table)), campaign_id=successor.id)
        self.campaigns.replace(self.campaign, successor)
        self._move_to(successor.id)

    def unlisted(self) -> list[Self]:
        """The campaigns that are being imported or deleted, and so are not in play."""
        whole = select(erasures.c.campaign_id).filter_by(guild_id=self.scope.guild_id, user_id=None)
        return [self.of(each) for each in self._connection.execute(whole).scalars().all()]

    def give_up_imports(self) -> None:
        """Have what any unfinished import has written erased now."""
        for store in self.unlisted():
            store.erasures.make_due()

    def start_afresh(self) -> None:
        """Have every campaign erased, and an empty main one take their place.

        The count of entries goes on, so that an old button can never name a new entry.
        """
        for campaign in self.campaigns.all:
            self.of(campaign.id).erasures.add(self.last_entry)
        self.give_up_imports()
        self.campaigns.save([Campaign(self.campaigns.new_id())])
        self._move_to(self.campaigns.main.id)
