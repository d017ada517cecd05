"""The card on which a party gathers, for a new game or for one that was put aside."""

from bot.cards.core.card import Button, Card, Tone
from bot.cards.core.words import escape, few_names, mention, name_of, story_text
from bot.cards.episodes.controls import BeginButton, EnlistButton, LeaveButton
from bot.cards.episodes.words import danger_line, party_size, plain_words, shared_scene
from bot.play.episodes.joining import missing_from
from bot.play.episodes.state import SceneView
from bot.store.scene_words import SceneWords
from bot.store.shared_cards import SharedCard


def lobby_card(view: SceneView) -> Card:
    """What the story is, what can kill in it, who has joined, and Join and Begin."""
    lines = [*_blurb(view), _how_to_begin(view), danger_line(view.episode)]
    if view.episode.length and not view.game.has_begun:
        lines.append(f"**How long:** {escape(view.episode.length)}.")
    if view.party:
        lines += ["", *_party_lines(view)]
    if missing := missing_from(view):
        lines += ["", f"Yet to join again: {few_names(missing)}."]
    return Card(
        escape(view.episode.title),
        lines,
        f"#{view.game.taken_up or view.game.id}",
        Tone.OMEN,
        controls=_controls(view),
        shows=shared_scene(view),
    )


def past_lobby_card(view: SceneView) -> Card:
    """Once it has begun or closed, a lobby keeps its blurb and its party."""
    number = view.game.taken_up or view.game.id
    lines = [*_blurb(view), *_party_lines(view)]
    return Card(escape(view.episode.title), lines, f"#{number}", shows=SharedCard("scene", number))


def _blurb(view: SceneView) -> list[str]:
    if view.game.has_begun:
        return [f"It goes on {where_it_stands(view)}.", ""]
    if view.episode.blurb:
        return [story_text(view.episode.blurb), ""]
    return []


def where_it_stands(view: SceneView) -> str:
    """Such as "at **The ford**"."""
    title = plain_words(SceneWords.of(view.opening).title, view.cast, 100)
    if title:
        return f"at **{escape(title)}**"
    return "where it stopped"


def _may_play_alone(view: SceneView) -> bool:
    is_new = not (view.party or view.game.has_begun)
    return is_new and view.episode.heroes[0] == 1 and not view.game.guided


def _how_to_begin(view: SceneView) -> str:
    if view.episode.heroes[1] == 1 and _may_play_alone(view):
        return "For one hero. **Play alone** takes yours, or gives you one. **Join** lets you pick."
    size = party_size(view.episode.heroes)
    if view.game.guided:
        return f"For {size}. Press **Join**, and the GM presses **Begin**."
    return f"For {size}. Press **Join**, and **Begin** when all are in."


def _party_lines(view: SceneView) -> list[str]:
    return [f"{mention(hero.owner_id)} is **{name_of(hero, 30)}**." for hero in view.party]


def _controls(view: SceneView) -> list[Button]:
    number, buttons = view.game.id, []
    if len(view.party) < view.episode.heroes[1]:
        buttons.append(Button("Join", EnlistButton(number), "primary"))
    begin = BeginButton(number, alone=False)
    if view.party:
        buttons.append(Button("Begin", begin, "primary"))
    else:
        buttons.append(Button("Begin", begin))
    if _may_play_alone(view):
        buttons.append(Button("Play alone", BeginButton(number, alone=True), "primary"))
    if view.party:
        buttons.append(Button("Leave", LeaveButton(number)))
    return buttons
