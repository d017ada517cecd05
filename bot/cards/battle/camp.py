"""The question and the cards of Make camp."""

from bot.cards.core.card import Card, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.questions import ask, question_card
from bot.cards.core.words import few_names
from bot.cards.heroes.berserk import night_card
from bot.play.battle.camp import MakeCamp
from bot.play.core.entry_view import EntryView
from rules.berserk import night_can_doom


class CampButton(ControlId, prefix="screen.camp"):
    campaign_id: int


class EndCampButton(ControlId, prefix="end.camp"):
    # The entry of a battle's end, by which the button knows its campaign.
    number: int


@question_card.register
def _ask_to_camp(question: MakeCamp, draft_id: int) -> Card:
    doomed = [sheet for sheet in question.facing_the_night if sheet.character.doomed]
    rolling = [sheet for sheet in question.facing_the_night if sheet not in doomed]
    at_risk = [sheet for sheet in rolling if night_can_doom(sheet.character)]
    lines = []
    if question.in_battle:
        lines.append("**A battle is under way.**")
    if question.hurt:
        lines.append(f"All wounds are healed, for {few_names(question.hurt)}.")
    if rolling:
        lines.append(f"Then the rage ends, with a die for growth or madness: {few_names(rolling)}.")
    if at_risk:
        lines.append(f"**That die can doom {few_names(at_risk)}.**")
    if doomed:
        lines.append(f"**The doomed die:** {few_names(doomed, 40)}.")
    return ask(draft_id, "Make camp?", lines)


def camp_reply(entries: list[EntryView]) -> list[ReplyPart]:
    """A card for the rest, and one for the night."""
    cards: list[ReplyPart] = []
    for entry in entries:
        if entry.kind == "night":
            cards.append(night_card(entry))
        else:
            cards.append(entry_card(entry))
    return cards
