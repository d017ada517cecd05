"""A campaign's own episodes: adding one, opening it to players, and removing it."""

import asyncio
from typing import NamedTuple

from bot.formats.episode_file.reader import Checked, check_file
from bot.formats.episode_file.source import require_small
from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import Game, Move, reads, writes
from bot.play.core.refusal import Refusal
from bot.play.episodes import parsed
from bot.play.episodes.files import MOST_FILES, offered, title_among
from bot.store.episode_files import EpisodeFile, FileHead, digest_of
from bot.store.kinds import Details, EntryKind
from rules.names import name_among


class Added(NamedTuple):
    # The entry that added it.
    number: int
    file: Checked
    # The file of the same title whose place it took.
    replaced: FileHead | None


class Access(NamedTuple):
    """Who may start each of the campaign's own episodes."""

    files: list[FileHead]
    # The one that has just been opened, or kept for GMs.
    changed: FileHead | None = None


def add(url: str, size: int) -> Move[Added]:
    """Check an episode file, and keep it for GMs in place of any of the same title."""

    async def move(game: Game, caller: Caller) -> Added:
        await game.read(caller, lambda ctx: ctx.require_gm("add an episode"))
        require_small(size)
        file = await asyncio.to_thread(check_file, await game.download(url))
        added = await _keep(file)(game, caller)
        parsed.keep(digest_of(file.text), file.text, file.episode)
        return added

    return move


@writes
def _keep(ctx: GameContext, file: Checked) -> Added:
    ctx.require_gm("add an episode")
    files, title = ctx.store.episode_files, file.episode.title
    own = {each.title: each for each in files.listed()}
    replaced = None
    if earlier := name_among(title, own):
        files.unlist(own[earlier].number)
        replaced = own[earlier]
    elif len(own) >= MOST_FILES:
        raise Refusal(f"A campaign holds {MOST_FILES} episodes: first use /episode remove.")
    view = ctx.record("episode_add", text=title)
    files.add(EpisodeFile(view.number, ctx.caller.user_id, title, True, file.text))
    return Added(view.number, file, replaced)


@reads
def access(ctx: GameContext) -> Access:
    """List the campaign's own episodes, with who may start each."""
    ctx.require_gm("open an episode to players")
    return Access(ctx.store.episode_files.listed())


@writes
def set_access(ctx: GameContext, number: int, *, is_open: bool) -> Access:
    """Let players start one of the campaign's own episodes, or keep it for GMs again."""
    ctx.require_gm("say who may start an episode")
    files = ctx.store.episode_files
    file = next((each for each in files.listed() if each.number == number), None)
    if file is None:
        raise Refusal("That file has been replaced or removed: see Play now, in /help.")
    if file.is_open != is_open:
        files.set_open(number, is_open=is_open)
        details = Details(named_in=number)
        kind: EntryKind = "episode_open" if is_open else "episode_keep"
        ctx.record(kind, text=file.title, details=details)
    return Access(files.listed(), file._replace(is_open=is_open))


@writes
def remove(ctx: GameContext, name: str) -> EntryView:
    """Take one of the campaign's own episodes off offer. A game under way keeps its copy."""
    ctx.require_gm("remove an episode")
    offer = offered().within(ctx)
    title = title_among(offer.titles, name)
    if title not in offer.own:
        raise Refusal(f"{title} comes with the bot, and stays: name one that was added here.")
    ctx.store.episode_files.unlist(offer.own[title])
    return ctx.record("episode_remove", text=title, details=Details(named_in=offer.own[title]))
