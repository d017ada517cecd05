"""/rules. The rules are in rulebook.md, from which the manual's page is made too."""

import re
from importlib import resources
from typing import NamedTuple

from bot.cards.card import Card, Menu, Option
from bot.cards.settings import setting_line
from bot.cards.words import escape
from bot.formats.text import fold, shorten
from bot.store.guild import TableSettings


class Topic(NamedTuple):
    key: str
    title: str
    text: str

    @property
    def terms(self) -> str:
        """The words that it defines, which the rulebook sets in italics."""
        return ", ".join(re.findall(r"(?<!\*)\*(\w[^*\n]*)\*(?!\*)", self.text))


RULEBOOK = resources.files(__package__).joinpath("rulebook.md").read_text("utf-8")
TOPICS = [
    Topic(title.split()[0].lower().removesuffix("'s").rstrip(","), title, text.strip())
    for title, text in re.findall(r"^## (.+)\n([^#]+)", RULEBOOK, re.MULTILINE)
]
RULES_MENU = Menu("Look up a rule", "rules", [Option(t.title, t.key, t.terms) for t in TOPICS])
CREDIT = "GRUNT is James LaFond's game. This bot is unofficial."

_SETTING_OF = {"hubris": "hubris_test", "madness": "seventh_point", "heroes": "sheet_edits"}
# So that "raging" finds "rage", and "lashes out" finds "lash out".
_ENDING = re.compile(r"(?<=\w{3})(ing|e[sd]?|s)$")
# Autocomplete searches at every keystroke, so the rulebook is folded once.
_SEARCHED = {t: (fold(t.title), fold(t.terms), fold(f"{t.title} {t.text}")) for t in TOPICS}


def topics_about(typed: str) -> list[Topic]:
    """Those that have every word: by title first, then by a term, then by how often."""
    stems = {_ENDING.sub("", word) for word in re.findall(r"\w+", fold(typed))}

    def mentions(text: str) -> int:
        if not all(stem in text for stem in stems):
            return 0
        return min((len(re.findall(rf"\b{stem}", text)) for stem in stems), default=1)

    fit = {
        topic: (bool(mentions(title)), bool(mentions(terms)), mentions(whole))
        for topic, (title, terms, whole) in _SEARCHED.items()
    }
    return sorted((topic for topic in fit if any(fit[topic])), key=fit.__getitem__, reverse=True)


def rules_card(typed: str, settings: TableSettings) -> Card:
    if not (found := topics_about(typed)):
        missing = f"No rule speaks of “{escape(shorten(typed, 50))}”: pick a topic below."
        return Card(content=missing, controls=[RULES_MENU], private=True)
    topic = found[0]
    lines = topic.text.splitlines()
    if name := _SETTING_OF.get(topic.key):
        lines += ["", "**At this table**", setting_line(name, getattr(settings, name))]
    return Card(f"Rules · {topic.title}", lines, CREDIT, controls=[RULES_MENU], private=True)
