"""The cards of rolls: actions with their buttons, and secrets with their stubs."""

from dataclasses import replace

from bot.cards.card import Button, Card, Control, Piece, Redraw, control_id
from bot.cards.entries import entry_card
from bot.cards.words import mention, name_of
from bot.play.account import Account
from bot.play.actions import Action
from bot.store.entry import Entry
from rules.folly import may_pray

Rolled = Action | Account


def roll_card(rolled: Rolled, *, private: bool = False) -> Card:
    account = rolled.account if isinstance(rolled, Action) else rolled
    private = private or account.hidden
    card = entry_card(account, private=private)
    controls: list[Control] = []
    hints: list[str] = []
    if isinstance(rolled, Action):
        controls, hints = _offers(rolled, private=private)
    elif account.entry.kind == "contest" and not private:
        controls.append(Button("Peek", control_id("peek", account.entry.number)))
    controls += battle_buttons(
        account.entry, hit=isinstance(rolled, Action) and rolled.roll.success
    )
    if account.hidden:
        controls.append(Button("Reveal", control_id("reveal", account.entry.number)))
    if len(account.entry.character_ids) == 1:
        sheet, roller = account.sheet, account.entry.user_id
        if not sheet.character.is_foe and roller != sheet.owner_id:
            hints.append(f"Rolled by {mention(roller)}.")
    lines = [*card.lines, *hints]
    return replace(card, lines=lines, controls=controls)


def battle_buttons(entry: Entry, *, hit: bool = False) -> list[Control]:
    """The next step in a fight, so that nobody scrolls back to the battle's card."""
    touched = (touch.id for touch in entry.touches if touch.thing == "battle")
    battle_id = entry.asked.get("battle") or next(touched, None)
    if battle_id is None:
        return []
    damage = [Button("Damage", control_id("battle.damage", battle_id, "aside"), "danger")]
    return [*damage * hit, Button("Show the battle", control_id("battle.status", battle_id))]


def _offers(action: Action, *, private: bool) -> tuple[list[Control], list[str]]:
    character, number = action.account.sheet.character, action.account.entry.number
    controls: list[Control] = []
    hints = []
    if action.can_burn:
        controls.append(Button("Burn", control_id("burn", number), "primary"))
        fuel = "a blessing" if character.blessings else "a saved advantage"
        hints += [] if character.is_foe else [f"Burn {fuel} to roll again."]
    if action.can_overreach and (action.account.for_gm or not private):
        controls.append(Button("Overreach", control_id("overreach", number)))
        hints.append("Overreach lets the GM put a price on the failure.")
    prayed = action.account.entry.kind == "pray"
    if not action.roll.success and not prayed and may_pray(character, action.roll.score):
        hints.append("With a score of 1, /pray has twice the chance.")
    if character.is_foe and not private:
        controls.append(Button("Peek", control_id("peek", action.first)))
    return controls, hints


def rolled(result: Rolled) -> list[Piece]:
    """A fresh roll. A player's secret one leaves a stub, so that nobody can fish for a good die."""
    account = result.account if isinstance(result, Action) else result
    if not account.hidden or account.for_gm:
        return [roll_card(result)]
    entry = account.entry
    hero = f" for {name_of(account.sheet)}" if entry.character_ids else ""
    stub = Card(
        "A secret roll",
        [f"{mention(entry.user_id)} rolled in secret{hero}. A GM may Peek."],
        f"#{entry.number}",
        controls=[Button("Peek", control_id("peek", entry.number))],
    )
    return [roll_card(result), stub]


def burned(action: Action) -> Redraw:
    return Redraw(roll_card(action))


def peeked(result: Rolled) -> Card:
    return roll_card(result, private=True)


def revealed(result: Rolled) -> list[Piece]:
    return [Redraw(Card(content="Revealed.")), roll_card(result)]
