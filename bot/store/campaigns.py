"""A guild's campaigns, and which of them a command or a click is for.

A campaign is in play only while it is listed here. So one small write brings a whole imported game
in, or takes a whole deleted one out, however long its rows take to write or to erase.
"""

from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, select, update

from bot.store.schema import battles, characters, drafts, entries, guilds
from rules.settings import Settings

SheetEdits = Literal["players", "gm"]
Damage = Literal["reckoned", "named"]
FoesAct = Literal["auto", "gm"]
TurnTime = Literal["off", "2m", "10m", "1h", "12h", "1d", "2d"]
ReferentKind = Literal["entry", "battle", "character", "draft", "campaign"]

_KEYS = {
    "entry": entries.c.number,
    "battle": battles.c.id,
    "character": characters.c.id,
    "draft": drafts.c.id,
}


@dataclass(frozen=True, slots=True)
class TableSettings(Settings):
    gm_role: int | None = None
    sheet_edits: SheetEdits = "players"
    damage: Damage = "reckoned"
    gm: int | None = None
    foes_act: FoesAct = "auto"
    turn_time: TurnTime = "off"


@dataclass(frozen=True, slots=True)
class Campaign:
    id: int = 0
    # The main campaign has no name, and is played wherever no other is.
    name: str = ""
    named_by: int | None = None
    channels: tuple[int, ...] = ()
    settings: TableSettings = TableSettings()

    @property
    def is_main(self) -> bool:
        return not self.name

    @property
    def managers_are_gms(self) -> bool:
        return self.is_main and self.settings.gm_role is None


class Referent(NamedTuple):
    """What a control acts on."""

    kind: ReferentKind
    id: int


class Place(NamedTuple):
    channel_id: int = 0
    parent_id: int | None = None
    referent: Referent | None = None


class Campaigns:
    def __init__(
        self, connection: Connection, guild_id: int, settings: dict[str, Any], stored: Any
    ) -> None:
        """`settings` are the main campaign's. `stored` is None until a guild has had another."""
        self._connection, self._guild_id = connection, guild_id
        stored = stored or {"last_id": 0, "all": [{}]}
        main, *others = stored["all"]
        self._last_id: int = stored["last_id"]
        self.all = [_campaign(each) for each in (main | {"settings": settings}, *others)]

    @property
    def main(self) -> Campaign:
        return self.all[0]

    def at(self, place: Place) -> Campaign:
        """The campaign of what a control acts on, or else of the channel, or of its parent."""
        if len(self.all) == 1:
            return self.main
        holder = None
        if place.referent:
            holder = self._holder_of(place.referent)
        found = [each for each in self.all if each.id == holder]
        for channel in (place.channel_id, place.parent_id):
            found += [each for each in self.all if channel in each.channels]
        if found:
            return found[0]
        return self.main

    def _holder_of(self, referent: Referent) -> int | None:
        if referent.kind == "campaign":
            return referent.id
        key = _KEYS[referent.kind]
        columns = key.table.c
        holder = select(columns.campaign_id).where(
            columns.guild_id == self._guild_id, key == referent.id
        )
        return self._connection.execute(holder).scalar()

    def new_id(self) -> int:
        self._last_id += 1
        self.save(self.all)
        return self._last_id

    def replace(self, old: Campaign, new: Campaign) -> None:
        self.save([new if each.id == old.id else each for each in self.all])

    def save(self, campaigns: list[Campaign]) -> None:
        """Store the whole list, in which the main campaign comes first."""
        main, *others = map(asdict, campaigns)
        settings = main.pop("settings")
        stored = None
        if self._last_id:
            stored = {"last_id": self._last_id, "all": [main, *others]}
        this = update(guilds).where(guilds.c.id == self._guild_id)
        self._connection.execute(this.values(settings=settings, campaigns=stored))
        self.all = campaigns


def _campaign(stored: dict[str, Any]) -> Campaign:
    typed: dict[str, Any] = {
        "channels": tuple(stored.get("channels", ())),
        "settings": TableSettings(**stored["settings"]),
    }
    return Campaign(**(stored | typed))
