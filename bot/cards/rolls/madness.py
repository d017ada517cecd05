"""The cards of /madness."""

from bot.cards.core.card import ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.questions import ask, doom_lines
from bot.cards.core.words import name_of
from bot.cards.rolls.rolls import roll_reply
from bot.play.core.entry_view import EntryView
from bot.play.rolls.madness import MadnessQuestion


class ConfirmMadness(ControlId, prefix="madness"):
    who: int
    stamp: str
    secret: bool


def madness_reply(result: EntryView | MadnessQuestion) -> list[ReplyPart]:
    if isinstance(result, EntryView):
        return [*roll_reply(result)]
    sheet = result.sheet
    confirm = ConfirmMadness(sheet.id, result.stamp, result.secret)
    return [ask(f"A madness check for {name_of(sheet)}?", doom_lines(result.doom), confirm)]
