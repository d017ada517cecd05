"""What has happened in a round, in order."""

from dataclasses import replace

from bot.cards.core.blow_lines import blow_lines
from bot.cards.core.card import Card
from bot.cards.core.entries import body, narration_of, title
from bot.cards.core.words import name_of
from bot.play.core.entry_view import EntryView
from bot.play.core.policy import origin_of
from bot.play.rolls.actions import through_last_die
from bot.store.entry import Part
from bot.store.kinds import DamageDetails, EntryKind
from rules.beats import Doomed, Roused

# A click on the board gives these no card of their own, so the story tells them whole.
_TOLD_WHOLE: tuple[EntryKind, ...] = ("invoke", "vision")
_TITLED: tuple[EntryKind, ...] = (
    "damage",
    "heal",
    "rest",
    "contest",
    "overreach",
    "withdraw",
    "leave",
    "mark",
)


def story_blocks(story: list[EntryView], *, gm: bool, name_limit: int = 50) -> list[list[str]]:
    """A few lines for each event. Those that the list of fighters shows well enough get none."""
    burns = {view.parent: view.number for view in story if view.kind == "burn"}
    blocks = []
    for view in story:
        if view.details.target:
            overturned = view.number < burns.get(origin_of(view), 0)
            told = _without_what_it_brought(view) if overturned else view
            lines = blow_lines(told, gm=gm, name_limit=name_limit)
            blocks.append(lines if overturned else [*lines, *narration_of(view)])
        elif lines := _event(view, gm=gm, name_limit=name_limit):
            blocks.append(lines)
    return blocks


def _without_what_it_brought(miss: EntryView) -> EntryView:
    return replace(miss, parts=(Part(miss.sheet.id, tuple(through_last_die(miss.beats))),))


def _event(view: EntryView, *, gm: bool, name_limit: int) -> list[str]:
    if view.kind == "pass":
        return [f"**{name_of(view.sheet, name_limit)}** passes."]
    for beat in view.beats:
        if isinstance(beat, Roused):
            doom = " **Doomed.**" if Doomed() in view.beats else ""
            return [
                f"**{name_of(view.sheet, name_limit)}** is raging, at madness {beat.madness}.{doom}"
            ]
    is_of_a_hit = isinstance(view.details, DamageDetails) and view.details.hit_round
    if view.kind in _TOLD_WHOLE or is_of_a_hit:
        return [f"**{title(view, gm=gm)}**", *body(view, gm=gm)]
    return [f"{title(view, gm=gm)} (#{view.number})"] if view.kind in _TITLED else []


def whole_round_card(story: list[EntryView]) -> Card:
    """A GM sees every number."""
    blocks = story_blocks(story, gm=all(view.for_gm for view in story))
    lines = [line for block in blocks for line in (*block, "")]
    return Card("The whole round", lines or ["Nothing stands of that round."], private=True)
