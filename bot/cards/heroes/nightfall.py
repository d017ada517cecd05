"""The list for /gm night."""

from functools import partial

from bot.cards.core.card import Card, Menu, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.questions import ask, question_card
from bot.cards.core.sizes import page_buttons, page_slice
from bot.cards.core.words import FALLS_AT_NIGHTFALL, death_warning, name_of, plain_name
from bot.play.heroes.nightfall import Nightfall
from bot.store.sheets import Sheet
from rules.berserk import (
    awaits_nightfall,
    death_at_nightfall,
    falls_at_nightfall,
    mortal_wounds,
    night_can_doom,
)


class NightfallPage(ControlId, prefix="nightfall.page"):
    draft_id: int
    page: int


class NightfallMenu(ControlId, prefix="nightfall.tick"):
    draft_id: int
    page: int


def _fate(sheet: Sheet) -> str:
    """What the night holds for a hero, to follow the name."""
    hero = sheet.character
    if not awaits_nightfall(hero):
        return "has no night to face any more"
    if death := death_at_nightfall(hero):
        if death.cause == "doom":
            return "dies, being doomed"
        return death_warning(hero)
    stakes = "growth, or more madness"
    if night_can_doom(hero):
        stakes = "a 6 dooms, all else is growth"
    if falls_at_nightfall(hero):
        stakes += f"; {FALLS_AT_NIGHTFALL}"
    return f"rolls against madness {hero.madness}: {stakes}"


@question_card.register
def _ask_for_nightfall(night: Nightfall, draft_id: int) -> Card:
    """A page of heroes with each one's fate, and a menu to leave some out."""
    page, ticked = night.page, {sheet.id for sheet in night.ticked}
    shown = night.heroes[page_slice(page)]
    lines = []
    for sheet in shown:
        if sheet.id in ticked:
            lines.append(f"**{name_of(sheet, 25)}** {_fate(sheet)}.")
        else:
            lines.append(f"**{name_of(sheet, 25)}** is left out.")
    # Confirm covers every page, so each page tells of all the deaths.
    elsewhere = [sheet for sheet in night.ticked if sheet not in shown]
    if dying := [name_of(sheet, 25) for sheet in elsewhere if death_at_nightfall(sheet.character)]:
        more = ""
        if len(dying) > 10:
            more = f" and {len(dying) - 10} more"
        lines.append(f"**On other pages, these die:** {', '.join(dying[:10])}{more}.")
    if any(mortal_wounds(sheet.character) for sheet in shown):
        lines.append("To save someone, press Cancel and /heal first.")
    options = [
        Option(plain_name(sheet), str(sheet.id), _fate(sheet), sheet.id in ticked)
        for sheet in shown
    ]
    lines.append(
        f"{len(night.ticked)} of {len(night.heroes)} ticked. Untick any who are elsewhere."
    )
    pages = page_buttons(partial(NightfallPage, draft_id), page, len(night.heroes))
    ticks = Menu(
        "Nobody is ticked", NightfallMenu(draft_id, page), options, least=0, most=len(options)
    )
    return ask(draft_id, "Let night fall?", lines, *pages, ticks)
