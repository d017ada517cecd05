"""The controls under a scene. Each names its game and, if it must not outlast it, its scene."""

from typing import Literal

from bot.cards.core.card import Button
from bot.cards.core.control_id import ControlId
from bot.cards.heroes.berserk import SpendGrowthButton
from bot.formats.codes import readable
from bot.formats.text import shorten
from bot.play.episodes.state import SceneView
from rules.berserk import room_to_grow
from rules.folly import may_pray


class PlayNowButton(ControlId, prefix="play"):
    pass


class EnlistButton(ControlId, prefix="episode.join"):
    number: int
    # A ready-made hero, for one who has none.
    template: str | None = None


class BeginButton(ControlId, prefix="episode.begin"):
    number: int
    alone: bool


class LeaveButton(ControlId, prefix="episode.leave"):
    number: int


class EpisodeRecapButton(ControlId, prefix="episode.recap"):
    first: int
    last: int


class SceneToolsButton(ControlId, prefix="scene.tools"):
    number: int
    page: int = 0


class NextSceneButton(ControlId, prefix="scene.next"):
    number: int
    scene_entry: int


class ChoiceButton(NextSceneButton, prefix="scene.vote"):
    choice: int


class SceneRollButton(NextSceneButton, prefix="scene.roll"):
    as_of: int
    how: Literal["roll", "pray", "out"]


class SceneBurnButton(NextSceneButton, prefix="scene.burn"):
    as_of: int


class RiteButton(NextSceneButton, prefix="scene.rite"):
    pass


PLAY_NOW = Button("Play now", PlayNowButton(), "primary")


def scene_controls(view: SceneView) -> list[Button]:
    game, scene = view.game, view.scene
    here = game.id, game.scene_entry or game.id
    growth = Button("Spend growth", SpendGrowthButton())
    may_grow = any(hero.character.growth and room_to_grow(hero.character) for hero in view.party)
    if game.over:
        recap = Button("Recap", EpisodeRecapButton(game.id, here[1]))
        return [PLAY_NOW, *[recap] * bool(game.visited), *[growth] * may_grow]
    has_room = len(view.party) < view.episode.heroes[1] and not view.battle
    is_for_one = view.episode.heroes[0] == 1 and not (view.party or game.guided)
    may_wait = view.awaited and (len(view.voters) > 1 or view.deadline or game.guided)
    is_left_to_the_away = view.yet_to_act and not view.awaited
    goes_on = scene and (view.is_ready or may_wait or is_left_to_the_away or not view.party)
    offers: tuple[tuple[object, Button], ...] = (
        (view.burns, Button("Burn", SceneBurnButton(*here, view.as_of), "primary")),
        (
            goes_on,
            Button("Go on", NextSceneButton(*here), "primary" if view.is_ready else "secondary"),
        ),
        (scene and scene.effects.rite, Button("Take the rite", RiteButton(*here), "danger")),
        (may_grow, growth),
        (has_room, Button("Join", EnlistButton(game.id), "secondary" if scene else "primary")),
        (
            not scene,
            Button(
                "Begin", BeginButton(game.id, alone=False), "primary" if view.party else "secondary"
            ),
        ),
        (
            not scene and is_for_one,
            Button("Play alone", BeginButton(game.id, alone=True), "primary"),
        ),
        (view.party and not view.battle, Button("Leave", LeaveButton(game.id))),
        (scene, Button("GM tools", SceneToolsButton(game.id))),
    )
    return [*_moves(view, here), *(button for is_offered, button in offers if is_offered)]


def _moves(view: SceneView, here: tuple[int, int]) -> list[Button]:
    if view.scene and view.choices:
        labels = {place: readable(view.scene.choices[place].label) for place in view.choices}
        return [
            Button(shorten(label, 80), ChoiceButton(*here, place), "primary")
            for place, label in labels.items()
        ]
    heroes = [hero.character for hero in view.yet_to_act]
    prays = any(may_pray(hero, view.attempt(hero).score) for hero in heroes)
    offers = (
        (heroes, Button("Roll", SceneRollButton(*here, view.as_of, "roll"), "primary")),
        (prays, Button("Pray", SceneRollButton(*here, view.as_of, "pray"), "primary")),
        (
            heroes and view.scene and view.scene.match,
            Button("Roll it out", SceneRollButton(*here, view.as_of, "out")),
        ),
    )
    return [button for is_offered, button in offers if is_offered]
