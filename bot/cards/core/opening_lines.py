"""The lines that some kinds of entry open with, before any character's part."""

from collections.abc import Callable

from bot.cards.core.words import name_of
from bot.play.core.entry_view import EntryView
from bot.store.kinds import EraseDetails, OverreachDetails

Opening = Callable[[EntryView], list[str]]


def fixed(*lines: str) -> Opening:
    return lambda _view: list(lines)


def birth_dice(view: EntryView) -> list[str]:
    return [f"9d6 → {', '.join(str(die.face) for die in view.dice)}"]


def overreach(view: EntryView) -> list[str]:
    # The card of the foes' rolls shows no number for each.
    shown = view.details_as(OverreachDetails).shown or view.parent
    where = "" if view.sheet.character.is_foe else f" in #{shown}"
    return [f"The price of {name_of(view.sheet)}'s failure{where}:"]


def erasure(view: EntryView) -> list[str]:
    whose = "All of this server's" if view.details_as(EraseDetails).server else "One player's"
    return [f"{whose} characters, words and ids are gone from the bot."]
