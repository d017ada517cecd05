"""Whatever anyone presses: nobody dies but by their own press, and no game is stuck."""

import random
from dataclasses import replace

import pytest

from bot.cards.battle import controls as board
from bot.cards.battle.board import first_board
from bot.cards.battle.ending import battle_end_reply
from bot.cards.core.card import Menu
from bot.cards.core.deadlines import GoOnButton
from bot.cards.core.questions import ConfirmButton
from bot.cards.episodes import controls as ids
from bot.cards.episodes.party import stop_card
from bot.cards.episodes.play_now import play_now_card
from bot.cards.episodes.scenes import scene_card, status_reply
from bot.cards.journal.log import undo_reply
from bot.cards.pace.deadlines import away_reply
from bot.cards.rolls.rolls import roll_reply
from bot.play.battle import battles, ending
from bot.play.episodes import leaving_off, party, play_now, scenes
from bot.play.journal import undo
from bot.play.pace.away import go_away
from bot.play.rolls import actions
from bot.play.table import settings
from bot.store.shared_cards import SharedCard
from rules.character import DOOM
from tests.play.quick_table import GM, controls_of
from tests.play.random_files import TITLE, RandomFile, as_toml, random_hero
from tests.stored import dump
from tests.strategies import SeededDice

SEEDS = range(8)
MOVES = 96

PLAYERS, OUTSIDER = [1, 2, 3], 4
MINUTE, HOUR, DAY = 60, 3600, 86_400

# What a player who wants the story to go on would press.
ONWARD = (
    ids.FaceItButton,
    ids.ChoiceButton,
    ids.ChoiceMenu,
    ids.SceneRollButton,
    ids.NextSceneButton,
    ids.EnlistButton,
    ids.BeginButton,
    board.TurnButton,
    board.FoesActButton,
    board.NextRoundButton,
    GoOnButton,
)
# The controls of episodes and battles, by their ids. The others lead off to sheets and logs.
IN_PLAY = ("scene.", "episode.", "board.", "battle.", "move", "tools", "go_on")
# These play a whole episode or fight many times over.
SLOW = ("episode.test", "tools.forecast")


class Evening:
    """Three players and an outsider do anything at all. In some games a GM does too."""

    def __init__(self, table, seed):
        self.draw = draw = random.Random(seed)
        self.table = table
        self.has_a_gm, self.has_deadlines = seed % 4 == 3, seed % 3 != 2
        self.is_guided = self.has_a_gm and draw.random() < 0.5
        self.heroes_made = self.entries_read = 0

    async def begin(self):
        table = self.table
        await table.add_file(as_toml(RandomFile(self.draw, 10, perilous=True).document()))
        if self.has_deadlines:
            await table.play(GM, settings.change(turn_time="1h"), lambda _: [])
        for user in (*PLAYERS, OUTSIDER):
            await self.new_hero(user)
        await table.begin(TITLE, PLAYERS[: self.draw.randint(1, 3)], guided=self.is_guided)

    async def new_hero(self, user):
        self.heroes_made += 1
        await self.table.add_hero(user, random_hero(self.draw, self.heroes_made))

    async def games(self):
        return await self.table.look(lambda ctx: ctx.store.playthroughs.under_way())

    async def live_controls(self, game):
        under_way = await self.table.look(lambda ctx: ctx.store.battles.under_way())
        here = [battle for battle in under_way if battle.channel_id == game.channel_id]
        shared = [SharedCard("episode", game.id), *(SharedCard("battle", each.id) for each in here)]
        return controls_of(self.table.live[each] for each in shared)

    async def press(self, user, control, channel):
        """Use a control and, now and then, one of those that it answers with."""
        value = None
        if isinstance(control, Menu):
            values = [option.value for option in control.options]
            if "fight_out" in values:
                values += ["fight_out"] * 5
            value = self.draw.choice(values)
        cards = await self.table.press(user, control, value, channel)
        await self.follow(user, cards, channel)

    async def follow(self, user, cards, channel):
        controls = _in_play(controls_of(card for card in cards if card.private))
        if controls and self.draw.random() < 0.8:
            await self.press(user, self.draw.choice(controls), channel)

    async def anything(self):
        draw, table = self.draw, self.table
        user = draw.choice([*PLAYERS * 3, OUTSIDER, *[GM] * 2 * self.has_a_gm])
        games, luck = await self.games(), draw.random()
        channel = draw.choice(games).channel_id if games else draw.randint(1, 2)
        if not games and luck < 0.7:
            await self.command(user, play_now.look(), _own_games_only, channel)
        elif luck < 0.6:
            game = draw.choice(games)
            members = [hero.owner_id for hero in (await table.scene(game.id)).party]
            user = draw.choice([user, *members])
            controls = _in_play(await self.live_controls(game))
            controls += [each for each in controls if isinstance(each, Menu)]
            if controls:
                await self.press(user, draw.choice(controls), game.channel_id)
        elif luck < 0.7:
            channel, seen_by, card = draw.choice(table.cards[-30:])
            if controls := _in_play(controls_of([card])):
                await self.press(seen_by or user, draw.choice(controls), channel)
        elif luck < 0.78:
            await table.wait(draw.choice([11 * MINUTE, HOUR, 2 * DAY]))
            user = None
        elif luck < 0.8 and user != GM:
            await self.new_hero(user)
        else:
            channel = draw.choice([channel, channel, 1, 2])
            await self.command(user, *draw.choice(await self.commands(user, bool(games))), channel)
        await self.require_only_own_deaths(user)

    async def command(self, user, move, reply, channel):
        cards = await self.table.play(user, move, reply, channel)
        if asked := controls_of(cards, ConfirmButton):
            cards = await self.table.press(user, asked[0], channel=channel)
        await self.follow(user, cards, channel)

    async def commands(self, user, is_under_way):
        order = self.draw.choice(["attack", "defend", "flee"])
        commands = [(play_now.look(), _own_games_only), (party.start(TITLE), scene_card)]
        if not is_under_way:
            return commands
        commands += [(leaving_off.ask_how(), stop_card), (scenes.status(), status_reply)]
        if user != GM:
            away = (go_away(order, None), away_reply)
            return [*commands, *[away] * 4, (actions.check(None, "wit"), roll_reply)]
        last = await self.table.look(lambda ctx: ctx.store.last_entry)
        commands += [(undo.undo(last - back), undo_reply) for back in (0, 0, 0, 1, 1, 2, 3, 4)]
        return [*commands, (battles.start(), first_board), (ending.end(), battle_end_reply)]

    async def require_only_own_deaths(self, presser):
        def unread(ctx):
            numbers = range(self.entries_read + 1, ctx.store.last_entry + 1)
            entries = ctx.store.journal.load(numbers)
            self.entries_read = ctx.store.last_entry
            return entries, ctx.store.sheets.get({w for e in entries for w in e.character_ids})

        entries, sheets = await self.table.look(unread)
        for entry in entries:
            for who in entry.character_ids:
                if not sheets[who].character.is_foe and _kills_or_dooms(entry.fields_of(who)):
                    assert entry.user_id == presser, entry
                    assert presser in (sheets[who].owner_id, GM), entry

    async def where_it_is(self, number):
        view = await self.table.scene(number)
        battle = view.battle and (view.battle.battle.id, view.battle.battle.round)
        game = view.game
        return game.over, game.is_gathering, game.scene_entry, view.now.story.needs_a_hero, battle

    async def require_a_way_on(self, game):
        """With the cards as they stand, willing players reach another scene or round."""
        table, before = self.table, await self.where_it_is(game.id)
        if (await table.scene(game.id)).waits_for_a_gms_battle:
            cards = await table.play(GM, ending.end(), battle_end_reply, game.channel_id)
            await table.press(GM, controls_of(cards)[0], channel=game.channel_id)
            await self.require_only_own_deaths(GM)
        for _ in range(30):
            if await self.where_it_is(game.id) != before:
                return
            await self.each_presses_on(game, before)
        raise AssertionError(f"it is stuck at {table.live[SharedCard('episode', game.id)]}")

    async def each_presses_on(self, game, before):
        view = await self.table.scene(game.id)
        users = {hero.owner_id for hero in view.members}
        if view.game.is_gathering or not view.party:
            users |= {*PLAYERS, OUTSIDER}
        for user in [*sorted(users), *[GM] * (view.game.guided or view.game.is_gathering)]:
            controls = [each for each in await self.live_controls(game) if type(each.id) in ONWARD]
            if not controls or await self.where_it_is(game.id) != before:
                return
            control = self.draw.choice(controls)
            if isinstance(control.id, ids.EnlistButton) and not view.party and user != GM:
                await self.new_hero(user)
            await self.press(user, control, game.channel_id)
            await self.require_only_own_deaths(user)

    async def require_a_still_month(self):
        # A deadline may finish the one round or scene in which somebody has moved.
        await self.table.wait(HOUR)
        await self.require_only_own_deaths(None)
        tables = ["entries", "characters", "battles", "playthroughs"]
        database = self.table.game.database
        before = await dump(database, only=tables)
        await self.table.wait(30 * DAY)
        assert await dump(database, only=tables) == before


def _own_games_only(offer):
    """Play now, without the episodes that come with the bot."""
    card = play_now_card(offer)
    return replace(card, controls=[each for each in card.controls if isinstance(each, Menu)])


def _in_play(controls):
    in_play = [control for control in controls if str(control.id).startswith(IN_PLAY)]
    return [control for control in in_play if not str(control.id).startswith(SLOW)]


def _kills_or_dooms(fields):
    """A hero who is made doomed has no number before it."""
    was, now = fields.get("madness", (None, None))
    return list(fields.get("dead", ())) == [False, True] or (was is not None and now == DOOM)


@pytest.mark.parametrize("seed", SEEDS)
async def test_nobody_dies_by_anothers_press_and_no_game_is_stuck(quick_table, seed):
    evening = Evening(quick_table(SeededDice(seed)), seed)
    await evening.begin()
    for move in range(1, MOVES + 1):
        await evening.anything()
        if move % 12 == 0:
            for game in await evening.games():
                await evening.require_a_way_on(game)
        if move % 30 == 5:
            await evening.require_a_still_month()
