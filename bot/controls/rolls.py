"""What hangs under a roll: Burn, Overreach, Reveal and Peek."""

from functools import partial

from bot.cards.core.card import Card, Redraw
from bot.cards.core.questions import DONE
from bot.cards.rolls import rolls
from bot.cards.rolls.overreach import overreach_offer_card, overreach_used_reply
from bot.play.core.lookup import find_attempt
from bot.play.rolls import actions, burning, overreach, secrets
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, on_private_card, picks
from rules.beats import OverreachUse


@control("check")
async def confirm_check(
    interaction: Interaction,
    who: int,
    stamp: str,
    score: str,
    edge: str,
    prayer: int,
    secret: int,
    draft_id: int,
) -> None:
    attempt = find_attempt(score, edge, prayer=bool(prayer))
    move = actions.confirm_check(who, attempt, stamp, draft_id, secret=bool(secret))
    await answer(interaction, move, lambda action: [DONE, *rolls.roll_reply(action)])


@control("burn")
async def burn(interaction: Interaction, number: int) -> None:
    draw = partial(rolls.burn_reply, on_private_card=on_private_card(interaction))
    await answer(interaction, burning.burn(number), draw)


@control("burn.pick")
async def pick_burn(interaction: Interaction, _part: int) -> None:
    await burn(interaction, int(picks(interaction)[0]))


@control("reveal")
async def reveal(interaction: Interaction, number: int) -> None:
    done = Redraw(Card(content="Revealed."))
    await answer(interaction, secrets.reveal(number), lambda r: [done, *rolls.reveal_reply(r)])


@control("reveal.pick")
async def pick_reveal(interaction: Interaction) -> None:
    await answer(interaction, secrets.reveal(int(picks(interaction)[0])), rolls.reveal_reply)


@control("peek")
async def peek(interaction: Interaction, number: int) -> None:
    await answer(interaction, secrets.peek(number), rolls.peek_reply)


@control("overreach")
async def offer(interaction: Interaction, number: int) -> None:
    redraw = partial(rolls.redraw_if_shared, on_private_card=on_private_card(interaction))
    await answer(
        interaction, overreach.offer(number), lambda p: [*redraw(p.action), overreach_offer_card(p)]
    )


@control("overreach.page")
async def turn_page(interaction: Interaction, number: int, page: int) -> None:
    await answer(
        interaction, overreach.offer(number), lambda p: Redraw(overreach_offer_card(p, page))
    )


@control("overreach.pick")
async def pick_failure(interaction: Interaction, _part: int) -> None:
    await turn_page(interaction, int(picks(interaction)[0]), 0)


@control("overreach.use")
async def use_overreach(interaction: Interaction, number: int, use: OverreachUse) -> None:
    await answer(interaction, overreach.use(number, use), overreach_used_reply)


@control("overreach.boost")
async def boost(interaction: Interaction, number: int) -> None:
    await answer(
        interaction,
        overreach.use(number, "boost", int(picks(interaction)[0])),
        overreach_used_reply,
    )
