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
    earned = ""
    if character.pathos_earned:
        earned = f"Pathos earned {figure(character.pathos_earned)}"
    about_manias = HINTS["manias"]
    if character.is_foe:
        about_manias = HINTS["foes_manias"]
    return [
        *lines,
        dotted("**Manias**", about_manias),
        scores(*MANIAS),
        dotted(f"**{scores(Score.PATHOS)}**", HINTS["pathos"], deeds, earned),
    ]


def held(c: Character) -> list[tuple[str, str]]:
    """Each state and advantage that a character has, and what it does."""
    states = []
    if c.retired:
        states.append(("Retired", HINTS["gone"]))
    if c.at_deaths_door and not c.dead:
        down = "Down" if c.is_foe else "At Death's Door"
        states.append((down, HINTS["down"]))
    states += [*_luck(c), *_rage(c)]
    if c.barbarian:
        states.append(("Barbarian", HINTS["barbarian"]))
    if c.prelude_done:
        states.append(("Prelude done", HINTS["prelude"]))
    return states


def _luck(c: Character) -> list[tuple[str, str]]:
    states = []
    if c.blessings:
        states.append((counted(c.blessings, "blessing"), HINTS["blessings"]))
    if c.saved:
        states.append((counted(c.saved, "saved advantage"), HINTS["saved"]))
    if c.curses:
        states.append((counted(c.curses, "curse"), HINTS["curses"]))
    if c.jinxed:
        states.append(("Jinxed", HINTS["jinxed"]))
    if c.boost:
        states.append((f"Boost +{c.boost}", HINTS["boost"]))
    return states


def _rage(c: Character) -> list[tuple[str, str]]:
    states = []
    until = "until nightfall"
    if c.rage > 1:
        until += ", roused twice"
    if c.raging and c.dead:
        states.append((f"Rage {c.rage}", until))
    elif c.raging:
        states.append(("Raging", until))
    if mortal_wounds(c) and not (c.dead or c.doomed):
        states.append(("Mortally hurt", death_warning(c)))
    if c.berserker:
        states.append(("Berserker", HINTS["berserker"]))
    if c.growth:
        states.append((f"{c.growth} growth", HINTS["growth"]))
    return states


def health_bar(c: Character) -> str:
    # As wide as the bar of madness, which has a cell for each point.
    return f"{bar(c.hit_points, c.full_hit_points, DOOM)} **HP {c.hit_points}/{c.full_hit_points}**"


def madness_bar(c: Character) -> str:
    return f"{bar(c.madness, DOOM, DOOM)} **Madness {c.madness}**"


def _state_lines(c: Character) -> list[str]:
    """Every field that is set is shown, so that the text can be pasted back as a sheet."""
    wounds = counted(c.wounds, "wound")
    madness = ""
    if c.madness:
        madness = f"Madness {c.madness}"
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
    to_hit = f"**To hit {percent(chance_to_hit(c, named=named))}**"
    if named:
        return to_hit
    return dotted(to_hit, f"**Guard {guard_of(c)}**")


def sheet_lines(
    character: Character, *, named: bool = False, item_by_item: bool = False
) -> list[str]:
    """The whole sheet. A preview has it `item_by_item`, so that each count is plain to see."""
    gear = []
    if not character.dead:
        gear = [fight_line(character, named=named)]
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
