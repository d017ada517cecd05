"""Trading blows: Attack, Damage, and Roll for foes."""

from bot.cards.battle import melee as cards
from bot.cards.core.questions import DONE
from bot.play.battle import melee
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, filled, typed


@control("battle.attack")
async def attack(interaction: Interaction, battle_id: int, under: cards.Under) -> None:
    await answer(
        interaction, melee.attack(battle_id), lambda result: cards.attack_reply(result, under)
    )


@control("attack.confirm")
async def confirm_attack(interaction: Interaction, who: int, stamp: str, battle_id: int) -> None:
    move = melee.attack(battle_id, who, stamp)
    await answer(interaction, move, lambda result: [DONE, *cards.attack_reply(result, "aside")])


@control("hit.damage")
async def open_hit(interaction: Interaction, number: int) -> None:
    move = melee.choices_for_hit(number)
    await answer(interaction, move, lambda found: cards.hit_form(found, number), opens_form=True)


@control("hit.form")
async def deal_hit(interaction: Interaction, number: int) -> None:
    targets, attackers = (list(map(int, filled(interaction, name))) for name in ("target", "by"))
    move = melee.deal_hit(number, typed(interaction, "amount"), targets, attackers)
    await answer(interaction, move, cards.hit_dealt_reply)


@control("battle.damage")
async def open_damage(interaction: Interaction, battle_id: int, under: cards.Under) -> None:
    move = melee.choices(battle_id)
    await answer(interaction, move, lambda found: cards.damage_form(found, under), opens_form=True)


@control("damage.form")
async def damage(interaction: Interaction, battle_id: int, under: cards.Under) -> None:
    targets, attackers = (list(map(int, filled(interaction, name))) for name in ("target", "by"))
    move = melee.strike(battle_id, typed(interaction, "amount"), targets, attackers)
    await answer(interaction, move, lambda result: cards.damage_reply(result, under))


@control("battle.foes")
async def open_foes(interaction: Interaction, battle_id: int, under: cards.Under) -> None:
    move = melee.standing_foes(battle_id)
    await answer(
        interaction, move, lambda battle_view: cards.foes_form(battle_view, under), opens_form=True
    )


@control("foes.form")
async def roll_for_foes(interaction: Interaction, battle_id: int, under: cards.Under) -> None:
    foes = [int(who) for who in filled(interaction, "foes")]
    ability, edge = typed(interaction, "ability"), typed(interaction, "edge") or None
    move = melee.roll_for_foes(battle_id, foes, ability, edge)
    await answer(interaction, move, lambda result: cards.foes_rolled_reply(*result, under))
