"""A GM's private cards in an episode: its notes, the ways out of a scene, flags and counters."""

from functools import partial

from bot.cards.core.card import (
    Button,
    Card,
    Control,
    Form,
    Menu,
    Option,
    Outdated,
    Redraw,
    ReplyPart,
    TextField,
)
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import MENU_LIMIT, menus, page_buttons, page_slice
from bot.cards.core.words import dotted, escape, listed
from bot.cards.episodes.controls import SceneToolsButton, choice_options, scene_ids
from bot.cards.episodes.words import plain_words, prose, scene_title, shared_scene
from bot.formats.codes import readable
from bot.formats.text import shorten
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.state import SceneView
from rules.episodes.words import filled_in
from rules.names import one_line

# Three menus of scenes leave one row for Choose for them, and one for buttons.
_SCENES_A_PAGE = 3 * MENU_LIMIT


class JumpMenu(ControlId, prefix="scene.jump"):
    number: int
    scene_entry: int
    part: int


class ChooseForThemMenu(ControlId, prefix="scene.choose"):
    number: int
    scene_entry: int


class FlagsButton(ControlId, prefix="scene.state"):
    number: int
    page: int = 0


class FlagsMenu(FlagsButton, prefix="scene.flags"):
    pass


class CounterMenu(FlagsButton, prefix="scene.counters"):
    pass


class CounterForm(ControlId, prefix="scene.count"):
    number: int
    place: int


def scene_tools_card(view: SceneView, page: int) -> Card:
    """The scene's notes for the GM and, while the game lasts, the ways to steer it."""
    notes = prose(filled_in(view.now, view.scene.gm), view.cast)
    lines = shorten(notes or "This scene has no notes for the GM.", 3500).split("\n")
    title = dotted("GM tools", scene_title(view))
    if view.game.over:
        return Card(title, lines, private=True)
    controls: list[Control] = []
    if view.choices:
        choose = ChooseForThemMenu(*scene_ids(view))
        controls.append(Menu("Choose for them", choose, choice_options(view)))
    scenes = _scene_options(view)
    jump = partial(JumpMenu, *scene_ids(view))
    controls += menus("Go to a scene", jump, scenes[page_slice(page, _SCENES_A_PAGE)])
    turn_to = partial(SceneToolsButton, view.game.id)
    controls += page_buttons(turn_to, page, len(scenes), _SCENES_A_PAGE)
    if view.episode.flag_places or view.episode.counters:
        controls.append(Button("Flags and counters", FlagsButton(view.game.id)))
    footer = f"/undo entry:{view.opening.number} takes this scene back. A jump ends any battle."
    return Card(title, lines, footer, controls=controls, private=True)


def _scene_options(view: SceneView) -> list[Option]:
    options = []
    for place, (key, scene) in enumerate(view.episode.scenes.items()):
        # The scene for a party that has all died makes no sense for the living, unless it ends.
        if key == view.episode.if_all_die and not scene.end:
            continue
        note = _key_words(key)
        if place in view.now.story.visits:
            note = dotted(note, "visited")
        title = plain_words(filled_in(view.now, scene.title), view.cast, 100)
        options.append(Option(title or _key_words(key), str(place), note))
    return options


def _key_words(key: str) -> str:
    return shorten(readable(one_line(key)), 60) or "(no name)"


def flags_card(view: SceneView, page: int) -> Card:
    """One page of the flags, with those that are set ticked, and of the counters."""
    episode, number = view.episode, view.game.id
    flags = [
        Option(_key_words(flag), str(place), ticked=view.now.has_flag(flag))
        for flag, place in episode.flag_places.items()
    ]
    counters = [
        Option(counter.name or _key_words(key), str(place), f"Now {view.now.count(key):,}")
        for place, (key, counter) in enumerate(episode.counters.items())
    ]
    lines = []
    controls: list[Control] = []
    if some := flags[page_slice(page)]:
        are_set = listed(escape(each.label) for each in some if each.ticked)
        lines.append(f"**Flags that are set:** {are_set or 'none'}.")
        controls.append(Menu("Flags", FlagsMenu(number, page), some, least=0, most=len(some)))
    if some := counters[page_slice(page)]:
        lines += [f"**{escape(each.label)}:** {each.note}" for each in some]
        controls.append(Menu("Change a counter", CounterMenu(number, page), some))
    controls += page_buttons(partial(FlagsButton, number), page, max(len(flags), len(counters)))
    controls.append(Button("Back", SceneToolsButton(number)))
    footer = "Choices and offers follow at once. The scene's text stays as it was read."
    return Card("Flags and counters", lines, footer, controls=controls, private=True)


def counter_form(view: SceneView, place: int) -> Form:
    key, counter = list(view.episode.counters.items())[place]
    field = TextField(f"From 0 to {counter.most:,}", "count", 12, str(view.now.count(key)))
    title = shorten(readable(counter.name) or _key_words(key), 45)
    return Form(title, CounterForm(view.game.id, place), [field])


def edited_reply(update: EpisodeUpdate, page: int) -> list[ReplyPart]:
    """The page of flags and counters, and the scene too, whose choices may now differ."""
    card = flags_card(update.now, page)
    return [Redraw(card), Outdated([shared_scene(update.now)])]
