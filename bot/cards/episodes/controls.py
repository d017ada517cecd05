"""The controls under a scene. Each names its game and, if it must not outlast it, its scene."""

from typing import Literal

from bot.cards.core.card import Button, Control, Menu, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.words import dotted
from bot.cards.episodes.words import plain_words, price_words
from bot.cards.heroes.berserk import SpendGrowthButton
from bot.formats.codes import readable
from bot.formats.labels import label_of
from bot.formats.text import shorten
from bot.play.episodes.state import SceneView
from bot.store.scene_words import SceneWords
from rules.berserk import room_to_grow
from rules.episodes.choices import OpenChoice
from rules.episodes.contests import attempt_of
from rules.episodes.offers import offers_on_show
from rules.episodes.words import filled_in
from rules.folly import may_pray

# More open choices than this become a menu.
_MOST_BUTTONS = 5


class PlayNowButton(ControlId, prefix="play"):
    pass


class StartButton(ControlId, prefix="episode.start"):
    title: str


class EnlistButton(ControlId, prefix="episode.join"):
    number: int
    # A ready-made hero, for one who has none.
    template: str | None = None


class BeginButton(ControlId, prefix="episode.begin"):
    number: int
    alone: bool


class LeaveButton(ControlId, prefix="episode.leave"):
    number: int


class PutAsideButton(ControlId, prefix="episode.aside"):
    number: int


class EpisodeRecapButton(ControlId, prefix="episode.recap"):
    first: int
    last: int


class MoreButton(ControlId, prefix="episode.more"):
    number: int


class SceneToolsButton(ControlId, prefix="scene.tools"):
    number: int
    page: int = 0


class NextSceneButton(ControlId, prefix="scene.next"):
    number: int
    scene_entry: int


class ChoiceButton(NextSceneButton, prefix="scene.vote"):
    choice: int


class ChoiceMenu(NextSceneButton, prefix="scene.choices"):
    pass


class OfferMenu(NextSceneButton, prefix="scene.offers"):
    pass


class FaceItButton(NextSceneButton, prefix="scene.face"):
    as_of: int


class SceneRollButton(NextSceneButton, prefix="scene.roll"):
    as_of: int
    how: Literal["roll", "pray", "out"]


class SceneBurnButton(NextSceneButton, prefix="scene.burn"):
    as_of: int


class RiteButton(NextSceneButton, prefix="scene.rite"):
    pass


PLAY_NOW = Button("Play now", PlayNowButton(), "primary")


def scene_ids(view: SceneView) -> tuple[int, int]:
    """The first two fields of a control that belongs to one scene."""
    return view.game.id, view.opening.number


def scene_controls(view: SceneView) -> list[Control]:
    """The story's own controls, and More."""
    here, more = scene_ids(view), Button("More", MoreButton(view.game.id))
    if view.waits_for_a_gms_battle:
        return [more]
    if view.in_peril:
        face_it = Button("Face it", FaceItButton(*here, view.as_of), "danger")
        return [*_offer_menu(view), face_it, *_go_on(view), more]
    if view.now.story.needs_a_hero and not view.party:
        return [Button("Join", EnlistButton(view.game.id), "primary"), more]

    controls = [*_offer_menu(view), *_choices(view), *_rolls(view)]
    if view.burns:
        controls.append(Button("Burn", SceneBurnButton(*here, view.as_of), "primary"))
    controls += _go_on(view)
    if view.party and view.scene.effects.rite and view.scene.text:
        controls.append(Button("Take the rite", RiteButton(*here), "danger"))
    if SceneWords.of(view.opening).chapter:
        controls.append(Button("Put it aside", PutAsideButton(view.game.id)))
    return [*controls, *growth_button(view), more]


def growth_button(view: SceneView) -> list[Button]:
    if any(hero.character.growth and room_to_grow(hero.character) for hero in view.party):
        return [Button("Spend growth", SpendGrowthButton())]
    return []


def _go_on(view: SceneView) -> list[Button]:
    """Go on, if the scene waits for nothing else. The one that skips the silent is under More."""
    if not view.is_in_play:
        return []
    is_a_vote = view.takes_moves and view.is_by_vote and not view.scene.choices
    is_left_to_the_away = bool(view.yet_to_act) and not (view.awaited or view.lacks_a_vote)
    if view.is_ready or is_a_vote or is_left_to_the_away or not view.party:
        return [Button("Go on", NextSceneButton(*scene_ids(view)), "primary")]
    return []


def _offer_menu(view: SceneView) -> list[Control]:
    """The menu For your hero…, with each offer's cost and check under its label."""
    if not view.is_in_play:
        return []
    options = []
    for place in offers_on_show(view.now):
        offer, notes = view.scene.offers[place], []
        if offer.cost:
            notes.append(f"Costs {price_words(offer.cost)}")
        if offer.check:
            check = f"Check {label_of(offer.check.ability)}"
            if offer.check.skill:
                check += f" ({readable(offer.check.skill)} helps)"
            notes.append(check)
        if offer.once:
            notes.append("Once")
        label = plain_words(filled_in(view.now, offer.label), view.cast, 100)
        options.append(Option(label, str(place), shorten(dotted(*notes), 100) or None))
    if not options:
        return []
    return [Menu("For your hero…", OfferMenu(*scene_ids(view)), options)]


def _choices(view: SceneView) -> list[Control]:
    """A button for each open choice or, if there are many, one menu."""
    here = scene_ids(view)
    if len(view.choices) > _MOST_BUTTONS:
        return [Menu("Choose…", ChoiceMenu(*here), choice_options(view))]
    return [
        Button(
            _label_with_price(view, choice),
            ChoiceButton(*here, choice.place),
            "primary",
            is_disabled=not choice.is_affordable,
        )
        for choice in view.choices
    ]


def _label_with_price(view: SceneView, choice: OpenChoice) -> str:
    if not choice.price:
        return plain_words(choice.label, view.cast, 80)
    price = f" ({shorten(price_words(choice.price), 40)})"
    return plain_words(choice.label, view.cast, 80 - len(price)) + price


def choice_options(view: SceneView) -> list[Option]:
    """The open choices, for a menu. An option cannot be disabled, so its note says so."""
    options = []
    for choice in view.choices:
        note = None
        if choice.price:
            start = "Costs" if choice.is_affordable else "Too dear: it costs"
            note = shorten(f"{start} {price_words(choice.price)}", 100)
        options.append(Option(plain_words(choice.label, view.cast, 100), str(choice.place), note))
    return options


def can_anyone_pray(view: SceneView) -> bool:
    """Whether a hero who has still to roll has a score of 1 for it."""
    if view.is_by_vote or not view.takes_moves:
        return False
    heroes = (hero.character for hero in view.yet_to_act)
    return any(may_pray(hero, attempt_of(view.scene, hero).score) for hero in heroes)


def _rolls(view: SceneView) -> list[Control]:
    """The buttons that answer a scene's check or match."""
    if view.is_by_vote or not view.yet_to_act:
        return []
    ids = (*scene_ids(view), view.as_of)
    buttons: list[Control] = [Button("Roll", SceneRollButton(*ids, "roll"), "primary")]
    if view.scene.match:
        buttons = [
            Button("Roll it out", SceneRollButton(*ids, "out"), "primary"),
            Button("Roll", SceneRollButton(*ids, "roll")),
        ]
    if can_anyone_pray(view):
        buttons.append(Button("Pray", SceneRollButton(*ids, "pray"), "primary"))
    return buttons
