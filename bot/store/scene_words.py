"""The text of a scene's or an offer's entry, so that its story can be told without the file.

A hero's name is never in it. It has `{hero}`, and the entry's details say who each one is.
"""

from typing import NamedTuple, Self

from bot.store.entry import EntryContent
from bot.store.kinds import SceneDetails
from rules.episodes.words import HERO, Words


class SceneWords(NamedTuple):
    # For an offer, its label.
    title: Words = Words()
    # The label of the choice that led to it.
    choice: Words = Words()
    deed: str = ""
    body: Words = Words()
    # The chapter that begins with it.
    chapter: str = ""

    @property
    def text(self) -> str:
        heading = self.title.text
        if self.chapter:
            heading += f"\t{self.chapter}"
        return "\n".join([heading, self.choice.text, self.deed, self.body.text]).rstrip()

    @property
    def named(self) -> tuple[int, ...]:
        return (*self.title.heroes, *self.choice.heroes, *self.body.heroes)

    @classmethod
    def of(cls, entry: EntryContent) -> Self:
        heading, choice, deed, body = [*entry.text.split("\n", 3), "", "", ""][:4]
        title, _, chapter = heading.partition("\t")
        named: tuple[int, ...] = ()
        if isinstance(entry.details, SceneDetails):
            named = entry.details.named
        in_title = title.count(HERO)
        before_the_body = in_title + choice.count(HERO)
        return cls(
            Words(title, named[:in_title]),
            Words(choice, named[in_title:before_the_body]),
            deed,
            Words(body, named[before_the_body:]),
            chapter,
        )
