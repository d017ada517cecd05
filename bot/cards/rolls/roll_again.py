"""The card of /roll, with its Roll again."""

from bot.cards.core.card import Button, Card, ReplyPart, Tone
from bot.cards.core.control_id import ControlId
from bot.cards.core.words import quoted, unescape
from bot.cards.rolls.free_dice import dice_lines, totals
from bot.cards.rolls.rolls import roll_reply
from bot.formats.packed_dice import pack
from bot.play.rolls.free_dice import FreeDice


class RollAgainButton(ControlId, prefix="again"):
    packed: str
    secret: bool
    # The entry, where one is stored.
    rolled: int = 0


def free_dice_reply(result: FreeDice) -> list[ReplyPart]:
    number = result.view.number if result.view else 0
    again = Button("Roll again", RollAgainButton(pack(result.throws), result.secret, number))
    if result.view is None:
        lines = [*quoted(result.label), *dice_lines(result.details, result.beats, "Rolled")]
        tone = {None: Tone.PLAIN, True: Tone.GOOD, False: Tone.BAD}[result.details.success]
        return [
            Card(totals(result.details), lines, tone=tone, controls=[again], private=result.secret)
        ]
    return roll_reply(result.view, again)


def label_on(card_text: str) -> str:
    """An id has no room for a roll's label, so it is read back from the card."""
    first = card_text.partition("\n")[0]
    return unescape(first[1:-1]) if first.startswith("“") else ""
