"""What follows by itself in a round: the turns of the absent, the foes', and standing orders."""

from dataclasses import replace

from bot.play.battle.battles import add_fighters
from bot.play.battle.decided import other_gm
from bot.play.battle.fights import BattleUpdate, BattleView, view_of
from bot.play.battle.recording import apply
from bot.play.core.context import GameContext
from bot.store.sheets import Sheet
from rules.action import Attempt
from rules.battle.engine import FightMove
from rules.battle.fighter import Side
from rules.battle.fighting_out import AttackByOrder, due_to_attack
from rules.battle.foes_turn import FoesTurn
from rules.battle.hero_moves import Flee, Shield
from rules.battle.turns import Attack, Pass, risk_of_an_attack
from rules.odds import action_can_doom
from rules.scores import Score


def take_turn(
    ctx: GameContext, view: BattleView, sheet: Sheet, move: FightMove, words: str
) -> BattleUpdate:
    """Play a fighter's move, which brings them into the battle if need be, and all that follows."""
    joined = view
    if sheet.id not in view.fight.fighters:
        joined = add_fighters(ctx, view, [sheet]).now
    update = apply(ctx, joined, move, words=words)
    return carry_on(ctx, replace(update, foes_were_due=view.foes_are_due))


def carry_on(ctx: GameContext, update: BattleUpdate) -> BattleUpdate:
    """After a hero's move, play the rest of the round, if it waits for no other player."""
    if _is_left_to_the_bot(update):
        return finish_the_round(ctx, update)
    return fight_on(ctx, update)


def finish_the_round(ctx: GameContext, update: BattleUpdate) -> BattleUpdate:
    """Play the rest of the round, whoever it waits for, and then what the next one opens with."""
    return _as_the_caller_sees_it(ctx, _play_the_orders(ctx, _play_the_rest(ctx, update)))


def fight_on(ctx: GameContext, update: BattleUpdate) -> BattleUpdate:
    """If a round has opened, play the attacks of the heroes who are fighting it out."""
    later = _play_the_orders(ctx, update)
    if later is update:
        return update
    return _as_the_caller_sees_it(ctx, later)


def _as_the_caller_sees_it(ctx: GameContext, update: BattleUpdate) -> BattleUpdate:
    """The bot's view of a battle shows what only a GM may see."""
    return replace(update, now=view_of(ctx, update.now.battle))


def _is_left_to_the_bot(update: BattleUpdate) -> bool:
    view = update.now
    if update.ended or view.holding_up or view.fight.is_decided:
        return False
    return view.a_hero_has_acted


def _play_the_orders(ctx: GameContext, update: BattleUpdate) -> BattleUpdate:
    """Attack for each hero who fights it out, through every round that waits for nobody else."""
    while heroes := due_to_attack(update.now.fight):
        attacks = apply(ctx.as_the_bot(), update.now, AttackByOrder(heroes))
        if _is_left_to_the_bot(attacks):
            attacks = _play_the_rest(ctx, attacks)
        update = update.then(attacks)
    return update


def _play_the_rest(ctx: GameContext, update: BattleUpdate) -> BattleUpdate:
    """Have the bot play every hero who has not acted, and then the foes, or else ping the GM."""
    bot = ctx.as_the_bot()
    number = update.now.battle.round
    while update.now.battle.round == number and (heroes := update.now.heroes_to_act):
        update = update.then(apply(bot, update.now, _for_the_absent(update.now, heroes[0])))
    view = update.now
    if view.foes_are_due and view.fight.standing(Side.HEROES):
        if view.is_automatic:
            update = update.then(apply(bot, view, FoesTurn()))
        elif update.entries and not update.foes_were_due:
            update = replace(update, gm_to_ping=other_gm(ctx, view.battle))
    return update


def _for_the_absent(view: BattleView, sheet: Sheet) -> FightMove:
    """What the bot plays for a hero: their order, or an attack. It never joins, or risks a doom."""
    fight, who = view.fight, sheet.id
    if who not in fight.fighters or not fight.targets_for(who, fight.fighters[who]):
        return Pass((who,))
    if sheet.away == "defend" and not fight.named:
        return Shield(who, who)
    if sheet.away == "flee" and not fight.named:
        can_doom = action_can_doom(sheet.character, Attempt(Score.AGILITY), fight.settings)
        if can_doom:
            return Pass((who,))
        return Flee(who)
    if sheet.away in ("defend", "flee") or risk_of_an_attack(fight.fighters[who], fight.settings):
        return Pass((who,))
    return Attack(who)
