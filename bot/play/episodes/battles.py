"""Beginning a scene's battle. From there it is fought like any other."""

from dataclasses import replace

from bot.play.battle.battles import add_fighters
from bot.play.battle.fights import view_of
from bot.play.core.context import GameContext
from bot.play.core.entry_view import Step
from bot.play.episodes.loading import scene_of
from bot.play.episodes.recording import make_cast
from bot.play.episodes.state import SceneView
from bot.store.battles import Battle
from bot.store.scene_words import SceneWords
from bot.store.sheets import Sheet
from rules.battle.join_and_end import join
from rules.beats import Doomed
from rules.episodes import contests
from rules.episodes.episode import SceneBattle


def begin_battle(bot: GameContext, view: SceneView, terms: SceneBattle) -> SceneView:
    """All who are fit join it, but one whom the fury would doom is only called."""
    game, store = view.game, bot.store
    called = [hero for hero in view.fit if terms.deadly and _fury_dooms(hero)]
    # A battle's name is stored, so it cannot hold a hero's.
    title = SceneWords.of(view.opening).title
    name = "" if title.heroes else title.text
    battle = Battle(
        0,
        game.channel_id,
        name,
        fearless=terms.fearless,
        episode=game.id,
        deadly=terms.deadly,
        called=tuple(hero.id for hero in called),
        round_entry=bot.next_entry,
    )
    battle = store.battles.add(battle)
    fighting = replace(game, battle=battle.id)
    bot.record(
        "battle",
        battles=[(None, battle)],
        playthrough=(game, fighting),
        text=name,
        parent=game.scene_entry,
    )
    enemies = make_cast(bot, contests.enemies_of(view.now, terms))
    met = replace(battle, roster=tuple(enemy.id for enemy in enemies))
    bot.record(
        "foe",
        *(Step(None, enemy) for enemy in enemies),
        battles=[(battle, met)],
        playthrough=(fighting, fighting),
        parent=game.scene_entry,
    )
    joining = [hero for hero in view.fit if hero not in called]
    allies = contests.allies_in_battle(view.now, len(enemies))
    joining += [view.cast[ally.id] for ally in allies if ally.id]
    if joining:
        add_fighters(bot, view_of(bot, met), joining)
    return scene_of(bot, fighting)


def _fury_dooms(hero: Sheet) -> bool:
    return Doomed() in join(hero.character).beats
