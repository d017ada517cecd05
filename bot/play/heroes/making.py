"""How a hero was made: the dice, and the steps taken before play."""

from dataclasses import dataclass
from itertools import takewhile

from bot.formats.gear_words import NAMED_GEAR
from bot.play.core.context import GameContext
from bot.play.core.policy import policy_of
from bot.store.entry import EXISTS, Entry
from bot.store.kinds import NewHeroDetails
from bot.store.sheets import WORDS, Sheet
from rules.scores import Score

# A hero with this many entries has begun to play, whatever they are.
_MOST_STEPS = 50


@dataclass(frozen=True, slots=True)
class Making:
    birth: Entry
    steps: list[Entry]
    # Whether nothing else has happened to the hero yet.
    is_open: bool

    @property
    def swap(self) -> Score | None:
        """The favoured pillar, while its swap is on offer."""
        if not self.is_open or any(each.kind in ("swap", "prelude") for each in self.steps):
            return None
        if isinstance(self.birth.details, NewHeroDetails):
            return self.birth.details.pillar
        return None


def making_of(ctx: GameContext, sheet: Sheet) -> Making | None:
    """Read a character's first entries. One from a table file of version 1 has none."""
    entries = ctx.store.journal.first_to_happen(sheet.id, _MOST_STEPS)
    if not entries or EXISTS not in entries[0].fields_of(sheet.id):
        return None
    birth, *since = entries
    steps = list(takewhile(lambda entry: _is_a_step(entry, sheet), since))
    return Making(birth, steps, is_open=steps == since and len(entries) < _MOST_STEPS)


def _is_a_step(entry: Entry, sheet: Sheet) -> bool:
    """An edit is one if it changes only words or gear."""
    if entry.kind == "edit":
        return entry.fields_of(sheet.id).keys() <= {*WORDS, *NAMED_GEAR}
    return policy_of(entry).is_a_making_step
