"""The card of a scene: its text, what it has done to the party, and what it asks of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.battle.board import board_card, board_reply, reposted_board
from bot.cards.battle.ending import battle_end_reply
from bot.cards.core.aftermath import aftermath_reply
from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.card import Card, Outdated, Redraw, ReplyPart, Supersede, Tone
from bot.cards.core.changes import change_words
from bot.cards.core.deadlines import deadline_lines
from bot.cards.core.move_lines import crowd_of
from bot.cards.core.sizes import BODY_LIMIT, fit_blocks, length
from bot.cards.core.words import (
    counted,
    dotted,
    escape,
    few_names,
    indented,
    listed,
    mention,
    name_of,
    players_of,
    status_line,
    story_text,
)
from bot.cards.episodes.controls import scene_controls
from bot.cards.episodes.steps import step_lines
from bot.formats.codes import readable
from bot.formats.text import shorten
from bot.play.core.crowds import crowds
from bot.play.core.entry_view import EntryView
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.state import SceneView
from bot.store.entry import EXISTS
from bot.store.kinds import SceneDetails
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.beats import DeedEarned
from rules.episodes.episode import Danger, Episode

_ENDINGS = {
    "victory": ("Victory", Tone.GOOD),
    "defeat": ("Defeat", Tone.BAD),
    "mixed": ("A mixed ending", Tone.OMEN),
    "stopped": ("Stopped", Tone.PLAIN),
    "left": ("Everyone has left", Tone.PLAIN),
}
_DANGERS: dict[Danger, str] = {
    "battle": "a deadly battle",
    "nightfall": "a nightfall (if raging or doomed)",
    "madness": "madness",
}
_MOST_TITLES = 14


def shared_scene(view: SceneView) -> SharedCard:
    return SharedCard("episode", view.game.id)


def scene_card(view: SceneView) -> Card:
    if view.game.over:
        return _last_card(view)
    deadline = view.deadline if view.holding_up else None
    # One who plays alone has just pressed a button.
    players = players_of(view.holding_up) if len(view.voters) > 1 else []
    health = (
        f"{shorten(h.name, 12)} {h.character.hit_points}/{h.character.full_hit_points}"
        for h in view.party
    )
    footer = [status_line(view.party[0])] if len(view.party) == 1 else list(health)
    return replace(
        _card(
            view,
            [*(step_lines(view) if view.scene else _gathering(view)), *deadline_lines(deadline)],
        ),
        footer=readable(dotted(*footer, f"#{view.opening.number}")),
        controls=scene_controls(view),
        content=" ".join(map(mention, players)),
        pings=players,
        shows=shared_scene(view),
    )


def past_card(view: SceneView, prices: Sequence[EntryView] = ()) -> Card:
    """A scene that has been left keeps its text and its dice, and no control."""
    lines = step_lines(view, is_past=True) if view.scene else _party_lines(view)
    lines += [f"**{name_of(each.sheet, 20)}:** {beat_lines(each.beats)[0]}" for each in prices]
    card = _card(view, lines)
    return replace(card, tone=Tone.PLAIN, shows=SharedCard("scene", view.opening.number))


def _card(view: SceneView, last: list[str]) -> Card:
    scene, episode = view.scene, view.episode
    text = story_text(scene.text if scene else episode.blurb).split("\n")
    blocks = fit_blocks([_effect_lines(view), last], BODY_LIMIT - length(text) - 20)
    lines = [line for block in (text, *blocks) if any(block) for line in ("", *block)][1:]
    title = escape(scene.title if scene else episode.title)
    return Card(title, lines, f"#{view.opening.number}", Tone.OMEN)


def danger_line(episode: Episode) -> str:
    dangers = listed(_DANGERS[each] for each in episode.dangers)
    return f"**What can kill a hero here:** {dangers}." if dangers else "Nothing in it can kill."


def party_size(episode: Episode) -> str:
    fewest, most = episode.heroes
    return f"{fewest} to {most} heroes" if fewest < most else counted(most, "hero", "heroes")


def _gathering(view: SceneView) -> list[str]:
    begins = "the GM presses **Begin**" if view.game.guided else "**Begin** when all are in"
    how = f"For {party_size(view.episode)}. Press **Join**, and {begins}."
    if view.episode.heroes[1] == 1 and not (view.party or view.game.guided):
        how = "For one hero. **Play alone** takes yours, or gives you one. **Join** lets you pick."
    return [how, danger_line(view.episode), *([""] if view.party else []), *_party_lines(view)]


def _party_lines(view: SceneView) -> list[str]:
    return [f"{mention(hero.owner_id)} is **{name_of(hero, 30)}**." for hero in view.party]


def _effect_lines(view: SceneView) -> list[str]:
    """Heroes to whom the same has happened share a line."""
    opening, alike = view.opening, defaultdict(list)
    if not (view.scene and isinstance(details := opening.details, SceneDetails)):
        return []
    cast = [(opening.sheet_of(part), part) for part in opening.parts]
    heroes = [(sheet, part) for sheet, part in cast if not sheet.character.is_foe]
    for hero, part in heroes:
        told = [
            *beat_lines([beat for beat in part.beats if beat != DeedEarned()]),
            *_loot(opening, hero),
        ]
        told += ["Made no move in the last scene, and is spared the worst."] * (
            hero.id in details.spared
        )
        # Some lines are written to stand alone, with no full stop.
        alike[" ".join(each + "." * each[-1].isalnum() for each in told)].append(hero)
    lines = [f"**A deed:** {escape(view.scene.effects.deed)}."] * bool(
        view.scene.effects.deed and heroes
    )
    for words, some in alike.items():
        who = "Each" if len(some) == len(heroes) > 1 else few_names(some)
        lines += [f"**{who}:** {words}"] if words else []
    allies = [sheet for sheet, _ in cast if EXISTS in opening.fields_of(sheet.id)]
    if allies:
        lines.append(
            f"**On your side:** {listed(crowd_of(crowd, 30) for crowd in crowds(allies))}."
        )
    return indented(lines)


def _loot(opening: EntryView, hero: Sheet) -> list[str]:
    items = opening.fields_of(hero.id).get("items")
    return [f"{change_words('items', *items)}."] if items else []


def _last_card(view: SceneView) -> Card:
    details = view.opening.details
    ending = details.ending if isinstance(details, SceneDetails) else None
    verdict, tone = _ENDINGS[ending or "stopped"]
    road = [escape(view.scenes[place].title) for place in view.game.visited]
    road = road if len(road) <= _MOST_TITLES else [*road[:3], "…", *road[4 - _MOST_TITLES :]]
    lines = [f"**{dotted(verdict, escape(view.episode.title))}**"]
    lines += ["No hero is left alive."] * (ending == "defeat" and not view.party)
    lines += [f"*{' → '.join(road)}*"] if road else []
    lines += [dotted(f"**{name_of(hero, 30)}**", status_line(hero)) for hero in view.members]
    card = _card(view, lines) if view.scene else Card(escape(view.episode.title), lines)
    return replace(
        card,
        footer=f"#{view.opening.number}",
        tone=tone,
        controls=scene_controls(view),
        shows=shared_scene(view),
    )


def status_reply(view: SceneView) -> list[ReplyPart]:
    """Those who are awaited have been pinged already."""
    board = [reposted_board(view.battle)] if view.battle else []
    return [replace(scene_card(view), pings=()), *board]


def episode_reply(update: EpisodeUpdate, *, on_its_card: bool = True) -> list[ReplyPart]:
    """The scene is redrawn or, if it has been left, keeps its story and the next is posted."""
    now, shared = update.now, shared_scene(update.now)
    fought = board_reply(update.fought) if update.fought else []
    ended = battle_end_reply(update.ended) if update.ended else []
    if update.left:
        board = [board_card(now.battle)] if now.battle else []
        past = Supersede(shared, past_card(update.left, update.prices))
        return [*fought, past, *ended, scene_card(now), *board]
    if update.is_far_above:
        return [*fought, *ended, scene_card(now)]
    return fought or [Redraw(scene_card(now)) if on_its_card else Outdated([shared])]


@aftermath_reply.register
def _after_a_move(update: EpisodeUpdate) -> list[ReplyPart]:
    """What follows the answer to a move that was not made on a scene's own card."""
    return episode_reply(update, on_its_card=False)
