"""The private cards around an episode: which to play, joining one, and a GM's tools."""

from dataclasses import replace
from functools import partial

from bot.cards.core.card import Button, Card, Option, Outdated, Redraw, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.newcomers import NewHeroButton
from bot.cards.core.questions import ask, question_card
from bot.cards.core.sizes import MENU_LIMIT, menus, page_buttons, page_slice
from bot.cards.core.words import dotted, escape, name_of, status_line, story_text
from bot.cards.episodes.controls import EnlistButton, SceneToolsButton
from bot.cards.episodes.scenes import danger_line, scene_card, shared_scene
from bot.cards.heroes.menus import PageButton
from bot.cards.heroes.sheet_lines import fight_line
from bot.formats.codes import readable
from bot.formats.text import one_line, shorten
from bot.play.episodes.party import Joined, LeaveLast, Started, StopElsewhere, ready_made_for
from bot.play.episodes.state import SceneView

# Four menus of scenes leave a row for turning the page.
_SCENES_A_PAGE = 4 * MENU_LIMIT


class JumpMenu(ControlId, prefix="scene.jump"):
    number: int
    scene_entry: int
    part: int


def joined_reply(joined: Joined, *, on_private_card: bool) -> list[ReplyPart]:
    view, hero = joined
    number, danger = view.game.id, danger_line(view.episode)
    if hero is None:
        buttons = [
            Button(name, EnlistButton(number, name)) for name in ready_made_for(view.episode)
        ]
        buttons[0] = buttons[0]._replace(style="primary")
        lines = [
            "Take a ready-made hero, who stays yours. Or roll one, and press **Join** again.",
            "",
            danger,
        ]
        controls = [*buttons, Button("Roll a hero", NewHeroButton())]
        return [Card("Who will you be?", lines, controls=controls, private=True)]
    buttons = [Button("Sheet", PageButton(hero.id))]
    lines = [dotted(fight_line(hero.character, named=False), status_line(hero)), danger]
    card = Card(f"You are {name_of(hero)}", lines, controls=buttons, private=True)
    if on_private_card:
        return [Redraw(replace(card, outdates=[shared_scene(view)]))]
    return [Redraw(scene_card(view)), card]


def scene_tools_card(view: SceneView, page: int) -> Card:
    game, keys = view.game, list(view.episode.scenes)
    options = [
        Option(
            scene.title,
            str(place),
            dotted(
                shorten(readable(one_line(keys[place])), 60), "visited" * (place in game.visited)
            ),
        )
        for place, scene in enumerate(view.scenes)
    ]
    jump = partial(JumpMenu, game.id, game.scene_entry or game.id)
    notes = story_text(view.scene.gm if view.scene else "") or "This scene has no notes for the GM."
    return Card(
        dotted("GM tools", escape(view.scene.title if view.scene else "")),
        notes.split("\n"),
        f"/undo entry:{view.opening.number} takes this scene back. A jump ends any battle.",
        controls=[
            *menus("Go to a scene", jump, options[page_slice(page, _SCENES_A_PAGE)]),
            *page_buttons(partial(SceneToolsButton, game.id), page, len(keys), _SCENES_A_PAGE),
        ],
        private=True,
    )


@question_card.register
def _ask_to_leave(question: LeaveLast, draft_id: int) -> Card:
    return ask(draft_id, f"Leave {escape(question.title)}?", ["You are the last, so **it ends**."])


@question_card.register
def _ask_to_stop(question: StopElsewhere, draft_id: int) -> Card:
    lines = [f"**It is in another channel:** <#{question.channel_id}>. Any battle in it is lost."]
    return ask(draft_id, f"Stop {escape(question.title)}?", lines)


def started_reply(started: Started) -> list[ReplyPart]:
    replaced = [Outdated([shared_scene(started.replaced)])] if started.replaced else []
    return [*replaced, scene_card(started.view)]
