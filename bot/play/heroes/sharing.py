"""Sharing items among heroes, as a GM's award or a battle's loot."""

from collections.abc import Sequence

from bot.formats.gear import name_among
from bot.play.core.entry_view import Step
from bot.play.heroes.belongings import with_more
from bot.store.sheets import Sheet
from rules.character import Character, Item
from rules.forbidden import require_living


def share_out(items: Sequence[Item], heroes: Sequence[Sheet]) -> list[Step]:
    """Divide each item evenly among one or more heroes, or refuse if a pack has no room.

    What does not divide goes, one each, to those who hold least of it, and then to the lightest
    packs. A hero who gets nothing has no step.
    """
    for hero in heroes:
        require_living(hero.character)
    packs = {hero.id: hero.character for hero in heroes}
    for item in items:
        each, left_over = divmod(item.count, len(packs))
        for place, who in enumerate(_neediest_first(packs, item.name)):
            share = each + 1 if place < left_over else each
            if share:
                packs[who] = with_more(packs[who], item.name, share)
    gainers = [hero for hero in heroes if packs[hero.id] != hero.character]
    return [Step(hero, hero.with_character(packs[hero.id])) for hero in gainers]


def _neediest_first(packs: dict[int, Character], name: str) -> list[int]:
    def wealth(who: int) -> tuple[int, int]:
        items = packs[who].items
        held = sum(each.count for each in items if name_among(name, [each.name]))
        return held, len(items)

    return sorted(packs, key=wealth)
