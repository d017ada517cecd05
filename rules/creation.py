"""Making a hero or a foe."""

from itertools import combinations

from rules.beats import Born, Swapped
from rules.character import CEILING, Character, amended
from rules.dice import Dice
from rules.forbidden import Forbidden, Why
from rules.reading import Die
from rules.scores import ABILITIES, MANIA_OF, PILLARS, Score
from rules.scratchpad import Outcome


def with_base_manias(character: Character) -> Character:
    manias = {
        MANIA_OF[pillar]: min(CEILING, sum(max(0, character.score(each) - 3) for each in trio))
        for pillar, trio in PILLARS.items()
    }
    return amended(character, manias)


def with_pathos(character: Character, pathos: int) -> Character:
    return amended(character, {"pathos_earned": pathos - character.base_pathos})


def roll_hero(name: str, dice: Dice) -> Outcome:
    beats = tuple(Born(Die(6, dice.roll(6)), ability) for ability in ABILITIES)
    hero = amended(Character(name=name), {beat.ability: beat.die.face for beat in beats})
    return Outcome(with_base_manias(hero), beats)


def swaps(hero: Character, favoured: Score) -> list[tuple[Score, Score]]:
    """The swaps within the favoured pillar that would change something."""
    pairs = combinations(PILLARS[favoured], 2)
    return [(first, second) for first, second in pairs if hero.score(first) != hero.score(second)]


def swap(hero: Character, favoured: Score, first: Score, second: Score) -> Outcome:
    if (first, second) not in swaps(hero, favoured):
        raise Forbidden(Why.BAD_SWAP, hero, favoured)
    swapped = amended(hero, {first: hero.score(second), second: hero.score(first)})
    return Outcome(swapped, (Swapped(first, second),))


def make_foe(name: str, body: int, mind: int, spirit: int, pathos: int | None = None) -> Character:
    """Spread each pillar evenly over its abilities; the first take what is left over."""
    abilities = {
        ability: (total + 2 - place) // 3
        for trio, total in zip(PILLARS.values(), (body, mind, spirit), strict=True)
        for place, ability in enumerate(trio)
    }
    foe = with_base_manias(amended(Character(name=name, kind="foe"), abilities))
    return foe if pathos is None else with_pathos(foe, pathos)
