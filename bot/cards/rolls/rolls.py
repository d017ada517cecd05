"""The cards of rolls: actions with their buttons, and secrets with their stubs."""

from dataclasses import replace

from bot.cards.core.card import Button, Card, Control, Redraw, ReplyPart, Tone
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import battle_buttons, entry_card
from bot.cards.core.free_dice_lines import dice_lines, totals
from bot.cards.core.questions import DOOM_RULE, ask, doom_lines, question_card
from bot.cards.core.words import few_names, mention, name_of, quoted, unescape
from bot.formats.labels import label_of
from bot.formats.packed_dice import pack
from bot.play.core.entry_view import EntryView
from bot.play.rolls.actions import Action, CheckCanDoom, MadnessCanDoom, RollsCanDoom
from bot.play.rolls.free_dice import FreeDice
from bot.store.entry import EntryContent
from bot.store.shared_cards import SharedCard
from rules.beats import Rerolled
from rules.folly import may_pray

Rolled = Action | EntryView
# The hint about Overreach is shown only up to this entry number.
_HINT_UNTIL_ENTRY = 25


class BurnButton(ControlId, prefix="burn"):
    number: int


class AttackBurnButton(ControlId, prefix="attack.burn"):
    number: int


class RevealButton(ControlId, prefix="reveal"):
    number: int


class PeekButton(ControlId, prefix="peek"):
    number: int


class OverreachButton(ControlId, prefix="overreach"):
    number: int


def overreach_hint(entry: EntryContent) -> list[str]:
    """A line that explains the Overreach button, while a table is new."""
    if entry.number >= _HINT_UNTIL_ENTRY:
        return []
    return ["Overreach lets the GM put a price on a failure."]


def roll_card(rolled: Rolled, *, private: bool = False) -> Card:
    """A roll as it now stands, with the buttons that it still offers."""
    view = _view(rolled)
    private = private or view.hidden
    card = entry_card(view, private=private)
    controls: list[Control] = []
    hints: list[str] = []
    if isinstance(rolled, Action):
        controls, hints = _offers(rolled, private=private)
    elif view.kind == "contest" and not private:
        controls.append(Button("Peek", PeekButton(view.number)))
    controls += battle_buttons(view)
    if view.hidden:
        controls.append(Button("Reveal", RevealButton(view.number)))
        if _changes_a_hero(view):
            hints.append("The roll is secret, but anyone can see what it changed on the sheet.")
    if isinstance(rolled, Action) or len(view.character_ids) == 1:
        sheet, roller = view.sheet, view.user_id
        if not sheet.character.is_foe and roller != sheet.owner_id:
            hints.append(f"Rolled by {mention(roller)}.")
    shows = None
    if not private:
        shows = SharedCard("roll", _first_number(rolled))
    return replace(card, lines=[*card.lines, *hints], controls=controls, shows=shows)


@question_card.register
def _ask_to_check(question: CheckCanDoom, draft_id: int) -> Card:
    title = f"Roll {label_of(question.score)} for {name_of(question.sheet)}?"
    return ask(draft_id, title, doom_lines(question.doom))


@question_card.register
def _ask_to_roll(question: RollsCanDoom, draft_id: int) -> Card:
    risk = f"At madness 6, **this roll can doom {few_names(question.at_risk, 40)}**."
    return ask(draft_id, f"Roll {label_of(question.score)}?", [risk, DOOM_RULE])


@question_card.register
def _ask_for_madness(question: MadnessCanDoom, draft_id: int) -> Card:
    title = f"A madness check for {name_of(question.sheet)}?"
    return ask(draft_id, title, doom_lines(question.doom))


def _offers(action: Action, *, private: bool) -> tuple[list[Control], list[str]]:
    """The buttons, and a hint for the one that matters most."""
    character, number = action.view.sheet.character, action.view.number
    controls: list[Control] = []
    hints = []
    if action.can_burn:
        kind = AttackBurnButton if action.view.rolled_move else BurnButton
        controls.append(Button("Burn", kind(number), "primary"))
        if not character.is_foe:
            hints.append(_burn_hint(action))
    if action.can_overreach and (action.view.for_gm or not private):
        controls.append(Button("Overreach", OverreachButton(number)))
    prayed = action.view.kind == "pray"
    if not (action.roll.success or prayed) and may_pray(character, action.roll.score):
        hints.append("With a score of 1, /pray has twice the chance.")
    if action.can_overreach and not private:
        hints += overreach_hint(action.view)
    has_secrets = any(action.view.sheet_of(p).character.is_foe for p in action.view.parts)
    if has_secrets and not private:
        controls.append(Button("Peek", PeekButton(action.first)))
    return controls, hints[:1]


def _burn_hint(action: Action) -> str:
    fuel = "a blessing" if action.view.sheet.character.blessings else "a saved advantage"
    if action.burn_forfeits_a_rise:
        return f"Burn {fuel} to roll again, **which gives up that rise**."
    return f"Burn {fuel} to roll again."


def roll_reply(result: Rolled, *more: Control) -> list[ReplyPart]:
    """A fresh roll. A player's secret one leaves a stub, so that nobody can fish for a good die."""
    view = _view(result)
    card = roll_card(result)
    card = replace(card, controls=[*card.controls, *more], is_first=True)
    if view.hidden and not view.for_gm:
        return [card, stub_card(view)]
    return [card]


def stub_card(view: EntryView) -> Card:
    """All that the channel sees of a player's secret roll."""
    hero = ""
    if view.character_ids:
        hero = f" for {name_of(view.sheet)}"
    number = view.number
    buttons = [
        Button("Peek", PeekButton(number)),
        Button("Reveal", RevealButton(number)),
    ]
    return Card(
        "A secret roll",
        [f"{mention(view.user_id)} rolled in secret{hero}. A GM may Peek."],
        f"#{number}",
        controls=buttons,
        shows=SharedCard("stub", number),
    )


def burn_reply(action: Action, *, on_private_card: bool) -> list[ReplyPart]:
    """Redraw the card that was pressed. If that is a private copy, tell the channel too."""
    if not on_private_card:
        return [Redraw(roll_card(action))]
    redrawn = Redraw(roll_card(action, private=True))
    if action.view.hidden or action.view.details.call:
        return [redrawn]
    return [redrawn, roll_card(action)]


def redraw_if_shared(result: Rolled, *, on_private_card: bool) -> list[ReplyPart]:
    """Bring a roll's public card up to date, when a press on it opens a private one."""
    if on_private_card or not isinstance(result, Action) or result.view.hidden:
        return []
    return [Redraw(roll_card(result))]


def peek_reply(result: Rolled) -> list[ReplyPart]:
    return [*redraw_if_shared(result, on_private_card=False), roll_card(result, private=True)]


def reveal_reply(result: tuple[Rolled, list[EntryView]]) -> list[ReplyPart]:
    roll, overreaches = result
    stub = SharedCard("stub", _first_number(roll))
    return [replace(roll_card(roll), outdates=[stub]), *map(entry_card, overreaches)]


def redrawn_roll(roll: Rolled) -> Card:
    view = _view(roll)
    if view.hidden:
        return stub_card(view)
    return roll_card(roll)


def redrawn_stub(roll: Rolled) -> Card:
    if _view(roll).hidden:
        return stub_card(_view(roll))
    return Card(content="Revealed.")


def _view(roll: Rolled) -> EntryView:
    if isinstance(roll, Action):
        return roll.view
    return roll


def _first_number(roll: Rolled) -> int:
    """The entry that a roll's cards are known by, however often it is burned."""
    if isinstance(roll, Action):
        return roll.first
    return roll.number


def _changes_a_hero(view: EntryView) -> bool:
    """Whether a hero's sheet, which anyone can read, shows a trace of this roll."""
    heroes = (who for who in view.character_ids if not view.cast[who].character.is_foe)
    was_burned = any(isinstance(beat, Rerolled) and "burned" in beat.cause for beat in view.beats)
    return any(was_burned or view.fields_of(who).keys() - {"prelude_done"} for who in heroes)


class RollAgainButton(ControlId, prefix="again"):
    packed: str
    secret: bool
    # The entry that holds the label, or 0 where none is stored.
    rolled: int


def free_dice_reply(result: FreeDice) -> list[ReplyPart]:
    """The card of /roll, drawn from its entry or, where nothing is stored, from the dice alone."""
    number = result.labelled_in
    if result.view and not number:
        number = result.view.number
    again = Button("Roll again", RollAgainButton(pack(result.throws), result.secret, number))
    if result.view is None:
        lines = [*quoted(result.label), *dice_lines(result.details, result.beats, "Rolled")]
        tone = {None: Tone.PLAIN, True: Tone.GOOD, False: Tone.BAD}[result.details.success]
        return [
            Card(totals(result.details), lines, tone=tone, controls=[again], private=result.secret)
        ]
    return roll_reply(result.view, again)


def label_on(card_text: str) -> str:
    """An id has no room for a label, so where no entry holds it, it is read from the card."""
    first = card_text.partition("\n")[0]
    if not first.startswith("“"):
        return ""
    return unescape(first[1:-1])
