"""The question and the answer of Undo the foes' turn."""

from dataclasses import replace

from bot.cards.core.card import Card, ReplyPart
from bot.cards.core.entries import outdated_by, title
from bot.cards.core.questions import ask, question_card
from bot.cards.core.words import counted, few_names
from bot.cards.journal.log import reopened, undo_reply
from bot.play.core.policy import origin_of
from bot.play.journal.undo_foes_turn import FoesTurnUndone, UndoFoesTurn
from bot.store.shared_cards import SharedCard

_MOST_LISTED = 15


@question_card.register
def _ask_to_undo_it(question: UndoFoesTurn, draft_id: int) -> Card:
    turn, *rest = question.views
    own = [each for each in rest if each.parent == turn.number]
    later = [each for each in rest if each.parent != turn.number]
    lines = [f"The foes will have their turn of round {turn.details.round} to play again."]
    for heading, views in (("Their turn", own), ("And all that followed", later)):
        if views:
            lines += ["", f"**{heading}**"]
            lines += [f"#{each.number} {title(each, gm=True)}" for each in views[:_MOST_LISTED]]
        if len(views) > _MOST_LISTED:
            lines.append(f"…and {len(views) - _MOST_LISTED} more.")
    if question.unmade:
        lines += ["", f"**{few_names(question.unmade)} will be gone for good.**"]
    return ask(draft_id, "Undo the foes' turn?", lines)


def foes_turn_undone_reply(result: FoesTurnUndone) -> list[ReplyPart]:
    """The card of any undo, which also outdates the card of everything that went with it."""
    [card] = [each for each in undo_reply(result.undone) if isinstance(each, Card)]
    turn, *rest = result.views
    outdates = list(card.outdates)
    for view in rest:
        outdates += [*outdated_by(view), *reopened(view)]
        if view.parent != turn.number:
            outdates.append(SharedCard("roll", origin_of(view)))
    went = counted(len(rest), "entry", "entries")
    back = f"It is round {turn.details.round}, with the foes to act. {went} went with it."
    lines = [card.lines[0], back, *card.lines[1:]]
    return [replace(card, lines=lines, outdates=list(dict.fromkeys(outdates)))]
