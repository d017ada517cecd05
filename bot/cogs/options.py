"""Options that many commands share, and their autocomplete."""

from collections.abc import Callable, Coroutine, Iterable
from itertools import islice
from typing import Any, Literal, TypeVar

from discord.app_commands import Choice, Range, autocomplete, describe

from bot.cards.battle.fighters import foe_summary
from bot.cards.core.sizes import MENU_LIMIT
from bot.cards.core.words import SCORE_HINTS, dotted
from bot.cards.heroes.menus import score_label, score_note
from bot.cards.table.rule_search import topics_about
from bot.formats.codes import readable
from bot.formats.labels import SCORE_NAMES
from bot.formats.text import ACTION_LIMIT, NAME_LIMIT, shorten
from bot.play.battle import foes
from bot.play.core import suggestions
from bot.play.core.game import Move
from bot.play.core.refusal import Refusal
from bot.play.story import sessions
from bot.reply.host import Interaction, caller_of
from bot.store.faults import Unavailable
from rules.character import Character
from rules.folly import may_pray
from rules.names import fold
from rules.scores import ABILITIES, Score

T = TypeVar("T")
V = TypeVar("V", str, int)
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

Edge = Literal["advantage", "disadvantage"]
Mania = Literal["discord", "fear", "rout"]
Action = Range[str, 1, ACTION_LIMIT]
Players = Range[str, 1, 2500]
Name = Range[str, 1, NAME_LIMIT]
Session = Range[int, 1, 99_999]

ABILITY = "The score to roll against, such as Body or Wit"
ACTION = "What is being tried, in your words, shown on the card"
EDGE = "Advantage (skilled) re-rolls a failure; disadvantage (unskilled) re-rolls a success"
SKILL = "One of the hero's skills, which gives an advantage"
PLAYERS = "Mentions or heroes' names; everyone with a hero in play if left out"
CHARACTER = "Whose? Your active hero if left out"
SECRET = (
    "Only you and the GM see the roll, but the sheet shows any curses or madness that it brings"  # noqa: S105
)


async def look(interaction: Interaction, move: Move[T]) -> T | None:
    """Autocomplete cannot refuse or defer. It offers less instead."""
    try:
        return await move(interaction.client.game, caller_of(interaction))
    except (Refusal, Unavailable):
        return None


def suggest(interaction: Interaction, found: Iterable[tuple[str, V]]) -> list[Choice[V]]:
    """The first labels and their values, as Discord takes them."""
    name_of = interaction.client.nicknames.in_guild(interaction.guild_id)
    return [
        Choice(name=shorten(readable(label, name_of), 100), value=value)
        for label, value in islice(found, MENU_LIMIT)
    ]


def matching(interaction: Interaction, typed: str, words: Iterable[str]) -> list[Choice[str]]:
    """Suggest those of these words that have the typed text in them."""
    return suggest(interaction, ((word, word) for word in words if fold(typed) in fold(word)))


def names(among: suggestions.Among) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        found = await look(interaction, suggestions.names(typed, among)) or []
        return suggest(interaction, found)

    return complete


def scores(
    offered: Callable[[Character | None, Score], bool] = lambda *_: True, *, numbers: bool = True
) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        who = interaction.namespace.character or None
        hero = None
        if numbers:
            hero = await look(interaction, suggestions.visible_character(who))
        return [
            Choice(
                name=dotted(score_label(score, hero), score_note(score, hero)), value=score.value
            )
            for score in _scores_like(typed)
            if offered(hero, score)
        ]

    return complete


def _scores_like(typed: str) -> list[Score]:
    """Those with a name that begins so or, if there is none, those whose hint has it."""
    key = fold(typed)
    named = {score for name, score in SCORE_NAMES.items() if name.startswith(key)}
    if named:
        return [score for score in Score if score in named]
    return [score for score in Score if key in SCORE_HINTS[score]]


async def skills(interaction: Interaction, typed: str) -> list[Choice[str]]:
    hero = await look(
        interaction, suggestions.visible_character(interaction.namespace.character or None)
    )
    held = hero.skills if hero else ()
    return matching(interaction, typed, held)


async def party_skills(interaction: Interaction, typed: str) -> list[Choice[str]]:
    held = await look(interaction, suggestions.party_skills()) or []
    return matching(interaction, typed, held)


async def foe_kinds(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await look(interaction, foes.known_foes(typed)) or []
    return suggest(interaction, ((dotted(foe.name, foe_summary(foe)), foe.name) for foe in found))


async def session_numbers(interaction: Interaction, typed: str) -> list[Choice[int]]:
    found = await look(interaction, sessions.listed()) or []
    labels = {dotted(each.name, f"{each.at.day} {each.at:%b %Y}"): each.number for each in found}
    fitting = [label for label in reversed(labels) if fold(str(typed)) in fold(label)]
    return suggest(interaction, ((label, labels[label]) for label in fitting))


async def topics(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = topics_about(typed)
    return suggest(interaction, ((dotted(t.title, t.terms), t.title) for t in found))


anyone = names("anyone")
controlled = names("controlled")
any_score = scores()
abilities = scores(lambda _, score: score in ABILITIES)
prayable = scores(lambda hero, score: hero is not None and may_pray(hero, score))


def with_character(callback: T) -> T:
    """Describe and complete a `character` option, which names one that the caller may act for."""
    return describe(character=CHARACTER)(autocomplete(character=controlled)(callback))
