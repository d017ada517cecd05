"""What players do in a scene."""

from dataclasses import replace
from typing import Literal, NamedTuple

from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import Step
from bot.play.core.game import reads, writes
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.episodes.clock import note_own_move, reloaded_with_its_time
from bot.play.episodes.going_on import carry_on
from bot.play.episodes.loading import (
    current_scene,
    find_playthrough,
    own_heroes_in,
    reloaded,
    scene_in_play,
    scene_of,
)
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.recording import record_happening
from bot.play.episodes.rolling import roll_for, roll_for_the_rest
from bot.play.episodes.state import SceneView
from bot.play.rolls import actions
from bot.play.rolls.actions import load_origin
from bot.play.rolls.burning import play_burn
from bot.store.playthroughs import Vote
from bot.store.scene_words import SceneWords
from bot.store.sheets import Sheet
from rules.episodes import offers, perils
from rules.episodes.conditions import Conditions, Has, Knows
from rules.episodes.contests import attempt_of
from rules.episodes.episode import Price
from rules.episodes.words import filled_in
from rules.gear import carried

_AFRESH = "post the scene afresh with /episode status"


@reads
def status(ctx: GameContext, number: int | None = None) -> SceneView:
    """Look at the scene of an episode under way: this channel's, unless one is named."""
    return current_scene(ctx, number)


@reads
def load(ctx: GameContext, number: int) -> SceneView:
    """Look at the last scene of an episode, even one that is over."""
    game = ctx.store.playthroughs.get(load_origin(ctx, number).number)
    return scene_of(ctx, game or find_playthrough(ctx, number))


class Onlooker(NamedTuple):
    """A scene, and what the caller is to it."""

    view: SceneView
    # Their living hero in the party.
    hero: Sheet | None
    # Whether any hero of theirs is in it, even a dead one.
    was_in_it: bool
    is_gm: bool


@reads
def look_on(ctx: GameContext, number: int) -> Onlooker:
    """Look at a scene, for what else the caller can do in it."""
    view = current_scene(ctx, number)
    if view.game.is_gathering:
        raise Refusal("The party is still gathering: use the buttons of its latest card.")
    hero = next(filter(ctx.owns, view.party), None)
    return Onlooker(view, hero, any(map(ctx.owns, view.members)), ctx.is_gm)


def _require_nothing_to_face(view: SceneView) -> None:
    if view.in_peril:
        raise Refusal(f"{view.in_peril[0].name} has something to face first: wait for Face it.")


@writes
def vote(ctx: GameContext, number: int, scene_entry: int, place: int) -> EpisodeUpdate:
    """Cast or change the caller's vote."""
    view = scene_in_play(ctx, number, scene_entry)
    [hero] = [each for each in own_heroes_in(ctx, view) if each in view.voters]
    require_open_choice(view, place)
    return carry_on(ctx, cast_vote(ctx, view, hero, place), was_ready=view.is_ready)


def cast_vote(ctx: GameContext, view: SceneView, hero: Sheet, choice: int) -> SceneView:
    """Record a hero's vote, in place of any earlier one."""
    game, vote = view.game, Vote(hero.id, choice)
    note_own_move(ctx, view)
    if vote in game.votes and not view.is_held:
        return view
    others = (each for each in game.votes if each.character != hero.id)
    voted = replace(game, votes=(*others, vote))
    ctx.record("vote", Step(hero, hero), playthrough=(game, voted), parent=game.scene_entry)
    return scene_of(ctx, voted)


def require_open_choice(view: SceneView, place: int) -> None:
    """Refuse a choice that is closed, or that the party cannot pay for."""
    _require_nothing_to_face(view)
    choice = next((each for each in view.choices if each.place == place), None)
    if choice is None:
        raise Refusal(f"That choice is not open: {_AFRESH}.")
    if not choice.is_affordable:
        payers = [view.cast[who] for who in view.now.here_or_else(view.now.living)]
        raise Refusal(f"The party {_shortfall(payers, choice.price)}: choose another way.")


def _shortfall(heroes: list[Sheet], price: Price) -> str:
    held = {name: sum(carried(hero.character, name) for hero in heroes) for name in price}
    name = next(name for name, count in price.items() if held[name] < count)
    return f"has {held[name]:,} {name}, and that costs {price[name]:,}"


@may_ask
@writes
def take_offer(ctx: GameContext, number: int, scene_entry: int, place: int) -> EpisodeUpdate:
    """Take an offer for the caller's hero, asking first if its check can doom."""
    view = scene_in_play(ctx, number, scene_entry)
    hero = _taker(view, own_heroes_in(ctx, view), place)
    offer = view.scene.offers[place]
    if offer.check:
        actions.confirm_any_doom(ctx, [(hero, offers.attempt_at(view.now, hero.id, offer.check))])
    step, text = offers.take_offer(view.now, hero.id, place, ctx.dice)
    words = SceneWords(title=filled_in(view.now, offer.label), body=text)
    record_happening(ctx, view, "offer", step, words, of=hero)
    now = reloaded_with_its_time(ctx, view)
    if not now.in_peril:
        note_own_move(ctx, view)
    return carry_on(ctx, now, was_ready=view.is_ready)


def _taker(view: SceneView, own: list[Sheet], place: int) -> Sheet:
    """The first of the caller's heroes who can take an offer."""
    if place not in range(len(view.scene.offers)):
        raise Refusal(f"There is no such offer here: {_AFRESH}.")
    for hero in own:
        if offers.obstacle(view.now, hero.id, place) is None:
            return hero
    raise Refusal(_why_not_for(view, own[0], place))


def _unmet(hero: Sheet, conditions: Conditions) -> str:
    """What a hero lacks or has already. Flags and counters are the story's secrets."""
    for condition in conditions.only_if:
        if isinstance(condition, Has) and not condition.holds_for(hero.character):
            return f", who lacks {condition.count:,} {condition.name}"
        if isinstance(condition, Knows) and not condition.holds_for(hero.character):
            return f", who does not know {condition.skill}"
    for condition in conditions.unless:
        if isinstance(condition, Has) and condition.holds_for(hero.character):
            return f", who has {condition.name} already"
    return ""


def _why_not_for(view: SceneView, hero: Sheet, place: int) -> str:
    obstacle = offers.obstacle(view.now, hero.id, place)
    if obstacle == "in_peril":
        return f"{hero.name} has something to face first: press Face it."
    if obstacle == "no_picks_left":
        return f"{hero.name} has no pick left in this scene: go on when you are ready."
    if obstacle == "taken":
        return f"{hero.name} has had that, and it comes only once: pick another, or go on."
    if obstacle == "not_for_them":
        cause = _unmet(hero, view.scene.offers[place].conditions)
        return f"That offer is not for {hero.name}{cause}: take another, or move on."
    if obstacle == "of_no_use":
        return (
            f"{hero.name} has as good already, or no room for it, and pays nothing: pick another."
        )
    shortfall = _shortfall([hero], view.scene.offers[place].cost)
    return f"{hero.name} {shortfall}: pick another, or ask a friend for a gift."


class FaceItFor(Question):
    """A GM's press for another's hero."""

    sheet: Sheet
    as_of: int


@may_ask
@writes
def face(ctx: GameContext, number: int, scene_entry: int, as_of: int) -> EpisodeUpdate:
    """Face what can kill or doom the caller's hero. A GM is asked first, for another's."""
    view = scene_in_play(ctx, number, scene_entry)
    if not view.in_peril:
        raise Refusal("There is nothing to face now: see the latest card.")
    hero = next(filter(ctx.owns, view.in_peril), view.in_peril[0])
    if not (ctx.owns(hero) or ctx.is_gm):
        raise Refusal(f"That is for {hero.name} to face: wait for their player, or for a GM.")
    # The second press of a double click must face nothing, even for another hero.
    at_stake = {hero.id, *(each.id for each in view.members if ctx.owns(each))}
    newer = [entry for entry in view.happenings if entry.number > as_of]
    if any(at_stake.intersection(entry.character_ids) for entry in newer):
        raise Refusal("That card was out of date: look at it again before you press.")
    if not ctx.owns(hero):
        ctx.confirm(FaceItFor(hero, as_of))
    record_happening(ctx, view, "face", perils.face(view.now, hero.id, ctx.dice), of=hero)
    now = reloaded_with_its_time(ctx, view)
    if now.in_peril and not perils.perils_of(now.now, hero.id):
        note_own_move(ctx, view)
    return carry_on(ctx, now)


@may_ask
@writes
def roll(
    ctx: GameContext,
    number: int,
    scene_entry: int,
    as_of: int,
    how: Literal["roll", "pray", "out"] = "roll",
) -> EpisodeUpdate:
    """Roll for the caller's hero, asking first if it can doom. "out" rolls the whole match."""
    view = scene_in_play(ctx, number, scene_entry)
    own = own_heroes_in(ctx, view)
    _require_nothing_to_face(view)
    hero = next((each for each in own if each in view.yet_to_act), None)
    if view.match and not view.yet_to_act:
        return carry_on(ctx, view, was_ready=True)
    if hero is None or view.is_by_vote:
        raise Refusal(_why_no_roll(view, own[0]))
    _require_no_double_click(view, own, as_of)
    attempt = attempt_of(view.scene, hero.character, prayer=how == "pray")
    actions.confirm_any_doom(ctx, [(hero, attempt)])
    view = roll_for(ctx, view, hero, prayer=how == "pray")
    if view.call:
        note_own_move(ctx, view)
    elif how == "out":
        view = roll_for_the_rest(ctx, view)
    return carry_on(ctx, view)


def _require_no_double_click(view: SceneView, own: list[Sheet], as_of: int) -> None:
    if view.match and any(each.first > as_of for each in view.match.latest):
        raise Refusal("That exchange has been rolled: look at the card before you roll again.")
    answers = view.call.answers if view.call else []
    if any(each.first > as_of and each.view.sheet in own for each in answers):
        raise Refusal("You have just rolled: look at the card before you roll for another hero.")


def _why_no_roll(view: SceneView, hero: Sheet) -> str:
    if view.match:
        return f"{view.match.sides[0].name} speaks for the party: wait for the result."
    if view.call:
        return "You have rolled, or have no roll in this check: wait for the next scene."
    if len(view.yet_to_act) == 1:
        return f"This roll is for {view.yet_to_act[0].name}: wait for their player."
    return f"{hero.name} cannot roll for this: leave it to the others, or press Go on."


@writes
def burn(ctx: GameContext, number: int, scene_entry: int, as_of: int) -> EpisodeUpdate:
    """Burn on the caller's failure, unless its die is newer than the card that was pressed."""
    view = scene_in_play(ctx, number, scene_entry)
    own = [each for each in view.burns if ctx.owns(each.view.sheet)]
    if not own:
        raise Refusal(
            "You have no burn on offer here. It takes a failure and a blessing or a saved "
            "advantage: play on."
        )
    if own[0].view.number <= as_of:
        play_burn(ctx, own[0])
        note_own_move(ctx, view)
    return carry_on(ctx, reloaded(ctx, view.game), was_ready=view.is_ready)


@reads
def for_the_rite(ctx: GameContext, number: int, scene_entry: int) -> int:
    """Find the caller's hero in a scene that offers the rite."""
    view = scene_in_play(ctx, number, scene_entry)
    hero = own_heroes_in(ctx, view)[0]
    if hero in view.in_peril:
        raise Refusal(f"{hero.name} has something to face first: press Face it.")
    return hero.id
