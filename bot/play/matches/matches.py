"""/versus: opening a match, and playing its exchanges."""

from dataclasses import dataclass
from typing import Literal

from bot.formats.labels import label_of
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import Step
from bot.play.core.game import reads, writes
from bot.play.core.lookup import CharacterRef, find_controlled, find_in_play, find_score
from bot.play.core.refusal import Refusal
from bot.play.core.roster import in_episodes
from bot.play.matches import exchanges
from bot.play.matches.state import Match, load_match
from bot.play.rolls import actions
from bot.play.rolls.burning import play_burn
from bot.store.kinds import Details, MatchDetails
from bot.store.sheets import Sheet
from rules.folly import may_pray
from rules.forbidden import require_able_to_fight
from rules.matches import FORMS, HIGHEST_GOAL, MatchForm
from rules.scores import Score

SideMove = Literal["burn", "concede"]


@dataclass(frozen=True, slots=True)
class WhichSide:
    """A GM, or the player of both, must say for whom."""

    match: Match
    move: SideMove
    sides: list[Sheet]


@writes
def challenge(
    ctx: GameContext,
    form: MatchForm,
    against: CharacterRef,
    *,
    ability: str | None = None,
    their_ability: str | None = None,
    goal: int | None = None,
    stakes: str = "",
    who: CharacterRef = None,
) -> Match:
    """Open a match between two characters."""
    sheet, rival = find_controlled(ctx, who), find_in_play(ctx, against)
    if rival.id == sheet.id:
        raise Refusal(f"{sheet.name} cannot have a match against themself: name a rival.")
    episodes = in_episodes(ctx)
    if rival.id in episodes and episodes[rival.id] != episodes.get(sheet.id):
        ctx.require_gm(f"challenge {rival.name}, who is in an episode, from outside its party")
    require_able_to_fight(sheet.character)
    require_able_to_fight(rival.character)
    if goal is not None and not 1 <= goal <= HIGHEST_GOAL:
        raise Refusal(f"The goal is a lead of 1 to {HIGHEST_GOAL}: give one in that range.")
    details = MatchDetails(
        form=form,
        sides=(sheet.id, rival.id),
        scores=_scores(form, ability, their_ability),
        goal=goal or FORMS[form].goal,
    )
    # It touches only a foe that it reveals, so that being challenged ends no offer of a burn.
    met = (Step(each, each) for each in (sheet, rival) if each.hidden)
    view = ctx.record("match", *met, text=actions.action_text(stakes), details=details)
    return load_match(ctx, view.number)


def _scores(form: MatchForm, ability: str | None, their_ability: str | None) -> tuple[Score, Score]:
    ours = FORMS[form].score
    if ability:
        ours = find_score(ability)
    if ours is None:
        raise Refusal("A test has no score of its own: name one in the ability option.")
    theirs = ours
    if their_ability:
        theirs = find_score(their_ability)
    if ours.sides != theirs.sides:
        raise Refusal(
            f"{label_of(ours)} takes a d{ours.sides} and {label_of(theirs)} a d{theirs.sides}: "
            "pick two scores that take the same die."
        )
    return ours, theirs


@reads
def load(ctx: GameContext, number: int) -> Match:
    """Look at a match."""
    return load_match(ctx, number)


@reads
def load_for_gm(ctx: GameContext, number: int) -> Match:
    """Look at a match, for a control that only a GM may use."""
    ctx.require_gm("use an overreach")
    return load_match(ctx, number)


@may_ask
@writes
def roll(ctx: GameContext, number: int, exchange: int, *, prayer: bool = False) -> Match:
    """Roll for the caller's side of a match."""
    match = load_match(ctx, number)
    if match.outcome.forfeited_by:
        return match
    _require_exchange(match, exchange)
    if not any(map(ctx.owns, match.sides)):
        if ctx.is_gm:
            way = "use the menu to roll for the absent"
        else:
            way = "start your own with /versus"
        raise Refusal(f"No hero of yours is in this match: {way}.")
    own = [sheet for sheet in match.waiting if ctx.owns(sheet)]
    if not own:
        raise Refusal(f"You have rolled in exchange {exchange}: wait for your rival.")
    if prayer:
        own = [sheet for sheet in own if may_pray(sheet.character, match.attempt(sheet).score)]
        if not own:
            raise Refusal("Prayer is for an ability of 1, and your hero has more: press Roll.")
    return _roll(ctx, match, own, prayer=prayer)


@may_ask
@writes
def roll_for(ctx: GameContext, number: int, exchange: int, ids: list[int]) -> Match:
    """Roll an exchange for rivals who are absent."""
    ctx.require_gm("roll for the absent")
    match = load_match(ctx, number)
    if match.outcome.forfeited_by:
        return match
    _require_exchange(match, exchange)
    sheets = [find_controlled(ctx, sheet.id) for sheet in match.waiting if sheet.id in ids]
    if not sheets:
        raise Refusal(f"They have rolled in exchange {exchange}: see the match's card.")
    return _roll(ctx, match, sheets, prayer=False)


def _require_exchange(match: Match, exchange: int) -> None:
    _require_under_way(match)
    if match.exchange != exchange:
        raise Refusal(
            f"Exchange {exchange} has been rolled: look at the card before you roll again."
        )


def _require_under_way(match: Match) -> None:
    if match.outcome.over:
        raise Refusal("That match is over: start another with /versus.")


def _roll(ctx: GameContext, match: Match, rolling: list[Sheet], *, prayer: bool) -> Match:
    actions.confirm_any_doom(ctx, [(s, match.attempt(s, prayer=prayer)) for s in rolling])
    return exchanges.carry_on(ctx, exchanges.roll_for(ctx, match, rolling, prayer=prayer))


@writes
def roll_it_out(ctx: GameContext, number: int) -> Match:
    """Have the caller's side rolled as its exchanges come, up to any roll that can doom."""
    match = load_match(ctx, number)
    _require_under_way(match)
    own = [sheet for sheet in match.sides if ctx.owns(sheet)]
    if not own:
        raise Refusal("No hero of yours is in this match: start your own with /versus.")
    if not all(exchanges.is_safe(ctx, match, sheet) for sheet in own):
        raise Refusal("That roll can doom, so it is never made unasked: press Roll.")
    for sheet in own:
        if sheet.id not in match.rolling_out:
            ctx.record("roll_out", Step(sheet, sheet), details=Details(match=number), parent=number)
    return exchanges.carry_on(ctx, load_match(ctx, number))


@writes
def burn(ctx: GameContext, number: int, as_of: int, who: int | None = None) -> Match | WhichSide:
    """Burn an advantage on a side's latest failure."""
    match = load_match(ctx, number)
    offers = {each.view.sheet.id: each for each in match.burns}
    sides = _sides_for(ctx, [sheet for sheet in match.sides if sheet.id in offers], who)
    if not sides:
        raise Refusal(
            "You have no burn on offer here. It takes a failure and a blessing or a saved "
            "advantage, and lapses once either side rolls again: play on."
        )
    if not (who or _is_only_their_own(ctx, sides)):
        return WhichSide(match, "burn", sides)
    # A double click must not burn again, on a die that the player has not seen yet.
    if offers[sides[0].id].view.number <= as_of:
        play_burn(ctx, offers[sides[0].id])
    return load_match(ctx, number)


@writes
def concede(ctx: GameContext, number: int, who: int | None = None) -> Match | WhichSide:
    """Give up a match."""
    match = load_match(ctx, number)
    if match.outcome.forfeited_by:
        return match
    _require_under_way(match)
    sides = _sides_for(ctx, match.sides, who)
    if not sides:
        raise Refusal("No hero of yours is in this match: only its rivals, or a GM, can concede.")
    if not (who or _is_only_their_own(ctx, sides)):
        return WhichSide(match, "concede", sides)
    ctx.record("concede", Step(sides[0], sides[0]), details=Details(match=number), parent=number)
    return load_match(ctx, number)


def _is_only_their_own(ctx: GameContext, sides: list[Sheet]) -> bool:
    return len(sides) == 1 and ctx.owns(sides[0])


def _sides_for(ctx: GameContext, sides: list[Sheet], who: int | None) -> list[Sheet]:
    """Those of them that the caller may act for, or only the one that was picked."""
    return [sheet for sheet in sides if (ctx.is_gm or ctx.owns(sheet)) and who in (None, sheet.id)]
