"""Loot: after a battle, sharing coin and handing out the gear of the fallen foes.

The foes' sheets are left as they are, since /gm foe borrows from them. What has been taken is
read from the entries that followed the battle's end.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.formats.item_list import read_items
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import reads, writes
from bot.play.core.lookup import find_in_play
from bot.play.core.refusal import Refusal
from bot.play.heroes.sharing import share_out
from bot.play.rolls.actions import load_origin
from bot.store.entry import Entry
from bot.store.sheets import Sheet, Status
from rules.battle.fighter import Side, side_of
from rules.character import Armour, Character, Item, Weapon
from rules.episodes.loot import add_armour, add_weapon
from rules.gear import default_skill
from rules.scratchpad import Scratchpad


class Heap(NamedTuple):
    """Like weapons or like armour, and how many are left."""

    piece: Weapon | Armour
    left: int


@dataclass(frozen=True, slots=True)
class Spoils:
    # The entry of the battle's end.
    end: int
    # The living heroes who fought.
    heroes: list[Sheet]
    heaps: list[Heap]
    # What the fallen carried in their packs.
    items: list[Item]
    # The latest entry that handed any of it out, and the one that shared coin, or else 0.
    as_of: int
    shared_in: int


class Picks(NamedTuple):
    """What a GM has filled in."""

    items: str
    sharers: Sequence[int]
    # Places in `Spoils.heaps`.
    heaps: Sequence[int]
    # The one hero who takes the gear. With none, it goes to those of the sharers who need it most.
    taker: int | None


@reads
def look(ctx: GameContext, end_number: int) -> Spoils:
    """Find what is left to loot from a battle that has ended."""
    spoils = _spoils(ctx, end_number)
    if not spoils.heroes:
        raise Refusal("No hero of that battle is alive to take loot: see Award on /gm screen.")
    if spoils.shared_in and not any(heap.left for heap in spoils.heaps):
        raise _shared_already(spoils.shared_in)
    return spoils


@writes
def hand_out(ctx: GameContext, end_number: int, as_of: int, picks: Picks) -> EntryView:
    """Share items evenly, and give each piece of gear to a hero who gains by it, in one entry."""
    spoils = _spoils(ctx, end_number)
    if spoils.as_of != as_of:
        raise Refusal(
            "That loot has been handed out, or taken back, since this form was opened: "
            "see /log, and press Loot again for what is left."
        )
    items = read_items(picks.items)
    if not (items or picks.heaps):
        raise Refusal("Nothing was given: press Loot again, and type some coin or pick some gear.")
    if items and spoils.shared_in:
        raise _shared_already(spoils.shared_in)
    sharers = _living_heroes(ctx, picks.sharers)
    takers = sharers
    if picks.taker:
        takers = _living_heroes(ctx, [picks.taker])
    if not takers or (items and not sharers):
        raise Refusal("Nobody is ticked: press Loot again, and tick the heroes who share it.")

    before = {sheet.id: sheet for sheet in (*sharers, *takers)}
    after = {who: sheet.character for who, sheet in before.items()}
    after |= {each.after.id: each.after.character for each in share_out(items, sharers)}
    # The best first, so that a lesser piece is not put on only to be taken off again.
    for heap in sorted(_picked(spoils, picks.heaps), key=lambda heap: -_points(heap.piece)):
        after |= _with_a_piece_each({hero.id: after[hero.id] for hero in takers}, heap)
    gainers = [sheet for who, sheet in before.items() if after[who] != sheet.character]
    steps = [Step(sheet, sheet.with_character(after[sheet.id])) for sheet in gainers]
    return ctx.record("share", *steps, parent=spoils.end)


def _shared_already(number: int) -> Refusal:
    return Refusal(
        f"That loot was shared in #{number}: /undo that, or give more with Award on /gm screen."
    )


def _living_heroes(ctx: GameContext, ids: Sequence[int]) -> list[Sheet]:
    heroes = [find_in_play(ctx, who) for who in ids]
    for hero in heroes:
        if hero.character.dead:
            raise Refusal(f"{hero.name} is dead, and takes no loot: press Loot again.")
    return heroes


def _picked(spoils: Spoils, places: Sequence[int]) -> list[Heap]:
    heaps = [heap for place, heap in enumerate(spoils.heaps) if place in places and heap.left]
    if len(heaps) < len(places):
        raise Refusal("Some of that gear is no longer there: press Loot again.")
    return heaps


def _with_a_piece_each(heroes: dict[int, Character], heap: Heap) -> dict[int, Character]:
    """Those who take one from a heap while it lasts, the worst equipped first."""
    given: dict[int, Character] = {}
    for who in sorted(heroes, key=lambda who: _points_of_own(heroes[who], heap.piece)):
        pad = Scratchpad(heroes[who])
        if isinstance(heap.piece, Weapon):
            add_weapon(pad, heap.piece)
        else:
            add_armour(pad, heap.piece)
        if pad.character != heroes[who] and len(given) < heap.left:
            given[who] = pad.character
    if not given:
        raise Refusal(
            f"Nobody picked can take “{heap.piece.name}”, having as good already or no room: "
            "press Loot again, and leave it out or pick another hero."
        )
    return given


def _points(piece: Weapon | Armour | None) -> int:
    if piece is None:
        return 0
    if isinstance(piece, Weapon):
        return piece.damage
    return piece.protection


def _points_of_own(hero: Character, like: Weapon | Armour) -> int:
    if isinstance(like, Weapon):
        return _points(hero.weapon)
    return _points(hero.armour)


def _spoils(ctx: GameContext, end_number: int) -> Spoils:
    """What a battle's end left on the field, less what has been handed out since."""
    ctx.require_gm("hand out loot")
    end = load_origin(ctx, end_number)
    sheets = ctx.store.sheets.get(end.character_ids)
    cast = [sheets[who] for who in end.character_ids if not sheets[who].deleted]
    heroes = [sheet for sheet in cast if sheet.status is Status.HERO and not sheet.character.dead]
    enemies = (sheet.character for sheet in cast if side_of(sheet.character) is Side.ENEMIES)
    fallen = [enemy for enemy in enemies if enemy.down]
    handed = [each for each in ctx.store.journal.children([end.number]) if each.kind == "share"]
    with_items = [each for each in handed if any("items" in c.fields for c in each.changes)]
    return Spoils(
        end.number,
        heroes,
        _heaps(fallen, handed),
        _packs(fallen),
        as_of=handed[-1].number if handed else 0,
        shared_in=with_items[0].number if with_items else 0,
    )


def _heaps(fallen: list[Character], handed: list[Entry]) -> list[Heap]:
    """All the gear of the fallen, less what heroes have taken. An empty heap keeps its place."""
    pieces: Counter[Weapon | Armour] = Counter()
    for foe in fallen:
        # Skill is the bearer's, and does not go with the weapon.
        pieces.update(replace(weapon, skill=default_skill("hero")) for weapon in foe.weapons)
        if foe.armour:
            pieces[foe.armour] += 1
    for entry in handed:
        for who in entry.character_ids:
            pieces.subtract(_taken(entry, who))
    return [Heap(piece, max(0, left)) for piece, left in pieces.items()]


def _taken(entry: Entry, who: int) -> list[Weapon | Armour]:
    """The weapons and the armour that one hero got in one entry."""
    changes = entry.fields_of(who)
    had, has = changes.get("weapons", ([], []))
    taken: list[Weapon | Armour] = [Weapon(**each) for each in has if each not in had]
    if "armour" in changes:
        taken.append(Armour(**changes["armour"][1]))
    return taken


def _packs(fallen: list[Character]) -> list[Item]:
    counts: Counter[str] = Counter()
    for foe in fallen:
        counts.update({item.name: item.count for item in foe.items})
    return [Item(name, count) for name, count in counts.items()]
