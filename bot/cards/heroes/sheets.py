"""A character's sheet, and lists of heroes."""

import io
from dataclasses import replace
from functools import partial

from bot.cards.core.card import Button, Card, Control, File, Redraw, ReplaceControls, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.move_lines import crowd_of
from bot.cards.core.sizes import page_buttons, page_slice
from bot.cards.core.words import (
    bar,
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
from bot.cards.heroes.gear import gear_lines
from bot.cards.heroes.menus import ShownOn, sheet_menus
from bot.cards.rolls.rolls import roll_reply
from bot.formats.labels import label_of
from bot.formats.typed_sheet.copied_card import FOOTER, HINTS
from bot.play.core.crowds import condition, crowds
from bot.play.core.entry_view import EntryView
from bot.play.heroes.portraits import Portrayed
from bot.play.heroes.queries import Roster, SheetView
from bot.play.rolls.actions import Action
from bot.store.sheets import Sheet
from rules.berserk import mortal_wounds
from rules.character import DOOM, Character
from rules.madness import BRINK
from rules.scores import MANIAS, PILLARS, Score

PARTY_PAGE = 7
# What comes of a pick from one of a sheet's menus.
Picked = Action | EntryView


class SheetButton(ControlId, prefix="sheet"):
    who: int


class PictureButton(ControlId, prefix="picture"):
    who: int


class PartyPage(ControlId, prefix="party"):
    page: int
    # The id of any hero in the list, so that the control knows its campaign.
    who: int = 0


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


def _health_bar(c: Character) -> str:
    # As wide as the bar of madness, which has a cell for each point.
    return f"{bar(c.hit_points, c.full_hit_points, DOOM)} **HP {c.hit_points}/{c.full_hit_points}**"


def _madness_bar(c: Character) -> str:
    return f"{bar(c.madness, DOOM, DOOM)} **Madness {c.madness}**"


def _state_lines(c: Character) -> list[str]:
    """Every field that is set is shown, so that the text can be pasted back as a sheet."""
    wounds, madness = counted(c.wounds, "wound"), f"Madness {c.madness}" if c.madness else ""
    if c.dead:
        rest = dotted(wounds, madness, *(what for what, _ in held(c)))
        return [dotted("**Dead**", HINTS["gone"]), rest]
    lines = [dotted(_health_bar(c), wounds if c.wounds else "", madness if c.is_foe else "")]
    if not c.is_foe:
        hint = HINTS["doomed" if c.doomed else "madness"]
        lines.append(dotted(_madness_bar(c), hint if c.madness else ""))
    return [*lines, *(dotted(f"**{what}**", why) for what, why in held(c))]


def sheet_lines(character: Character) -> list[str]:
    notes = ["", "**Notes**", escape(character.notes)] if character.notes else []
    gear = gear_lines(character)
    gear = ["", *gear] if gear else []
    return [*score_lines(character), "", *_state_lines(character), *gear, *notes]


def sheet_card(view: SheetView, *, public: bool = False) -> Card:
    sheet, character = view.sheet, view.sheet.character
    portrait = _thumbnail(sheet, view.portrait) if view.portrait else None
    if character.is_foe and (public or not view.for_gm):
        lines = [f"A foe, **{condition(character)}**. The numbers are for the GM."]
        return Card(name_of(sheet), lines, file=portrait, private=sheet.hidden or not public)
    lines = ["A foe" if character.is_foe else f"Played by {mention(sheet.owner_id)}"]
    lines += sheet_lines(character)
    place: ShownOn = "public" if public else "sheet"
    return Card(
        dotted(name_of(sheet), "Dead" if character.dead else ""),
        lines,
        FOOTER,
        controls=_controls(sheet, place) if view.may_act else [_picture_button(sheet)],
        file=portrait,
        private=not public,
    )


def portrait_reply(result: Portrayed) -> list[ReplyPart]:
    """The first answer is private, since a public one shows its options: the upload, as it was."""
    sheet = result.view.sheet
    card = entry_card(result.view, private=sheet.character.is_foe)
    card = replace(card, file=_thumbnail(sheet, result.portrait))
    saved = Card(content="Saved, as a small square without the file's metadata.", private=True)
    return [card] if card.private else [saved, card]


def _thumbnail(sheet: Sheet, portrait: bytes) -> File:
    alt = f"A portrait of {sheet.name}"
    return File("portrait.jpg", io.BytesIO(portrait), alt, is_thumbnail=True)


def _picture_button(sheet: Sheet) -> Button:
    return Button("Picture", PictureButton(sheet.id))


def _controls(sheet: Sheet, place: ShownOn) -> list[Control]:
    menus = sheet_menus(sheet, place)
    return menus if place == "card" else [*menus, _picture_button(sheet)]


def _redraw(view: EntryView, place: ShownOn, portrait: bytes | None) -> ReplyPart:
    """What a menu hung under, after a pick."""
    sheet = view.sheet
    if place == "card":
        return ReplaceControls(_controls(sheet, place))
    seen = SheetView(sheet, view.for_gm, may_act=True, portrait=portrait)
    return Redraw(sheet_card(seen, public=place == "public"))


def menu_reply(result: Picked, portrait: bytes | None, place: ShownOn) -> list[ReplyPart]:
    if isinstance(result, Action):
        return [_redraw(result.view, place, portrait), *roll_reply(result)]
    return [_redraw(result, place, portrait), entry_card(result)]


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
        hero = sheet.character
        scores = (f"{label_of(s)}\xa0{hero.score(s)}" for s in (*PILLARS, Score.PATHOS))
        idle = "" if sheet.id in roster.active_ids else "not active here"
        heading = dotted(f"**{name_of(sheet)}**", mention(sheet.owner_id), idle)
        brink = HINTS["madness"] if hero.madness == BRINK else ""
        bars = [_health_bar(hero), dotted(_madness_bar(hero), brink) if hero.madness else ""]
        status = status_line(sheet, under_bars=True)
        lines += ["", heading, *indented([dotted(*scores), *bars, status])]
    if allies := [crowd_of(crowd, 20) for crowd in crowds(roster.allies)[:PARTY_PAGE]]:
        lines += ["", f"**Allies:** {', '.join(allies)}"]
    return Card(
        "The party",
        lines[1:],
        counted(total, "living hero", "living heroes"),
        controls=page_buttons(partial(PartyPage, who=roster.heroes[0].id), page, total, PARTY_PAGE),
    )
