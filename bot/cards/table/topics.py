"""The topics of /rules. They are in rulebook.md, from which the manual's page is made too."""

import re
from importlib import resources
from typing import NamedTuple


class Topic(NamedTuple):
    title: str
    text: str

    @property
    def key(self) -> str:
        """The first word of its title, by which tables refer to it."""
        return self.title.split()[0].lower().removesuffix("'s").rstrip(",")

    @property
    def terms(self) -> str:
        """The words that it defines, which the rulebook sets in italics."""
        return ", ".join(re.findall(r"(?<!\*)\*(\w[^*\n]*)\*(?!\*)", self.text))


RULEBOOK = resources.files(__package__).joinpath("rulebook.md").read_text("utf-8")
TOPICS = [
    Topic(title, text.strip())
    for title, text in re.findall(r"^## (.+)\n([^#]+)", RULEBOOK, re.MULTILINE)
]
