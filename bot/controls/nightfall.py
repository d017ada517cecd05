"""The list of /gm night."""

from bot.cards.core.card import Redraw
from bot.cards.core.questions import DONE
from bot.cards.core.sizes import page_slice
from bot.cards.heroes.berserk import night_card
from bot.cards.heroes.nightfall import nightfall_question_card
from bot.play.heroes import nightfall
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picks


@control("nightfall.page")
async def turn_page(interaction: Interaction, draft_id: int, page: int) -> None:
    await answer(
        interaction, nightfall.look(draft_id), lambda n: Redraw(nightfall_question_card(n, page))
    )


@control("nightfall.tick")
async def tick(interaction: Interaction, draft_id: int, page: int) -> None:
    move = nightfall.tick(draft_id, page_slice(page), [int(who) for who in picks(interaction)])
    await answer(interaction, move, lambda n: Redraw(nightfall_question_card(n, page)))


@control("nightfall.fall")
async def fall(interaction: Interaction, draft_id: int, stamp: str = "") -> None:
    await answer(interaction, nightfall.fall(draft_id, stamp), lambda r: [DONE, night_card(r)])
