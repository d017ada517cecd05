"""What each hero takes away from an episode."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.formats.gear_words import gains
from bot.play.core.context import GameContext
from bot.store.playthroughs import Playthrough
from rules.scores import ABILITIES, MANIAS

_NUMBERS = ("deeds", *ABILITIES, *MANIAS)
# No game that people play has this many entries of its own.
_MOST_ENTRIES = 5000


@dataclass
class Takeaway:
    """How much the story's scenes, offers and battles have changed each thing, up or down."""

    numbers: Counter[str] = field(default_factory=Counter)
    items: Counter[str] = field(default_factory=Counter)
    # Weapons, armour and skills.
    gear: Counter[str] = field(default_factory=Counter)


def takeaways_of(ctx: GameContext, game: Playthrough) -> Mapping[int, Takeaway]:
    """Add up what a game's own entries did to each of its heroes."""
    journal = ctx.store.journal
    takeaways: defaultdict[int, Takeaway] = defaultdict(Takeaway)
    for entry in journal.load(journal.live_after("episode", game.id, 0, _MOST_ENTRIES)):
        for who in set(entry.character_ids).intersection(game.party):
            fields = entry.fields_of(who)
            for name in fields.keys() & _NUMBERS:
                before, after = fields[name]
                takeaways[who].numbers[name] += after - before
            for name in ("weapons", "armour", "skills"):
                if name in fields:
                    takeaways[who].gear.update(gains(name, *fields[name]))
            if "items" in fields:
                takeaways[who].items.update(gains("items", *fields["items"]))
    return dict(takeaways)
