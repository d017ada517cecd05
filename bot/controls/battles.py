"""The controls of a battle's card, and its end."""

from bot.cards.battle import battles as cards
from bot.cards.core.card import Redraw
from bot.cards.core.questions import DONE
from bot.play.battle import battles, tactics
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picks


@control("battle.status")
async def status(interaction: Interaction, battle_id: int) -> None:
    await answer(interaction, battles.status(battle_id), cards.battle_card)


@control("battle.join")
async def join(interaction: Interaction, battle_id: int) -> None:
    await answer(interaction, battles.join(battle_id), cards.join_reply)


@control("join")
async def confirm_join(interaction: Interaction, who: int, stamp: str, battle_id: int) -> None:
    await answer(
        interaction, battles.join(battle_id, who, stamp), lambda r: [DONE, cards.added_card(r)]
    )


@control("battle.bring")
async def bring_foes(interaction: Interaction, battle_id: int, _part: int) -> None:
    move = battles.bring_foes(battle_id, [int(who) for who in picks(interaction)])
    await answer(interaction, move, lambda battle_view: Redraw(cards.battle_card(battle_view)))


@control("battle.act")
async def act(interaction: Interaction, battle_id: int) -> None:
    await answer(interaction, tactics.pick(battle_id, picks(interaction)[0]), cards.tactic_reply)


@control("invoke")
async def confirm_invocation(
    interaction: Interaction, who: int, stamp: str, battle_id: int, mania: str
) -> None:
    move = tactics.invoke(who, mania, battle_id, stamp)
    await answer(interaction, move, lambda result: [DONE, cards.invocation_card(result)])


@control("battle.close")
async def ask_to_end(interaction: Interaction, battle_id: int) -> None:
    await answer(interaction, battles.ask_to_end(battle_id), cards.ask_to_end, private=True)


@control("battle.pick")
async def ask_to_end_another(interaction: Interaction, mania: str) -> None:
    move = battles.ask_to_end(int(picks(interaction)[0]), mania)
    await answer(interaction, move, lambda question: Redraw(cards.ask_to_end(question)))


@control("contest")
async def confirm_contest(
    interaction: Interaction, leader: int, stamp: str, foe: int, battle_id: int
) -> None:
    move = tactics.contest(leader, foe, battle_id, stamp)
    await answer(interaction, move, lambda result: [DONE, cards.contest_card(result)])


@control("battle.end")
async def end(interaction: Interaction, battle_id: int, stamp: str, mania: str) -> None:
    await answer(
        interaction,
        battles.end(battle_id, stamp, mania),
        lambda r: [DONE, cards.battle_end_card(r)],
    )
