"""Names on cards, in place of Discord's codes for people, roles and channels.

A mention inside an embed shows as a bare id on a phone that has not met that person lately. So
the names of recent users are held in memory, never stored, and put in wherever they are known.
"""

import re
from dataclasses import replace

import discord
from cachetools import LRUCache

from bot.cards.core.card import Card
from bot.cards.core.words import escape

_MOST_NAMES = 10_000
_MENTION = re.compile(r"<@(&?)(\d+)>")


class Nicknames:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._names: LRUCache[tuple[int, int], str] = LRUCache(_MOST_NAMES)

    def note(self, member: discord.Member) -> None:
        self._names[member.guild.id, member.id] = member.display_name

    def name_of(self, guild_id: int, sign: str, discord_id: int) -> str | None:
        """Of a person ("@"), a role ("@&") or a channel ("#"), if it is known."""
        if sign == "@":
            return self._names.get((guild_id, discord_id))
        if (guild := self._client.get_guild(guild_id)) is None:
            return None
        found = (
            guild.get_role(discord_id) if sign == "@&" else guild.get_channel_or_thread(discord_id)
        )
        return found.name if found else None

    def put_in(self, card: Card, guild_id: int) -> Card:
        def name(mention: re.Match[str]) -> str:
            known = self.name_of(guild_id, f"@{mention[1]}", int(mention[2]))
            return escape(known) if known else mention[0]

        if not any("<@" in line for line in card.lines):
            return card
        return replace(card, lines=[_MENTION.sub(name, line) for line in card.lines])
