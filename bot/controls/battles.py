"""The controls of a battle."""

from bot.cards import battles as cards
from bot.cards.calls import call_card
from bot.cards.card import Redraw
from bot.cards.questions import DONE
from bot.cards.rolls import roll_card
from bot.controls.router import control, filled, picks, typed
from bot.play import fighting, muster
from bot.reply.answer import answer
from bot.reply.host import Interaction


@control("battle.status")
async def status(interaction: Interaction, battle_id: int) -> None:
    await answer(interaction, muster.status(battle_id), cards.battle_card)


@control("battle.join")
async def join(interaction: Interaction, battle_id: int) -> None:
    await answer(interaction, muster.join(battle_id), cards.joined)


@control("join")
async def confirm_join(interaction: Interaction, who: int, seen: int, battle_id: int) -> None:
    await answer(interaction, muster.join(battle_id, who, seen), lambda r: [DONE, cards.added(r)])


@control("battle.bring")
async def bring_foes(interaction: Interaction, battle_id: int, _part: int) -> None:
    move = muster.bring_foes(battle_id, [int(who) for who in picks(interaction)])
    await answer(interaction, move, lambda field: Redraw(cards.battle_card(field)))


@control("battle.act")
async def act(interaction: Interaction, battle_id: int) -> None:
    await answer(
        interaction,
        fighting.act(battle_id, picks(interaction)[0]),
        lambda result: [Redraw(cards.battle_card(result[1])), roll_card(result[0])],
    )


@control("battle.damage")
async def open_damage(interaction: Interaction, battle_id: int, under: cards.Under) -> None:
    move = fighting.melee(battle_id)
    await answer(interaction, move, lambda melee: cards.damage_form(melee, under), opens_form=True)


@control("damage.form")
async def damage(interaction: Interaction, battle_id: int, under: cards.Under) -> None:
    targets, attackers = (list(map(int, filled(interaction, name))) for name in ("target", "by"))
    move = fighting.strike(battle_id, typed(interaction, "amount"), targets, attackers)
    await answer(interaction, move, lambda result: cards.struck(result, under))


@control("battle.foes")
async def open_foes(interaction: Interaction, battle_id: int) -> None:
    await answer(interaction, fighting.standing_foes(battle_id), cards.foes_form, opens_form=True)


@control("foes.form")
async def roll_for_foes(interaction: Interaction, battle_id: int) -> None:
    foes = [int(who) for who in filled(interaction, "foes")]
    ability, edge = typed(interaction, "ability"), typed(interaction, "edge") or None
    await answer(
        interaction,
        fighting.roll_for_foes(battle_id, foes, ability, edge),
        lambda result: [Redraw(cards.battle_card(result[1])), call_card(result[0])],
    )


@control("battle.end")
async def end(interaction: Interaction, battle_id: int, seen: int, mania: str) -> None:
    await answer(interaction, muster.end(battle_id, seen, mania), lambda r: [DONE, cards.ended(r)])
