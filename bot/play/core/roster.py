"""Finding a battle or an episode under way, and those who are in it."""

import re
from collections.abc import Sequence

from bot.play.core.context import GameContext
from bot.play.core.crowds import state_of, unnumbered
from bot.play.core.lookup import CharacterRef, active_hero, find_controlled, find_in_play
from bot.play.core.refusal import Refusal
from bot.store.battles import Battle
from bot.store.kinds import Details
from bot.store.playthroughs import Playthrough
from bot.store.sheets import LISTED, Sheet, Status
from rules.battle.fight import MOST_FIGHTERS
from rules.battle.fighter import Fighter, Side
from rules.names import fold
from rules.settings import Settings, not_deadly


def battle_here(ctx: GameContext) -> Battle | None:
    """The battle under way in the caller's channel."""
    battles = ctx.store.battles.under_way()
    return next((each for each in battles if each.channel_id == ctx.caller.channel_id), None)


def battle_of(ctx: GameContext, sheet: Sheet) -> Battle | None:
    """The battle under way that this character is in."""
    return next((each for each in ctx.store.battles.under_way() if sheet.id in each.roster), None)


def in_battles(ctx: GameContext) -> set[int]:
    """The ids of all who are in a battle under way."""
    return {who for battle in ctx.store.battles.under_way() for who in battle.roster}


def settings_in(ctx: GameContext, battle: Battle) -> Settings:
    """The settings that a battle is played under."""
    if battle.deadly:
        return ctx.settings
    return not_deadly(ctx.settings)


def settings_for(ctx: GameContext, sheet: Sheet) -> Settings:
    """The settings that a character rolls under: those of its battle, if it is in one."""
    # Only an episode has battles that are not deadly, and no one move takes the sane to doom.
    # So most rolls are spared the query.
    if not (ctx.store.may_have_episodes and sheet.character.madness):
        return ctx.settings
    battle = battle_of(ctx, sheet)
    if battle:
        return settings_in(ctx, battle)
    return ctx.settings


def is_safe_from_night(ctx: GameContext, sheet: Sheet) -> bool:
    """Whether a hero is in a battle that is not deadly, during which no night falls on them."""
    battle = battle_of(ctx, sheet)
    return battle is not None and not battle.deadly


def episode_here(ctx: GameContext) -> Playthrough | None:
    """The episode under way in the caller's channel."""
    games = ctx.store.playthroughs.under_way()
    return next((each for each in games if each.channel_id == ctx.caller.channel_id), None)


def game_of(ctx: GameContext, battle: Battle) -> Playthrough | None:
    """The game of an episode that a battle is part of, if any."""
    if battle.episode is None:
        return None
    return ctx.store.playthroughs.get(battle.episode)


def in_episodes(ctx: GameContext) -> dict[int, int]:
    """The id of each hero and ally who is in an episode under way, and the id of that."""
    games = ctx.store.playthroughs.under_way()
    return {who: game.id for game in games for who in (*game.party, *game.allies)}


def kept_by_episodes(ctx: GameContext, battle: Battle | None) -> set[int]:
    """Those whose episode is in another channel than this battle, or than a new one here."""
    if battle:
        channel_id = battle.channel_id
    else:
        channel_id = ctx.caller.channel_id
    games = [game for game in ctx.store.playthroughs.under_way() if game.channel_id != channel_id]
    return {who for game in games for who in (*game.party, *game.allies)}


def require_free_channel(ctx: GameContext) -> None:
    """A channel holds one episode, and one battle."""
    if episode_here(ctx):
        raise Refusal(
            "An episode is under way in this channel: see /episode status, or use a thread."
        )
    require_no_battle_here(ctx)


def require_no_battle_here(ctx: GameContext) -> None:
    """Refuse while a battle is under way in the caller's channel."""
    if battle_here(ctx):
        raise Refusal(
            "A battle is under way in this channel: see /battle status, or use /battle end first."
        )


def require_free_to_fight(ctx: GameContext, sheets: Sequence[Sheet], battle: Battle | None) -> None:
    """A character is in one battle at a time, and an episode's heroes fight only in its channel."""
    engaged = in_battles(ctx)
    kept = kept_by_episodes(ctx, battle)
    game = game_of(ctx, battle) if battle else None
    for sheet in sheets:
        if sheet.id in engaged:
            require_out_of_battle(ctx, sheet)
        if sheet.id in kept:
            raise Refusal(f"{sheet.name} is in an episode: it must end first, or they must Leave.")
        if game and not (sheet.character.is_foe or sheet.id in game.party):
            raise Refusal(f"{sheet.name} is not in this episode: they must Join its next scene.")


def details_of(battle: Battle) -> Details:
    """The details that tie an entry to this battle and its round."""
    return Details(battle=battle.id, round=battle.round)


def in_battle_of(ctx: GameContext, sheet: Sheet) -> Details:
    """The details that tie an entry to this character's battle, if it is in one."""
    battle = battle_of(ctx, sheet)
    if battle:
        return details_of(battle)
    return Details()


def own_fighter(ctx: GameContext, battle: Battle | None) -> Sheet:
    """Whom the caller means in a battle: a hero of theirs who is in it, or else the active one."""
    own = own_fighters(ctx, battle)
    if len(own) > 1:
        raise Refusal("You have several heroes in this battle: choose one with /hero switch.")
    if own:
        return own[0]
    return find_controlled(ctx, None)


def own_fighters(ctx: GameContext, battle: Battle | None) -> list[Sheet]:
    """The active hero if it is fighting, or else the caller's others who are."""
    if battle is None:
        return []
    living = [each for each in fighters(ctx, battle) if ctx.owns(each) and not each.character.dead]
    able = [sheet for sheet in living if not sheet.character.down] or living
    if len(able) > 1 and (active := active_hero(ctx)) and active in able:
        return [active]
    return able


def find_battle(ctx: GameContext, battle_id: int | None) -> Battle:
    """The battle that a control names, or else this channel's."""
    if battle_id is None:
        if battle := battle_here(ctx):
            return battle
        raise Refusal("There is no battle in this channel: a GM begins one with /battle start.")
    battle = ctx.store.battles.get(battle_id)
    if battle is None or battle.over:
        raise Refusal("That battle is over: see /log for its end, or /battle status for a new one.")
    return battle


def fighters(ctx: GameContext, battle: Battle) -> list[Sheet]:
    """Those who are in a battle, in the order of joining."""
    # The roster may name a character who has since been erased.
    sheets = ctx.store.sheets.get(battle.roster)
    return [sheets[who] for who in battle.roster if sheets[who].status in LISTED]


def fighter(sheet: Sheet, battle: Battle | None) -> Fighter:
    """A character as the rules of battle take it."""
    if battle:
        return Fighter(sheet.character, battle.stance(sheet.id))
    return Fighter(sheet.character)


def require_room_in(ctx: GameContext, battle: Battle, joining: int) -> None:
    """Refuse more fighters than a battle holds."""
    if len(fighters(ctx, battle)) + joining > MOST_FIGHTERS:
        raise Refusal(
            f"A battle holds {MOST_FIGHTERS} at most: a GM can make room with /battle remove."
        )


def require_out_of_battle(ctx: GameContext, sheet: Sheet) -> None:
    """Refuse while this character is in a battle."""
    if battle_of(ctx, sheet):
        raise Refusal(f"{sheet.name} is in a battle: a GM must first use /battle remove.")


def standing_target(ctx: GameContext, battle: Battle, who: CharacterRef) -> Sheet:
    """The fighter with this name or id, who must be in the battle and standing."""
    target = _first_of_a_crowd(ctx, battle, who) or find_in_play(ctx, who)
    if target.id not in battle.roster:
        raise Refusal(f"{target.name} is not in this battle: pick a target from its board.")
    if not fighter(target, battle).standing:
        state = fighter(target, battle).withdrawn or "fallen"
        raise Refusal(f"{target.name} has {state}: attack another, if any is standing.")
    return target


def _first_of_a_crowd(ctx: GameContext, battle: Battle, who: CharacterRef) -> Sheet | None:
    """The first standing enemy that "Spearman" or "Spearman ×12 · wounded" means."""
    if not isinstance(who, str):
        return None
    label, _, state = who.partition(" · ")
    kind, present = fold(re.sub(r" ×\d+$", "", label)), fighters(ctx, battle)
    if any(fold(sheet.name) == fold(label) for sheet in present):
        return None
    for sheet in present:
        foe = fighter(sheet, battle)
        is_alike = fold(unnumbered(sheet.name)) == kind and state in ("", state_of(foe))
        if is_alike and foe.standing and foe.side is Side.ENEMIES:
            return sheet
    return None


def waiting_foes(ctx: GameContext) -> list[Sheet]:
    """Those that a GM made beforehand, and that are in no battle."""
    engaged = in_battles(ctx)
    foes = ctx.store.sheets.with_status(Status.FOE)
    return [foe for foe in foes if not foe.is_cast and foe.id not in engaged]


def open_to_attack(ctx: GameContext) -> dict[int, Fighter]:
    """Those whom the caller's /attack would take as its target."""
    battle = battle_here(ctx)
    if battle is None and (active := active_hero(ctx)):
        battle = battle_of(ctx, active)
    if battle is None:
        return {}
    targets = {}
    for sheet in fighters(ctx, battle):
        each = fighter(sheet, battle)
        is_rival = battle.duel and not (sheet.character.is_foe or ctx.owns(sheet))
        if each.standing and (each.side is Side.ENEMIES or is_rival or ctx.is_gm):
            targets[sheet.id] = each
    return targets
