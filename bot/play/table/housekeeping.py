"""What happens with nobody asking: old drafts go, and so do servers that removed the bot."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from bot.play.core.game import Game
from bot.store import presence
from bot.store.presence import COMMANDS_ONLY, JUST_REMOVED, MEMBER, Presence

GRACE = timedelta(days=30)


async def note_presence(game: Game, guild_id: int, new: Presence) -> None:
    """Record that a server has added the bot, removed it, or played without its user."""
    await game.database.write(guild_id, partial(presence.set_presence, guild_id=guild_id, new=new))


async def sweep(game: Game, has_bot_user: Callable[[int], bool | None], seconds: int) -> list[int]:
    """Add `seconds` of running time to each removal, and return the servers now to be erased.

    The 30 days are counted in running time, so neither a wrong clock nor time with the bot off can
    shorten them. `has_bot_user` returns None for a server that this process cannot judge.
    """
    await game.database.write(0, partial(presence.expire_drafts, now=game.now()))
    forgotten = []
    for guild_id, old in (await game.database.read(presence.presences)).items():
        if (is_member := has_bot_user(guild_id)) is None:
            continue
        if not is_member and (old.seconds_removed or 0) >= GRACE.total_seconds():
            forget = partial(presence.forget, guild_id=guild_id, old=old)
            if await game.database.write(guild_id, forget):
                forgotten.append(guild_id)
        elif (new := _next(old, seconds, is_member=is_member)) != old:
            change = partial(presence.set_presence, guild_id=guild_id, new=new, old=old)
            await game.database.write(guild_id, change)
    return forgotten


def _next(old: Presence, seconds: int, *, is_member: bool) -> Presence:
    if is_member:
        return MEMBER
    if old == MEMBER:  # a removal while the bot was off sends no event
        return JUST_REMOVED
    if old == COMMANDS_ONLY:
        return old
    return Presence(has_bot_user=False, seconds_removed=(old.seconds_removed or 0) + seconds)
