"""Play now: which episode to play."""

from bot.cards.core.card import Button, Card, Control, Menu, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import MENU_LIMIT
from bot.cards.core.words import dotted
from bot.cards.episodes.scenes import party_size
from bot.play.episodes.files import Offered


class StartButton(ControlId, prefix="episode.start"):
    title: str


class OwnEpisodeMenu(ControlId, prefix="episode.pick", picks="entry"):
    pass


def play_now_card(offer: Offered) -> Card:
    lines = ["Pick an episode. It needs no GM, and gives you a hero if you have none."]
    for episode in offer.shipped:
        lines += ["", dotted(f"**{episode.title}**", party_size(episode)), episode.blurb]
    controls: list[Control] = [
        Button(e.title, StartButton(e.title), "primary") for e in offer.shipped
    ]
    if own := [Option(title, str(number)) for title, number in offer.own.items()]:
        controls.append(Menu("This table's own episodes", OwnEpisodeMenu(), own[:MENU_LIMIT]))
    return Card("Play now", lines, controls=controls, private=True)
