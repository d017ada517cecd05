"""Explain: what a hero's numbers mean, in plain sentences."""

from fractions import Fraction

from bot.cards.core.words import SCORE_HINTS, counted, listed
from bot.formats.labels import label_of
from rules.advice import ORDINARY_FOE, Advice, advice_for
from rules.battle.blows import guard_of
from rules.character import BEST_ABILITY, Character
from rules.folly import may_pray
from rules.scores import ABILITIES, Score


def explanation(hero: Character, *, named: bool) -> list[str]:
    """A paragraph each on fighting, the best move, and the best and worst abilities."""
    if hero.dead:
        return ["The dead roll no dice."]
    advice = advice_for(hero, named=named)
    paragraphs = [_held_now(hero), _fighting(hero, advice, named=named)]
    if not named:
        paragraphs.append(_move(hero, advice))
    paragraphs += [_good_at(hero, advice), _bad_at(hero, advice)]
    return "\n\n".join(filter(None, paragraphs)).split("\n")


def how_often(chance: Fraction) -> str:
    """Such as "1 time in 4", where that is exact, and otherwise a percentage."""
    if chance == 1:
        return "every time"
    if chance.denominator <= 6:
        return f"{counted(chance.numerator, 'time')} in {chance.denominator}"
    return f"{round(100 * chance)}% of the time"


def _held_now(hero: Character) -> str:
    """Says what the chances count that will not last, if anything."""
    held = []
    if hero.blessings:
        held.append(counted(hero.blessings, "blessing"))
    if hero.curses:
        held.append(counted(hero.curses, "curse"))
    if hero.jinxed:
        held.append("the jinx")
    if hero.boost:
        held.append("the boost")
    if not held:
        return ""
    return f"**Just now.** These chances count {listed(held)}, so they will change."


def _fighting(hero: Character, advice: Advice, *, named: bool) -> str:
    plain = advice.chances[Score.BODY]
    told = f"**In a fight.** Body {hero.score(Score.BODY)} hits {how_often(plain)}"
    if hero.weapon and advice.to_hit != plain:
        told += f", or {how_often(advice.to_hit)} when {hero.weapon.skill} with a weapon"
    told += f". It takes {counted(hero.full_hit_points, 'wound')} to fell this hero."
    if named:
        return told
    told += f" Guard, which is Agility and armour, takes {guard_of(hero)} off each blow."
    if not hero.weapon:
        told += " With no weapon, hits are few and weak: take one."
    return told


def _move(hero: Character, advice: Advice) -> str:
    """The move that suits this hero best in a fight, and why."""
    foe = f"a {ORDINARY_FOE.name.lower()}, who falls at {ORDINARY_FOE.hit_points}"
    wounds = f"{float(advice.damage):.1f} wounds a turn to {foe}"
    best = max(ABILITIES, key=hero.score)
    told = {
        "attack": f"**Try Attack.** It deals about {wounds}.",
        "shield": f"**Try Shield**, for a friend who hits harder. Attacks deal only {wounds}, "
        "but few blows get through this guard.",
        "feat": f"**Try a Feat** of {label_of(best)} on the strongest enemy, who loses a turn "
        f"{how_often(advice.chances[best])}. Attacks deal only {wounds}.",
    }[advice.move]
    if advice.should_terrify:
        chance = how_often(advice.chances[Score.ROUT])
        told += f" Against a crowd, **Terrify** first: Rout {hero.rout} works {chance}."
    return f"{told} **Flee** works {how_often(advice.to_flee)}."


def _abilities(scores: list[Score]) -> str:
    """A few are each explained, and more are only named."""
    if len(scores) > 3:
        return listed(map(label_of, scores))
    return listed(f"{label_of(score)} ({SCORE_HINTS[score]})" for score in scores)


def _good_at(hero: Character, advice: Advice) -> str:
    if not advice.best:
        return f"**Even all round.** Any ability succeeds {how_often(advice.chances[Score.WIT])}."
    chance = how_often(advice.chances[advice.best[0]])
    told = f"**Best at** {_abilities(advice.best)}, with success {chance}."
    if hero.score(advice.best[0]) == BEST_ABILITY:
        told += " But a rolled 6 draws the Furies, who bring blessings or curses."
    return told


def _bad_at(hero: Character, advice: Advice) -> str:
    if not advice.worst:
        return ""
    chance = how_often(advice.chances[advice.worst[0]])
    prayer = ""
    if may_pray(hero, advice.worst[0]):
        prayer = ", and that by prayer"
    return f"**Worst at** {_abilities(advice.worst)}, with success {chance}{prayer}."
