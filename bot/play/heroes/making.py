"""How a hero was made: the dice, and the steps taken before play."""

from dataclasses import dataclass
from itertools import takewhile

from bot.play.core.context import GameContext
from bot.play.core.policy import policy_of
from bot.store.entry import EXISTS, Entry
from bot.store.kinds import NewHeroDetails
from bot.store.sheets import Sheet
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
        has_passed = not self.is_open or any(e.kind in ("swap", "prelude") for e in self.steps)
        details = self.birth.details
        return details.pillar if isinstance(details, NewHeroDetails) and not has_passed else None


def _is_a_step(entry: Entry) -> bool:
    return policy_of(entry).is_a_making_step or policy_of(entry).is_quiet


def making_of(ctx: GameContext, sheet: Sheet) -> Making | None:
    """Read a character's first entries. One from a table file of version 1 has none."""
    journal = ctx.store.journal
    numbers = journal.page(0, _MOST_STEPS, older=False, character_id=sheet.id)
    live = [e for e in journal.load(numbers) if not (e.undone or policy_of(e).is_meta)]
    if not live or EXISTS not in live[0].fields_of(sheet.id):
        return None
    birth, *since = live
    steps = list(takewhile(_is_a_step, since))
    return Making(birth, steps, is_open=steps == since and len(numbers) < _MOST_STEPS)
