"""Lists of heroes: the party, and one player's own."""

from functools import partial

from bot.cards.core.card import Card
from bot.cards.core.control_id import ControlId
from bot.cards.core.move_lines import crowd_of
from bot.cards.core.sizes import page_buttons, page_slice
from bot.cards.core.words import counted, dotted, indented, mention, name_of, status_line
from bot.cards.heroes.sheet_lines import health_bar, madness_bar
from bot.formats.labels import label_of
from bot.formats.typed_sheet.copied_card import HINTS
from bot.play.core.crowds import crowds
from bot.play.heroes.queries import Roster
from bot.store.sheets import Sheet
from rules.madness import BRINK
from rules.scores import PILLARS, Score

PARTY_PAGE = 7


class PartyPage(ControlId, prefix="party"):
    page: int
    # The id of any hero in the list, so that the control knows its campaign.
    who: int


def own_heroes(roster: Roster) -> Card:
    lines = []
    for sheet in roster.heroes:
        active = ""
        if sheet.id in roster.active_ids:
            active = "active here"
        lines += [dotted(f"**{name_of(sheet)}**", active), status_line(sheet)]
    return Card("Your heroes", lines, "/hero switch changes your active hero.", private=True)


def _hero_lines(sheet: Sheet, *, is_active: bool) -> list[str]:
    """A heading, and under it the pillars, the bars of health and madness, and the status."""
    hero = sheet.character
    heading = dotted(f"**{name_of(sheet)}**", mention(sheet.owner_id))
    if not is_active:
        heading = dotted(heading, "not active here")
    scores = (f"{label_of(s)}\xa0{hero.score(s)}" for s in (*PILLARS, Score.PATHOS))
    lines = [dotted(*scores), health_bar(hero)]
    if hero.madness == BRINK:
        lines.append(dotted(madness_bar(hero), HINTS["madness"]))
    elif hero.madness:
        lines.append(madness_bar(hero))
    return [heading, *indented([*lines, status_line(sheet, under_bars=True)])]


def party_card(roster: Roster, page: int = 0) -> Card:
    """One page of the living heroes, and then their allies."""
    total = len(roster.heroes)
    page = min(page, (total - 1) // PARTY_PAGE)
    lines: list[str] = []
    for sheet in roster.heroes[page_slice(page, PARTY_PAGE)]:
        lines += ["", *_hero_lines(sheet, is_active=sheet.id in roster.active_ids)]
    if allies := [crowd_of(crowd, 20) for crowd in crowds(roster.allies)[:PARTY_PAGE]]:
        lines += ["", f"**Allies:** {', '.join(allies)}"]
    return Card(
        "The party",
        lines[1:],
        counted(total, "living hero", "living heroes"),
        controls=page_buttons(partial(PartyPage, who=roster.heroes[0].id), page, total, PARTY_PAGE),
    )
