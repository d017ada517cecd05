"""The forms that the buttons of the GM's screen open."""

from collections.abc import Iterable

from bot.cards.battle.fighters import foe_summary
from bot.cards.core.card import Form, MenuField, Option, TextField
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import MENU_LIMIT
from bot.cards.core.words import SCORE_HINTS, dotted, mention
from bot.formats.gear import GEAR_NAME_LIMIT
from bot.formats.labels import label_of
from bot.formats.text import ACTION_LIMIT, NAME_LIMIT, STORY_NOTE_LIMIT
from bot.play.core.crowds import crowd_name
from bot.play.pace.shortcuts import Choices, Opposition
from bot.store.sheets import Sheet

_ITEMS_LIMIT = 1000
# How the values in the menu of other foes begin.
_PREPARED, _KIND = "prepared:", "kind:"


class CallForm(ControlId, prefix="screen.call"):
    pass


class BattleForm(ControlId, prefix="screen.battle"):
    pass


class NoteForm(ControlId, prefix="screen.write"):
    pass


class AwardForm(ControlId, prefix="screen.award"):
    pass


def job_form(choices: Choices) -> Form:
    """The form of Call, Battle, Note or Award."""
    forms = {"call": _call, "battle": _battle, "note": _note, "award": _award}
    return forms[choices.job](choices)


def _call(choices: Choices) -> Form:
    scores = [Option(label_of(score), score.value, hint) for score, hint in SCORE_HINTS.items()]
    edges = [
        Option("Advantage", "advantage", "A failure is rolled again"),
        Option("Disadvantage", "disadvantage", "A success is rolled again"),
    ]
    fields: list[TextField | MenuField] = [
        MenuField("Ability", "ability", scores),
        TextField("Action", "action", ACTION_LIMIT, hint="spot the ambush", required=False),
        *_whom(choices.party),
        MenuField("Edge, if any", "edge", edges, least=0),
        TextField("A skill that gives an advantage", "skill", GEAR_NAME_LIMIT, required=False),
    ]
    return Form("Call for a check", CallForm(), fields)


def _battle(choices: Choices) -> Form:
    kinds = [Option(foe.name, foe.name, foe_summary(foe)) for foe in choices.kinds]
    others = [
        Option(
            crowd_name(crowd),
            f"{_PREPARED}{crowd[0].id}",
            dotted("prepared", foe_summary(crowd[0].character)),
        )
        for crowd in choices.prepared
    ]
    others += [kind._replace(value=_KIND + kind.value) for kind in kinds]
    others = others[:MENU_LIMIT]
    fields: list[TextField | MenuField] = [
        TextField("Name", "name", NAME_LIMIT, hint="The ford", required=False)
    ]
    if kinds:
        fields.append(MenuField("Foes", "foe", kinds, least=0))
        fields.append(TextField("How many", "number", 2, hint="1", required=False))
    fields.append(
        MenuField("More foes: prepared, or one of each", "others", others, 0, len(others))
    )
    return Form("Start a battle", BattleForm(), [*fields, *_whom(choices.party)])


def opposition_in(kind: str, number: str, others: Iterable[str]) -> Opposition:
    """What the three fields for foes in the Battle form hold."""
    kinds, prepared = [], []
    for value in others:
        if value.startswith(_PREPARED):
            prepared.append(int(value.removeprefix(_PREPARED)))
        else:
            kinds.append(value.removeprefix(_KIND))
    return Opposition(kind, number, kinds, prepared)


def _note(_choices: Choices) -> Form:
    readers = [
        Option("Everyone", "open", "It goes in /recap and /chronicle", ticked=True),
        Option("GMs alone", "secret", "It waits on this screen until you reveal it"),
    ]
    fields: list[TextField | MenuField] = [
        TextField("What happened", "text", STORY_NOTE_LIMIT, tall=True),
        MenuField("Who can read it", "readers", readers),
    ]
    return Form("Write a note", NoteForm(), fields)


def _award(choices: Choices) -> Form:
    fields: list[TextField | MenuField] = [
        TextField("A deed for each", "deed", ACTION_LIMIT, hint="held the ford", required=False),
        TextField(
            "Items to share",
            "items",
            _ITEMS_LIMIT,
            hint="30 drachmas, rope, 3 torches",
            tall=True,
            required=False,
            note="Each is divided evenly. What is left over goes to whoever has least of it.",
        ),
        *_whom(choices.party),
    ]
    return Form("Award", AwardForm(), fields)


def _whom(party: list[Sheet]) -> list[MenuField]:
    """A menu of the party. Its values are mentions, as a command's `players` option takes them."""
    if len(party) < 2:
        return []
    heroes = [Option(hero.name, mention(hero.owner_id)) for hero in party[:MENU_LIMIT]]
    return [MenuField("Who, if not the whole party", "players", heroes, 0, len(heroes))]
