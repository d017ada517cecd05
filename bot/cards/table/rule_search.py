"""Finding the topics of /rules that a word or a question is about."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from math import sqrt

from bot.cards.table.topics import TOPICS, Topic
from bot.formats.likeness import likest
from rules.names import fold

# More search words for each topic: players' own words, and ones too common to point to it.
_ALSO_CALLED = {
    "dice": "roll, d6, d20, critical, crit, fumble, natural, nat, roll a 20, which die, basics, "
    "how to play, succeed, success, difficulty, dc, modifier, bonus, saving throw, odds, test, "
    "skill check, stealth, sneak, climb, gm call",
    "scores": "stats, attributes, character sheet, sheet, body, mind, spirit, endurance, dex, "
    "dexterity, constitution, intelligence, wisdom, charisma, perception, str, agi, eso",
    "manias": "panic, past 18",
    "pathos": "experience, xp, fame, reputation",
    "hit": "hitpoints, health, hurt, injured, injury, recover, rest, zero, unconscious, "
    "knocked out, sleep, camp, first aid, bleeding, downed, ko, 0 hp",
    "heroes": "create, creation, new character, make a character, chargen, pregen, monster, npc, "
    "class, background",
    "blessings": "luck, inspiration, saved",
    "burning": "reroll, try again, retry, trained, untrained",
    "hubris": "goddess, roll a 6",
    "prayer": "gods, ability of 1, religion",
    "madness": "mad, insane, insanity, crazy, sanity",
    "doom": "die, dies, died, death, killed, revive, resurrect, resurrection, back to life, "
    "madness 7, permadeath",
    "berserkers": "berserk, frenzy, rage",
    "nightfall": "night, level, level up, levelling, improve, raise an ability, rage ends, "
    "advancement, progression",
    "overreach": "fail, failure",
    "battle": "combat, to hit, hitting, hit chance, hit someone, attack roll, miss, melee",
    "gear": "equipment, equip, armor, sword, spear, skilled, helmet, bow, archery, ranged, dagger, "
    "ranged attack, unarmed, dual wield, proficiency, weapon damage",
    "items": "inventory, money, gold, coin, drachmas, treasure, give, trade, carry, weight, "
    "encumbrance, pack, ammo, arrows, food, rations, potion",
    "blows": "reckoned, named, how much damage, defence, defense, house rule, ac, armour class, "
    "armor class, soak, damage reduction, calculate damage, damage calculated",
    "rounds": "initiative, turn order, surrender, board, goes first, skip, pvp, target",
    "moves": "something else, protect, defend, cover, stun, trick, scare, run away, escape, "
    "retreat, dodge, parry, block, grapple, disarm, intimidate, stunt, taunt",
    "allies": "morale, courage, friendly, companion, side, outnumbered, forecast, roll for it, "
    "death save, death roll, fate, pet, sidekick",
    "matches": "versus, vs, opposed, flight, race, boxing, wrestling, poetry, council, negotiate, "
    "persuade, persuasion, debate",
    "between": "recruit, recruitment, rapine, pillage, cripple, maimed, prophecy, oracle, seer, "
    "downtime, hire, mercenary, buy, sell, shop, shopping, market, "
    "temple, offering, other forms, between",
    "episodes": "story, adventure, quest, solo, alone, no gm, without a gm, play without, afk, "
    "absent, play by post, turn time, timer",
    "secrets": "hidden roll, private, take back, mistake",
    "contest": "lead, leadership",
    "death": "after a battle, after a fight, aftermath, trauma",
}
# The words of a question that say nothing of its subject.
_FILLER = re.compile(
    r"\b(a|about|am|an|and|are|at|be|by|can|could|did|do|does|explain|for|from|get|go|happens?"
    r"|has|have|how|i|if|in|is|it|its|many|me|means?|much|my|of|on|or|our|please|rules?|s|should"
    r"|so|t|tell|that|the|there|this|to|use|was|we|whats?|when|where|who|why|will|with|works?"
    r"|would|you|your)\b"
)
# So that "raging" finds "rage", and "lashes out" finds "lash out".
_ENDING = re.compile(r"(?<=\w{3})(ings?|e[sd]?|(?<!s)s)$")


_TITLE_WEIGHT, _NAME_WEIGHT, _PAIR_WEIGHT = 4, 3, 0.5
# How alike, out of 100, a word must be to one of the rules' to be taken for a misspelling of it.
_LEAST_ALIKE = 85
# Shorter words are too like each other: "spell" is no slip for "sell".
_SHORTEST_MISSPELT = 6


def _stems(text: str) -> list[str]:
    return [_ENDING.sub("", word) for word in re.findall(r"\w+", fold(text))]


def _subject(text: str) -> list[str]:
    return _stems(_FILLER.sub("", fold(text)))


def _name_phrase(name: str) -> str:
    """Without its fillers, unless they tell it from one word: "to hit" is not "hit"."""
    if len(_subject(name)) == 1 and not fold(name).startswith(("the ", "a ")):
        return " ".join(_stems(name))
    return " ".join(_subject(name))


def _weights(topic: Topic) -> dict[str, float]:
    """How strongly each word or phrase points to a topic: its names count for most."""
    stems = _subject(f"{topic.title} {topic.text}")
    weights = {stem: count / (count + 1) for stem, count in Counter(stems).items()}
    weights |= dict.fromkeys(map(" ".join, pairwise(stems)), _PAIR_WEIGHT)
    for names, weight in (
        (f"{topic.terms}, {_ALSO_CALLED.get(topic.key, '')}", _NAME_WEIGHT),
        (topic.title.replace(" and ", ","), _TITLE_WEIGHT),
    ):
        for phrase in filter(None, map(_name_phrase, names.split(","))):
            # A phrase tells more than its words do apart.
            weights[phrase] = weights.get(phrase, 0) + weight * len(phrase.split())
    return weights


class _Index:
    def __init__(self) -> None:
        self.weights = {topic: _weights(topic) for topic in TOPICS}
        # How many topics have each phrase. The fewer, the more it tells.
        self.spread = Counter(phrase for weights in self.weights.values() for phrase in weights)
        self.words = [phrase for phrase in self.spread if " " not in phrase]


# Autocomplete searches at every keystroke, so the rulebook is read once, at the first search.
_index = cache(_Index)
_BY_TITLE = {fold(topic.title): topic for topic in TOPICS}


def topics_about(typed: str) -> list[Topic]:
    """Those that have any of its words, the best fit first."""
    # A suggestion that is edited after it is picked arrives as its label: the title, then terms.
    if named := _BY_TITLE.get(fold(typed).partition(" ·")[0]):
        return [named]
    if not _subject(typed):
        return TOPICS
    index = _index()
    known = sorted(_phrases_asked(typed, index) & index.spread.keys())
    fit = {
        topic: sum(weights.get(phrase, 0) / sqrt(index.spread[phrase]) for phrase in known)
        for topic, weights in index.weights.items()
    }
    return sorted((topic for topic in fit if fit[topic]), key=fit.__getitem__, reverse=True)


def _phrases_asked(typed: str, index: _Index) -> set[str]:
    """Its words, runs of two or three of them, and what a word that no rule has may stand for."""
    subject = _subject(typed)
    asked = set(subject)
    for words in (subject, _stems(typed)):
        for length in (2, 3):
            asked |= {" ".join(words[at : at + length]) for at in range(len(words) - length + 1)}
    for stem in set(subject) - index.spread.keys():
        begun = {word for word in index.words if word.startswith(stem)}
        if begun and stem == subject[-1]:  # it may be half typed
            asked |= begun
        elif len(stem) >= _SHORTEST_MISSPELT:
            asked.update(likest(stem, index.words, _LEAST_ALIKE, most=5))
    return asked
