"""A battle's many entries, gathered into one event."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from bot.play.story import events as e
from bot.store.battles import STANCE, Battle
from bot.store.entry import OF_A_BATTLE, Entry
from bot.store.kinds import ActionDetails
from bot.store.sheets import Sheet
from rules.battle.blows import Blow, blow_in, kills
from rules.battle.fight import Fight
from rules.battle.fighter import Fighter, Side, side_of
from rules.beats import NerveTested, Reeled
from rules.character import Character

_VERDICTS: dict[Side | None, Literal["won", "lost"]] = {Side.HEROES: "won", Side.ENEMIES: "lost"}


@dataclass
class BattleSoFar:
    # As it now is, which may be later than the entries that have been read.
    battle: Battle
    latest: e.Source
    is_called_off: bool = False
    round: int | None = None
    # The stances as those entries left them, by their fields' names.
    stances: dict[str, Any] = field(default_factory=dict)
    # All who have been in it, whether or not they still are.
    cast: dict[int, Sheet] = field(default_factory=dict)
    blows: list[Blow] = field(default_factory=list)
    feats: list[e.ToldFeat] = field(default_factory=list)
    # Each enemy who lost its nerve, and the hero who terrified it, if one did.
    routed: dict[int, Sheet | None] = field(default_factory=dict)

    def read(self, entry: Entry) -> None:
        """Note an entry's blow, feat or rout, and what it changed in the battle."""
        for change in entry.changes:
            if change.subject in OF_A_BATTLE and change.id == self.battle.id:
                self._note_stances(change.fields)
        if blow := blow_in(entry.parts):
            self.blows.append(blow)
        for who, beats in entry.parts:
            if who is None:
                continue
            actor = self.cast[entry.character_ids[0]]
            if Reeled() in beats:
                ability = entry.details_as(ActionDetails).score
                self.feats.append(e.ToldFeat(actor, self.cast[who], ability, entry.text))
            if any(isinstance(beat, NerveTested) and not beat.die.success for beat in beats):
                if entry.kind == "terrify":
                    self.routed[who] = actor
                else:
                    self.routed[who] = None

    def _note_stances(self, fields: Mapping[str, Any]) -> None:
        for name, (_, after) in fields.items():
            if name.startswith(STANCE):
                self.stances[name] = after

    def event(self, then: Mapping[int, Character], *, is_over: bool) -> e.BattleFought:
        """The battle as one event. `then` has each character as its latest entry left them."""
        cast, fight = self.cast, self._fight(then, is_over=is_over)
        enemies = {who: f for who, f in fight.fighters.items() if f.side is Side.ENEMIES}
        friends = {who: f for who, f in fight.fighters.items() if f.side is Side.HEROES}
        withdrawals = [each.withdrawn for each in enemies.values()]
        routed = [
            by for who, by in self.routed.items() if who in enemies and enemies[who].withdrawn
        ]
        fugitives = [who for who, f in friends.items() if f.withdrawn and not f.character.ally]
        killers = [(cast[who], count) for who, count in kills(self.blows, then).most_common()]
        feats = [feat for feat in self.feats if then[feat.enemy.id].down]
        turning_feat = None
        if feats and fight.winner is Side.HEROES:
            turning_feat = feats[-1]
        verdict = None
        if enemies and (is_over or fight.is_decided) and not self.is_called_off:
            verdict = _VERDICTS.get(fight.winner)
        return e.BattleFought(
            source=self.latest,
            battle_id=self.battle.id,
            name=self.battle.name,
            verdict=verdict,
            rounds=self.round,
            foes=[cast[who] for who in sorted(enemies)],
            fled=withdrawals.count("fled"),
            yielded=withdrawals.count("yielded"),
            kills=[(sheet, count) for sheet, count in killers if not sheet.character.is_foe],
            felled=[cast[who] for who in self._felled() if not cast[who].character.is_foe],
            best=self._hardest_blow(),
            allies=[cast[who] for who, each in friends.items() if each.character.ally],
            routed=len(routed),
            terrified_by=next(filter(None, routed), None),
            fugitives=[cast[who] for who in fugitives],
            feat=turning_feat,
            champion=cast[fight.champion] if fight.champion else None,
            is_over=is_over,
            is_called_off=self.is_called_off,
        )

    def _fight(self, then: Mapping[int, Character], *, is_over: bool) -> Fight:
        """The fight as its latest entry left it. Enemies who were felled and removed are in it."""
        battle = self.battle
        if is_over:
            battle = replace(battle, called=())
        else:
            battle = replace(battle, stances={}).with_fields(self.stances)
        beaten = [who for who in self._felled() if side_of(then[who]) is Side.ENEMIES]
        fighters = {who: Fighter(then[who]) for who in beaten}
        for who in battle.roster:
            if who in self.cast:
                fighters[who] = Fighter(then[who], battle.stance(who))
        return Fight(fighters, duel=battle.duel, called=battle.called, round=self.round or 1)

    def _felled(self) -> list[int]:
        return list(dict.fromkeys(blow.target for blow in self.blows if blow.felled))

    def _hardest_blow(self) -> e.ToldBlow | None:
        """Of those that heroes dealt."""
        heroes = {who for who, sheet in self.cast.items() if not sheet.character.is_foe}
        blows = [blow for blow in self.blows if blow.by in heroes and blow.wounds]
        if not blows:
            return None
        return told_blow(max(blows, key=lambda blow: blow.wounds), self.cast, self.battle)


def told_blow(blow: Blow, cast: Mapping[int, Sheet], battle: Battle | None) -> e.ToldBlow:
    """A blow, with characters in place of their ids."""
    by = cast[blow.by] if blow.by else None
    where = battle.name if battle else None
    return e.ToldBlow(by, cast[blow.target], blow.wounds, blow.felled, where)
