"""The lines that some kinds of entry open with, before any character's part."""

from collections.abc import Callable

from bot.cards.core.words import counted, name_of
from bot.play.core.entry_view import EntryView
from bot.store.kinds import EraseDetails, OverreachDetails, TableImportDetails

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


def table_import(view: EntryView) -> list[str]:
    details = view.details_as(TableImportDetails)
    return [*import_lines(details), *(["Imported history ends here."] if details.entries else [])]


def import_lines(details: TableImportDetails) -> list[str]:
    characters = counted(details.characters, "character")
    if details.version == 1:
        return [
            f"{characters}, from a file of version 1, which brings no log and no battles. "
            "Damage is named, until /table settings says otherwise.",
            "Heroes go to the players that its log shows, or else to the GM: see /gm assign.",
        ]
    lines = [f"{characters} and {counted(details.entries, 'log entry', 'log entries')}."]
    if details.battles > 1:
        others = counted(details.battles - 1, "other is", "others are")
        lines.append(f"The latest battle under way goes on in this channel, and {others} closed.")
    elif details.battles:
        lines.append("The battle under way goes on in this channel.")
    return lines
