"""The host's links, at the foot of /help and /privacy show."""

from dataclasses import replace
from urllib.parse import quote

from bot.cards.core.card import Card
from bot.cards.core.words import dotted
from bot.play.core.host_links import HostLinks


def with_links(card: Card, links: HostLinks) -> Card:
    """The card, with a last line for whichever links the host has set."""
    line = dotted(
        _link("Report a problem", links.contact), _link("Privacy policy", links.privacy_policy)
    )
    if not line:
        return card
    return replace(card, lines=[*card.lines, "", line])


def _link(label: str, url: str | None) -> str:
    if url is None:
        return ""
    # A bracket would end the link early.
    return f"[{label}]({quote(url, safe='%/:?#@&=+,;!$')})"
