"""Making a hero or a foe, and the prelude: two dice for the life that a hero led before play."""

from itertools import combinations

from rules.beats import Born, PreludeTried, Swapped
from rules.character import CEILING, Character
from rules.copying import amended
from rules.dice import Dice, Die
from rules.forbidden import Forbidden, Why, require_living_hero
from rules.scores import ABILITIES, MANIA_OF, PILLARS, Score
from rules.scratchpad import Outcome, Scratchpad


def with_base_manias(character: Character) -> Character:
    """Set each mania to the points above 3 in its pillar's abilities."""
    manias = {
        MANIA_OF[pillar]: min(CEILING, sum(max(0, character.score(each) - 3) for each in trio))
        for pillar, trio in PILLARS.items()
    }
    return amended(character, manias)


def with_pathos(character: Character, pathos: int) -> Character:
    """Set the Pathos earned so that Pathos comes to this."""
    return amended(character, {"pathos_earned": pathos - character.base_pathos})


def roll_hero(name: str, dice: Dice) -> Outcome:
    """Roll a d6 for each of the nine abilities."""
    beats = tuple(Born(Die(6, dice.roll(6)), ability) for ability in ABILITIES)
    hero = amended(Character(name=name), {beat.ability: beat.die.face for beat in beats})
    return Outcome(with_base_manias(hero), beats)


def swaps(hero: Character, favoured: Score) -> list[tuple[Score, Score]]:
    """The swaps within the favoured pillar that would change something."""
    pairs = combinations(PILLARS[favoured], 2)
    return [(first, second) for first, second in pairs if hero.score(first) != hero.score(second)]


def swap(hero: Character, favoured: Score, first: Score, second: Score) -> Outcome:
    """Trade two dice within the favoured pillar."""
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
    if pathos is None:
        return foe
    return with_pathos(foe, pathos)


def with_body(foe: Character, body: int) -> Character:
    """The same foe with another Body, spread as `make_foe` spreads it."""
    grown = make_foe(foe.name, body, foe.total(Score.MIND), foe.total(Score.SPIRIT))
    scores = (*PILLARS[Score.BODY], Score.DISCORD)
    return amended(foe, {score: grown.score(score) for score in scores})


def prelude_open(character: Character) -> bool:
    """Whether this is a hero who has not begun to play."""
    return not (character.prelude_done or character.raging or character.is_foe or character.dead)


def prelude(hero: Character, ability: Score, dice: Dice) -> Outcome:
    """Roll the best pillar and one ability, for saved advantages or a curse."""
    require_living_hero(hero)
    if not prelude_open(hero):
        raise Forbidden(Why.PRELUDE_CLOSED, hero)
    if ability not in ABILITIES:
        raise Forbidden(Why.NOT_AN_ABILITY, hero, ability)
    pad = Scratchpad(hero, dice)
    for score in (max(PILLARS, key=hero.total), ability):
        roll = pad.roll(score)
        if roll.success:
            beat = PreludeTried(roll, saved=1, curses=0)
        elif score is ability:
            beat = PreludeTried(roll, saved=0, curses=1)
        else:
            beat = PreludeTried(roll, saved=0, curses=0)
        pad.tell(beat)
        pad.gain("saved", beat.saved)
        pad.gain("curses", beat.curses)
    pad.set(prelude_done=True)
    return pad.outcome()
