"""Sharing items among heroes, as a GM's award or a battle's loot."""

from collections.abc import Sequence

from bot.formats.item_list import read_items
from bot.play.calls.call_targets import called_heroes
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import writes
from bot.play.core.refusal import Refusal
from bot.play.heroes.belongings import with_more
from bot.store.sheets import Sheet
from rules.character import Character, Item
from rules.forbidden import require_living
from rules.gear import carried


@writes
def award_items(ctx: GameContext, typed: str, players: str) -> EntryView:
    """Share a typed list of items among the party, or among those who are named."""
    ctx.require_gm("award items")
    heroes = called_heroes(ctx, players, "give it items with /gear item")
    if not (items := read_items(typed)):
        raise Refusal("The list has no items: write some, as in “30 drachmas, rope”.")
    return ctx.record("share", *share_out(items, heroes))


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
        return carried(packs[who], name), len(packs[who].items)

    return sorted(packs, key=wealth)
