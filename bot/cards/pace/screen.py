"""The GM's screen, which fits that of a phone."""

from collections import Counter
from dataclasses import replace
from typing import get_args

from bot.cards.battle.camp import CampButton
from bot.cards.core.card import Button, Card, Control, Menu, Option, Redraw
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import outdated_by
from bot.cards.core.move_lines import crowd_of
from bot.cards.core.sizes import MENU_LIMIT
from bot.cards.core.words import dotted, escape, few_names, name_of
from bot.formats.codes import readable
from bot.formats.labels import label_of
from bot.formats.text import shorten
from bot.play.battle.fights import BattleView
from bot.play.calls.calls import Call
from bot.play.core.crowds import crowds
from bot.play.core.entry_view import EntryView
from bot.play.episodes.state import SceneView
from bot.play.matches.state import Match
from bot.play.pace.open_things import Open, card_of
from bot.play.pace.screen import Screen
from bot.play.pace.shortcuts import Job
from bot.store.shared_cards import Posted
from bot.store.sheets import Sheet
from bot.store.skill_note import split_skill

_MOST_OPEN, _MOST_HEROES, _MOST_CROWDS, _MOST_NOTES = 5, 6, 5, 3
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


class JobButton(ControlId, prefix="screen.job"):
    """It names no campaign, and so acts in the channel's, as a command does."""

    job: Job


def screen_card(screen: Screen) -> Card:
    """What is open, the heroes who are worst off, prepared foes, secret notes, and the buttons."""
    names = _names([thing for thing, _ in screen.open])
    waiting = [
        _open_line(name, thing, _link(screen, posted))
        for name, (thing, posted) in zip(names, screen.open, strict=True)
    ]
    neediest = sorted(screen.heroes, key=lambda sheet: (not _marks(sheet), -sheet.character.wounds))
    lines = ["**Open**", *_few(waiting, _MOST_OPEN, "in the menu")]
    lines += ["**The party**", *_few(list(map(_hero_line, neediest)), _MOST_HEROES, "in /party")]
    if screen.foes:
        foes = [crowd_of(crowd, 20) for crowd in reversed(crowds(screen.foes))]
        lines += ["**Prepared foes**", ", ".join(_few(foes, _MOST_CROWDS, "under Battle"))]
    if screen.secret_notes:
        notes = [f"`#{n.number}` {escape(shorten(n.text, 36))}" for n in screen.secret_notes]
        lines += ["**Secret notes**", *_few(notes, _MOST_NOTES, "in the menu")]
    return Card("The GM's screen", lines, controls=_controls(screen, names), private=True)


def _few(lines: list[str], most: int, where: str) -> list[str]:
    """The first lines, and where to find the rest."""
    if len(lines) > most:
        return [*lines[:most], f"and {len(lines) - most:,} more {where}"]
    return lines or ["None."]


def _link(screen: Screen, posted: Posted) -> str:
    channel = f"https://discord.com/channels/{screen.guild_id}/{posted.channel_id}"
    if posted.message_id:
        return f"{channel}/{posted.message_id}"
    return channel


def _open_line(name: str, thing: Open, link: str) -> str:
    """Its name as a link, whom it waits for, and until when."""
    line = f"[{escape(name)}]({link}): {_waits_for(thing)}"
    if not (thing.holding_up and thing.deadline):
        return line
    if due_at := thing.deadline.due_at:
        return dotted(line, f"<t:{due_at}:R>")
    return dotted(line, "paused")


def _names(things: list[Open]) -> list[str]:
    """Calls or matches that would read alike get the numbers that their cards show."""
    names = [_name(thing) for thing in things]
    times = Counter(names)
    for place, thing in enumerate(things):
        if isinstance(thing, Call | Match) and times[names[place]] > 1:
            names[place] += f" #{thing.entry.number}"
    return names


def _name(thing: Open) -> str:
    if isinstance(thing, SceneView):
        return _brief(thing.episode.title)
    if isinstance(thing, BattleView):
        return f"{shorten(thing.battle.name, 20) or 'A battle'}, round {thing.battle.round}"
    if isinstance(thing, Call):
        action, _ = split_skill(thing.entry.text)
        return dotted(f"Call for {label_of(thing.score)}", _brief(action))
    rivals = " against ".join(shorten(sheet.name, 12) for sheet in thing.sides)
    return dotted(thing.details.form.capitalize(), _brief(thing.entry.text) or rivals)


def _brief(text: str) -> str:
    return shorten(readable(text), 30)


def _waits_for(thing: Open) -> str:
    if thing.holding_up:
        return f"waits for {few_names(thing.holding_up, 3)}"
    if isinstance(thing, SceneView) and not thing.is_ready:
        if thing.battle:
            return "in a battle"
        return "waits for players"
    if isinstance(thing, BattleView) and thing.fight.is_decided:
        return "**yours to end**"
    return "**waits for you**"


def _marks(sheet: Sheet) -> str:
    """What a GM should not forget about a hero."""
    hero, marks = sheet.character, []
    if hero.at_deaths_door:
        marks.append("Death's Door")
    if hero.doomed:
        marks.append("doomed")
    elif hero.madness:
        marks.append(f"madness {hero.madness}")
    if hero.raging:
        marks.append("raging")
    if sheet.away:
        marks.append("away")
    return dotted(*marks)


def _hero_line(sheet: Sheet) -> str:
    hero = sheet.character
    return dotted(f"{name_of(sheet, 20)} {hero.hit_points}/{hero.full_hit_points}", _marks(sheet))


def _controls(screen: Screen, names: list[str]) -> list[Control]:
    controls: list[Control] = [Button(job.capitalize(), JobButton(job)) for job in get_args(Job)]
    controls.append(Button("Make camp", CampButton(screen.campaign_id)))
    cards = [card_of(thing) for thing, _ in screen.open]
    closable = [
        Option(name, f"{card.kind}:{card.id}", _CLOSING[card.kind])
        for name, card in zip(names, cards, strict=True)
    ]
    if closable:
        controls.append(Menu("Close one", CloseMenu(screen.campaign_id), closable[:MENU_LIMIT]))
    notes = [
        Option(shorten(note.text, 90), str(note.number), f"#{note.number}")
        for note in screen.secret_notes[:MENU_LIMIT]
    ]
    if notes:
        controls.append(Menu("Read a secret note", NoteMenu(), notes))
    return controls


def closed_reply(result: tuple[EntryView, Screen]) -> Redraw:
    """The screen without what was closed, whose own card is redrawn too."""
    entry, screen = result
    return Redraw(replace(screen_card(screen), outdates=outdated_by(entry)))
