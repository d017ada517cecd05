"""The log, and undoing one of its entries."""

from dataclasses import replace

from bot.cards.battle.buttons import battle_buttons, hit_button
from bot.cards.calls.calls import call_card
from bot.cards.core.card import Button, Card, Control, Menu, Option, ReplyPart, control_id
from bot.cards.core.changes import changes_line
from bot.cards.core.entries import TOLD_BY_CHANGES, body, entry_card, outdated_by
from bot.cards.core.questions import DONE, ask
from bot.cards.core.sizes import fit_blocks
from bot.cards.core.titles import title
from bot.cards.core.words import counted, dotted, indented, listed, mention, name_of
from bot.cards.heroes.heroes import hero_file_card, now_active
from bot.cards.heroes.menus import swap_menu
from bot.cards.rolls.rolls import roll_card
from bot.play.calls.calls import Call
from bot.play.core.entry_view import EntryView
from bot.play.journal.log import Page
from bot.play.journal.undo import Undone, UndoQuestion
from bot.store.shared_cards import SharedCard

# About two screens of a phone. A longer entry is cut short, and opens from a menu.
_PAGE_ROOM = 1600


def _block(view: EntryView) -> list[str]:
    entry, gm = view.entry, view.for_gm
    marks = (
        "UNDONE" if entry.undone else "",
        "secret" if view.hidden and not view.redacted else "",
        f"OVERTURNED by #{view.overturned_by}" if view.overturned_by else "",
    )
    heading = f"**{dotted(f'#{entry.number}', *marks, title(account, gm=gm))}**"
    who = "" if view.redacted else mention(entry.user_id)
    call = f"called in #{entry.call}" if entry.call else ""
    burn = f"overturns #{view.overturns}" if view.overturns else ""
    when = dotted(who, f"<t:{int(entry.at.timestamp())}:f>", call, burn)
    lines = body(view, gm=gm)
    if "throw" in entry.asked:
        lines.insert(0, f"`{entry.asked['dice']}`, rolled in #{entry.asked['throw']}.")
    if entry.kind not in (*TOLD_BY_CHANGES, "adjust"):
        for character_id in entry.character_ids:
            if changed := changes_line(view, character_id, gm=gm):
                whose = f"{name_of(view.cast[character_id])}: " if len(entry.parts) > 1 else ""
                lines.append(f"{whose}{changed}")
    return [heading, *indented([when, *lines])]


def log_card(page: Page) -> Card:
    who = page.sheet.id if page.sheet else 0
    numbers = [view.entry.number for view in page.entry_views]
    whole = [_block(view) for view in page.entry_views]
    blocks = fit_blocks(whole, _PAGE_ROOM)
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
    secrets = [
        Option(f"#{each.entry.number}", str(each.entry.number))
        for each in page.entry_views
        if each.hidden and not (each.redacted or each.entry.undone or each.entry.parent)
    ]
    if secrets:
        controls.append(Menu("Reveal a secret roll", "reveal.pick", secrets))
    return Card(
        dotted("Log", name_of(page.sheet) if page.sheet else ""),
        [line for block in blocks for line in ("", *block)][1:],
        "Newest first. /undo takes an entry back.",
        controls=controls,
        private=True,
    )


def full_entry(view: EntryView) -> Card:
    return Card(f"Entry #{view.entry.number}", _block(view), private=True)


def ask_to_undo(question: UndoQuestion) -> Card:
    first, *more = question.entry_views
    [lines] = fit_blocks([_block(first)], _PAGE_ROOM)
    if more:
        lines += [
            "",
            f"This also undoes the {counted(len(more), 'entry', 'entries')} that came of it.",
        ]
    if question.unmade:
        names = listed(name_of(sheet, 30) for sheet in question.unmade)
        lines += ["", f"**{names} will be gone for good.** The answer brings a copy, as a file."]
    number = first.entry.number
    return ask(f"Undo #{number}?", lines, control_id("undo", number, question.stamp))


def undo_reply(result: Undone) -> list[ReplyPart]:
    """The channel is told of an undone secret, but not what it held."""
    undo, original, restored = result.undo, result.original.entry, result.restored
    what = "a secret roll." if undo.hidden else f"“{title(result.original, gm=False)}”."
    said = f"{mention(undo.entry.user_id)} took back {what}"
    if original.kind == "end":
        said += " **The battle is on again.**"
    card = entry_card(replace(undo, redacted=undo.hidden))
    itself = SharedCard(
        "stub" if undo.hidden else "call" if original.kind == "call" else "roll", original.number
    )
    card = replace(
        card,
        lines=[said, "", *card.lines, *now_active(result.now_active)],
        controls=_next_steps(result),
        private=result.unseen,
        outdates=[*card.outdates, *outdated_by(original), itself],
    )
    # Foes that were made together differ only in name, so one file serves.
    pieces: list[ReplyPart] = [DONE, *map(hero_file_card, result.unmade[:1]), card]
    if isinstance(restored, Call):
        again = call_card(restored)
        shared = SharedCard("call", restored.entry.number)
        pieces.append(replace(again, pings=(), shows=None, outdates=[shared]))
    elif restored:
        pieces.append(roll_card(restored))
    return pieces


def _next_steps(result: Undone) -> list[Control]:
    original = result.original.entry
    if result.swap and not result.undo.hidden:
        return swap_menu(result.undo.sheet, result.swap)
    if original.kind == "end":
        return battle_buttons(result.undo.entry)
    if result.restored or not original.battle:
        return []
    if original.kind == "damage" and original.parent:
        return [hit_button(original.parent), *battle_buttons(original)]
    return battle_buttons(original, damage=original.kind == "damage")
