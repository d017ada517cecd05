"""Play now: which episode to play."""

from bot.cards.core.card import Button, Card, Control, Menu, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import MENU_LIMIT, in_one_message
from bot.cards.core.words import dotted, escape, listed
from bot.cards.episodes.controls import StartButton
from bot.cards.episodes.files import access_button
from bot.cards.episodes.words import party_size
from bot.formats.codes import readable
from bot.formats.text import shorten
from bot.play.episodes.play_now import GamePutAside, PlayNow
from bot.store.episode_files import FileHead

# The menu lists the other games that are put aside.
_MOST_LINES = 3


class OwnEpisodeMenu(ControlId, prefix="episode.pick", picks="entry"):
    pass


class TakeUpMenu(ControlId, prefix="episode.take_up", picks="entry"):
    pass


def play_now_card(play_now: PlayNow) -> Card:
    """Any game that was put aside, and then the episodes, each with the endings reached in it."""
    offer = play_now.offer
    lines: list[str] = []
    controls: list[Control] = []
    if play_now.aside:
        lines += [*map(_aside_line, play_now.aside[:_MOST_LINES])]
        lines += ["To go on where you stopped, use the first menu below.", ""]
        options = [_aside_option(game) for game in play_now.aside]
        controls.append(Menu("Go on with a game that was put aside", TakeUpMenu(), options))
    lines.append("Start an episode. It needs no GM, and gives you a hero if you have none.")
    for episode in offer.shipped:
        heading = dotted(f"**{episode.title}**", episode.length, party_size(episode.heroes))
        lines += ["", heading, episode.blurb]
        lines += _ending_lines(play_now, episode.title)
        controls.append(_start_button(play_now, episode.title))
    if offer.for_gm and offer.files:
        controls.append(access_button(offer.files))
    for title in offer.own:
        if reached := _ending_lines(play_now, title):
            lines += ["", f"**{escape(title)}**", *reached]
    if offer.files:
        own = [_own_option(file) for file in offer.files[:MENU_LIMIT]]
        controls.append(Menu("This table's own episodes", OwnEpisodeMenu(), own))
    return in_one_message(Card("Play now", lines, controls=controls, private=True))


def _start_button(play_now: PlayNow, title: str) -> Button:
    """Where a game of it is put aside, the button must not look like the way back to that."""
    if any(game.title == title for game in play_now.aside):
        return Button(f"New game: {title}", StartButton(title))
    return Button(title, StartButton(title), "primary")


def _own_option(file: FileHead) -> Option:
    if file.is_open:
        return Option(file.title, str(file.number))
    return Option(file.title, str(file.number), "For GMs to start")


def _aside_line(game: GamePutAside) -> str:
    where = ""
    if game.scene:
        where = f", at {escape(shorten(game.scene, 50))}"
    return f"**{escape(game.title)}** is put aside{where}."


def _aside_option(game: GamePutAside) -> Option:
    names = listed(shorten(hero.name, 20) for hero in game.party if hero.can_roll)
    note = shorten(readable(dotted(game.scene, names)), 100)
    return Option(game.title, str(game.number), note or None)


def _ending_lines(play_now: PlayNow, title: str) -> list[str]:
    reached = play_now.endings.get(title, [])
    words = (f"{escape(shorten(each.scene, 50))} ({each.ending})" for each in reached)
    if not reached:
        return []
    return [f"*Endings you have reached: {listed(words, most=8)}.*"]
