"""The menus that hang under a character's cards."""

from typing import Literal

from bot.cards.core.card import Control, Menu, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.questions import madness_warning
from bot.cards.core.words import SCORE_HINTS, dotted
from bot.formats.labels import label_of
from bot.store.sheets import Sheet
from rules.action import Attempt
from rules.beats import Doomed
from rules.berserk import grow, room_to_grow
from rules.character import Character
from rules.creation import prelude_open, swap, swaps
from rules.folly import may_pray
from rules.gear import ARMOURS, WEAPONS
from rules.raising import FEEDS_MANIA
from rules.scores import ABILITIES, MANIA_OF, Score

# The kind of card that the menus are on, so that it can be redrawn after a pick.
ShownOn = Literal["sheet", "public", "card"]


class SwapMenu(ControlId, prefix="swap"):
    who: int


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


class ArmourMenu(ControlId, prefix="gear.armour"):
    who: int


def score_label(score: Score, character: Character | None) -> str:
    return f"{label_of(score)} {character.score(score)}" if character else label_of(score)


def score_note(score: Score, character: Character | None) -> str:
    return dotted(f"d{score.sides}", SCORE_HINTS[score], madness_warning(Attempt(score), character))


def score_option(score: Score, character: Character | None) -> Option:
    return Option(score_label(score, character), score.value, score_note(score, character))


def sheet_menus(sheet: Sheet, place: ShownOn) -> list[Control]:
    character = sheet.character
    if character.dead or character.retired or (character.is_foe and place != "sheet"):
        return []
    rolls = [score_option(score, character) for score in Score]
    rolls += [
        Option(
            f"Pray over {label_of(score)} 1",
            f"pray {score}",
            dotted(
                "d6 · a 1 or a 6 succeeds", madness_warning(Attempt(score, prayer=True), character)
            ),
        )
        for score in ABILITIES
        if may_pray(character, score)
    ]
    controls: list[Control] = growth_menu(sheet, place)
    if place == "card":
        controls += _gear_menus(sheet)
    if prelude_open(character):
        options = [score_option(score, character) for score in ABILITIES]
        prompt = "Play the prelude: pick a high ability"
        controls.append(Menu(prompt, PreludeMenu(sheet.id, place), options))
    prompt = f"Roll a check{' (skips the prelude)' if prelude_open(character) else ''}"
    return [*controls, Menu(prompt, RollMenu(sheet.id, place), rolls)]


def _gear_menus(sheet: Sheet) -> list[Control]:
    """For what a hero still lacks."""
    menus: list[Control] = []
    if not sheet.character.weapons:
        options = [Option(name, name, f"damage {points}") for name, points in WEAPONS.items()]
        menus.append(Menu("Take a weapon", WeaponMenu(sheet.id), options))
    if not sheet.character.armour:
        options = [Option(name, name, f"protection {points}") for name, points in ARMOURS.items()]
        menus.append(Menu("Put on armour", ArmourMenu(sheet.id), options))
    return menus


def _growth_option(hero: Character, score: Score) -> Option:
    to = hero.score(score) + 1
    feeds = f"feeds {label_of(MANIA_OF[score])}" if to >= FEEDS_MANIA else ""
    dooms = "dooms" if Doomed() in grow(hero, score).beats else ""
    note = dotted(SCORE_HINTS[score], feeds, dooms)
    return Option(f"{score_label(score, hero)} → {to}", score.value, note)


def growth_menu(sheet: Sheet, place: ShownOn) -> list[Control]:
    hero = sheet.character
    if not (hero.growth and room_to_grow(hero)) or hero.dead or hero.is_foe:
        return []
    options = [_growth_option(hero, score) for score in room_to_grow(hero)]
    return [
        Menu("Spend growth: raise an ability", GrowthMenu(sheet.id, place, hero.growth), options)
    ]


def _swap_option(hero: Character, pillar: Score, first: Score, second: Score) -> Option:
    swapped = swap(hero, pillar, first, second).character
    before, after = hero.score(Score.PATHOS), swapped.score(Score.PATHOS)
    return Option(
        f"{score_label(first, hero)} and {score_label(second, hero)}",
        f"{first} {second}",
        f"Pathos {before} → {after}" if after != before else "",
    )


def swap_menu(sheet: Sheet, pillar: Score) -> list[Control]:
    hero = sheet.character
    options = [_swap_option(hero, pillar, *pair) for pair in swaps(hero, pillar)]
    prompt = f"Swap two {label_of(pillar)} dice (once)"
    return [Menu(prompt, SwapMenu(sheet.id), options)] if options else []
