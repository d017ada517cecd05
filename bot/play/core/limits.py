"""Whether the table has room for a character: a free name, and the limits."""

from collections.abc import Iterator
from itertools import count

from bot.formats.text import NAME_LIMIT, fold, name_fault, one_line
from bot.play.core.refusal import Refusal
from bot.store.guild import GuildStore
from bot.store.sheets import COUNTED, Sheet
from rules.character import Character

HEROES_A_PLAYER = 25
CHARACTERS_A_CAMPAIGN = 1000


class NameTaken(Refusal):
    def __init__(self, holder: Character) -> None:
        gone = "dead" if holder.dead else "retired" if holder.retired else ""
        by = f"by a {gone} {holder.kind}" if gone else "at this table"
        super().__init__(f"The name {holder.name} is taken {by}: give another.")
        self.name = holder.name


def clean_name(typed: str) -> str:
    """The name as it will be stored, or a refusal that says what is wrong with it."""
    name = one_line(typed)
    if fault := name_fault(name):
        raise Refusal(fault)
    return name


def add_character(store: GuildStore, owner_id: int | None, character: Character) -> Sheet:
    """Store a new character, if the table has room for it."""
    require_room(store, None, Sheet(0, owner_id, character))
    return store.sheets.add(owner_id, character)


def require_room(store: GuildStore, before: Sheet | None, after: Sheet) -> None:
    """Refuse a name that is taken, or one character too many."""
    if after.status not in COUNTED:
        return
    was = before if before and before.status in COUNTED else None
    if was is None or (was.name != after.name and fold(was.name) != fold(after.name)):
        for other in store.sheets.named(fold(after.name)):
            # A hero may share a hidden foe's name, since a refusal would reveal the foe.
            is_apart = other.hidden or (before is not None and was is None)
            same_kind = other.character.kind == after.character.kind
            if other.status in COUNTED and (same_kind or not is_apart):
                raise NameTaken(other.character)
    if was is None and store.sheets.count() >= CHARACTERS_A_CAMPAIGN:
        raise Refusal(
            f"This table has the limit of {CHARACTERS_A_CAMPAIGN:,} characters: "
            "remove one with /hero delete."
        )
    if (
        after.owner_id
        and not after.character.is_foe
        and (not was or was.owner_id != after.owner_id)
    ):
        heroes = [s for s in store.sheets.owned_by(after.owner_id) if not s.character.is_foe]
        if len(heroes) >= HEROES_A_PLAYER:
            raise Refusal(
                f"A player may keep {HEROES_A_PLAYER} heroes at most: remove one with /hero delete."
            )


def free_names(
    store: GuildStore, name: str, *, numbered: bool = False, for_a_foe: bool = False
) -> Iterator[str]:
    """Wolf, Wolf 2, Wolf 3... or, numbered, Wolf 1, Wolf 2..., less those that are taken."""
    taken = {each.key for each in store.sheets.listings(*COUNTED) if for_a_foe or not each.hidden}
    for number in count(1):
        suffix = f" {number}" if numbered or number > 1 else ""
        candidate = name[: NAME_LIMIT - len(suffix)].rstrip() + suffix
        if fold(candidate) not in taken and not (number == 1 and fold(name) in taken):
            yield candidate
