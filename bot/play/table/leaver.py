"""Stopping the games that cannot go on without a user who is erasing their data."""

from dataclasses import replace

from bot.play.core.context import GameContext
from bot.play.episodes.loading import scene_of
from bot.play.episodes.stopping import end_short, set_aside
from bot.store.playthroughs import Playthrough


def stop_games_of_the_leaver(ctx: GameContext) -> None:
    """In every campaign: a game of their file ends, and one that only they play is put aside."""
    bot = ctx.as_the_bot()
    for campaign in ctx.store.campaigns.all:
        with ctx.store.recording_in(campaign.id) as store:
            for game in store.playthroughs.under_way():
                there = replace(bot.caller, channel_id=game.channel_id)
                _stop(replace(bot, store=store, caller=there), game, ctx.caller.user_id)


def _stop(bot: GameContext, game: Playthrough, user_id: int) -> None:
    if bot.store.episode_files.get(game.file).user_id == user_id:
        end_short(bot, scene_of(bot, game))
    elif not game.is_gathering and _is_theirs_alone(bot, game, user_id):
        set_aside(bot, scene_of(bot, game))


def _is_theirs_alone(bot: GameContext, game: Playthrough, user_id: int) -> bool:
    """Whether they have a hero in it, and nobody else has a living one."""
    heroes = bot.store.sheets.get(game.party).values()
    others = [hero for hero in heroes if hero.owner_id != user_id]
    return len(others) < len(heroes) and not any(hero.can_roll for hero in others)
