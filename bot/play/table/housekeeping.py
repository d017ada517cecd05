"""What happens with nobody asking: old drafts and servers go, and erasures are finished."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from bot.play.core.game import Game
from bot.play.table import erasing
from bot.store import presence

GRACE = timedelta(days=30)


async def note_presence(game: Game, guild_id: int, *, present: bool) -> None:
    at = None if present else game.now()
    await game.database.write(guild_id, partial(presence.set_departure, guild_id=guild_id, at=at))


async def sweep(game: Game, is_present: Callable[[int], bool | None]) -> list[int]:
    """Returns the guilds erased. `is_present` says None of one that this process cannot judge.

    A removal while the bot was offline sends no event, so its 30 days start here. So do those of
    a server with no bot user, each time that play there stops.
    """
    now = game.now()
    await game.database.write(0, partial(presence.expire_drafts, now=now))
    erased = []
    for guild_id, left_at in (await game.database.read(presence.departures)).items():
        present = is_present(guild_id)
        if present is None:
            continue
        if present == (left_at is not None):
            await note_presence(game, guild_id, present=present)
        elif not present and left_at != presence.FORGOTTEN:
            forget = partial(presence.forget, guild_id=guild_id, left_before=now - GRACE)
            if await game.database.write(guild_id, forget):
                erased.append(guild_id)
    await erasing.finish(game, lambda guild_id: is_present(guild_id) is not None)
    return erased
