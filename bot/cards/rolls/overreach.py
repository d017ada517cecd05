"""The GM's choice of a price for a failure."""

from dataclasses import replace
from functools import partial

from bot.cards.core.card import Button, Card, Control, Menu, Option, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import battle_buttons, entry_card
from bot.cards.core.questions import DONE
from bot.cards.core.sizes import page_buttons, page_slice
from bot.cards.core.words import counted, dotted, name_of
from bot.play.core.entry_view import EntryView
from bot.play.rolls.overreach import OverreachOffer
from rules.beats import OverreachUse


class OverreachPage(ControlId, prefix="overreach.page"):
    number: int
    page: int


class UseOverreachButton(ControlId, prefix="overreach.use"):
    number: int
    use: OverreachUse


class BoostMenu(ControlId, prefix="overreach.boost"):
    number: int


def overreach_offer_card(offer: OverreachOffer, page: int = 0) -> Card:
    """The GM's private choice: curses or wounds for the one who failed, or a boost for another."""
    view, amount = offer.action.view, offer.action.roll.overreach
    number = view.number
    controls: list[Control] = [
        Button(counted(amount, "curse"), UseOverreachButton(number, "curses"), "danger"),
        Button(counted(amount, "wound"), UseOverreachButton(number, "wounds"), "danger"),
    ]
    controls += page_buttons(partial(OverreachPage, number), page, len(offer.enemies))
    enemies = [Option(sheet.name, str(sheet.id)) for sheet in offer.enemies[page_slice(page)]]
    rivals = any(sheet.character.kind == view.sheet.character.kind for sheet in offer.enemies)
    whom = "a rival" if rivals else "an enemy"
    if enemies:
        prompt = f"Boost {whom} by {amount}"
        controls.append(Menu(prompt, BoostMenu(number), enemies))
    lines = [
        "Pick one price, or none.",
        "**Curses** each re-roll a later success.",
        "**Wounds** come off hit points.",
        f"**A boost** lifts {whom}'s next action, if it is a d20.",
    ]
    if not enemies:
        lines[-1] += " No enemy is standing."
    if offer.action.can_burn:
        lines.append("This die can still be burned. A price ends that offer.")
    title = dotted(f"Overreach {amount}", name_of(view.sheet))
    return Card(title, lines, controls=controls, private=True)


def overreach_used_reply(view: EntryView) -> list[ReplyPart]:
    card = entry_card(view, private=view.hidden)
    card = replace(card, controls=battle_buttons(view))
    if view.hidden:
        unseen = "The roll is secret, so no card tells the player of this until it is revealed."
        card = replace(card, lines=[*card.lines, unseen])
    return [DONE, card]
