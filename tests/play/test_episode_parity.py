"""The table and the checker play a file alike, given the same dice and the same decisions."""

import random
from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest

from bot.cards.battle.controls import FoesActButton, NextRoundButton, TurnButton
from bot.cards.episodes import controls as ids
from bot.formats.episode_file import keys
from bot.formats.episode_file.reader import check_file
from bot.store.scene_words import SceneWords
from bot.store.shared_cards import SharedCard
from rules.episodes import moments
from rules.episodes.autoplay import autoplay
from rules.episodes.conditions import Condition
from rules.episodes.words import scene_words
from tests.play.quick_table import controls_of
from tests.play.random_files import TITLE, RandomFile, as_toml, random_hero
from tests.strategies import SeededDice

SEEDS = range(24)
# These begin with a match that is drawn.
DRAWN = (5, 17)
# The vote of one who comes after the others have settled it.
TOO_LATE = -1


class Deciding:
    """Players who decide at random, and remember what the checker's moments leave out."""

    def __init__(self, draw):
        self.draw, self.heroes_made = draw, 0
        self.ballots = []

    def vote(self, now, who, choices):
        if who == now.living[0]:
            self.ballots.append({})
        votes = self.ballots[-1]
        most = max(Counter(votes.values()).values(), default=0)
        if 2 * most > len(now.living) and not now.scene.waits_for_all:
            return TOO_LATE
        votes[who] = self.draw.choice(choices).place
        return votes[who]

    def offer(self, _now, _who, places):
        return self.draw.choice([*places, None])

    def takes_the_rite(self, _now, _who):
        return self.draw.random() < 0.5

    def roller(self, _now, able):
        return self.draw.choice(able)

    def newcomer(self):
        self.heroes_made += 1
        return random_hero(self.draw, self.heroes_made)


class Trial:
    """A random file, and the checker's play of it."""

    def __init__(self, seed):
        draw = random.Random(seed)
        self.document = RandomFile(draw).document()
        self.players, self.dice = Deciding(draw), self.new_dice(seed)
        self.heroes = [self.players.newcomer() for _ in range(draw.randint(1, 4))]
        if seed in DRAWN:
            self._open_with_a_draw()
        self.episode = check_file(as_toml(self.document).encode()).episode
        self.play = autoplay(self.episode, self.heroes, self.dice, self.players)

    @staticmethod
    def new_dice(seed):
        return Level(seed) if seed in DRAWN else SeededDice(seed)

    def _open_with_a_draw(self):
        """By chance alone, too few matches are level after ten exchanges."""
        match = {"form": "bout", "against": "twin", "win": "last", "lose": self.document["start"]}
        self.document["scenes"]["ring"] = {"title": "A ring", "text": "Sand.", "match": match}
        self.document["cast"]["twin"] = {"name": "Twin", "body": 9}
        self.document["start"] = "ring"
        body = {"strength": 3, "stamina": 3, "agility": 3, "curses": 0, "wounds": 0}
        self.heroes = [replace(hero, **body) for hero in self.heroes]


class Level(SeededDice):
    """The first ten exchanges are all alike."""

    def roll(self, sides):
        if len(self.rolled) >= 20:
            return super().roll(sides)
        self.rolled.append((sides, 5))
        return 5


class Replay:
    """Makes the checker's decisions at a table, by its cards. Hero 1 is user 1's, and so on."""

    def __init__(self, table, checked):
        self.table, self.checked = table, checked
        self.ballots = iter(checked.players.ballots)
        self.scenes_opened = 0

    async def run(self):
        table, checked = self.table, self.checked
        await table.add_file(as_toml(checked.document))
        for who, hero in enumerate(checked.heroes, 1):
            await table.add_hero(who, hero)
        self.number = await table.begin(TITLE, range(1, len(checked.heroes) + 1))
        plays = {
            moments.Opened: self.open,
            moments.Joined: self.join,
            moments.Faced: self.face,
            moments.TookOffer: self.take_offer,
            moments.TookTheRite: self.take_the_rite,
            moments.Voted: self.vote,
            moments.Checked: self.check,
            moments.Matched: self.match,
            moments.Fought: self.fight,
        }
        before = None
        for moment in checked.play.moments:
            if isinstance(moment, moments.Faced | moments.TookOffer | moments.Voted):
                await self.require_same(before.now)
            await plays[type(moment)](moment)
            before = moment
        await self.go_on(lambda view: view.game.over)
        await self.require_same(checked.play.last)

    async def require_same(self, expected):
        view = await self.table.scene(self.number)
        user_of = {hero.id: hero.owner_id for hero in view.members}
        story = view.now.story

        def by_user(things):
            return tuple(replace(each, hero=user_of[each.hero]) for each in things)

        assert expected.story == replace(
            story,
            lead=user_of[story.lead],
            perils=by_user(story.perils),
            picks=by_user(story.picks),
            used_up=by_user(story.used_up),
        )
        assert {hero.owner_id: hero.character for hero in view.members} == expected.heroes
        if not view.game.over:
            assert _health(view.now.allies) == _health(expected.allies)

    async def press(self, who, kind, value=None, **fields):
        controls = self.table.controls(self.number, kind)
        fitting = [c for c in controls if all(getattr(c.id, k) == v for k, v in fields.items())]
        await self.table.press(who, fitting[0], value)
        assert self.table.refusal is None

    async def go_on(self, is_there):
        """Each who must presses Go on, unless the story has got there by itself."""
        for _ in range(5):
            view = await self.table.scene(self.number)
            if is_there(view):
                return
            await self.press((view.awaited or view.party)[0].owner_id, ids.NextSceneButton)
        raise AssertionError("Go on does not lead there")

    async def open(self, moment):
        self.scenes_opened += len(moment.keys)
        await self.go_on(lambda view: sum(view.now.story.visits.values()) >= self.scenes_opened)
        view = await self.table.scene(self.number)
        if sum(view.now.story.visits.values()) == self.scenes_opened:
            told, expected = SceneWords.of(view.opening).body, scene_words(moment.now)
            assert view.now.story.visits == moment.now.story.visits
            assert told.text == expected.text
            assert [view.cast[who].owner_id for who in told.heroes] == list(expected.heroes)

    async def join(self, moment):
        await self.table.add_hero(moment.who, moment.hero)
        more = await self.table.press(moment.who, *self.table.controls(self.number, ids.MoreButton))
        await self.table.press(moment.who, *controls_of(more, ids.EnlistButton))
        assert self.table.refusal is None

    async def face(self, moment):
        await self.press(moment.peril.hero, ids.FaceItButton)

    async def take_offer(self, moment):
        [menu] = self.table.controls(self.number, ids.OfferMenu)
        assert str(moment.place) in [option.value for option in menu.options]
        await self.press(moment.who, ids.OfferMenu, moment.place)

    async def take_the_rite(self, moment):
        await self.press(moment.who, ids.RiteButton)

    async def vote(self, _moment):
        for who, place in next(self.ballots).items():
            if self.table.controls(self.number, ids.ChoiceMenu):
                await self.press(who, ids.ChoiceMenu, place)
            else:
                await self.press(who, ids.ChoiceButton, choice=place)

    async def check(self, moment):
        for who in moment.rolls:
            await self.press(who, ids.SceneRollButton, how="roll")

    async def match(self, moment):
        """By turns, an exchange is rolled and the rest is rolled out."""
        how = "roll"
        while moment.who and self._is_in(view := await self.table.scene(self.number)):
            if not view.yet_to_act:
                return
            await self.press(moment.who, ids.SceneRollButton, how=how)
            how = "out" if how == "roll" else "roll"

    def _is_in(self, view):
        return sum(view.now.story.visits.values()) == self.scenes_opened

    async def fight(self, moment):
        assert not moment.is_stalemate
        while (view := await self.table.scene(self.number)).battle and self._is_in(view):
            battle = view.battle
            board = [self.table.live[SharedCard("battle", battle.battle.id)]]
            if battle.heroes_to_act:
                who, buttons = battle.heroes_to_act[0].owner_id, controls_of(board, TurnButton)
            else:  # it waits on a burn, which the checker never makes
                who = next(hero.owner_id for hero in battle.fighters if hero in view.party)
                buttons = controls_of(board, FoesActButton) + controls_of(board, NextRoundButton)
            await self.table.press(who, buttons[0])
            assert self.table.refusal is None


def _health(allies):
    return [(ally.key, ally.character.hit_points) for ally in allies]


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_table_and_the_checker_tell_the_same_story(quick_table, seed):
    checked, dice = Trial(seed), Trial.new_dice(seed)
    replay = Replay(quick_table(dice), checked)
    await replay.run()
    assert dice.rolled == checked.dice.rolled
    view = await replay.table.scene(replay.number)
    assert view.now.ending == checked.play.ending


def _keys_in(model, table):
    """Each key that this table of a file has, at any depth, with the model that declares it."""
    for name, field in model.model_fields.items():
        value = table.get(field.alias or name)
        if value is None:
            continue
        yield model, name
        for inner in _models_in(field.annotation):
            tables = value if isinstance(value, list) else [value]
            if name in ("counters", "cast", "scenes"):
                tables = value.values()
            for each in tables:
                if isinstance(each, dict):
                    yield from _keys_in(inner, each)


def _models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, keys.Keys):
        return [annotation]
    return [model for part in get_args(annotation) for model in _models_in(part)]


def _all_keys(model):
    for name, field in model.model_fields.items():
        yield model, name
        for inner in _models_in(field.annotation):
            yield from _all_keys(inner)


def test_those_plays_open_scenes_with_every_key_and_condition_and_have_every_moment():
    used, conditions, happened = set(), set(), set()
    for checked in map(Trial, SEEDS):
        opened = {key: checked.document["scenes"][key] for key in checked.play.opened}
        used.update(_keys_in(keys.FileKeys, checked.document | {"scenes": opened}))
        for key in opened:
            for each in checked.episode.scenes[key].all_conditions:
                conditions.update(map(type, each.only_if))
        happened.update(map(type, checked.play.moments))
    assert set(_all_keys(keys.FileKeys)) - used == set()
    assert conditions == set(get_args(Condition))
    assert happened == {getattr(moments, k.__name__) for k in moments.Moment.__subclasses__()}
