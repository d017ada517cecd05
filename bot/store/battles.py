"""Stored battles."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from pydantic import TypeAdapter
from sqlalchemy import Row, bindparam, insert, select, update

from bot.store.schema import battles
from bot.store.scoped import Scoped, in_campaign
from bot.store.sqlite.prepared import Prepared
from rules.battle.fighter import Stance
from rules.references import CharacterId, EntryNumber

# The start of the field that holds one fighter's stance. The fighter's id follows.
STANCE = "stance."
_STANCE = TypeAdapter(Stance)


@dataclass(frozen=True, slots=True)
class Battle:
    id: int
    channel_id: int
    name: str = ""
    over: bool = False
    contested: bool = False
    duel: bool = False
    # Whether the table names each hit's damage.
    named: bool = False
    fearless: bool = False
    nerve_tested: bool = False
    # The playthrough that it is part of, if any, and whether heroes can then die of it.
    episode: EntryNumber | None = None
    deadly: bool = True
    # The ids of the heroes for whom round 1 waits.
    called: tuple[CharacterId, ...] = ()
    # The round under way, and the entry that began it.
    round: int = 1
    round_entry: EntryNumber = 0
    # If earlier rounds share this round's board: the entry that began the first of them.
    board_entry: EntryNumber | None = None
    # Character ids, in the order of joining.
    roster: tuple[CharacterId, ...] = ()
    # Kept for those who leave, so that coming back gives no second vision.
    stances: Mapping[CharacterId, Stance] = field(default_factory=dict)

    def stance(self, character_id: int) -> Stance:
        return self.stances.get(character_id, Stance())

    def with_stance(self, character_id: int, stance: Stance) -> Self:
        if stance == self.stance(character_id):
            return self
        return replace(self, stances={**self.stances, character_id: stance})

    def fields(self) -> dict[str, Any]:
        """What the journal tracks."""
        return {
            "name": self.name,
            "over": self.over,
            "contested": self.contested,
            "duel": self.duel,
            "named": self.named,
            "fearless": self.fearless,
            "nerve_tested": self.nerve_tested,
            "episode": self.episode,
            "deadly": self.deadly,
            "called": list(self.called),
            "round": self.round,
            "round_entry": self.round_entry,
            "board_entry": self.board_entry,
            "roster": list(self.roster),
            **{f"{STANCE}{who}": _written(stance) for who, stance in self.stances.items()},
        }

    def with_fields(self, fields: dict[str, Any]) -> Self:
        own: dict[str, Any] = {"stances": {}}
        for name, value in (self.fields() | fields).items():
            if not name.startswith(STANCE):
                if isinstance(value, list):
                    own[name] = tuple(value)
                else:
                    own[name] = value
            elif value:
                own["stances"][int(name.removeprefix(STANCE))] = _STANCE.validate_python(value)
        return replace(self, **own)


def _written(stance: Stance) -> Any:
    return _STANCE.dump_python(stance, mode="json")


def _battle(row: Row[*tuple[Any, ...]]) -> Battle:
    return Battle(row.id, row.channel_id, over=row.over).with_fields(row.state)


def _columns(battle: Battle) -> dict[str, Any]:
    state = battle.fields()
    return {"channel_id": battle.channel_id, "over": state.pop("over"), "state": state}


_BATTLES = select(battles).where(in_campaign(battles))
_BATTLE = _BATTLES.where(battles.c.id == bindparam("battle"))
_UNDER_WAY = Prepared(_BATTLES.where(~battles.c.over))
_SAVE = update(battles).where(in_campaign(battles), battles.c.id == bindparam("battle"))


class Battles(Scoped):
    def get(self, battle_id: int) -> Battle | None:
        row = self._run(_BATTLE, battle=battle_id).first()
        if not row:
            return None
        return _battle(row)

    def all(self) -> list[Battle]:
        return sorted(map(_battle, self._run(_BATTLES)), key=lambda battle: battle.id)

    def under_way(self) -> list[Battle]:
        return [_battle(row) for row in self._run_prepared(_UNDER_WAY, {})]

    def add(self, battle: Battle) -> Battle:
        added = self._insert(insert(battles).returning(battles.c.id), _columns(battle))
        return replace(battle, id=added.scalar_one())

    def save(self, battle: Battle) -> None:
        self._run(_SAVE, battle=battle.id, **_columns(battle))
