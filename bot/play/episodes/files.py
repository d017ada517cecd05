"""The episodes on offer: the bot's own, and those that a GM has added."""

from collections.abc import Collection
from typing import NamedTuple

from bot.formats.episode_file import shipped
from bot.formats.episode_file.names import nearest
from bot.formats.episode_file.shipped import Cover
from bot.play.core.context import GameContext
from bot.play.core.game import reads
from bot.play.core.lookup import quote_input
from bot.play.core.names import fits
from bot.play.core.refusal import Refusal
from bot.play.episodes.parsed import episode_with
from bot.store.episode_files import EpisodeFile, FileHead
from rules.episodes.episode import Episode
from rules.names import fold, name_among

MOST_FILES = 25


class Offered(NamedTuple):
    """What one caller may start. Of a file that is for GMs, a player is told nothing."""

    shipped: list[Cover]
    # The campaign's own. One hides a shipped one of its title.
    files: list[FileHead]
    for_gm: bool

    @property
    def own(self) -> dict[str, int]:
        """The number of each of the campaign's files, by its title."""
        return {file.title: file.number for file in self.files}

    @property
    def titles(self) -> list[str]:
        return [*(cover.title for cover in self.shipped), *self.own]

    def named(self, typed: str) -> Cover | FileHead:
        title = title_among(self.titles, typed)
        episodes: list[Cover | FileHead] = [*self.shipped, *self.files]
        return next(each for each in episodes if each.title == title)


class NamedText(NamedTuple):
    title: str
    text: str


@reads
def offered(ctx: GameContext) -> Offered:
    """List the episodes that the caller can start here. None of them is read."""
    files = [file for file in ctx.store.episode_files.listed() if file.is_open or ctx.is_gm]
    taken = {fold(file.title) for file in files}
    covers = map(shipped.shipped_cover, shipped.SHIPPED)
    return Offered([each for each in covers if fold(each.title) not in taken], files, ctx.is_gm)


def chosen_file(ctx: GameContext, name: str | int) -> FileHead:
    """The file for a new game. One of the bot's is stored, so that no upgrade changes a game."""
    offer, files = offered().within(ctx), ctx.store.episode_files
    if isinstance(name, int):
        for file in offer.files:
            if file.number == name:
                return file
        raise Refusal("That episode is no longer on offer: see Play now, in /help.")
    chosen = offer.named(name)
    if isinstance(chosen, FileHead):
        return chosen
    text = shipped.shipped_text(chosen.name)
    if earlier := files.copy_of(text):
        return earlier
    number = ctx.next_entry
    files.add(EpisodeFile(number, None, chosen.title, False, text))
    return FileHead(number, None, chosen.title, is_open=False)


def text_named(ctx: GameContext, name: str) -> NamedText:
    """The file of an episode that is on offer. Nothing is stored."""
    chosen = offered().within(ctx).named(name)
    if isinstance(chosen, FileHead):
        return NamedText(chosen.title, ctx.store.episode_files.get(chosen.number).text)
    return NamedText(chosen.title, shipped.shipped_text(chosen.name))


def episode_of(ctx: GameContext, file: int) -> Episode:
    """The episode in a stored file. After the first time, its size costs nothing."""
    files = ctx.store.episode_files
    return episode_with(
        files.digest(file), lambda: files.get(file).text, may_start_again=ctx.may_start_again
    )


def title_among(titles: Collection[str], typed: str) -> str:
    """The title that was typed, or the only one that fits what was."""
    if title := name_among(typed, titles):
        return title
    fitting = [title for title in titles if fits(fold(typed), fold(title))]
    if len(fitting) == 1:
        return fitting[0]
    near = nearest(typed, titles)
    way = f"did you mean {near}?" if near else "pick one from the list."
    raise Refusal(f"There is no such episode as “{quote_input(typed)}” here: {way}")
