"""The episodes on offer: the bot's own, and those that a GM has added."""

import asyncio
from collections.abc import Collection
from typing import NamedTuple

from bot.formats.episode_file.names import nearest
from bot.formats.episode_file.reader import check_file, read_episode
from bot.formats.episode_file.shipped import SHIPPED, shipped_text
from bot.formats.episode_file.source import require_small
from bot.formats.gear import name_among
from bot.formats.text import fold
from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import Game, Move, reads, writes
from bot.play.core.lookup import quote_input
from bot.play.core.names import fits
from bot.play.core.refusal import Refusal
from bot.store.episode_files import EpisodeFile
from bot.store.kinds import Details
from rules.episodes.episode import Episode

MOST_FILES = 25


class Offered(NamedTuple):
    shipped: list[Episode]
    # The campaign's own, each with the number of its file. One hides a shipped one of its title.
    own: dict[str, int]

    @property
    def titles(self) -> list[str]:
        return [*(episode.title for episode in self.shipped), *self.own]


def _offered(ctx: GameContext) -> Offered:
    own = ctx.store.episode_files.titles()
    shipped = (read_episode(shipped_text(name)) for name in SHIPPED)
    return Offered([each for each in shipped if not name_among(each.title, own)], own)


@reads
def offered(ctx: GameContext) -> Offered:
    """List the episodes that can be started here."""
    return _offered(ctx)


def chosen_file(ctx: GameContext, name: str | int) -> EpisodeFile:
    """The file for a new game. One of the bot's is copied, so that no upgrade changes a game."""
    files, offer = ctx.store.episode_files, _offered(ctx)
    titles = {number: title for title, number in offer.own.items()}
    title = _title(offer.titles, titles.get(name, "") if isinstance(name, int) else name)
    if title in offer.own:
        return files.get(offer.own[title])
    [text] = [text for text in map(shipped_text, SHIPPED) if read_episode(text).title == title]
    if (file := files.copy_of(text)) is None:
        files.add(file := EpisodeFile(ctx.store.last_entry + 1, None, title, False, text))
    return file


class NamedText(NamedTuple):
    title: str
    text: str


def text_named(ctx: GameContext, name: str) -> NamedText:
    """The file of an episode that is on offer. Nothing is stored."""
    offer = _offered(ctx)
    title = _title(offer.titles, name)
    if title in offer.own:
        return NamedText(title, ctx.store.episode_files.get(offer.own[title]).text)
    [text] = [text for text in map(shipped_text, SHIPPED) if read_episode(text).title == title]
    return NamedText(title, text)


def episode_of(ctx: GameContext, file: int) -> Episode:
    """The episode in a stored file."""
    return read_episode(ctx.store.episode_files.get(file).text)


def _title(titles: Collection[str], typed: str) -> str:
    fitting = [title for title in titles if fits(fold(typed), fold(title))]
    if title := name_among(typed, titles) or (fitting[0] if len(fitting) == 1 else None):
        return title
    near = nearest(typed, titles)
    way = f"did you mean {near}?" if near else "pick one from the list."
    raise Refusal(f"There is no such episode as “{quote_input(typed)}” here: {way}")


def add(url: str, size: int) -> Move[tuple[EntryView, Episode]]:
    """Check an episode file, and keep it in place of any of the same title."""

    async def move(game: Game, caller: Caller) -> tuple[EntryView, Episode]:
        await game.read(caller, lambda ctx: ctx.require_gm("add an episode"))
        require_small(size)
        text, episode, _ = await asyncio.to_thread(check_file, await game.download(url))
        return await _keep(episode.title, text)(game, caller), episode

    return move


@writes
def _keep(ctx: GameContext, title: str, text: str) -> EntryView:
    ctx.require_gm("add an episode")
    files = ctx.store.episode_files
    own = files.titles()
    if earlier := name_among(title, own):
        files.unlist(own[earlier])
    elif len(own) >= MOST_FILES:
        raise Refusal(f"A campaign holds {MOST_FILES} episodes: first use /episode remove.")
    view = ctx.record("episode_add", text=title)
    files.add(EpisodeFile(view.number, ctx.caller.user_id, title, True, text))
    return view


@writes
def remove(ctx: GameContext, name: str) -> EntryView:
    """Take one of the campaign's own episodes off offer. A game under way keeps its copy."""
    ctx.require_gm("remove an episode")
    offer = _offered(ctx)
    if (title := _title(offer.titles, name)) not in offer.own:
        raise Refusal(f"{title} comes with the bot, and stays: name one that was added here.")
    ctx.store.episode_files.unlist(offer.own[title])
    return ctx.record("episode_remove", text=title, details=Details(named_in=offer.own[title]))
