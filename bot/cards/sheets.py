"""A character's sheet, and lists of heroes."""

from bot.cards.card import Card, Piece, Redraw, Rewire
from bot.cards.menus import Place, sheet_menus
from bot.cards.sizes import page_buttons, page_slice
from bot.cards.words import (
    condition,
    counted,
    dotted,
    escape,
    holdings,
    indented,
    mention,
    name_of,
    peril,
)
from bot.formats.labels import label_of
from bot.play.account import Account
from bot.play.looking import Roster, SheetView
from rules.berserk import mortal_wounds
from rules.character import Character
from rules.scores import MANIAS, PILLARS, Score

PARTY_PAGE = 10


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
    return [
        *lines,
        "**Manias** · to invoke in battle",
        scores(*MANIAS),
        f"**{scores(Score.PATHOS)}** · to lead others · {deeds}",
    ]


def _state_lines(c: Character) -> list[str]:
    if c.dead:
        last = dotted(counted(c.wounds, "wound"), f"madness {c.madness}" if c.madness else "")
        return [dotted("**Dead**", "until a GM marks them alive"), last]
    states = (
        (True, f"**HP {c.hit_points}/{c.full_hit_points}**", counted(c.wounds, "wound")),
        (c.retired, "**Retired**", "until a GM marks them alive"),
        (
            c.at_deaths_door,
            "**Down**" if c.is_foe else "**At Death's Door**",
            "cannot fight until healed above 0",
        ),
        (
            c.blessings,
            f"**{counted(c.blessings, 'blessing')}**",
            "each action uses one, to re-roll a failure",
        ),
        (c.saved, f"**{counted(c.saved, 'saved advantage')}**", "burn one to re-roll a failure"),
        (c.curses, f"**{counted(c.curses, 'curse')}**", "each re-rolls a success"),
        (c.jinxed, "**Jinxed**", "the next action re-rolls a success"),
        (c.boost, f"**Boost +{c.boost}**", "to the next action, if it is a d20"),
        (c.madness, f"**Madness {c.madness}**", "doomed" if c.doomed else "doomed at 7"),
        (c.raging, "**Raging**", f"until nightfall{', roused twice' if c.rage > 1 else ''}"),
        (mortal_wounds(c), "**Mortally hurt**", peril(c)),
        (c.berserker, "**Berserker**", "rages on meeting a fight"),
        (c.growth, f"**{c.growth} growth**", "raises a Body or Spirit ability"),
        (c.barbarian, "**Barbarian**", "one re-roll against Death's Shadow"),
    )
    return [dotted(what, why) for holds, what, why in states if holds]


def sheet_card(view: SheetView, *, public: bool = False) -> Card:
    sheet, character = view.sheet, view.sheet.character
    if character.is_foe and (public or not view.for_gm):
        lines = [f"A foe, **{condition(character)}**. The numbers are for the GM."]
        return Card(name_of(sheet), lines, private=not public)
    lines = ["A foe" if character.is_foe else f"Played by {mention(sheet.owner_id)}"]
    lines += [*score_lines(character), "", *_state_lines(character)]
    if character.notes:
        lines += ["", "**Notes**", escape(character.notes)]
    return Card(
        dotted(name_of(sheet), "Dead" if character.dead else ""),
        lines,
        "Roll at or under a score: a d6 for an ability, a d20 for the rest.",
        controls=sheet_menus(sheet, "public" if public else "sheet") if view.may_act else (),
        private=not public,
    )


def refreshed(account: Account, place: Place) -> Piece:
    """What a menu hung under, after a pick."""
    sheet = account.sheet
    if place == "card":
        return Rewire(sheet_menus(sheet, place))
    view = SheetView(sheet, account.for_gm, may_act=True)
    return Redraw(sheet_card(view, public=place == "public"))


def own_heroes(roster: Roster) -> Card:
    lines = []
    for sheet in roster.heroes:
        active = "active here" if sheet.id in roster.active_ids else ""
        lines += [dotted(f"**{name_of(sheet)}**", active), holdings(sheet)]
    return Card("Your heroes", lines, "/hero switch changes your active hero.", private=True)


def party(roster: Roster, page: int = 0) -> Card:
    total = len(roster.heroes)
    page = min(page, (total - 1) // PARTY_PAGE)
    lines: list[str] = []
    for sheet in roster.heroes[page_slice(page, PARTY_PAGE)]:
        scores = (f"{label_of(s)}\xa0{sheet.character.score(s)}" for s in (*PILLARS, Score.PATHOS))
        idle = "" if sheet.id in roster.active_ids else "not active here"
        heading = dotted(f"**{name_of(sheet)}**", mention(sheet.owner_id), idle)
        lines += ["", heading, *indented([dotted(*scores), holdings(sheet)])]
    return Card(
        "The party",
        lines[1:],
        counted(total, "living hero", "living heroes"),
        controls=page_buttons("party", page, total, PARTY_PAGE),
    )
