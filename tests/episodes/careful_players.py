"""Players of The Ten Thousand who feed the army and rest when hurt, and else choose at random."""

from functools import cache
from statistics import mean

from rules.episodes.players import RandomPlayers
from tests.episodes.shipped import shipped_episode

# Where an encounter is over.
HUBS = ("march", "dawn", "reckoning")
LOW_ON_FOOD = 5
HURT = 3


def ways_on(scene):
    """The keys of the scenes that this one can lead to, decks aside."""
    keys = [scene.next, *(each.to for each in (*scene.choices, *scene.fork))]
    if scene.check:
        keys += [scene.check.success, scene.check.failure]
    if contest := scene.battle or scene.match:
        keys += [contest.win, contest.lose]
    return [key for key in keys if key]


@cache
def food_to_expect(key):
    """The food that a scene and the rest of its encounter bring, on average."""
    scene = shipped_episode("the-ten-thousand").scenes[key]
    if key in HUBS or scene.chapter or scene.end:
        return 0
    later = mean(food_to_expect(each) for each in ways_on(scene))
    return scene.effects.count.get("food", 0) + later


class CarefulPlayers(RandomPlayers):
    def vote(self, now, who, choices, /):
        if now.count("food") <= LOW_ON_FOOD:
            food = [food_to_expect(now.scene.choices[c.place].to) for c in choices]
            choices = [c for c, brings in zip(choices, food, strict=True) if brings == max(food)]
        return super().vote(now, who, choices)

    def offer(self, now, who, places, /):
        effects = {place: now.scene.offers[place].success.effects for place in places}
        resting = [place for place in places if effects[place].heal]
        feeding = [place for place in places if "food" in effects[place].count]
        if resting and now.heroes[who].wounds >= HURT:
            return resting[0]
        if feeding:
            return feeding[0]
        return super().offer(now, who, places)
