"""/rules. The rules are in rulebook.md, from which the manual's page is made too."""

import re
from collections import Counter
from collections.abc import Iterable
from importlib import resources
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from bot.cards.core.card import Card, Menu, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.opening_lines import setting_line
from bot.cards.core.sizes import MENU_LIMIT
from bot.cards.core.words import escape
from bot.formats.text import fold, shorten
from bot.store.campaigns import TableSettings


class RulesMenu(ControlId, prefix="rules"):
    part: int = 0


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
_OPTIONS = [Option(topic.title, topic.key, topic.terms) for topic in TOPICS]
RULES_MENU = Menu("Look up a rule", RulesMenu(), _OPTIONS[:MENU_LIMIT])
_MENUS = [RULES_MENU, Menu("More rules", RulesMenu(1), _OPTIONS[MENU_LIMIT:])]
CREDIT = "GRUNT is James LaFond's game. This bot is unofficial."

_SETTING_OF = {
    "hubris": "hubris_test",
    "madness": "seventh_point",
    "heroes": "sheet_edits",
    "blows": "damage",
    "rounds": "damage",
}
# More search words for each topic: players' own words, and ones too common to point to it.
_ALSO_CALLED = {
    "dice": "roll, d6, d20, critical, crit, fumble, natural, nat, roll a 20, which die",
    "scores": "stats, attributes, character sheet, body, mind, spirit, endurance",
    "manias": "panic, past 18",
    "pathos": "experience, xp",
    "hit": "health, hurt, injured, injury, recover, rest, zero, unconscious, knocked out",
    "heroes": "create, new character, make a character, pregen, enemy, monster, npc",
    "blessings": "luck",
    "burning": "reroll, try again, retry",
    "hubris": "goddess, roll a 6",
    "prayer": "gods, ability of 1",
    "madness": "mad, insane, insanity, crazy, sanity",
    "doom": "die, dies, died, death, killed, revive, resurrect, back to life, madness 7",
    "berserkers": "berserk, frenzy, rage",
    "nightfall": "night, level up, improve, raise an ability, rage ends",
    "overreach": "fail",
    "battle": "combat",
    "gear": "equipment, armor, sword, spear, skilled",
    "blows": "reckoned, named, how much damage, defence, house rule",
    "rounds": "initiative, turn order, surrender, board",
    "moves": "something else, protect, defend, cover, stun, trick, scare, run away, escape",
    "allies": "morale, courage, friendly, companion, side, outnumbered, forecast, roll for it",
    "matches": "versus, pursuit, flight, race, boxing, wrestling, poetry, council, negotiate",
    "other": "recruit, plunder, sacrifice, cripple, omens, prophecy",
    "secrets": "hidden roll, private, take back, mistake, solo, alone, no gm, play without",
    "contest": "lead",
    "death": "after a battle, after a fight, aftermath",
}
# The words of a question that say nothing of its subject.
_FILLER = re.compile(
    r"\b(a|about|am|an|and|are|at|be|by|can|could|did|do|does|explain|for|from|get|go|happens?"
    r"|has|have|how|i|if|in|is|it|its|many|me|means?|much|my|of|on|or|our|please|rules?|s|should"
    r"|so|t|tell|that|the|there|this|to|use|was|we|whats?|when|where|who|why|will|with|works?"
    r"|would|you|your)\b"
)
# So that "raging" finds "rage", and "lashes out" finds "lash out".
_ENDING = re.compile(r"(?<=\w{3})(ings?|e[sd]?|(?<!s)s)$")


def _stems(text: str) -> list[str]:
    return [_ENDING.sub("", word) for word in re.findall(r"\w+", _FILLER.sub("", fold(text)))]


def _phrase(stems: Iterable[str]) -> str:
    return " ".join(stems)


def _weights(topic: Topic) -> dict[str, float]:
    """How strongly each word or pair of words points to it: its names count for most."""
    stems = _stems(f"{topic.title} {topic.text}")
    weights = {stem: count / (count + 1) for stem, count in Counter(stems).items()}
    weights |= dict.fromkeys(map(_phrase, pairwise(stems)), 0.5)
    for names, weight in (
        (f"{topic.terms}, {_ALSO_CALLED.get(topic.key, '')}", 3),
        (topic.title.replace(" and ", ","), 4),
    ):
        for name in names.split(","):
            phrase = _phrase(_stems(name))
            weights[phrase] = weights.get(phrase, 0) + weight
    return weights


# Autocomplete searches at every keystroke, so the rulebook is read once.
_WEIGHTS = {topic: _weights(topic) for topic in TOPICS}
# How many topics have each phrase. The fewer, the more it tells.
_SPREAD = Counter(phrase for weights in _WEIGHTS.values() for phrase in weights)
_NAMED = {name: topic for topic in TOPICS for name in (topic.key, fold(topic.title))}


def topics_about(typed: str) -> list[Topic]:
    """Those that have any of its words, the best fit first."""
    # A suggestion that is edited after it is picked arrives as its label: the title, then terms.
    if named := _NAMED.get(fold(typed).partition(" ·")[0]):
        return [named]
    if not (stems := _stems(typed)):
        return TOPICS
    asked = {*stems, *map(_phrase, pairwise(stems))}
    if stems[-1] not in _SPREAD:  # it may be half typed
        asked |= {word for word in _SPREAD if word.startswith(stems[-1]) and " " not in word}
    known = sorted(asked & _SPREAD.keys())
    fit = {
        topic: sum(weights.get(phrase, 0) / sqrt(_SPREAD[phrase]) for phrase in known)
        for topic, weights in _WEIGHTS.items()
    }
    return sorted((topic for topic in fit if fit[topic]), key=fit.__getitem__, reverse=True)


def rules_card(typed: str, settings: TableSettings | None) -> Card:
    if not (found := topics_about(typed)):
        missing = f"No rule speaks of “{escape(shorten(typed, 50))}”: pick a topic below."
        return Card(content=missing, controls=_MENUS, private=True)
    topic = found[0]
    lines = topic.text.splitlines()
    if settings and (name := _SETTING_OF.get(topic.key)):
        lines += ["", "**At this table**", setting_line(name, getattr(settings, name))]
    return Card(f"Rules · {topic.title}", lines, CREDIT, controls=_MENUS, private=True)
