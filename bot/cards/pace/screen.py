"""The GM's screen, which fits that of a phone, and making camp."""

from dataclasses import replace

from bot.cards.battle.camp import CampButton
from bot.cards.core.card import Button, Card, Control, Menu, Option, Redraw
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import outdated_by
from bot.cards.core.move_lines import crowd_of
from bot.cards.core.sizes import MENU_LIMIT
from bot.cards.core.words import dotted, escape, few_names, name_of
from bot.cards.pace.deadlines import what_is_open
from bot.formats.codes import readable
from bot.formats.text import shorten
from bot.play.battle.fights import BattleView
from bot.play.calls.calls import Call
from bot.play.core.crowds import crowds
from bot.play.core.entry_view import EntryView
from bot.play.episodes.state import SceneView
from bot.play.pace.open_things import Open, card_of
from bot.play.pace.screen import Screen
from bot.store.shared_cards import Posted
from bot.store.sheets import Sheet

_MOST_OPEN, _MOST_HEROES, _MOST_CROWDS, _MOST_NOTES = 4, 6, 5, 3


_CLOSING = {
    "battle": "Ends it, and asks first",
    "episode": "Stops it",
    "call": "Closes it, with no more rolls",
    "match": "Closes it, with no result",
}


class CloseMenu(ControlId, prefix="screen.close"):
    campaign_id: int


class NoteMenu(ControlId, prefix="screen.note", picks="entry"):
    pass


def screen_card(screen: Screen) -> Card:
    neediest = sorted(screen.heroes, key=lambda sheet: (not _marks(sheet), -sheet.character.wounds))
    foes = [crowd_of(crowd, 20) for crowd in reversed(crowds(screen.foes))]
    notes = [f"`#{n.number}` {escape(shorten(n.text, 70))}" for n in screen.secret_notes]
    lines = [
        "**Open**",
        *_few([_open_line(screen, *each) for each in screen.open], _MOST_OPEN, "in the menu"),
        "**The party**",
        *_few([_hero_line(sheet) for sheet in neediest], _MOST_HEROES, "in /party"),
        *(
            ["**Prepared foes**", ", ".join(_few(foes, _MOST_CROWDS, "in GM tools"))]
            if foes
            else []
        ),
        *(["**Secret notes**", *_few(notes, _MOST_NOTES, "in the menu")] if notes else []),
    ]
    return Card("The GM's screen", lines, controls=_controls(screen), private=True)


def _few(lines: list[str], most: int, where: str) -> list[str]:
    rest = [f"and {len(lines) - most:,} more {where}"] if len(lines) > most else []
    return [*lines[:most], *rest] or ["None."]


def _open_line(screen: Screen, thing: Open, posted: Posted) -> str:
    link = f"https://discord.com/channels/{screen.guild_id}/{posted.channel_id}"
    link += f"/{posted.message_id}" if posted.message_id else ""
    deadline = thing.deadline if thing.holding_up else None
    due = "" if deadline is None else f"<t:{deadline.due_at}:R>" if deadline.due_at else "paused"
    return dotted(f"[{escape(_name(thing))}]({link}): {_waits_for(thing)}", due)


def _name(thing: Open) -> str:
    what = what_is_open(thing)
    if isinstance(thing, SceneView):
        return readable(shorten(thing.episode.title, 30))
    if isinstance(thing, BattleView):
        return f"{shorten(thing.battle.name, 20) or 'A battle'}, {what}"
    return (
        what[0].upper() + what[1:] if isinstance(thing, Call) else thing.details.form.capitalize()
    )


def _waits_for(thing: Open) -> str:
    if thing.holding_up:
        return f"waits for {few_names(thing.holding_up, 3)}"
    if isinstance(thing, SceneView) and not thing.is_ready:
        return "in a battle" if thing.battle else "waits for players"
    if isinstance(thing, BattleView) and thing.fight.is_decided:
        return "**yours to end**"
    return "**waits for you**"


def _marks(sheet: Sheet) -> str:
    hero = sheet.character
    marks = (
        (hero.at_deaths_door, "Death's Door"),
        (hero.doomed, "doomed"),
        (hero.madness and not hero.doomed, f"madness {hero.madness}"),
        (hero.raging, "raging"),
        (sheet.away, "away"),
    )
    return dotted(*(words for holds, words in marks if holds))


def _hero_line(sheet: Sheet) -> str:
    hero = sheet.character
    return dotted(f"{name_of(sheet, 20)} {hero.hit_points}/{hero.full_hit_points}", _marks(sheet))


def _controls(screen: Screen) -> list[Control]:
    closable = [
        Option(
            _name(thing),
            ":".join(map(str, card_of(thing))),
            _CLOSING[card_of(thing).kind],
        )
        for thing, _ in screen.open[:MENU_LIMIT]
    ]
    notes = [
        Option(shorten(n.text, 90), str(n.number), f"#{n.number}") for n in screen.secret_notes
    ]
    menus = (
        Menu("Close one", CloseMenu(screen.campaign_id), closable),
        Menu("Read a secret note", NoteMenu(), notes[:MENU_LIMIT]),
    )
    camp = Button("Make camp", CampButton(screen.campaign_id), "primary")
    return [*(menu for menu in menus if menu.options), camp]


def closed_reply(result: tuple[EntryView, Screen]) -> Redraw:
    entry, screen = result
    return Redraw(replace(screen_card(screen), outdates=outdated_by(entry)))
