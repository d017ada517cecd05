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
from rules.madness import BRINK
from rules.scores import PILLARS, Score

PARTY_PAGE = 7


class PartyPage(ControlId, prefix="party"):
    page: int
    # The id of any hero in the list, so that the control knows its campaign.
    who: int = 0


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
        bars = [health_bar(hero), dotted(madness_bar(hero), brink) if hero.madness else ""]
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
