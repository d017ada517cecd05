"""A battle's many entries, gathered into the one event of its end."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from bot.play.story.events import BattleEnded, Blow, Source
from bot.store.battles import Battle
from bot.store.sheets import Sheet


@dataclass
class Fight:
    """The blows that mattered."""

    felling: list[Blow] = field(default_factory=list)
    best: Blow | None = None

    def hear(self, blow: Blow) -> None:
        if blow.felled:
            self.felling.append(blow)
        if _by_a_hero(blow) and blow.wounds > (self.best.wounds if self.best else 0):
            self.best = blow

    def end(
        self, source: Source, battle: Battle, fighters: list[Sheet], down: set[int]
    ) -> BattleEnded:
        foes = [sheet for sheet in fighters if sheet.character.is_foe]
        heroes = {sheet.id for sheet in fighters if not sheet.character.is_foe}
        withdrawn = Counter(battle.stance(foe.id).withdrawn for foe in foes)
        verdict: Literal["won", "lost"] | None = None
        if foes and all(foe.id in down or battle.stance(foe.id).withdrawn for foe in foes):
            verdict = "won"
        elif foes and heroes and heroes <= down:
            verdict = "lost"
        kills = Counter(blow.by for blow in self.felling if blow.by and _by_a_hero(blow))
        felled = (blow.target for blow in self.felling if not blow.target.character.is_foe)
        return BattleEnded(
            source,
            battle.id,
            battle.name,
            verdict,
            battle.round,
            foes,
            withdrawn["fled"],
            withdrawn["yielded"],
            kills.most_common(),
            list(dict.fromkeys(felled)),
            self.best,
        )


def _by_a_hero(blow: Blow) -> bool:
    return blow.by is not None and not blow.by.character.is_foe
