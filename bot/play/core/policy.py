"""What follows for an entry from its kind. The table of kinds is `bot/store/policies.py`."""

from bot.store.entry import EntryContent
from bot.store.policies import POLICIES, Policy


def policy_of(entry: EntryContent) -> Policy:
    """What this entry's kind means."""
    return POLICIES[entry.kind]


def origin_of(entry: EntryContent) -> int:
    """The first entry of the roll that this one belongs to."""
    if entry.parent and policy_of(entry).follows_parent:
        return entry.parent
    return entry.number


def is_action_or_burn(entry: EntryContent) -> bool:
    """Whether it holds a die of a check or a prayer."""
    return policy_of(entry).is_action or entry.kind == "burn"


def is_crowd(entry: EntryContent) -> bool:
    """Whether each character in this entry is told under a heading."""
    crowd = policy_of(entry).crowd
    return crowd == "always" or (crowd == "if several" and len(entry.parts) > 1)
