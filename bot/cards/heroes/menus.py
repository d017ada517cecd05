"""The menus that hang under a character's cards."""

from typing import Literal

from bot.cards.core.card import Control, Menu, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.questions import madness_warning
from bot.cards.core.words import SCORE_HINTS, dotted
from bot.cards.heroes.gear import weapon_suggestions
from bot.formats.labels import label_of
from bot.play.heroes.queries import SheetView
from bot.store.sheets import Sheet
from rules.action import Attempt
from rules.battle.blows import guard_of
from rules.beats import Doomed
from rules.berserk import grow, room_to_grow
from rules.character import Character
from rules.creation import prelude_open, swap, swaps
from rules.folly import may_pray
from rules.gear import ARMOURS
from rules.raising import FEEDS_MANIA
from rules.scores import ABILITIES, MANIA_OF, Score

# The card that a control is on, so that it can be redrawn: a page of the private sheet, the public
# sheet, or the card of a new hero.
ShownOn = Literal["sheet", "gear", "more", "explain", "public", "card"]


class PageButton(ControlId, prefix="sheet"):
    who: int
    place: ShownOn = "sheet"


class SwapMenu(ControlId, prefix="swap"):
    who: int
    place: ShownOn


class RollMenu(ControlId, prefix="roll"):
    who: int
    place: ShownOn


class PreludeMenu(ControlId, prefix="prelude"):
    who: int
    place: ShownOn


class GrowthMenu(ControlId, prefix="grow"):
    who: int
    place: ShownOn
    held: int


class WeaponMenu(ControlId, prefix="gear.weapon"):
    who: int
    place: ShownOn


class ArmourMenu(ControlId, prefix="gear.armour"):
    who: int
    place: ShownOn


def score_label(score: Score, character: Character | None) -> str:
    if character:
        return f"{label_of(score)} {character.score(score)}"
    return label_of(score)


def score_note(score: Score, character: Character | None) -> str:
    """Under a score in a menu: its die, what it is for, and any risk of madness."""
    return dotted(f"d{score.sides}", SCORE_HINTS[score], madness_warning(Attempt(score), character))


def score_option(score: Score, character: Character | None) -> Option:
    return Option(score_label(score, character), score.value, score_note(score, character))


def sheet_menus(view: SheetView, place: ShownOn) -> list[Control]:
    """What can be picked for a character now, with the check last. They leave a row for buttons."""
    sheet, character = view.sheet, view.sheet.character
    if not sheet.can_roll or (character.is_foe and place != "sheet"):
        return []
    controls = _swap_menu(view, place)
    if place != "card":
        controls += growth_menu(sheet, place)
    else:
        if not character.weapons:
            controls.append(weapon_menu(sheet, place))
        if not character.armour:
            controls.append(armour_menu(sheet, place))
    if prelude_open(character):
        options = [score_option(score, character) for score in ABILITIES]
        prompt = "Play the prelude: pick a high ability"
        controls.append(Menu(prompt, PreludeMenu(sheet.id, place), options))
    return [*controls, _roll_menu(sheet, place)][:4]


def _roll_menu(sheet: Sheet, place: ShownOn) -> Menu:
    """Every score, and then a prayer for each ability of 1."""
    character = sheet.character
    rolls = [score_option(score, character) for score in Score]
    for score in (each for each in ABILITIES if may_pray(character, each)):
        warning = madness_warning(Attempt(score, prayer=True), character)
        note = dotted("d6 · a 1 or a 6 succeeds", warning)
        rolls.append(Option(f"Pray over {label_of(score)} 1", f"pray {score}", note))
    prompt = "Roll a check"
    if prelude_open(character):
        prompt += " (skips the prelude)"
    return Menu(prompt, RollMenu(sheet.id, place), rolls)


def weapon_menu(sheet: Sheet, place: ShownOn) -> Menu:
    """The character's own weapons, and then the house's."""
    options = [
        each._replace(label=each.value, note=each.label.removeprefix(f"{each.value} · "))
        for each in weapon_suggestions(sheet.character)
    ]
    return Menu("Take a weapon", WeaponMenu(sheet.id, place), options)


def armour_menu(sheet: Sheet, place: ShownOn) -> Menu:
    options = [Option(name, name, f"protection {points}") for name, points in ARMOURS.items()]
    return Menu("Put on armour", ArmourMenu(sheet.id, place), options)


def _growth_option(hero: Character, score: Score) -> Option:
    to = hero.score(score) + 1
    notes = [SCORE_HINTS[score]]
    if to >= FEEDS_MANIA:
        notes.append(f"feeds {label_of(MANIA_OF[score])}")
    if Doomed() in grow(hero, score).beats:
        notes.append("dooms")
    return Option(f"{score_label(score, hero)} → {to}", score.value, dotted(*notes))


def growth_menu(sheet: Sheet, place: ShownOn) -> list[Control]:
    """One menu, or none if there is no growth to spend or no ability to raise."""
    hero = sheet.character
    if not (hero.growth and room_to_grow(hero)) or hero.dead or hero.is_foe:
        return []
    options = [_growth_option(hero, score) for score in room_to_grow(hero)]
    return [
        Menu("Spend growth: raise an ability", GrowthMenu(sheet.id, place, hero.growth), options)
    ]


def _swap_option(hero: Character, pillar: Score, first: Score, second: Score) -> Option:
    """A pair of dice, with what swapping them would do to Pathos and guard."""
    swapped = swap(hero, pillar, first, second).character
    effects = {
        "Pathos": (hero.score(Score.PATHOS), swapped.score(Score.PATHOS)),
        "guard": (guard_of(hero), guard_of(swapped)),
    }
    return Option(
        f"{score_label(first, hero)} and {score_label(second, hero)}",
        f"{first} {second}",
        dotted(*(f"{what} {old} → {new}" for what, (old, new) in effects.items() if old != new)),
    )


def _swap_menu(view: SheetView, place: ShownOn) -> list[Control]:
    if view.making is None:
        return []
    hero, pillar = view.sheet.character, view.making.swap
    if pillar is None or not swaps(hero, pillar):
        return []
    options = [_swap_option(hero, pillar, *pair) for pair in swaps(hero, pillar)]
    prompt = f"Swap two {label_of(pillar)} dice (once)"
    return [Menu(prompt, SwapMenu(view.sheet.id, place), options)]
