"""A battle's many entries, gathered into one event."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from bot.play.story import events as e
from bot.store.battles import Battle
from bot.store.entry import Entry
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
    battle: Battle
    latest: e.Source
    round: int | None = None
    # All who have been in it, whether or not they still are.
    cast: dict[int, Sheet] = field(default_factory=dict)
    blows: list[Blow] = field(default_factory=list)

    feats: list[e.ToldFeat] = field(default_factory=list)
    # Each enemy who lost its nerve, and the hero who terrified it, if one did.
    routed: dict[int, Sheet | None] = field(default_factory=dict)

    def read(self, entry: Entry) -> None:
        self.blows += filter(None, [blow_in(entry.parts)])
        first = self.cast[entry.character_ids[0]] if entry.character_ids else None
        for who, beats in entry.parts:
            if first and who and Reeled() in beats:
                ability = entry.details_as(ActionDetails).score
                self.feats.append(e.ToldFeat(first, self.cast[who], ability, entry.text))
            if who and any(isinstance(x, NerveTested) and not x.die.success for x in beats):
                self.routed[who] = first if entry.kind == "terrify" else None

    def event(self, then: Mapping[int, Character], *, is_over: bool) -> e.BattleFought:
        """`then` has each character as the battle's latest entry left them."""
        battle, cast = self.battle, self.cast
        fighters = {w: Fighter(then[w], battle.stance(w)) for w in battle.roster if w in cast}
        enemies = {w: f for w, f in fighters.items() if f.side is Side.ENEMIES}
        felled = [cast[who] for who in dict.fromkeys(b.target for b in self.blows if b.felled)]
        beaten = [each for each in felled if side_of(then[each.id]) is Side.ENEMIES]
        removed = [each for each in beaten if each.id not in fighters]
        withdrawn = Counter(each.withdrawn for each in enemies.values())
        killers = kills(self.blows, then).most_common()
        by_heroes = (b for b in self.blows if b.by and b.wounds and not cast[b.by].character.is_foe)
        best = max(by_heroes, key=lambda blow: blow.wounds, default=None)
        # Foes who were felled and then removed were beaten too.
        whole = Fight({**{each.id: Fighter(then[each.id]) for each in removed}, **fighters})
        routed = [by for w, by in self.routed.items() if w in enemies and enemies[w].withdrawn]
        friends = {w: f for w, f in fighters.items() if f.side is Side.HEROES}
        feats = [f for f in self.feats if then[f.enemy.id].down and whole.winner is Side.HEROES]
        champion = Fight(fighters, duel=battle.duel).champion
        return e.BattleFought(
            self.latest,
            battle.id,
            battle.name,
            _VERDICTS.get(whole.winner) if is_over and (enemies or removed) else None,
            self.round,
            sorted([*removed, *(cast[who] for who in enemies)], key=lambda sheet: sheet.id),
            withdrawn["fled"],
            withdrawn["yielded"],
            [(cast[who], count) for who, count in killers if not cast[who].character.is_foe],
            [sheet for sheet in felled if not sheet.character.is_foe],
            best and told_blow(best, cast, battle),
            [cast[who] for who, each in friends.items() if each.character.ally],
            len(routed),
            next(filter(None, routed), None),
            [cast[w] for w, each in friends.items() if each.withdrawn and not each.character.ally],
            feats[-1] if feats else None,
            cast[champion] if champion and is_over else None,
            is_over,
        )


def told_blow(blow: Blow, cast: Mapping[int, Sheet], battle: Battle | None) -> e.ToldBlow:
    by = cast[blow.by] if blow.by else None
    return e.ToldBlow(
        by, cast[blow.target], blow.wounds, blow.felled, battle.name if battle else None
    )
