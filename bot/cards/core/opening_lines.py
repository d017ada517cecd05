"""The lines that some kinds of entry open with, before any character's part."""

from collections.abc import Callable
from typing import Any, get_args

from bot.cards.core.words import counted, escape, listed, mention, name_of, so_many
from bot.play.core.entry_view import EntryView
from bot.store.campaigns import TurnTime
from bot.store.kinds import EraseDetails, OverreachDetails, SettingsDetails, TableImportDetails

Opening = Callable[[EntryView], list[str]]
_SETTINGS = {
    "hubris_test": {
        "mania": "Hubris is tested against the pillar's mania",
        "pathos": "Hubris is tested against Pathos",
    },
    "seventh_point": {
        "any": "any madness check at 6 brings madness 7",
        "six": "a madness check at 6 brings madness 7 only on a rolled 6",
    },
    "damage": {
        "reckoned": "in new battles the bot works out damage, by a house rule",
        "named": "in new battles the table names each hit's damage",
    },
    "foes_act": {
        "auto": "the foes act by themselves, after the last hero",
        "gm": "a GM is pinged when the heroes are done, and presses Foes act",
    },
    "turn_time": {
        **dict.fromkeys(get_args(TurnTime), "after that, the bot plays for those who are silent"),
        "off": "play waits for everyone, however long",
    },
    "sheet_edits": {
        "players": "players edit their own sheets",
        "gm": "only a GM may edit, paste, import, delete and heal",
    },
}


def fixed(*lines: str) -> Opening:
    return lambda _view: list(lines)


def birth_dice(view: EntryView) -> list[str]:
    return [f"9d6 → {', '.join(str(die.face) for die in view.dice)}"]


def overreach(view: EntryView) -> list[str]:
    # A foe's failure has no card of its own, so there is no number to point to.
    shown = view.details_as(OverreachDetails).shown or view.parent
    if view.sheet.character.is_foe:
        return [f"The price of {name_of(view.sheet)}'s failure:"]
    return [f"The price of {name_of(view.sheet)}'s failure in #{shown}:"]


def gift(view: EntryView) -> list[str]:
    taker = view.cast[view.character_ids[-1]]
    what = listed(escape(so_many(*each)) for each in view.gear_gained_by(taker.id).items())
    return [f"{name_of(taker)} is given **{what or 'something'}**."]


def erasure(view: EntryView) -> list[str]:
    whose = "All of this server's" if view.details_as(EraseDetails).server else "One player's"
    return [f"{whose} characters, words and ids are gone from the bot."]


def table_import(view: EntryView) -> list[str]:
    details = view.details_as(TableImportDetails)
    lines = import_lines(details)
    if details.entries:
        lines.append("Imported history ends here.")
    return lines


def import_lines(details: TableImportDetails, title: str = "") -> list[str]:
    """What an import brings. `title` is that of the episode that goes on, if it is to be named."""
    characters = counted(details.characters, "character")
    if details.version == 1:
        return [
            f"{characters}, from a file of version 1, which brings no log and no battles. "
            "Damage is named, until /table settings says otherwise.",
            "Heroes go to the players that its log shows, or else to the GM: see /gm assign.",
        ]
    lines = [f"{characters} and {counted(details.entries, 'log entry', 'log entries')}."]
    named = ""
    if title:
        named = f", **{escape(title)}**,"
    if details.episodes:
        lines.append(f"The latest episode under way{named} goes on in this channel.")
        if others := details.episodes - 1:
            lines.append(f"{counted(others, 'other is', 'others are')} put aside: see Play now.")
        if details.battles:
            battles = counted(details.battles, "other battle is", "other battles are")
            lines.append(f"{battles} closed.")
    elif details.battles > 1:
        rest = counted(details.battles - 1, "other is", "others are")
        lines.append(f"The latest battle under way goes on in this channel, and {rest} closed.")
    elif details.battles:
        lines.append("The battle under way goes on in this channel.")
    closed = details.lobbies
    if details.lobbies and not (details.episodes or details.battles):
        lines.append(f"The latest lobby{named} opens again in this channel.")
        closed -= 1
    if closed:
        lines.append(f"{counted(closed, 'lobby is', 'lobbies are')} closed.")
    return lines


def setting_line(name: str, value: Any) -> str:
    """One of a table's settings, with its value and what that means."""
    if not value:
        return f"`{name}` is **not set**."
    if name == "gm":
        return f"`gm` is {mention(value)}."
    if name == "gm_role":
        return f"`gm_role` is <@&{value}>: whoever has it is a GM."
    return f"`{name}` is **{value}**: {_SETTINGS[name][value]}."


def setting_changes(view: EntryView) -> list[str]:
    changes = view.details_as(SettingsDetails).changes
    return [setting_line(name, after) for name, (_, after) in changes.items()]
