"""How a game has ended or stopped, and what each hero takes away."""

from bot.cards.core.card import Button, Card, Tone
from bot.cards.core.words import counted, dotted, escape, listed, name_of, signed, status_line
from bot.cards.episodes.controls import (
    PLAY_NOW,
    EpisodeRecapButton,
    SceneToolsButton,
    StartButton,
    growth_button,
)
from bot.cards.episodes.lobby import where_it_stands
from bot.cards.episodes.words import shared_scene
from bot.formats.labels import label_of
from bot.play.episodes.state import SceneView
from bot.play.episodes.takeaways import Takeaway
from bot.store.sheets import Sheet

_ENDINGS = {
    "victory": ("Victory", Tone.GOOD),
    "defeat": ("Defeat", Tone.BAD),
    "mixed": ("A mixed ending", Tone.OMEN),
    "stopped": ("Stopped", Tone.PLAIN),
}

# A first evening leads to a second.
_FIRST_FIGHT, _THE_MARCH = "A first fight", "The Ten Thousand"


def aside_card(view: SceneView) -> Card:
    """The last card of a game that is put aside, which says how to take it up."""
    lines = [
        f"It is put aside {where_it_stands(view)}. Its heroes and this channel are free.",
        "To go on with it, in any free channel, press **Play now**.",
    ]
    return Card(
        dotted("Put aside", escape(view.episode.title)),
        lines,
        f"#{view.game.since}",
        controls=[PLAY_NOW, *_recap_button(view), *growth_button(view)],
        shows=shared_scene(view),
    )


def verdict_of(view: SceneView) -> tuple[str, Tone]:
    """A game that is over, in a word and a colour."""
    if view.game.ending:
        return _ENDINGS[view.game.ending]
    if _all_are_dead(view):
        return _ENDINGS["defeat"]
    return _ENDINGS["stopped"]


def _all_are_dead(view: SceneView) -> bool:
    return view.game.has_begun and not view.party and any(h.character.dead for h in view.members)


def ending_lines(view: SceneView) -> list[str]:
    """The verdict, and then each hero as they leave the story."""
    lines = [f"**{dotted(verdict_of(view)[0], escape(view.episode.title))}**"]
    if _all_are_dead(view):
        lines.append("No hero is left alive.")
    if view.game.has_begun:
        for hero in view.members:
            lines += ["", *_hero_lines(hero, view.takeaways.get(hero.id, Takeaway()))]
    if _offers_the_march(view):
        lines += ["", f"Your heroes are ready for **{_THE_MARCH}**, a march of five evenings."]
    return lines


def _offers_the_march(view: SceneView) -> bool:
    is_the_first_fight = view.episode.title == _FIRST_FIGHT and not view.game.uploaded
    return is_the_first_fight and view.game.ending is not None


def _hero_lines(hero: Sheet, takeaway: Takeaway) -> list[str]:
    """A hero's status, and under it what the game has given them."""
    heading = dotted(f"**{name_of(hero, 30)}**", status_line(hero))
    if hero.character.dead:
        return [heading]
    things: list[str] = []
    for name, shift in sorted(takeaway.numbers.items()):
        if name == "deeds":
            things.insert(0, counted(shift, "deed"))
        elif shift:
            things.append(f"{label_of(name)} {signed(shift)}")
    things += [escape(name) for name, count in takeaway.gear.items() if count > 0]
    things += [f"{count:,} {escape(name)}" for name, count in takeaway.items.items() if count > 0]
    return [heading, f"> The episode gave {listed(things, most=14) or 'a story to tell'}."]


def ending_controls(view: SceneView) -> list[Button]:
    """What to play next, Recap, Spend growth, and the way to a GM's notes on the ending."""
    buttons = [PLAY_NOW]
    if _offers_the_march(view):
        buttons = [
            Button(_THE_MARCH, StartButton(_THE_MARCH), "primary"),
            PLAY_NOW._replace(style="secondary"),
        ]
    buttons += [*_recap_button(view), *growth_button(view)]
    if view.game.ending and view.scene.gm:
        buttons.append(Button("GM tools", SceneToolsButton(view.game.id)))
    return buttons


def _recap_button(view: SceneView) -> list[Button]:
    if not view.game.has_begun:
        return []
    first = view.game.taken_up or view.game.id
    return [Button("Recap", EpisodeRecapButton(first, view.game.since or view.opening.number))]
