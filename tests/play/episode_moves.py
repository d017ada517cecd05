"""Playing episodes at random, by their use cases."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bot.play.battle import turns
from bot.play.core.refusal import Refusal
from bot.play.episodes import gm_tools, joining, leaving_off, party, pressing_on, scenes, uploads
from rules import Forbidden
from rules.episodes import offers

SALT_ROAD = (Path(__file__).parents[1] / "fixtures/salt-road.toml").read_text("utf-8")
# The same road, on which madness and a stronger keeper bring perils, and newcomers follow the dead.
HARD_ROAD = (
    SALT_ROAD.replace("body = 10\nbody_per_hero = 3", "body = 24\nweapon = 9")
    .replace('effects = { heal = "d6" }', 'effects = { madness = 3, allies = ["goatherd"] }')
    .replace('without you."\nend = "defeat"', 'without {hero}."')
    .replace('cost = { Drachmas = 12 }, to = "coast"', 'if = "visits >= 4", to = "back"')
    .replace('lose = "back"', 'lose = "bridge"')
    .replace("day >= 4", "day >= 2")
)
LATEST = 10**6


def adding(text):
    async def download(_url):
        return text.encode()

    return lambda game, caller: uploads.add("url", 1)(replace(game, download=download), caller)


async def begin(play, title, users, channel=1):
    """Each user joins with their active hero, or else a new one. Returns the game's id."""
    number = (await play(party.start(title), user=users[0], channel=channel)).game.id
    for user in users:
        if (await play(joining.join(number), user=user, channel=channel)).hero is None:
            await play(joining.join(number, "Eteus"), user=user, channel=channel)
    await play(party.begin(number), user=users[0], channel=channel)
    return number


def wanted_move(draw, view, user):
    """A move that the game is waiting for, and who makes it. `user` makes those of no hero's."""
    number, at = view.game.id, view.game.scene_entry
    if view.game.is_put_aside:
        return party.take_up(number), user
    if view.game.is_gathering:
        if missing := party.missing_from(view):
            return joining.join(number), missing[0].owner_id
        return party.begin(number) if view.party else joining.join(number, "Eteus"), user
    if battle := view.battle:
        heroes = [hero for hero in (*battle.waiting, *battle.awaited) if hero in view.party]
        if not heroes:
            return pressing_on.end_the_round(number), user
        return turns.attack(battle.battle.id, battle.battle.round, heroes[0].id), heroes[0].owner_id
    if view.now.story.needs_a_hero and not view.party:
        return joining.join(number, "Eteus"), user
    if not view.yet_to_act or (view.is_held and view.is_ready):
        return pressing_on.go_on(number, at), user
    hero = draw.choice(view.yet_to_act)
    return _heros_move(draw, view, hero), hero.owner_id


def _heros_move(draw, view, hero):
    number, at = view.game.id, view.game.scene_entry
    open_offers = offers.offers_for(view.now, hero.id)
    if view.in_peril:
        return scenes.face(number, at, LATEST)
    if open_offers and draw.random() < 0.7:
        return scenes.take_offer(number, at, draw.choice(open_offers))
    if view.choices:
        places = [choice.place for choice in view.choices if choice.is_affordable]
        return scenes.vote(number, at, draw.choice(places))
    if view.is_by_vote:
        return pressing_on.go_on(number, at)
    return scenes.roll(number, at, LATEST, "out")


async def play_on(play, draw, number, most=400, user=1):
    """Play until the game ends, or for so many moves. No move that it waits for may be refused."""
    for _ in range(most):
        view = await play(scenes.load(number))
        if view.game.over and not view.game.aside:
            break
        move, mover = wanted_move(draw, view, user)
        await play(move, user=mover, channel=view.game.channel_id)
    return await play(scenes.load(number))


def _interruption(draw, view):
    number, at = view.game.id, view.game.scene_entry or 0
    moves = [leaving_off.put_aside(number)] * 3 + [
        joining.leave(number),
        gm_tools.jump(number, at, draw.randrange(len(view.episode.scenes) - 3)),
        gm_tools.set_flags(number, range(1), draw.choice([(), (0,)])),
    ]
    for place in range(len(view.episode.counters)):
        moves.append(gm_tools.set_counter(number, place, str(draw.randrange(4))))
    return draw.choice(moves)


async def any_step(play, draw, number, gm):
    """Make the move that a game waits for or, now and then, put it aside or meddle with it."""
    view = await play(scenes.load(number))
    channel = view.game.channel_id
    if view.game.is_put_aside:
        channel = draw.choice([channel, channel + 1])
    if view.game.over and not view.game.aside:
        return
    if draw.random() < (0.3 if view.battle or view.in_peril else 0.08):
        with suppress(Refusal, Forbidden):
            await play(_interruption(draw, view), user=gm, channel=channel)
    else:
        move, mover = wanted_move(draw, view, gm)
        await play(move, user=mover, channel=channel)
