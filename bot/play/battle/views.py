"""A battle as it stands. Who has acted, and who may burn, are read from the journal."""

from dataclasses import dataclass

from bot.play.battle.roster import fighter, fighters, find_battle
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.policy import policy_of
from bot.store.battles import Battle
from bot.store.sheets import Sheet
from rules.battle.rounds import is_decided
from rules.beats import last_roll


@dataclass(frozen=True, slots=True)
class RoundView:
    number: int
    # What has happened in it, oldest first.
    story: list[EntryView]
    # Those who stand, and have not attacked or passed.
    waiting: list[Sheet]
    acted: frozenset[int]
    # A hero's id -> the entry of the miss that they may burn.
    burns: dict[int, int]
    # Whether a side has lost, so that no new round comes.
    decided: bool

    @property
    def is_finished(self) -> bool:
        return bool(self.acted) and not self.waiting and not self.decided


@dataclass(frozen=True, slots=True)
class BattleView:
    battle: Battle
    # In the order of joining.
    fighters: list[Sheet]
    # The table's latest entry.
    seen: int = 0
    # None where damage is named.
    round: RoundView | None = None

    @property
    def standing(self) -> list[Sheet]:
        return [sheet for sheet in self.fighters if fighter(sheet, self.battle).standing]


def battle_view(ctx: GameContext, battle_id: int | None) -> BattleView:
    return view_of(ctx, find_battle(ctx, battle_id))


def view_of(ctx: GameContext, battle: Battle) -> BattleView:
    sheets = fighters(ctx, battle)
    under_way = (
        _round(ctx, battle, battle.round, sheets) if battle.round and not battle.over else None
    )
    return BattleView(battle, sheets, ctx.store.last_entry, under_way)


def _round(ctx: GameContext, battle: Battle, number: int, sheets: list[Sheet]) -> RoundView:
    entries = ctx.store.journal.in_battle(battle.id, after=battle.round_entry)
    cast = {sheet.id: sheet for sheet in sheets}
    if others := {who for entry in entries for who in entry.cast_ids} - cast.keys():
        cast |= ctx.store.sheets.get(others)
    acted = frozenset(entry.character_ids[0] for entry in entries if policy_of(entry).is_turn)
    standing = [sheet for sheet in sheets if fighter(sheet, battle).standing]
    return RoundView(
        number,
        [EntryView.of(entry, cast, for_gm=ctx.is_gm) for entry in entries],
        [sheet for sheet in standing if sheet.id not in acted],
        acted,
        _burns(ctx, battle, standing),
        is_decided([fighter(sheet, battle) for sheet in sheets], duel=battle.duel),
    )


def _burns(ctx: GameContext, battle: Battle, standing: list[Sheet]) -> dict[int, int]:
    """A miss is on offer until something else touches its attacker, or its target falls."""
    heroes = [sheet for sheet in standing if not sheet.character.is_foe]
    holders = {ctx.latest(s): s.id for s in heroes if s.character.blessings or s.character.saved}
    targets = {sheet.id for sheet in standing}
    return {
        entry.character_ids[0]: entry.number
        for entry in ctx.store.journal.load(holders)
        if entry.details.battle == battle.id
        and entry.details.target in targets
        and not last_roll(entry.beats).success
    }
