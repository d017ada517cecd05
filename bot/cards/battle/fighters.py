"""The fighters, as the board lists them."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from bot.cards.core.words import bar, condition, dotted, name_of
from bot.formats.labels import label_of
from bot.play.battle.fights import BattleView
from bot.store.sheets import Sheet
from rules.battle.blows import guard_of
from rules.berserk import death_at_nightfall
from rules.character import Character
from rules.scores import Score

# With more fighters than this, names are cut shorter.
FEW = 12


def fighter_lines(view: BattleView) -> list[str]:
    few = len(view.fighters) <= FEW
    heroes = [_hero(s, view, few=few) for s in view.fighters if not s.character.is_foe]
    foes = [sheet for sheet in view.fighters if sheet.character.is_foe]
    order = ("unhurt", "wounded", "badly wounded", "down", "fled", "yielded")
    foes.sort(key=lambda foe: order.index(foe_state(view, foe)))
    groups = [
        f"{state.capitalize()}: {', '.join(map(name_of, group) if few else _in_runs(group))}"
        for state, group in groupby(foes, key=partial(foe_state, view))
    ]
    if not groups and not view.battle.duel:
        groups = ["No foes yet: the GM brings them with /gm foe, or from GM tools."]
    return [*heroes, *(f"> {line}" for line in groups)]


def _in_runs(foes: Iterable[Sheet]) -> list[str]:
    """Wolf 1, Wolf 2 and Wolf 3 come out as "Wolf 1 to 3"."""
    runs: list[tuple[Sheet, str, int]] = []
    for foe in foes:
        stem, _, digits = foe.name.rpartition(" ")
        number = int(digits) if stem and digits.isdecimal() else 0
        if runs and runs[-1][1:] == (stem, number - 1) and number > 1:
            runs[-1] = runs[-1][0], stem, number
        else:
            runs.append((foe, stem, number))
    return [
        name_of(first, 20) + (f" to {last}" if last and first.name != f"{stem} {last}" else "")
        for first, stem, last in runs
    ]


def foe_state(view: BattleView, foe: Sheet) -> str:
    return view.fight.fighters[foe.id].withdrawn or condition(foe.character)


def _hero(sheet: Sheet, view: BattleView, *, few: bool) -> str:
    hero, stance = sheet.character, view.battle.stance(sheet.id)
    name = f"**{name_of(sheet, 30 if few else 12)}**"
    if hero.dead:
        return dotted(name, "dead")
    health = f"{hero.hit_points}/{hero.full_hit_points}"
    invoked = label_of(stance.invoked) if stance.invoked and not stance.spent else ""
    marks = (
        (hero.at_deaths_door, "at Death's Door"),
        (sheet.id in view.fight.acted and not hero.at_deaths_door, "done"),
        (sheet.id in view.burns, "may Burn"),
        (hero.raging, "raging"),
        (invoked, f"{invoked} invoked" if few else invoked),
        (
            few and death_at_nightfall(hero),
            "doomed" if hero.doomed else "dies at nightfall unless healed",
        ),
    )
    health = f"{bar(hero.hit_points, hero.full_hit_points, 8 if few else 4)} {health}"
    return dotted(f"{health} {name}", *(words for holds, words in marks if holds))


def foe_summary(foe: Character) -> str:
    weapon = foe.weapon
    skill = weapon.skill if weapon and weapon.skill else ""
    # A foe's sum may pass 18, and a rage lifts a hero above theirs.
    body = max(foe.total(Score.BODY), foe.score(Score.BODY))
    numbers = f"Body {body}, weapon {weapon.damage if weapon else 0}"
    return ", ".join(filter(None, [numbers, f"guard {guard_of(foe)}", skill]))
