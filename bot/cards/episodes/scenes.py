"""The live card of an episode, and the reply to a move in it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.battle.board import board_card, board_reply, reposted_board
from bot.cards.battle.ending import battle_end_reply
from bot.cards.core.aftermath import aftermath_reply
from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.card import Card, Outdated, Redraw, ReplyPart, Supersede, Tone
from bot.cards.core.deadlines import deadline_lines
from bot.cards.core.sizes import BODY_LIMIT, cut_to, fit_blocks, length, squeeze_blocks
from bot.cards.core.words import (
    dotted,
    escape,
    mention,
    mentions,
    name_of,
    players_of,
    status_line,
    story_text,
)
from bot.cards.episodes.controls import scene_controls
from bot.cards.episodes.endings import aside_card, ending_controls, ending_lines, verdict_of
from bot.cards.episodes.happenings import counter_lines, effect_lines, offer_lines
from bot.cards.episodes.lobby import lobby_card, past_lobby_card
from bot.cards.episodes.perils import faced_lines, fate_title, stake_lines
from bot.cards.episodes.steps import past_step_lines, step_lines
from bot.cards.episodes.words import prose, scene_title, shared_scene
from bot.formats.codes import readable
from bot.formats.text import shorten
from bot.play.core.entry_view import EntryView
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.state import SceneView
from bot.store.scene_words import SceneWords
from bot.store.shared_cards import SharedCard

# A scene's own text may fill this much of its card.
_ROOM_FOR_TEXT = 3200


def scene_card(view: SceneView) -> Card:
    """Whatever the game shows now: its lobby, its scene, or how it stopped."""
    if view.game.is_put_aside:
        return aside_card(view)
    if view.game.over:
        return _last_card(view)
    if view.game.is_gathering:
        return lobby_card(view)
    asks = [*stake_lines(view), *step_lines(view)]
    if view.holding_up:
        asks += deadline_lines(view.deadline)
    # One who plays alone needs no ping, having just pressed a button.
    players = []
    if len(view.voters) > 1:
        players = players_of(view.holding_up)
    return replace(
        _story_card(view, asks),
        footer=readable(dotted(*_health(view), f"#{view.opening.number}")),
        controls=scene_controls(view),
        content=mentions(players),
        pings=players,
        shows=shared_scene(view),
    )


def _health(view: SceneView) -> list[str]:
    """For the footer: a lone hero's whole status, or each one's hit points."""
    if len(view.party) == 1:
        return [status_line(view.party[0])]
    return [
        f"{shorten(hero.name, 12)} {hero.character.hit_points}/{hero.character.full_hit_points}"
        for hero in view.party
    ]


def _is_only_about_perils(view: SceneView) -> bool:
    """Whether a card follows the scene's battle, and so tells its perils and not its text again."""
    return view.battle_end is not None and bool(view.in_peril or _since_the_battle(view))


def _since_the_battle(view: SceneView) -> list[EntryView]:
    if view.battle_end is None:
        return list(view.happenings)
    return [entry for entry in view.happenings if entry.number > view.battle_end.number]


def _story_card(view: SceneView, asks: Sequence[str]) -> Card:
    """A scene's text, all that has happened in it, its counters, and then `asks`."""
    number = f"#{view.opening.number}"
    if _is_only_about_perils(view):
        title, tone = fate_title(view)
        faced = _since_the_battle(view)
        if faced:
            number = f"#{faced[-1].number}"
        happened = _happenings(view, faced, BODY_LIMIT // 2)
        return Card(title, _paragraphs(fit_blocks([happened, asks], BODY_LIMIT - 20)), number, tone)
    title, text = scene_title(view), _text(view)
    chapter = escape(SceneWords.of(view.opening).chapter)
    if chapter not in ("", title):
        title, text = chapter, [f"### {title}", *text]
    room = BODY_LIMIT - length(text) - 20
    effects, counters = effect_lines(view, view.opening), counter_lines(view)
    happened = _happenings(view, view.happenings, room - length([*effects, *counters, *asks]) - 20)
    blocks = squeeze_blocks([effects, happened, counters, asks], room)
    return Card(title, _paragraphs([text, *blocks]), number, Tone.OMEN)


def _text(view: SceneView) -> list[str]:
    """The scene's text as it was when the scene opened, cut to fit."""
    words = SceneWords.of(view.opening)
    # Release 2.0.0 stored a scene's text only on its first visit.
    text = prose(words.body, view.cast) or story_text(view.scene.text)
    if not (text or view.in_peril or view.happenings):
        text = "The story waits here for **Go on**."
    return cut_to(text, _ROOM_FOR_TEXT).split("\n")


def _happenings(view: SceneView, entries: Sequence[EntryView], room: int) -> list[str]:
    """Offers taken and perils faced, in order. If they do not all fit, the earliest go."""
    lines: list[str] = []
    for entry in reversed(entries):
        if entry.kind == "offer":
            told = offer_lines(view, entry)
        elif entry.kind == "face":
            told = faced_lines(entry)
        else:
            told = effect_lines(view, entry)
        if lines and length([*told, *lines]) > room:
            return ["…", *lines]
        lines = [*told, "", *lines]
    return lines


def _paragraphs(blocks: Sequence[Sequence[str]]) -> list[str]:
    """The blocks that have anything in them, with one empty line between each two."""
    texts = ("\n".join(block).strip("\n") for block in blocks)
    return "\n\n".join(filter(None, texts)).split("\n")


def _last_card(view: SceneView) -> Card:
    """A game that is over: the ending's text if it reached one, the verdict, and each hero."""
    lines = ending_lines(view)
    card = Card(escape(view.episode.title), fit_blocks([lines], BODY_LIMIT)[0])
    if view.game.ending:
        card = _story_card(view, lines)
    return replace(
        card,
        footer=f"#{view.game.since or view.opening.number}",
        tone=verdict_of(view)[1],
        controls=ending_controls(view),
        shows=shared_scene(view),
    )


def _past_card(update: EpisodeUpdate, left: SceneView) -> Card:
    """A scene that has been left keeps its text and its dice, and no control."""
    if left.game.is_gathering:
        return past_lobby_card(left)
    lines = past_step_lines(update, left)
    for price in update.prices:
        lines.append(f"**{name_of(price.sheet, 20)}:** {beat_lines(price.beats)[0]}")
    card = replace(_story_card(left, lines), shows=SharedCard("scene", left.opening.number))
    if _is_only_about_perils(left):
        return card  # its colour says who lived
    return replace(card, tone=Tone.PLAIN)


def _before_its_battle(view: SceneView) -> Card:
    """The last look of a battle's scene, when a card of perils takes over from it."""
    earlier = [entry for entry in view.happenings if entry not in _since_the_battle(view)]
    card = _story_card(replace(view, battle_end=None, happenings=earlier), [])
    return replace(card, tone=Tone.PLAIN, shows=SharedCard("scene", view.opening.number))


def status_reply(view: SceneView) -> list[ReplyPart]:
    """The scene afresh, and any battle's board. Nobody is pinged a second time."""
    parts: list[ReplyPart] = [replace(scene_card(view), pings=())]
    if view.battle:
        parts.append(reposted_board(view.battle))
    return parts


def episode_reply(update: EpisodeUpdate, *, on_its_card: bool = True) -> list[ReplyPart]:
    """The scene is redrawn or, if it has been left, keeps its story and the next is posted."""
    now, shared = update.now, shared_scene(update.now)
    parts, battles_end = [], []
    if update.fought:
        parts = board_reply(update.fought)
    if update.ended:
        battles_end = battle_end_reply(update.ended)
    if update.is_far_above:
        parts += _after_a_battle(update, battles_end)
    elif update.left:
        parts += [Supersede(shared, _past_card(update, update.left)), *battles_end, scene_card(now)]
    elif on_its_card and not update.fought:
        parts.append(Redraw(scene_card(now)))
    elif not update.fought:
        parts.append(Outdated([shared]))
    if now.battle and (update.left or update.has_begun_a_battle):
        parts.append(board_card(now.battle))
    if update.left and update.left.battle and now.game.over:
        parts.append(Outdated([SharedCard("battle", update.left.battle.battle.id)]))
    if gm := update.gm_to_ping:
        parts.append(Card(content=f"{mention(gm)} The scene waits for your Go on.", pings=[gm]))
    return parts


def _after_a_battle(update: EpisodeUpdate, battles_end: list[ReplyPart]) -> list[ReplyPart]:
    """The battle's end, anyone who was spared, and then the live card, posted afresh below them."""
    fought = update.left or update.now
    parts: list[ReplyPart] = []
    if update.left or _is_only_about_perils(fought):
        parts.append(Supersede(shared_scene(fought), _before_its_battle(fought)))
    parts += battles_end
    if update.left and _is_only_about_perils(update.left):
        parts.append(_story_card(update.left, []))
    return [*parts, scene_card(update.now)]


@aftermath_reply.register
def _after_a_move_elsewhere(update: EpisodeUpdate) -> list[ReplyPart]:
    return episode_reply(update, on_its_card=False)
