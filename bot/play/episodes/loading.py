"""Finding a game of an episode, and loading its scene."""

from collections.abc import Mapping
from dataclasses import replace

from bot.play.battle.fights import view_of
from bot.play.calls.calls import load_call
from bot.play.core.context import GameContext
from bot.play.core.deadlines import deadline_of
from bot.play.core.entry_view import EntryView
from bot.play.core.refusal import Refusal
from bot.play.core.roster import episode_here
from bot.play.episodes.files import episode_of
from bot.play.episodes.state import SceneView
from bot.play.episodes.takeaways import Takeaway, takeaways_of
from bot.play.matches.state import load_match
from bot.store.entry import Entry
from bot.store.playthroughs import Playthrough
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet, Status
from rules.episodes.story import Ally, Situation


def find_playthrough(ctx: GameContext, number: int | None) -> Playthrough:
    """The game that a control names, or else this channel's."""
    if number:
        game = ctx.store.playthroughs.get(number)
    else:
        game = episode_here(ctx)
    if game and game.is_put_aside:
        raise Refusal("That game has been put aside: take it up with Play now, in /help.")
    if game is None or game.over:
        if number:
            cause = "That episode is over"
        else:
            cause = "There is no episode in this channel"
        raise Refusal(f"{cause}: start one with Play now, in /help.")
    return game


def current_scene(ctx: GameContext, number: int | None) -> SceneView:
    """A game under way, or its lobby."""
    return scene_of(ctx, find_playthrough(ctx, number))


def scene_here(ctx: GameContext, number: int) -> SceneView:
    """A game under way, or its lobby, for a press that can post its next card."""
    return scene_of(ctx, _game_here(ctx, number))


def _game_here(ctx: GameContext, number: int) -> Playthrough:
    """A private card can outlast the game's stay in its channel."""
    game = find_playthrough(ctx, number)
    if game.channel_id != ctx.caller.channel_id:
        raise Refusal("That game has moved to another channel: play it there.")
    return game


def scene_in_play(ctx: GameContext, number: int, scene_entry: int) -> SceneView:
    """The scene that a control is of. It must never reach into another."""
    game = _game_here(ctx, number)
    if game.is_gathering:
        raise Refusal("The party is still gathering: press Join, and then Begin.")
    if scene_entry != game.scene_entry:
        raise Refusal("That scene has passed: use the latest, or post it with /episode status.")
    view = scene_of(ctx, game)
    require_no_gms_battle(view)
    return view


def require_no_gms_battle(view: SceneView) -> None:
    """Refuse any move of the story while a GM's own battle is fought in its channel."""
    if view.waits_for_a_gms_battle:
        raise Refusal("The story waits for the GM's battle: fight it, until a GM uses /battle end.")


def scene_of(ctx: GameContext, game: Playthrough) -> SceneView:
    """Load a game's scene, with the call, match or battle that it is played by."""
    store, journal = ctx.store, ctx.store.journal
    opening, last = game.scene_entry or game.id, journal.last_touch(game.id, "episode")
    since = game.since or opening
    entries = {each.number: each for each in journal.load({opening, last, since, *game.told})}
    shown = [entries[number] for number in (opening, *game.told)]
    named = (who for entry in shown for who in entry.cast_ids)
    cast = store.sheets.get({*game.party, *game.earlier_party, *game.allies, *named})
    members = [cast[who] for who in game.party if not cast[who].deleted]
    here = [each for each in store.battles.under_way() if each.channel_id == game.channel_id]
    battle = next((each for each in here if each.id == game.battle), None)
    views = [EntryView.of(entry, cast, for_gm=False) for entry in shown]
    # The scene's own deadline stands for that of its call or match.
    call = match = None
    if game.call:
        call = replace(load_call(ctx, game.call), deadline=None)
    if game.match:
        match = replace(load_match(ctx, game.match), deadline=None)
    board = battle_end = None
    if battle:
        board = view_of(ctx, battle)
    else:
        battle_end = _end_of_battle(ctx, game)
    takeaways: Mapping[int, Takeaway] = {}
    if game.over and not game.aside:
        takeaways = takeaways_of(ctx, game)
    return SceneView(
        game=game,
        now=_situation(ctx, game, members, cast),
        opening=views[0],
        happenings=views[1:],
        members=members,
        cast=cast,
        call=call,
        match=match,
        battle=board,
        battle_end=battle_end,
        waits_for_a_gms_battle=any(each.episode is None for each in here),
        is_held=last in entries and entries[last].kind == "undo",
        since=entries[since].at,
        deadline=deadline_of(store, SharedCard("episode", game.id)),
        as_of=store.last_entry,
        takeaways=takeaways,
    )


def _situation(
    ctx: GameContext, game: Playthrough, members: list[Sheet], cast: dict[int, Sheet]
) -> Situation:
    episode = episode_of(ctx, game.file)
    allies = tuple(
        Ally(episode.cast_keys[role], cast[who].character, who)
        for who, role in zip(game.allies, game.ally_roles, strict=True)
        if cast[who].status is Status.FOE
    )
    # A hero may have been deleted, or marked dead, with something still to face.
    living = [hero.id for hero in members if hero.can_roll]
    perils = tuple(peril for peril in game.story.perils if peril.hero in living)
    return Situation(
        episode,
        replace(game.story, perils=perils),
        {hero.id: hero.character for hero in members},
        allies,
        frozenset(hero.id for hero in members if hero.away),
        ctx.settings,
    )


def _end_of_battle(ctx: GameContext, game: Playthrough) -> Entry | None:
    if game.battle is None:
        return None
    journal = ctx.store.journal
    latest = journal.load(journal.live_after("battle", game.battle, 0, 1))
    return next((entry for entry in latest if entry.kind == "end"), None)


def reloaded(ctx: GameContext, game: Playthrough) -> SceneView:
    """The scene after more has been recorded of this game."""
    return scene_of(ctx, ctx.store.playthroughs.get(game.id) or game)


def own_heroes_in(ctx: GameContext, view: SceneView) -> list[Sheet]:
    """The caller's living heroes in the party, of whom there must be one."""
    if own := list(filter(ctx.owns, view.party)):
        return own
    if view.game.is_gathering or not view.party:
        way = "press Join"
    else:
        way = "press More, and then Join"
    if fallen := next(filter(ctx.owns, view.members), None):
        raise Refusal(f"{fallen.name} is out of this story: to play on with another hero, {way}.")
    raise Refusal(f"No hero of yours is in this episode: first {way}.")
