"""What one reply has put into a channel, and what it has put out of date."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import discord

from bot.cards.core.card import Card, Outdated, Redraw, ReplyPart, Supersede
from bot.reply.edits import Edit
from bot.store.shared_cards import SharedCard


class Shown(NamedTuple):
    message_id: int
    # Edits it with the token of the interaction that showed it, if one did.
    edit: Edit | None
    is_first: bool


@dataclass
class Sent:
    guild_id: int
    channel_id: int
    # What the bot may do in that channel.
    permissions: discord.Permissions
    shown: dict[SharedCard, Shown] = field(default_factory=dict)
    outdated: set[SharedCard] = field(default_factory=set)
    # How each superseded card is to look for good.
    last_looks: dict[SharedCard, Card] = field(default_factory=dict)
    # Those whose old message could not be brought up to date.
    not_redrawn: set[SharedCard] = field(default_factory=set)
    # Whether any of it was for the whole channel to see.
    is_public: bool = False

    def expect(self, parts: Iterable[ReplyPart]) -> None:
        """Call this before they are sent. A shared card is out of date until it has arrived."""
        for part in parts:
            if isinstance(part, Supersede):
                self.last_looks[part.shared] = part.card
            elif isinstance(part, Outdated):
                self.outdated.update(part.cards)
            elif isinstance(part, Redraw):
                self._expect(part.card)
            elif isinstance(part, Card) and part.private:
                self.outdated.update(part.outdates)
            elif isinstance(part, Card):
                self._expect(part)

    def _expect(self, card: Card) -> None:
        self.outdated.update(card.outdates)
        if card.shows:
            self.outdated.add(card.shows)

    def note(self, card: Card, message_id: int | None, edit: Edit | None) -> None:
        """This card has arrived."""
        if card.private:
            return
        self.is_public = True
        if card.shows and message_id:
            self.shown[card.shows] = Shown(message_id, edit, card.is_first)

    def doubt_what_was_shown(self) -> None:
        """It took so long that later moves may have been played, so have it all redrawn."""
        self.outdated.update(self.shown)
        # A round or a scene that is over never changes.
        self.outdated -= {shared for shared in self.shown if shared.kind in ("round", "scene")}
        self.shown.clear()
