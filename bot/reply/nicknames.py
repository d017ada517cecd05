"""Names on cards, in place of Discord's codes for people, roles and channels.

A mention inside an embed shows as a bare id on a phone that has not met that person lately. So
the names of recent users are held in memory, never stored, and put in wherever they are known.
"""

import re
from dataclasses import replace
from functools import partial

import discord
from cachetools import LRUCache

from bot.cards.core.card import Card, Control, Menu
from bot.cards.core.words import escape, unescape
from bot.formats.codes import NameOf, readable
from bot.formats.text import shorten

_MOST_NAMES = 10_000
# Discord's name for any channel that the bot cannot see.
_HIDDEN_CHANNEL = "___hidden___"
_MENTION = re.compile(r"<(@&?)(\d+)>")
# What may be a code in a user's text, as `escape` leaves it.
_ESCAPED_CODE = re.compile(r"\\<[^<>\n]{3,100}>")


class Nicknames:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._names: LRUCache[tuple[int, int], str] = LRUCache(_MOST_NAMES)

    def note(self, member: discord.Member) -> None:
        self._names[member.guild.id, member.id] = member.display_name

    def name_of(self, guild_id: int, sign: str, discord_id: int) -> str | None:
        """Of a person ("@"), a role ("@&") or a channel ("#"), if it is known."""
        if sign == "@" and (known := self._names.get((guild_id, discord_id))):
            return known
        if (guild := self._client.get_guild(guild_id)) is None:
            return None
        if sign == "@":
            return getattr(guild.get_member(discord_id), "display_name", None)
        if sign == "@&":
            role = guild.get_role(discord_id)
            if not role:
                return None
            return role.name.removeprefix("@")
        channel = guild.get_channel_or_thread(discord_id)
        if channel is None or channel.name == _HIDDEN_CHANNEL:
            return None
        return channel.name

    def in_guild(self, guild_id: int | None) -> NameOf:
        return partial(self.name_of, guild_id or 0)

    def put_in(self, card: Card, guild_id: int) -> Card:
        """The card with names in place of the codes in its text and its menus."""
        name_of = self.in_guild(guild_id)

        def bots_own(mention: re.Match[str]) -> str:
            known = name_of(mention[1], int(mention[2]))
            if known:
                return escape(known)
            return mention[0]

        def typed(text: str) -> str:
            return _ESCAPED_CODE.sub(lambda c: escape(readable(unescape(c[0]), name_of)), text)

        def line(text: str) -> str:
            if "<" not in text:
                return text
            return _MENTION.sub(bots_own, typed(text))

        return replace(
            card,
            title=typed(card.title),
            lines=[line(each) for each in card.lines],
            content=typed(card.content),
            controls=[_named_control(control, name_of) for control in card.controls],
        )


def _named_control(control: Control, name_of: NameOf) -> Control:
    if not isinstance(control, Menu):
        return control
    options = [
        option._replace(label=shorten(readable(option.label, name_of), 100))
        for option in control.options
    ]
    return control._replace(options=options)
