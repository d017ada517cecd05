"""/help and /rules. The rules are in rulebook.md, from which the manual's page is made too."""

import re
from dataclasses import replace
from importlib import resources
from typing import NamedTuple

from bot.cards.card import Button, Card, Menu, Option, control_id
from bot.cards.settings import setting_line
from bot.play.account import Account
from bot.store.guild import TableSettings
from rules.ready_made import READY_MADE


class Topic(NamedTuple):
    title: str
    text: str

    @property
    def terms(self) -> str:
        """The words that it defines, which the rulebook sets in italics."""
        return ", ".join(re.findall(r"(?<!\*)\*(\w[^*\n]*)\*(?!\*)", self.text))

    @property
    def heading(self) -> str:
        """With its terms, so that typing one finds it."""
        more = [term for term in self.terms.split(", ") if term not in self.title.lower()]
        return f"{self.title}: {', '.join(more)}" if more else self.title


RULEBOOK = resources.files(__package__).joinpath("rulebook.md").read_text("utf-8")
TOPICS = {
    title.split()[0].lower().removesuffix("'s").rstrip(","): Topic(title, text.strip())
    for title, text in re.findall(r"^## (.+)\n([^#]+)", RULEBOOK, re.MULTILINE)
}
_SETTING_OF = {"hubris": "hubris_test", "madness": "seventh_point", "heroes": "sheet_edits"}

NEWCOMER_BUTTONS = (
    Button("Roll a hero", "newhero", "primary"),
    *(Button(name, control_id("pregen", name)) for name in READY_MADE),
)
_RULES_MENU = Menu(
    "Look up a rule", "rules", [Option(t.title, key, t.terms) for key, t in TOPICS.items()]
)
_CREDIT = "GRUNT is James LaFond's game. This bot is unofficial."


def help_card() -> Card:
    lines = [
        "Ancient warriors, and the Furies who watch them. **Roll at or under a score to succeed.**",
        "",
        "**Start:** roll a hero below, or take a ready-made one. Its card has a menu to roll from.",
        "Eteus is a plain fighter, Private Ed a handy weakling, Alexander a prodigy "
        "and, in India, a conqueror whose manias are at their limit.",
        "",
        "**Play:** /check, /pray, /berserk, /damage, /roll",
        "**Look:** /sheet, /party, /odds, /log, /rules",
        "**Mend:** /hero edit, /heal, /undo",
        "**Bring a sheet:** /hero paste, /hero import",
        "**GM:** /gm call, /battle start, /gm foe, /gm night, /gm adjust, /table settings",
    ]
    return Card("GRUNT", lines, _CREDIT, controls=[*NEWCOMER_BUTTONS, _RULES_MENU], private=True)


def with_fresh_start(card: Card, account: Account) -> Card:
    """Under the news of a hero's death, the way to another."""
    if not any(s.character.dead and not s.character.is_foe for s in account.cast.values()):
        return card
    lines = [*card.lines, "Whoever has lost a hero may start another below."]
    return replace(card, lines=lines, controls=[*NEWCOMER_BUTTONS, *card.controls])


def rules_card(key: str, settings: TableSettings) -> Card:
    lines = TOPICS[key].text.splitlines()
    if name := _SETTING_OF.get(key):
        lines += ["", "**At this table**", setting_line(name, getattr(settings, name))]
    return Card(
        f"Rules · {TOPICS[key].title}", lines, _CREDIT, controls=[_RULES_MENU], private=True
    )
