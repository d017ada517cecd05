"""The card of /rules."""

from bot.cards.core.card import Card, Menu, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.opening_lines import setting_line
from bot.cards.core.sizes import MENU_LIMIT
from bot.cards.core.words import escape
from bot.cards.table.rule_search import topics_about
from bot.cards.table.topics import TOPICS
from bot.formats.text import shorten
from bot.store.campaigns import TableSettings


class RulesMenu(ControlId, prefix="rules"):
    part: int = 0


_OPTIONS = [Option(topic.title, topic.title, topic.terms) for topic in TOPICS]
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


def rules_card(typed: str, settings: TableSettings | None) -> Card:
    """The topic that fits best, with this table's setting for it and the menus of all topics."""
    if not (found := topics_about(typed)):
        missing = f"No rule speaks of “{escape(shorten(typed, 50))}”: pick a topic below."
        return Card(content=missing, controls=_MENUS, private=True)
    topic = found[0]
    lines = topic.text.splitlines()
    if settings and (name := _SETTING_OF.get(topic.key)):
        lines += ["", "**At this table**", setting_line(name, getattr(settings, name))]
    return Card(f"Rules · {topic.title}", lines, CREDIT, controls=_MENUS, private=True)
