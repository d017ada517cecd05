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
    def scores(*names: Score) -> str:
        return dotted(*(f"{label_of(name)}\xa0{character.score(name)}" for name in names))

    lines = []
    for pillar, trio in PILLARS.items():
        total = character.total(pillar)
        raised = character.score(pillar) - total
        own = f" ({total} without the rage)" if raised > 0 else ""
        own = f" (its sum of {total} is checked at 18)" if raised < 0 else own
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
    rage = f"until nightfall{', roused twice' if c.rage > 1 else ''}"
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
    wounds, madness = counted(c.wounds, "wound"), f"Madness {c.madness}" if c.madness else ""
    if c.dead:
        rest = dotted(wounds, madness, *(what for what, _ in held(c)))
        return [dotted("**Dead**", HINTS["gone"]), rest]
    lines = [dotted(health_bar(c), wounds if c.wounds else "", madness if c.is_foe else "")]
    if not c.is_foe:
        hint = HINTS["doomed" if c.doomed else "madness"]
        lines.append(dotted(madness_bar(c), hint if c.madness else ""))
    return [*lines, *(dotted(f"**{what}**", why) for what, why in held(c))]


def fight_line(c: Character, *, named: bool) -> str:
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
