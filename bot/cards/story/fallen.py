"""/party fallen."""

from functools import partial

from bot.cards.core.card import Card
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import page_buttons
from bot.cards.core.words import counted, dotted, escape, indented, mention, name_of
from bot.cards.story.sentences import manner_of
from bot.play.story.fallen import FALLEN_PAGE, Fallen, Life


class FallenPage(ControlId, prefix="fallen"):
    page: int
    # The id of any hero in the list, so that the control knows its campaign.
    who: int


def epitaph(life: Life) -> str:
    if life.death:
        return f"Died {manner_of(life.death)}."
    return "The log does not say how."


def record_of(life: Life) -> str:
    return dotted(counted(life.hero.character.deeds, "deed"), counted(life.kills, "kill"))


def fallen_card(fallen: Fallen) -> Card:
    """One page of dead heroes: whose each was, how they died, and their deeds and kills."""
    lines: list[str] = []
    for life in fallen.lives:
        when = ""
        if life.death:
            when = f"<t:{int(life.death.source.at.timestamp())}:D>"
        heading = dotted(f"**{name_of(life.hero)}**", mention(life.hero.owner_id))
        lines += ["", heading, *indented([escape(epitaph(life)), dotted(record_of(life), when)])]
    return Card(
        "The fallen",
        lines[1:],
        counted(fallen.total, "dead hero", "dead heroes"),
        controls=page_buttons(
            partial(FallenPage, who=fallen.lives[0].hero.id), fallen.page, fallen.total, FALLEN_PAGE
        ),
    )
