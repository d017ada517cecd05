"""A character in lines of text: scores, state, gear and notes."""

from dataclasses import replace

from bot.cards.core.words import bar, counted, death_warning, dotted, escape, figure, percent
from bot.cards.heroes.gear import gear_lines
from bot.formats.labels import label_of
from bot.formats.typed_sheet.copied_card import HINTS
from rules.advice import chance_to_hit
from rules.battle.blows import guard_of
from rules.berserk import mortal_wounds
from rules.character import DOOM, Character
from rules.scores import MANIAS, PILLARS, Score


def score_lines(character: Character) -> list[str]:
    """Each pillar over its abilities, and then the manias and Pathos."""

    def scores(*names: Score) -> str:
        return dotted(*(f"{label_of(name)}\xa0{character.score(name)}" for name in names))

    lines = []
    for pillar, trio in PILLARS.items():
        total = character.total(pillar)
        raised = character.score(pillar) - total
        own = ""
        if raised > 0:
            own = f" ({total} without the rage)"
        elif raised < 0:
            own = f" (its sum of {total} is checked at 18)"
        lines += [f"**{scores(pillar)}**{own}", scores(*trio)]
    deeds = counted(character.deeds, "deed")
    earned = f"Pathos earned {figure(character.pathos_earned)}" if character.pathos_earned else ""
    return [
        *lines,
        dotted("**Manias**", HINTS["foes_manias" if character.is_foe else "manias"]),
        scores(*MANIAS),
        dotted(f"**{scores(Score.PATHOS)}**", HINTS["pathos"], deeds, earned),
    ]


def held(c: Character) -> list[tuple[str, str]]:
    """Each state and advantage that a character has, and what it does."""
    rage = "until nightfall"
    if c.rage > 1:
        rage += ", roused twice"
    living = not c.dead
    states = (
        (c.retired, "Retired", HINTS["gone"]),
        (living and c.at_deaths_door, "Down" if c.is_foe else "At Death's Door", HINTS["down"]),
        (c.blessings, counted(c.blessings, "blessing"), HINTS["blessings"]),
        (c.saved, counted(c.saved, "saved advantage"), HINTS["saved"]),
        (c.curses, counted(c.curses, "curse"), HINTS["curses"]),
        (c.jinxed, "Jinxed", HINTS["jinxed"]),
        (c.boost, f"Boost +{c.boost}", HINTS["boost"]),
        (c.raging, "Raging" if living else f"Rage {c.rage}", rage),
        (living and not c.doomed and mortal_wounds(c), "Mortally hurt", death_warning(c)),
        (c.berserker, "Berserker", HINTS["berserker"]),
        (c.growth, f"{c.growth} growth", HINTS["growth"]),
        (c.barbarian, "Barbarian", HINTS["barbarian"]),
        (c.prelude_done, "Prelude done", HINTS["prelude"]),
    )
    return [(what, why) for holds, what, why in states if holds]


def health_bar(c: Character) -> str:
    # As wide as the bar of madness, which has a cell for each point.
    return f"{bar(c.hit_points, c.full_hit_points, DOOM)} **HP {c.hit_points}/{c.full_hit_points}**"


def madness_bar(c: Character) -> str:
    return f"{bar(c.madness, DOOM, DOOM)} **Madness {c.madness}**"


def _state_lines(c: Character) -> list[str]:
    """Every field that is set is shown, so that the text can be pasted back as a sheet."""
    wounds = counted(c.wounds, "wound")
    madness = f"Madness {c.madness}" if c.madness else ""
    if c.dead:
        rest = dotted(wounds, madness, *(what for what, _ in held(c)))
        return [dotted("**Dead**", HINTS["gone"]), rest]
    health = health_bar(c)
    if c.wounds:
        health = dotted(health, wounds)
    if c.is_foe:
        lines = [dotted(health, madness)]
    elif c.doomed:
        lines = [health, dotted(madness_bar(c), HINTS["doomed"])]
    elif c.madness:
        lines = [health, dotted(madness_bar(c), HINTS["madness"])]
    else:
        lines = [health, madness_bar(c)]
    return [*lines, *(dotted(f"**{what}**", why) for what, why in held(c))]


def fight_line(c: Character, *, named: bool) -> str:
    """The chance to hit and, unless damage is named, the guard."""
    guard = "" if named else f"**Guard {guard_of(c)}**"
    return dotted(f"**To hit {percent(chance_to_hit(c, named=named))}**", guard)


def sheet_lines(
    character: Character, *, named: bool = False, item_by_item: bool = False
) -> list[str]:
    """The whole sheet. A preview has it `item_by_item`, so that each count is plain to see."""
    gear = [] if character.dead else [fight_line(character, named=named)]
    if item_by_item and character.items:
        gear += [*gear_lines(replace(character, items=())), "**Items**"]
        gear += [f"{item.count:,} × {escape(item.name)}" for item in character.items]
    else:
        gear += gear_lines(character)
    lines = [*score_lines(character), "", *_state_lines(character)]
    if gear:
        lines += ["", *gear]
    if character.notes:
        lines += ["", "**Notes**", escape(character.notes)]
    return lines
