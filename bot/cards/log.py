"""The log, and undoing one of its entries."""

from dataclasses import replace

from bot.cards.battle_buttons import battle_buttons
from bot.cards.calls import call_card
from bot.cards.card import Button, Card, Control, Menu, Option, Piece, control_id
from bot.cards.changes import changes_line
from bot.cards.entries import TOLD_BY_CHANGES, body, entry_card
from bot.cards.questions import DONE, ask
from bot.cards.rolls import roll_card
from bot.cards.sizes import squeeze
from bot.cards.titles import title
from bot.cards.words import counted, dotted, indented, mention, name_of
from bot.play.account import Account
from bot.play.calls import Call
from bot.play.log import Page
from bot.play.undo import Undone

# About two screens of a phone. A longer entry is cut short, and opens from a menu.
_PAGE_ROOM = 1600


def _block(account: Account) -> list[str]:
    entry, gm = account.entry, account.for_gm
    marks = (
        "UNDONE" if entry.undone else "",
        "secret" if account.hidden and not account.veiled else "",
    )
    heading = f"**{dotted(f'#{entry.number}', *marks, title(account, gm=gm))}**"
    who = "" if account.veiled else mention(entry.user_id)
    call = f"called in #{entry.call}" if entry.call else ""
    when = dotted(who, f"<t:{int(entry.at.timestamp())}:f>", call)
    lines = body(account, gm=gm)
    if "throw" in entry.asked:
        lines.insert(0, f"`{entry.asked['dice']}`, rolled in #{entry.asked['throw']}.")
    if entry.kind not in (*TOLD_BY_CHANGES, "adjust"):
        for character_id in entry.character_ids:
            if changed := changes_line(account, character_id, gm=gm):
                whose = f"{name_of(account.cast[character_id])}: " if len(entry.parts) > 1 else ""
                lines.append(f"{whose}{changed}")
    return [heading, *indented([when, *lines])]


def log_card(page: Page) -> Card:
    who = page.sheet.id if page.sheet else 0
    numbers = [account.entry.number for account in page.accounts]
    whole = [_block(account) for account in page.accounts]
    blocks = squeeze(whole, _PAGE_ROOM)
    controls: list[Control] = []
    if page.has_newer:
        controls.append(Button("Newer", control_id("log", who, numbers[0], "newer")))
    if page.has_older:
        controls.append(Button("Older", control_id("log", who, numbers[-1], "older")))
    controls.append(Button("Luck", control_id("luck", who)))
    cut = [number for number, a, b in zip(numbers, whole, blocks, strict=True) if a != b]
    if cut:
        options = [Option(f"#{number}", str(number)) for number in cut]
        controls.append(Menu("Read a long entry in full", "entry", options))
    return Card(
        dotted("Log", name_of(page.sheet) if page.sheet else ""),
        [line for block in blocks for line in ("", *block)][1:],
        "Newest first. /undo takes an entry back.",
        controls=controls,
        private=True,
    )


def full_entry(account: Account) -> Card:
    return Card(f"Entry #{account.entry.number}", _block(account), private=True)


def ask_to_undo(accounts: list[Account]) -> Card:
    number, more = accounts[0].entry.number, len(accounts) - 1
    [lines] = squeeze([_block(accounts[0])], _PAGE_ROOM)
    also = ["", f"This also undoes the {counted(more, 'entry', 'entries')} that came of it."]
    return ask(f"Undo #{number}?", lines + also * bool(more), control_id("undo", number))


def undone(result: Undone) -> list[Piece]:
    """The channel is told of an undone secret, but not what it held."""
    undo, restored = result.undo, result.restored
    what = "a secret roll." if undo.hidden else f"“{title(result.original, gm=False)}”."
    card = entry_card(replace(undo, veiled=undo.hidden))
    said = f"{mention(undo.entry.user_id)} took back {what}"
    if result.original.entry.kind == "end":
        said += " **The battle is on again.**"
        card = replace(card, controls=battle_buttons(undo.entry))
    elif result.original.entry.battle and not restored:
        blow = result.original.entry.kind == "damage"
        card = replace(card, controls=battle_buttons(result.original.entry, hit=blow))
    pieces: list[Piece] = [DONE, replace(card, lines=[said, "", *card.lines])]
    if isinstance(restored, Call):
        pieces.append(replace(call_card(restored), pings=()))
    elif restored:
        pieces.append(roll_card(restored))
    return pieces
