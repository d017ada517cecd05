"""A scene's offers, which each player takes for their own hero."""

from dataclasses import replace
from typing import Literal, NamedTuple

from rules.action import Attempt, act
from rules.character import Character
from rules.dice import Dice
from rules.episodes import loot
from rules.episodes.effects import apply_effects
from rules.episodes.episode import Effects, Offer, OfferCheck
from rules.episodes.perils import perils_of, spare_heroes
from rules.episodes.story import HeroId, Pick, Situation, StoryStep
from rules.episodes.words import Words, filled_in
from rules.gear import skill_edge
from rules.scratchpad import Scratchpad

Obstacle = Literal["in_peril", "no_picks_left", "taken", "not_for_them", "too_dear", "of_no_use"]


class TakenOffer(NamedTuple):
    step: StoryStep
    text: Words


def obstacle(now: Situation, who: HeroId, place: int) -> Obstacle | None:
    """Why this hero cannot take this offer, if he cannot."""
    offer = now.scene.offers[place]
    if perils_of(now, who):
        return "in_peril"
    if picks_left(now, who) == 0:
        return "no_picks_left"
    if _pick(now, who, place) in now.story.used_up:
        return "taken"
    if not offer.conditions.hold(now, among=[who]):
        return "not_for_them"
    if not loot.can_pay([now.heroes[who]], offer.cost):
        return "too_dear"
    if offer.cost and _is_only_unusable_gear(now.heroes[who], offer):
        return "of_no_use"
    return None


def _is_only_unusable_gear(hero: Character, offer: Offer) -> bool:
    """Whether all that an offer sells is a weapon or armour that this hero would leave behind."""
    effects = offer.success.effects
    if offer.check or not (effects.weapon or effects.armour):
        return False
    if effects != Effects(weapon=effects.weapon, armour=effects.armour):
        return False
    pad = Scratchpad(hero)
    if effects.weapon:
        loot.add_weapon(pad, effects.weapon)
    if effects.armour:
        loot.add_armour(pad, effects.armour)
    return pad.character == hero


def picks_left(now: Situation, who: HeroId) -> int | None:
    """How many more offers this hero may take in this visit. None is any number."""
    if now.scene.picks is None:
        return None
    return max(0, now.scene.picks - sum(pick.hero == who for pick in now.story.picks))


def offers_for(now: Situation, who: HeroId) -> list[int]:
    """The places of the offers that this hero can take."""
    return [place for place in range(len(now.scene.offers)) if not obstacle(now, who, place)]


def offers_on_show(now: Situation) -> list[int]:
    """The places of those that are open to anyone. One that is too dear, or no use, still shows."""
    return [
        place
        for place in range(len(now.scene.offers))
        if any(obstacle(now, who, place) in (None, "too_dear", "of_no_use") for who in now.living)
    ]


def attempt_at(now: Situation, who: HeroId, check: OfferCheck) -> Attempt:
    """What a hero rolls for an offer."""
    return Attempt(check.ability, skill_edge(now.heroes[who], check.skill))


def take_offer(now: Situation, who: HeroId, place: int, dice: Dice) -> TakenOffer:
    """Pay for an offer that has no obstacle, roll any check, and have its effects."""
    offer, pick, story = now.scene.offers[place], _pick(now, who, place), now.story
    story = replace(story, picks=(*story.picks, pick))
    if offer.once:
        story = replace(story, used_up=(*story.used_up, pick))
    step = StoryStep(now.with_story(story), dice, beats={who: []})
    loot.pay(step, offer.cost, [who])
    result = offer.success
    if offer.check:
        action = act(step.now.heroes[who], attempt_at(now, who, offer.check), dice, now.settings)
        step.follow(who, action)
        if not action.roll.success:
            result = offer.failure
    apply_effects(step, result.effects, [who])
    spare_heroes(step, now.away - {who})
    return TakenOffer(step, filled_in(step.now, result.text, who))


def _pick(now: Situation, who: HeroId, place: int) -> Pick:
    return Pick(who, now.story.scene or 0, place)
