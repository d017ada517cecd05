"""A character's sheet, and lists of heroes."""

from bot.cards.core.card import Card, Redraw, ReplaceControls, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.sizes import page_buttons, page_slice
from bot.cards.core.words import (
    condition,
    counted,
    death_warning,
    dotted,
    escape,
    figure,
    indented,
    mention,
    name_of,
    status_line,
)
from bot.cards.heroes.berserk import growth_card
from bot.cards.heroes.gear import gear_lines
from bot.cards.heroes.menus import Place, sheet_menus
from bot.cards.rolls.rolls import ask_to_check, roll_card
from bot.formats.labels import label_of
from bot.formats.sheet_card import FOOTER, HINTS
from bot.play.core.entry_view import EntryView
from bot.play.heroes.berserk import GrowthQuestion
from bot.play.heroes.queries import Roster, SheetView
from bot.play.rolls.actions import Action, CheckQuestion
from rules.berserk import mortal_wounds
from rules.character import Character
from rules.scores import MANIAS, PILLARS, Score

PARTY_PAGE = 10


class SheetButton(ControlId, prefix="sheet"):
    who: int


class PartyPage(ControlId, prefix="party"):
    page: int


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
        dotted("**Manias**", HINTS["manias"]),
        scores(*MANIAS),
        dotted(f"**{scores(Score.PATHOS)}**", HINTS["pathos"], deeds, earned),
    ]


def _state_lines(c: Character) -> list[str]:
    """Every field that is set is shown, so that the text can be pasted back as a sheet."""
    madness = "" if c.is_foe else HINTS["doomed" if c.doomed else "madness"]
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
        (c.madness, f"Madness {c.madness}", madness),
        (c.raging, "Raging" if living else f"Rage {c.rage}", rage),
        (living and not c.doomed and mortal_wounds(c), "Mortally hurt", death_warning(c)),
        (c.berserker, "Berserker", HINTS["berserker"]),
        (c.growth, f"{c.growth} growth", HINTS["growth"]),
        (c.barbarian, "Barbarian", HINTS["barbarian"]),
        (c.prelude_done, "Prelude done", ""),
    )
    wounds = counted(c.wounds, "wound")
    if c.dead:
        held = (what for holds, what, _ in states if holds)
        return [dotted("**Dead**", HINTS["gone"]), dotted(wounds, *held)]
    return [
        dotted(f"**HP {c.hit_points}/{c.full_hit_points}**", wounds),
        *(dotted(f"**{what}**", why) for holds, what, why in states if holds),
    ]


def sheet_lines(character: Character) -> list[str]:
    notes = ["", "**Notes**", escape(character.notes)] if character.notes else []
    gear = gear_lines(character)
    gear = ["", *gear] if gear else []
    return [*score_lines(character), "", *_state_lines(character), *gear, *notes]


def sheet_card(view: SheetView, *, public: bool = False) -> Card:
    sheet, character = view.sheet, view.sheet.character
    if character.is_foe and (public or not view.for_gm):
        lines = [f"A foe, **{condition(character)}**. The numbers are for the GM."]
        return Card(name_of(sheet), lines, private=sheet.hidden or not public)
    lines = ["A foe" if character.is_foe else f"Played by {mention(sheet.owner_id)}"]
    lines += sheet_lines(character)
    return Card(
        dotted(name_of(sheet), "Dead" if character.dead else ""),
        lines,
        FOOTER,
        controls=sheet_menus(sheet, "public" if public else "sheet") if view.may_act else (),
        private=not public,
    )


def redraw_menus(view: EntryView, place: Place) -> ReplyPart:
    """What a menu hung under, after a pick."""
    sheet = view.sheet
    if place == "card":
        return ReplaceControls(sheet_menus(sheet, place))
    seen = SheetView(sheet, view.for_gm, may_act=True)
    return Redraw(sheet_card(seen, public=place == "public"))


def menu_roll_reply(result: Action | CheckQuestion, place: Place) -> list[ReplyPart]:
    if isinstance(result, CheckQuestion):
        return [ReplaceControls(sheet_menus(result.sheet, place)), ask_to_check(result)]
    return [redraw_menus(result.view, place), roll_card(result)]


def menu_growth_reply(result: EntryView | GrowthQuestion, place: Place) -> list[ReplyPart]:
    if isinstance(result, GrowthQuestion):
        return [ReplaceControls(sheet_menus(result.sheet, place)), growth_card(result)]
    return [redraw_menus(result, place), entry_card(result)]


def own_heroes(roster: Roster) -> Card:
    lines = []
    for sheet in roster.heroes:
        active = "active here" if sheet.id in roster.active_ids else ""
        lines += [dotted(f"**{name_of(sheet)}**", active), status_line(sheet)]
    return Card("Your heroes", lines, "/hero switch changes your active hero.", private=True)


def party_card(roster: Roster, page: int = 0) -> Card:
    total = len(roster.heroes)
    page = min(page, (total - 1) // PARTY_PAGE)
    lines: list[str] = []
    for sheet in roster.heroes[page_slice(page, PARTY_PAGE)]:
        scores = (f"{label_of(s)}\xa0{sheet.character.score(s)}" for s in (*PILLARS, Score.PATHOS))
        idle = "" if sheet.id in roster.active_ids else "not active here"
        heading = dotted(f"**{name_of(sheet)}**", mention(sheet.owner_id), idle)
        lines += ["", heading, *indented([dotted(*scores), status_line(sheet)])]
    return Card(
        "The party",
        lines[1:],
        counted(total, "living hero", "living heroes"),
        controls=page_buttons(PartyPage, page, total, PARTY_PAGE),
    )
