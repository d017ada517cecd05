"""The controls of a battle's card, and its end."""

from bot.cards import battles as cards
from bot.cards.card import Redraw
from bot.cards.questions import DONE
from bot.controls.router import control, picks
from bot.play import battles, tactics
from bot.reply.answer import answer
from bot.reply.host import Interaction


@control("battle.status")
async def status(interaction: Interaction, battle_id: int) -> None:
    await answer(interaction, battles.status(battle_id), cards.battle_card)


@control("battle.join")
async def join(interaction: Interaction, battle_id: int) -> None:
    await answer(interaction, battles.join(battle_id), cards.joined)


@control("join")
async def confirm_join(interaction: Interaction, who: int, seen: int, battle_id: int) -> None:
    await answer(interaction, battles.join(battle_id, who, seen), lambda r: [DONE, cards.added(r)])


@control("battle.bring")
async def bring_foes(interaction: Interaction, battle_id: int, _part: int) -> None:
    move = battles.bring_foes(battle_id, [int(who) for who in picks(interaction)])
    await answer(interaction, move, lambda field: Redraw(cards.battle_card(field)))


@control("battle.act")
async def act(interaction: Interaction, battle_id: int) -> None:
    await answer(interaction, tactics.pick(battle_id, picks(interaction)[0]), cards.acted)


@control("invoke")
async def confirm_invocation(
    interaction: Interaction, who: int, seen: int, battle_id: int, mania: str
) -> None:
    move = tactics.invoke(who, mania, battle_id, seen)
    await answer(interaction, move, lambda result: [DONE, cards.invoked(result)])


@control("battle.close")
async def ask_to_end(interaction: Interaction, battle_id: int) -> None:
    move = battles.before_the_end(battle_id)
    await answer(interaction, move, lambda field: cards.ask_to_end(field, None), private=True)


@control("battle.end")
async def end(interaction: Interaction, battle_id: int, seen: int, mania: str) -> None:
    await answer(interaction, battles.end(battle_id, seen, mania), lambda r: [DONE, cards.ended(r)])
