"""Who is asking, and where."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Caller:
    interaction_id: int
    guild_id: int
    channel_id: int
    user_id: int
    # Of a thread.
    parent_id: int | None = None
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
