"""/check, /pray and /madness, and how an action stands after its burns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.formats.text import ACTION_LIMIT
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, TakenBack, step
from bot.play.core.game import writes
from bot.play.core.lookup import CharacterRef, find_attempt, find_controlled, find_skill
from bot.play.core.policy import origin_of
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import settings_for
from bot.store.entry import Entry, Part
from bot.store.kinds import ActionDetails, EntryKind
from bot.store.sheets import Sheet
from bot.store.skill_note import skill_note
from rules.action import Attempt, Edge, act, may_burn
from rules.beats import AbilityRaised, Beat, DieBeat, Faded, last_roll
from rules.character import Character
from rules.dice import Roll
from rules.gear import combined
from rules.madness import madness_check, require_madness_check
from rules.names import one_line
from rules.odds import action_can_doom, chance_of_doom, odds, on_the_brink
from rules.scores import Score
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class Action:
    """An action as it stands. Its view tells it whole, under the number of its last burn."""

    view: EntryView
    first: int
    roll: Roll
    can_burn: bool
    can_overreach: bool

    @property
    def burn_forfeits_a_rise(self) -> bool:
        """A failed prayer may have raised the ability, which goes with the die."""
        return self.can_burn and any(isinstance(x, AbilityRaised) for x in self.view.beats)


class CheckCanDoom(Question):
    sheet: Sheet
    score: Score
    doom: Fraction


@may_ask
@writes
def check(
    ctx: GameContext,
    who: CharacterRef,
    ability: str,
    *,
    action: str = "",
    edge: str | None = None,
    secret: bool = False,
    prayer: bool = False,
    skill: str | None = None,
) -> Action:
    """Check a score, or pray over it, asking first if the roll can doom."""
    attempt = find_attempt(ability, edge, prayer=prayer)
    sheet, text = find_controlled(ctx, who), action_text(action)
    if skill:
        attempt = replace(attempt, edge=combined(attempt.edge, Edge.ADVANTAGE))
        text = f"{text} {skill_note(find_skill(sheet.character, skill))}".strip()
    settings = settings_for(ctx, sheet)
    if asks_first(sheet.character, attempt, settings):
        doom = odds(sheet.character, attempt, settings).doom
        ctx.confirm(CheckCanDoom(sheet, attempt.score, doom))
    return play(ctx, sheet, attempt, text=text, secret=secret)


def asks_first(hero: Character, attempt: Attempt, settings: Settings) -> bool:
    """Whether this roll can doom a hero at madness 6, and so needs a Confirm."""
    return on_the_brink(hero) and action_can_doom(hero, attempt, settings)


class RollsCanDoom(Question):
    rolling: list[Sheet]
    score: Score
    at_risk: list[Sheet]


def confirm_any_doom(ctx: GameContext, rolls: list[tuple[Sheet, Attempt]]) -> None:
    """Ask first, if any of these answers to a call or a match can doom its hero."""
    risky = [
        (sheet, attempt)
        for sheet, attempt in rolls
        if asks_first(sheet.character, attempt, settings_for(ctx, sheet))
    ]
    if not risky:
        return
    _, first_attempt = risky[0]
    rolling = [sheet for sheet, _ in rolls]
    at_risk = [sheet for sheet, _ in risky]
    ctx.confirm(RollsCanDoom(rolling, first_attempt.score, at_risk))


def action_text(typed: str) -> str:
    """A player's words for an action, on one line and within the limit."""
    if len(text := one_line(typed)) > ACTION_LIMIT:
        raise Refusal(f"An action may have {ACTION_LIMIT} characters at most: shorten it.")
    return text


def play(
    ctx: GameContext,
    sheet: Sheet,
    attempt: Attempt,
    *,
    text: str = "",
    secret: bool = False,
    call: int | None = None,
    match: int | None = None,
) -> Action:
    """Roll an action and record it."""
    settings = settings_for(ctx, sheet)
    outcome = act(sheet.character, attempt, ctx.dice, settings)
    details = ActionDetails(
        score=attempt.score,
        edge=attempt.edge,
        hubris_test=settings.hubris_test,
        seventh_point=settings.seventh_point,
        deadly=settings.deadly,
        call=call,
        match=match,
    )
    kind: EntryKind = "pray" if attempt.prayer else "check"
    view = ctx.record(
        kind, step(sheet, outcome), text=text, details=details, parent=call or match, secret=secret
    )
    roll = outcome.roll
    can_burn = may_burn(outcome.character, roll)
    return Action(view, view.number, roll, can_burn, roll.overreach > 0)


def load_action(ctx: GameContext, number: int) -> Action:
    """The action that this entry is part of."""
    first = load_origin(ctx, number)
    cast = ctx.store.sheets.get(first.cast_ids)
    return action_of(ctx, first, ctx.store.journal.children([first.number]), cast)


def load_origin(ctx: GameContext, number: int) -> Entry:
    """The live entry that began the roll which this entry is part of."""
    entry = ctx.store.journal.get(number)
    if entry and origin_of(entry) != number:
        entry = ctx.store.journal.get(origin_of(entry))
    if entry is None or entry.undone:
        raise Refusal("That has been undone or erased: see /log for how things stand.")
    return entry


def action_of(
    ctx: GameContext, first: Entry, children: Sequence[Entry], cast: Mapping[int, Sheet]
) -> Action:
    """An action as it stands, from its first entry and those that follow from it."""
    chain, sheet = burn_chain(first, children), cast[first.character_ids[0]]
    followed_by = {entry.kind for entry in children}
    own, *struck = chain[-1].parts
    overturned = [beat for entry in chain[:-1] for beat in _overturned(entry.beats)]
    beats = (*overturned, *own.beats)
    roll = last_roll(beats)
    hidden = first.secret and "reveal" not in followed_by
    view = EntryView.of(first, cast, for_gm=ctx.is_gm, hidden=hidden)
    whole = replace(view, number=chain[-1].number, parts=(Part(sheet.id, beats), *struck))
    # In a round or a match a foe burns by itself, so no Burn is offered for it.
    has_burned = sheet.character.is_foe and (first.details.round or first.details.match)
    burns = may_burn(sheet.character, roll) and not has_burned
    return Action(
        whole,
        first.number,
        roll,
        can_burn=burns and ctx.latest(sheet) == whole.number,
        can_overreach=roll.overreach > 0 and "overreach" not in followed_by,
    )


def burn_chain(first: Entry, children: Sequence[Entry]) -> list[Entry]:
    """An action's first entry, and then each of its burns."""
    return [first, *(entry for entry in children if entry.kind == "burn")]


def _overturned(beats: list[Beat]) -> list[Beat]:
    """The beats of a die that was burned, with all that it brought told as taken back."""
    kept = through_last_die(beats)
    brought = tuple(beat for beat in beats[len(kept) :] if not isinstance(beat, Faded))
    if brought:
        return [*kept, TakenBack(brought)]
    return kept


def through_last_die(beats: list[Beat]) -> list[Beat]:
    """A failure's beats as far as its die, leaving out what that die then brought."""
    last = max(place for place, beat in enumerate(beats) if isinstance(beat, DieBeat))
    return beats[: last + 1]


class MadnessCanDoom(Question):
    sheet: Sheet
    doom: Fraction


@may_ask
@writes
def madness(ctx: GameContext, who: CharacterRef, *, secret: bool = False) -> EntryView:
    """Make the madness check that a GM has called for, asking first if it can doom."""
    sheet = find_controlled(ctx, who)
    hero, settings = sheet.character, settings_for(ctx, sheet)
    require_madness_check(hero)
    if doom := chance_of_doom(hero, lambda dice: madness_check(hero, dice, settings)):
        ctx.confirm(MadnessCanDoom(sheet, doom))
    outcome = madness_check(hero, ctx.dice, settings)
    return ctx.record("madness", step(sheet, outcome), secret=secret)
