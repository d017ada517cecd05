"""/gm call: one check asked of many, and their answers."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.play.calls.call_targets import called_heroes
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.deadlines import deadline_of
from bot.play.core.game import reads, writes
from bot.play.core.lookup import find_attempt, find_in_play
from bot.play.core.policy import policy_of
from bot.play.core.refusal import FromOlderVersion, Refusal
from bot.play.rolls import actions
from bot.play.rolls.actions import Action
from bot.play.rolls.burning import play_burn
from bot.store.deadlines import Deadline
from bot.store.entry import Entry
from bot.store.kinds import CallDetails
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from bot.store.skill_note import skill_note, split_skill
from rules.action import Attempt
from rules.character import Character
from rules.folly import may_pray
from rules.forbidden import require_living
from rules.gear import combined, skill_edge
from rules.names import fold, one_line
from rules.odds import action_can_doom
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class Call:
    entry: Entry
    answers: list[Action]
    waiting: list[Sheet]
    # Those who died, retired or were deleted before they answered.
    unable: list[Sheet]
    # The table's latest entry. Buttons carry it, so that a double click can be told.
    as_of: int
    deadline: Deadline | None
    is_closed: bool

    @property
    def holding_up(self) -> list[Sheet]:
        return [sheet for sheet in self.waiting if not sheet.away]

    @property
    def score(self) -> Score:
        return self.entry.details_as(CallDetails).score

    def attempt(self, hero: Character | None = None, *, prayer: bool = False) -> Attempt:
        """What is asked, with an advantage for a hero who has the skill that the call names."""
        edge = self.entry.details_as(CallDetails).edge
        if hero:
            _, skill = split_skill(self.entry.text)
            edge = combined(edge, skill_edge(hero, skill))
        return Attempt(self.score, edge, prayer)


@dataclass(frozen=True, slots=True)
class BurnChoice:
    call: Call
    offers: list[Action]


@writes
def call(
    ctx: GameContext,
    ability: str,
    action: str = "",
    edge: str | None = None,
    players: str = "",
    skill: str = "",
) -> Call:
    """Ask heroes for one check."""
    ctx.require_gm("call for a check")
    called = called_heroes(ctx, players, "roll for it with /check")
    attempt, ids = find_attempt(ability, edge), tuple(each.id for each in called)
    details = CallDetails(score=attempt.score, edge=attempt.edge, called=ids)
    text = actions.action_text(action)
    if fold(skill):
        text += f" {skill_note(one_line(skill))}"
    # The entry names no hero as changed, so that being called ends no offer of a burn.
    view = ctx.record("call", text=text.strip(), details=details)
    return load_call(ctx, view.number)


@may_ask
@writes
def roll(ctx: GameContext, number: int, as_of: int, *, prayer: bool = False) -> Call:
    """Answer a call for the caller's next hero, asking first if the roll can doom."""
    call = load_call(ctx, number)
    theirs = [each for each in call.answers if ctx.owns(each.view.sheet)]
    waiting = [sheet for sheet in call.waiting if ctx.owns(sheet)]
    if call.is_closed:
        raise Refusal("The GM has closed that call: play on, or use /check.")
    if not waiting:
        _refuse_the_unable(ctx, [sheet for sheet in call.unable if ctx.owns(sheet)])
    if not waiting and not theirs:
        if ctx.is_gm:
            way = "use the menu to roll for the absent"
        else:
            way = "ask the GM, or use /check"
        raise Refusal(f"No hero of yours was called: {way}.")
    if not waiting or any(each.first > as_of for each in theirs):
        raise Refusal("You have answered this call: your result is on its card.")
    if not prayer:
        return _answer(ctx, call, waiting[:1])
    able = [sheet for sheet in waiting if may_pray(sheet.character, call.score)]
    if not able:
        raise Refusal(f"Prayer is for an ability of 1, and {waiting[0].name} has more: press Roll.")
    return _answer(ctx, call, able[:1], prayer=True)


@may_ask
@writes
def answer_for_absent(ctx: GameContext, number: int, ids: list[int]) -> Call:
    """Answer a call for these heroes, as a GM."""
    ctx.require_gm("roll for the absent")
    call = load_call(ctx, number)
    absent = [sheet for sheet in call.waiting if sheet.id in ids]
    if not absent:
        _refuse_the_unable(ctx, [sheet for sheet in call.unable if sheet.id in ids])
        raise Refusal("They have answered already: their results are on the card.")
    return _answer(ctx, call, absent)


def _refuse_the_unable(ctx: GameContext, unable: list[Sheet]) -> None:
    """Refuse with the reason why a hero cannot roll: dead, retired or deleted."""
    for sheet in unable:
        require_living(find_in_play(ctx, sheet.id).character)


def _answer(ctx: GameContext, call: Call, sheets: list[Sheet], *, prayer: bool = False) -> Call:
    rolls = [(sheet, call.attempt(sheet.character, prayer=prayer)) for sheet in sheets]
    actions.confirm_any_doom(ctx, rolls)
    for sheet, attempt in rolls:
        # The words of the call stay in the GM's entry, where an erasure will find them.
        actions.play(ctx, sheet, attempt, call=call.entry.number)
    return carry_on(ctx, load_call(ctx, call.entry.number))


def carry_on(ctx: GameContext, call: Call) -> Call:
    """Once the others have answered, roll for those who are away."""
    if call.answers and not call.holding_up:
        return roll_for_the_rest(ctx, call)
    return call


def roll_for_the_rest(ctx: GameContext, call: Call) -> Call:
    """Have the bot roll for all who have not answered, unless the roll can doom them."""
    bot, number = ctx.as_the_bot(), call.entry.number
    for sheet in call.waiting:
        attempt = call.attempt(sheet.character)
        if not action_can_doom(sheet.character, attempt, ctx.settings):
            actions.play(bot, sheet, attempt, call=number)
    if call.waiting:
        return load_call(ctx, number)
    return call


@writes
def burn(ctx: GameContext, number: int, as_of: int) -> Call | BurnChoice:
    """Burn on the caller's own failure in a call or, if that is not the only choice, ask whose."""
    call = load_call(ctx, number)
    theirs = [each for each in call.answers if ctx.owns(each.view.sheet)]
    controlled = call.answers if ctx.is_gm else theirs
    offers = [each for each in controlled if each.can_burn]
    is_only_their_own = len(offers) == 1 and offers[0] in theirs
    if offers and not is_only_their_own:
        return BurnChoice(call, offers)
    if any(each.view.number > as_of for each in offers or theirs):
        # A double click must not burn again, on a die that the player has not seen yet.
        return call
    if not offers:
        raise Refusal(
            "You have no burn on offer here. It takes a failure and a blessing or a saved "
            "advantage, and lapses when anything else happens to your hero: "
            "see their latest card, or play on."
        )
    play_burn(ctx, offers[0])
    return load_call(ctx, number)


@reads
def load(ctx: GameContext, number: int) -> Call:
    """Look at a call."""
    return load_call(ctx, number)


@reads
def load_for_gm(ctx: GameContext, number: int) -> Call:
    """Look at a call, for a control that only a GM may use."""
    ctx.require_gm("use that button")
    return load_call(ctx, number)


def load_call(ctx: GameContext, number: int) -> Call:
    """Rebuild a call from its entry and the answers to it."""
    journal = ctx.store.journal
    entry = actions.load_origin(ctx, number)
    if entry.details.battle:  # an old release stored a foes' turn as a call
        raise FromOlderVersion
    called = entry.details_as(CallDetails).called
    sheets = ctx.store.sheets.get(called)
    children = journal.children([number])
    is_closed = any(each.kind == "close" for each in children)
    firsts = [each for each in children if policy_of(each).is_action]
    followers = journal.children(first.number for first in firsts)
    answers = [
        actions.action_of(
            ctx,
            first,
            [each for each in followers if each.parent == first.number],
            sheets,
        )
        for first in firsts
    ]
    answered = {first.character_ids[0] for first in firsts}
    silent = [sheets[who] for who in called if not (is_closed or who in answered)]
    waiting = [sheet for sheet in silent if sheet.can_roll]
    unable = [sheet for sheet in silent if sheet not in waiting]
    deadline = deadline_of(ctx.store, SharedCard("call", number))
    return Call(entry, answers, waiting, unable, ctx.store.last_entry, deadline, is_closed)


def open_calls(ctx: GameContext, character_ids: Collection[int]) -> list[Call]:
    """The calls to any of these heroes that still wait for a roll, latest first."""
    heroes = set(character_ids)
    calls = [
        load_call(ctx, entry.number)
        for entry in reversed(ctx.store.journal.unanswered_calls())
        if heroes.intersection(entry.details_as(CallDetails).called)
    ]
    return [call for call in calls if call.waiting]
