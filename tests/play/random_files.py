"""Random episode files that can use every key, and random heroes to play them."""

import json
from dataclasses import replace
from typing import get_args

from rules.character import Item
from rules.episodes.conditions import HeroState, SheetNumber, Sign
from rules.episodes.players import rolled_hero
from rules.matches import FORMS
from rules.scores import ABILITIES, MANIAS, Score
from tests.strategies import SeededDice

TITLE = "Anything"

_FLAGS = ["angered", "famous"]
_SKILLS = ["Climbing", "Omens"]
_ALLIES = ["guide", "dog"]
_ENDINGS = ["victory", "defeat", "mixed"]
_WAYS_ON = ["next", "fork", "fork", "choices", "choices", "check", "check", "match", "battle"]


def as_toml(document):
    return "\n".join(_pairs(document))


def _pairs(table):
    return [f"{json.dumps(key)} = {_value(value)}" for key, value in table.items()]


def _value(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(_pairs(value)) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value)


def random_hero(draw, number):
    """Many are berserkers, mad or doomed, or have an ability of 6 or of 1."""
    name = f"{draw.choice(['Damon', 'Myron', '*Phaon* of the very long and dusty road'])} {number}"
    hero = rolled_hero(SeededDice(draw.random()), name)
    return replace(
        hero,
        madness=draw.choice([0, 0, 0, 3, 5, 6, 6, 7]),
        berserker=draw.random() < 0.35,
        barbarian=draw.random() < 0.2,
        rout=draw.choice([hero.rout, hero.rout, 18]),
        wounds=draw.choice([0, 0, hero.full_hit_points - 1]),
        curses=draw.choice([0, 0, 2]),
        skills=tuple(draw.sample(_SKILLS, draw.randint(0, 1))),
        items=(Item("Drachmas", draw.randint(1, 9)),),
    )


class RandomFile:
    """Each scene can lead to the next, so all are reached. Any way back closes in the end."""

    def __init__(self, draw, length=7, perilous=False):
        self.draw, self.perilous = draw, perilous
        self.keys = [f"scene{place}" for place in range(length)] + ["last"]
        self.scenes = {}

    def document(self):
        draw = self.draw
        for place in range(len(self.keys) - 1):
            self.scenes[self.keys[place]] = self._scene(place)
        self.scenes["last"] = {**self._card(), **self._opening(), "end": draw.choice(_ENDINGS)}
        self.scenes["last"] |= self._some(0.3, offers=[self._offer(0)])
        top = {"format": "grunt-episode", "version": 1, "title": TITLE, "blurb": "It may go ill."}
        top |= {"start": self.keys[0], "heroes": [1, 4], "ready_made": ["Achilles"]}
        top["length"] = "An hour"
        if draw.random() < 0.8:
            top["if_all_die"] = "grave"
            self.scenes["grave"] = self._card() | self._opening() | self._some(0.3, end="defeat")
        self._make_every_name_count()
        counters = {"food": {"name": "Food", "start": 2, "most": 5}, "grudge": {}}
        return {**top, "counters": counters, "cast": self._cast(), "scenes": self.scenes}

    def _make_every_name_count(self):
        """A flag that no scene sets is a fault."""
        self.scenes["last"].setdefault("effects", {})["flags"] = _FLAGS

    def _some(self, chance, /, **keys):
        return {key: value for key, value in keys.items() if self.draw.random() < chance}

    def _cast(self):
        draw, cast = self.draw, {}
        for key in ["thug", "rival", *_ALLIES]:
            cast[key] = {"name": key.capitalize(), "body": draw.randint(3, 12)} | self._some(
                0.5,
                body_per_hero=draw.randint(1, 2),
                mind=draw.randint(3, 15),
                spirit=draw.randint(3, 15),
                weapon=draw.randint(3, 9),
                armour=1,
                skilled=True,
            )
        return cast

    def _text(self):
        return self.draw.choice(["Dust.", "{hero} counts {food}, {not this}.", "So {hero} " * 149])

    def _label(self, number):
        return f"{number} " + self.draw.choice(["Go", "Eat {food}", "a very *long* way " * 4])

    def _card(self):
        card = {"title": self.draw.choice(["A road", "{hero} and {food}"]), "text": self._text()}
        also = [{"text": self._text()} | self._conditions(0.7) for _ in range(2)]
        return card | self._some(0.3, again="Here again.", also=also, gm="A secret.")

    def _opening(self):
        draw = self.draw
        of = draw.choice([*Score, *get_args(SheetNumber)])
        lead = draw.choice(["random", f"highest {of}", f"lowest {of}"])
        return self._some(0.25, lead=lead, chapter="A part") | self._some(
            0.7, effects=self._effects()
        )

    def _scene(self, place):
        draw, way = self.draw, self.draw.choice(_WAYS_ON + ["battle"] * self.perilous)
        scene = self._opening() | {way: getattr(self, f"_{way}")(place)}
        if way in ("next", "fork") and draw.random() < 0.35:
            return scene
        scene |= self._card()
        if draw.random() < 0.2:
            scene.setdefault("effects", {})["rite"] = True
        if way in ("next", "fork", "choices") and draw.random() < 0.5:
            scene["offers"] = [self._offer(number) for number in range(draw.randint(1, 4))]
            scene |= self._some(0.5, picks=draw.randint(1, 2))
        return scene

    def _next(self, place):
        return self.keys[place + 1]

    def _later(self, place):
        return self.draw.choice(self.keys[place + 1 : place + 3])

    def _fork(self, place):
        draw, deck = self.draw, f"deck{place}"
        for card in range(2):
            onward = draw.choice(self.keys[place : place + 2])
            drawn = {"deck": deck, "next": onward} | self._card() | self._opening()
            self.scenes[f"{deck}card{card}"] = drawn | self._conditions(0.4)
        lines = [
            {"if": "visits = 1", "chance": 2, "to": draw.choice(self.keys[: place + 1])},
            {"to": self._later(place), "if": self._condition()} | self._conditions(0.3),
            {"draw": deck} | self._conditions(0.2) | self._some(0.3, chance=4),
        ]
        draw.shuffle(lines)
        return [*lines, {"to": self._next(place)}]

    def _choices(self, place):
        choices = [
            {"label": "{hero} " + self._label(number), "to": self._later(place)}
            | self._conditions(0.3)
            | self._some(0.5, cost=self._cost())
            for number in range(self.draw.choice([2, 3, 9]))
        ]
        choices[0]["to"] = self._next(place)
        return choices

    def _cost(self):
        return {"Drachmas": self.draw.randint(1, 8)} | self._some(0.1, Rope=1)

    def _check(self, place):
        draw = self.draw
        check = {"ability": draw.choice(list(Score))}
        check |= {"success": self._next(place), "failure": self._later(place)}
        return check | self._some(
            0.6,
            who=draw.choice(["all", "one", "lead"]),
            skill=draw.choice(_SKILLS),
            edge=draw.choice(["advantage", "disadvantage"]),
            overreach=draw.choice(["wounds", "curses"]),
        )

    def _match(self, place):
        form = self.draw.choice([form for form in FORMS if form != "test"])
        match = {"form": form, "against": "rival", "win": self._next(place)}
        match["lose"] = self.keys[place + 1 : place + 3][-1]
        return match | self._some(0.6, who=self.draw.choice(["one", "lead"]))

    def _battle(self, place):
        foes = self.draw.choice([{"enemies": {"thug": 2}}, {"per_hero": {"thug": 1}}])
        battle = foes | {"win": self._next(place), "lose": self._later(place)}
        return battle | self._some(0.3, fearless=True, deadly=False, fled=self._later(place))

    def _offer(self, number):
        draw = self.draw
        offer = {"label": self._label(number)} | self._conditions(0.2)
        offer |= self._some(0.3, cost=self._cost(), once=True)
        offer |= self._some(0.8, text=self._text(), effects=self._effects())
        if draw.random() < 0.5:
            offer["check"] = {"ability": draw.choice(list(Score))} | self._some(0.5, skill="Omens")
            offer["failure"] = {"text": self._text(), "effects": self._effects()}
        return offer

    def _amount(self, *signed):
        return self.draw.choice([1, 3, "d6", "2d6+1", *signed])

    def _effects(self):
        draw = self.draw
        perils = {"madness": draw.choice([-2, 1, 3]), "madness_check": True, "night": True}
        effects = self._some(0.3, to="lead", repeat=True)
        effects |= self._some(0.3 if self.perilous else 0.15, **perils)
        return effects | self._some(
            0.15,
            wounds=self._amount(20),
            curses=draw.choice([-2, 1]),
            blessings=1,
            cure=True,
            deed="Did it",
            items={draw.choice(["Drachmas", "Rope"]): self._amount(-2, "-d6")},
            heal=self._amount(),
            saved=1,
            lower=draw.choice(ABILITIES),
            mania={draw.choice(MANIAS): draw.choice([-1, 2])},
            skill=draw.choice(_SKILLS),
            weapon=draw.choice(["Sword", {"name": "Notched axe", "damage": 6}]),
            armour=draw.choice(["Hides", {"name": "Scale coat", "protection": 2}]),
            count={draw.choice(["food", "grudge"]): self._amount(-1, "-d6")},
            unflag=[draw.choice(_FLAGS)],
            dismiss=[draw.choice(_ALLIES)],
            rest=True,
            flags=[draw.choice(_FLAGS)],
            allies=draw.choices(_ALLIES, k=2),
            **{"raise": draw.choice(ABILITIES)},
        )

    def _conditions(self, chance):
        only_if = [self._condition() for _ in range(self.draw.randint(1, 2))]
        conditions = self._some(chance, **{"if": only_if})
        return conditions | self._some(chance / 2, unless=self._condition())

    def _condition(self):
        draw = self.draw
        compared = f"{draw.choice(get_args(Sign))} {draw.randint(1, 4)}"
        about_a_hero = [
            f"{draw.choice([*ABILITIES, *get_args(SheetNumber)])} {compared}",
            draw.choice(["has Spear", "has 5 Drachmas"]),
            f"knows {draw.choice(_SKILLS)}",
            "named Damon",
            f"is {draw.choice(get_args(HeroState))}",
        ]
        about_the_story = [
            draw.choice(_FLAGS),
            *(f"{number} {compared}" for number in ("food", "heroes", "deaths", "visits")),
            f"with {draw.choice(_ALLIES)}",
            f"lead {draw.choice(about_a_hero)}",
        ]
        return draw.choice(about_a_hero + about_the_story)
