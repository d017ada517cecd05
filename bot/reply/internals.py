"""All that the bot uses of discord.py's private attributes.

A new version may change them without notice, and `tests/core/test_internals.py` then fails.
"""

from typing import Any

import discord


def role_ids(member: discord.Member) -> frozenset[int]:
    """`member.roles` drops the roles that are not cached, which without a bot user is all."""
    # The server's own id is that of @everyone.
    return frozenset([member.guild.id, *member._roles])


def is_only_a_users_install(interaction: discord.Interaction[Any]) -> bool:
    """Whether it came through a user's own install, from a server that never added the bot."""
    # Not `is_user_integration()`, which is false when someone other than the installer clicks.
    return bool(interaction._integration_owners) and not interaction.is_guild_integration()


def attachment(interaction: discord.Interaction[Any], data: Any) -> discord.Attachment:
    """An upload in a form, which discord.py parses only for the modals that it keeps in memory."""
    return discord.Attachment(data=data, state=interaction._state)


def forget_guild(client: discord.Client, guild: discord.Guild) -> None:
    """Take a server out of the cache."""
    client._connection._remove_guild(guild)
