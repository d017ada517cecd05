"""Whether the table has room for a character: a free name, and the limits."""

import itertools
from collections.abc import Collection, Iterator
from dataclasses import replace

from bot.formats.text import NAME_LIMIT, name_fault
from bot.play.core.refusal import Refusal
from bot.store.guild import GuildStore
from bot.store.sheets import COUNTED, Sheet
from rules.character import Character
from rules.names import fold, one_line

HEROES_A_PLAYER = 25
CHARACTERS_A_CAMPAIGN = 1000


class NameTaken(Refusal):
    def __init__(self, holder: Character) -> None:
        by = "at this table"
        if holder.dead:
            by = f"by a dead {holder.kind}"
        elif holder.retired:
            by = f"by a retired {holder.kind}"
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


def add_numbered(
    store: GuildStore,
    owner_id: int | None,
    foe: Character,
    count: int,
    beside: Collection[int] = (),
) -> list[Sheet]:
    """Store like foes under free names. With no owner, they are of an episode's cast.

    A cast and the GMs' foes take no notice of each other's names, but for those whose ids are
    `beside`, with whom these will share a board.
    """
    is_cast = owner_id is None
    taken = {
        each.key
        for each in store.sheets.listings(*COUNTED)
        if each.kind == "hero" or each.is_cast == is_cast or each.id in beside
    }
    names = itertools.islice(_untaken(foe.name, taken, numbered=count > 1), count)
    return [add_character(store, owner_id, replace(foe, name=name)) for name in names]


def require_room(store: GuildStore, before: Sheet | None, after: Sheet) -> None:
    """Refuse a name that is taken, or one character too many."""
    if after.status not in COUNTED:
        return
    was = None
    if before and before.status in COUNTED:
        was = before
    if was is None or (was.name != after.name and fold(was.name) != fold(after.name)):
        _require_free_name(store, after, is_returning=before is not None and was is None)
    if was is None and store.sheets.count() >= CHARACTERS_A_CAMPAIGN:
        raise Refusal(
            f"This table has the limit of {CHARACTERS_A_CAMPAIGN:,} characters: "
            "remove one with /hero delete."
        )
    has_a_new_owner = was is None or was.owner_id != after.owner_id
    if after.owner_id and has_a_new_owner and not after.character.is_foe:
        heroes = [s for s in store.sheets.owned_by(after.owner_id) if not s.character.is_foe]
        if len(heroes) >= HEROES_A_PLAYER:
            raise Refusal(
                f"A player may keep {HEROES_A_PLAYER} heroes at most: remove one with /hero delete."
            )


def _require_free_name(store: GuildStore, sheet: Sheet, *, is_returning: bool) -> None:
    for other in store.sheets.named(fold(sheet.name)):
        if other.status not in COUNTED:
            continue
        if other.character.kind == sheet.character.kind:
            may_share = other.is_cast != sheet.is_cast
        else:
            # A hero may share a hidden foe's name, since a refusal would reveal the foe.
            may_share = other.hidden or is_returning
        if not may_share:
            raise NameTaken(other.character)


def free_names(store: GuildStore, name: str, *, for_a_foe: bool = False) -> Iterator[str]:
    """The names like this that no character has. A hero's takes no notice of hidden foes."""
    taken = {each.key for each in store.sheets.listings(*COUNTED) if for_a_foe or not each.hidden}
    return _untaken(name, taken, numbered=False)


def _untaken(name: str, taken: Collection[str], *, numbered: bool) -> Iterator[str]:
    """Wolf, Wolf 2, Wolf 3... or, numbered, Wolf 1, Wolf 2..., less those that are taken."""
    for number in itertools.count(1):
        suffix = ""
        if numbered or number > 1:
            suffix = f" {number}"
        candidate = name[: NAME_LIMIT - len(suffix)].rstrip() + suffix
        if fold(candidate) not in taken and not (number == 1 and fold(name) in taken):
            yield candidate
