"""Small pieces of wording that the cards of episodes share."""

from collections.abc import Mapping

from bot.cards.core.words import counted, escape, listed, name_of, plain_name, story_text
from bot.formats.codes import readable
from bot.formats.text import shorten
from bot.play.episodes.state import SceneView
from bot.store.scene_words import SceneWords
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.episodes.episode import Danger, Episode, Price
from rules.episodes.words import Words

_DANGERS: dict[Danger, str] = {
    "battle": "a deadly battle",
    "nightfall": "a nightfall (if raging or doomed)",
    "madness": "madness",
}
# Escaping can double a title, and Discord takes 256 characters.
_LONGEST_TITLE = 110


def shared_scene(view: SceneView) -> SharedCard:
    return SharedCard("episode", view.game.id)


def prose(words: Words, cast: Mapping[int, Sheet]) -> str:
    """An author's text for a card's body. It may be bold or italic, but a hero's name may not."""
    return words.naming(lambda who: name_of(cast[who]), story_text)


def plain_words(words: Words, cast: Mapping[int, Sheet], limit: int) -> str:
    """A label or a title with its heroes named. It is not escaped."""
    named = words.naming(lambda who: plain_name(cast[who]))
    return shorten(readable(named), limit)


def scene_title(view: SceneView) -> str:
    """The scene's title, or the episode's where it has none."""
    title = Words()
    if view.game.has_begun:
        title = SceneWords.of(view.opening).title
    return escape(plain_words(title, view.cast, _LONGEST_TITLE) or view.episode.title)


def price_words(price: Price) -> str:
    """Such as "12 Drachmas and 1 Rope". It is not escaped."""
    return listed(f"{count:,} {readable(name)}" for name, count in price.items())


def danger_line(episode: Episode) -> str:
    if not episode.dangers:
        return "Nothing in it can kill."
    return f"**What can kill a hero here:** {listed(_DANGERS[each] for each in episode.dangers)}."


def party_size(heroes: tuple[int, int]) -> str:
    fewest, most = heroes
    if fewest == most:
        return counted(most, "hero", "heroes")
    return f"{fewest} to {most} heroes"
