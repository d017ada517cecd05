"""Making a hero, and deleting one."""

from bot.cards.core.questions import DONE
from bot.cards.heroes import heroes as cards
from bot.play.heroes import heroes
from bot.reply.answer import answer, show
from bot.reply.host import Interaction
from bot.reply.router import control, picks, typed


@control("newhero")
async def open_new_hero(interaction: Interaction) -> None:
    await show(interaction, cards.new_hero_form())


@control("newhero.form")
async def new_hero(interaction: Interaction) -> None:
    move = heroes.new(typed(interaction, "name"), typed(interaction, "pillar"))
    await answer(interaction, move, cards.new_hero_card)


@control("pregen")
async def pregen(interaction: Interaction, template: str) -> None:
    await answer(interaction, heroes.pregen(template, once=True), cards.new_hero_card)


@control("swap")
async def swap(interaction: Interaction, who: int) -> None:
    await answer(interaction, heroes.swap(who, *picks(interaction)[0].split()), cards.swap_reply)


@control("delete")
async def delete(interaction: Interaction, who: int, stamp: str) -> None:
    await answer(interaction, heroes.delete(who, stamp), lambda r: [DONE, *cards.deletion_reply(r)])
