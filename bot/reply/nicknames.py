"""People's names on cards.

A mention inside an embed shows as a bare id on a phone that has not met that person lately. So
the names of recent users are held in memory, never stored, and put in wherever they are known.
"""

import re
from collections import OrderedDict
from dataclasses import replace

import discord

from bot.cards.core.card import Card
from bot.cards.core.words import escape

_MOST_NAMES = 10_000
_MENTION = re.compile(r"<@(&?)(\d+)>")


class Nicknames:
    def __init__(self) -> None:
        self._names: OrderedDict[tuple[int, int], str] = OrderedDict()

    def note(self, member: discord.Member) -> None:
        key = member.guild.id, member.id
        self._names[key] = member.display_name
        self._names.move_to_end(key)
        if len(self._names) > _MOST_NAMES:
            self._names.popitem(last=False)

    def put_in(self, card: Card, guild: discord.Guild) -> Card:
        def name(mention: re.Match[str]) -> str:
            role = guild.get_role(int(mention[2])) if mention[1] else None
            known = role.name if role else self._names.get((guild.id, int(mention[2])))
            return escape(known) if known else mention[0]

        if not any("<@" in line for line in card.lines):
            return card
        return replace(card, lines=[_MENTION.sub(name, line) for line in card.lines])
