"""An episode's texts, with counters filled in and `{hero}` tied to a hero."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.episodes.story import HeroId, Situation

HERO = "{hero}"

_BRACES = re.compile(r"\{([^{}]+)\}")


class Words(NamedTuple):
    """A text that holds no hero's name, so that it can be stored and still forget one."""

    text: str = ""
    # Whom each `{hero}` in it stands for, in order.
    heroes: tuple[HeroId, ...] = ()

    def naming(self, name_of: Callable[[HeroId], str], around: Callable[[str], str] = str) -> str:
        """The text with its heroes named. All that is not a name is passed through `around`."""
        first, *pieces = self.text.split(HERO, len(self.heroes))
        named = [around(first)]
        for who, piece in zip(self.heroes, pieces, strict=False):
            named += [name_of(who), around(piece)]
        return "".join(named)


def joined(separator: str, some: Iterable[Words]) -> Words:
    """Several texts as one, with each `{hero}` still tied to its hero."""
    texts = list(some)
    heroes = tuple(who for each in texts for who in each.heroes)
    return Words(separator.join(each.text for each in texts), heroes)


def filled_in(now: Situation, text: str, hero: HeroId | None = None) -> Words:
    """`{hero}` is this hero or else the lead, and `{food}` a counter. Other braces are text."""
    if "{" not in text:
        return Words(text)

    def counted(found: re.Match[str]) -> str:
        if found[0] != HERO and found[1] in now.episode.counters:
            return f"{now.count(found[1]):,}"
        return found[0]

    return Words(_BRACES.sub(counted, text), (hero or now.lead,) * text.count(HERO))


def scene_words(now: Situation) -> Words:
    """The text of a scene that has just opened, and each paragraph whose conditions hold."""
    scene = now.scene
    if scene.again and now.story.visit > 1:
        text = scene.again
    else:
        text = scene.text
    paragraphs = [filled_in(now, text)]
    for paragraph in scene.also:
        if paragraph.conditions.hold(now):
            hero = paragraph.conditions.hero_who_meets(now)
            paragraphs.append(filled_in(now, paragraph.text, hero))
    return joined("\n\n", paragraphs)
