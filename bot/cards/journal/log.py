"""The log, and undoing one of its entries."""

from dataclasses import replace
from typing import Literal

from bot.cards.core.card import Button, Card, Control, Menu, Option, ReplyPart
from bot.cards.core.changes import changes_line
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import battle_buttons, body, entry_card, outdated_by, title
from bot.cards.core.presentation import presentation_of
from bot.cards.core.questions import ask, question_card
from bot.cards.core.sizes import BODY_LIMIT, fit_blocks
from bot.cards.core.words import counted, dotted, escape, indented, listed, mention, name_of
from bot.cards.heroes.heroes import hero_file_card, now_active
from bot.cards.rolls.rolls import roll_card
from bot.play.core.entry_view import EntryView, RedactedEntry
from bot.play.core.policy import policy_of
from bot.play.journal.log import Listed, Page
from bot.play.journal.undo import Undo, Undone
from bot.store.kinds import DamageDetails
from bot.store.shared_cards import SharedCard
from rules.beats import Adjusted, Tried

# About one screen of a phone. A longer entry is cut short, and opens from a menu.
_PAGE_ROOM = 950


class LogPage(ControlId, prefix="log"):
    who: int
    cursor: int
    way: Literal["older", "newer"]
    session: int | None = None


class EntryMenu(ControlId, prefix="entry", picks="entry"):
    pass


class LuckButton(ControlId, prefix="luck"):
    who: int
    # The number of any entry in the log, so that the control knows its campaign.
    number: int


class RevealMenu(ControlId, prefix="reveal.pick", picks="entry"):
    pass


def _heading(view: EntryView) -> str:
    """The title, and whatever it leaves out of who did what, and what came of it."""
    return dotted(title(view, gm=view.for_gm), presentation_of(view).heading_adds(view))


def _block(view: Listed) -> list[str]:
    """One entry in the log: its heading, and under that who made it, and what happened."""
    top = [f"#{view.number}"]
    if view.undone:
        top.append("UNDONE")
    when = f"<t:{int(view.at.timestamp())}:f>"
    if isinstance(view, RedactedEntry):
        return [f"**{dotted(*top, 'A secret roll')}**", *indented([when])]
    if view.hidden:
        top.append("secret")
    if view.overturned_by:
        top.append(f"OVERTURNED by #{view.overturned_by}")
    lines = [dotted(mention(view.user_id), when, *_links(view))]
    if isinstance(view.details, DamageDetails) and view.details.throw:
        lines.append(f"`{view.details.dice}`, rolled in #{view.details.throw}.")
    lines += [*body(view, gm=view.for_gm), *_untold_changes(view)]
    return [f"**{dotted(*top, _heading(view))}**", *indented(lines)]


def _links(view: EntryView) -> list[str]:
    """The other entries that this one answers, belongs to or overturns."""
    links = []
    if view.details.call and policy_of(view).is_action:
        links.append(f"called in #{view.details.call}")
    if view.details.match and view.kind != "undo":
        links.append(f"in match #{view.details.match}")
    if view.overturns:
        links.append(f"overturns #{view.overturns}")
    return links


def _untold_changes(view: EntryView) -> list[str]:
    """What it changed on each sheet, unless its body says that already."""
    is_an_adjustment = any(isinstance(beat, Adjusted) for beat in view.beats)
    if is_an_adjustment or presentation_of(view).told_by == "changes":
        return []
    lines = []
    for character_id in view.character_ids:
        changed = changes_line(view, character_id, gm=view.for_gm)
        if changed and len(view.parts) > 1:
            lines.append(f"{name_of(view.cast[character_id])}: {changed}")
        elif changed:
            lines.append(changed)
    return lines


def _fitted(views: list[Listed], whole: list[list[str]]) -> list[list[str]]:
    """The blocks, cut to fit a page. A roll loses its discarded dice, and never its last one."""
    cut = fit_blocks(whole, _PAGE_ROOM)
    for place, view in enumerate(views):
        if cut[place] == whole[place] or isinstance(view, RedactedEntry):
            continue
        if any(isinstance(beat, Tried) for beat in view.beats):
            cut[place] = _block(_from_the_die_that_stands(view))
    return fit_blocks(cut, BODY_LIMIT - 100)


def _from_the_die_that_stands(view: EntryView) -> EntryView:
    own, *others = view.parts
    last = max(place for place, beat in enumerate(own.beats) if isinstance(beat, Tried))
    before = [beat for beat in own.beats[:last] if not isinstance(beat, Tried)]
    kept = tuple(dict.fromkeys([*before, *own.beats[last:]]))
    return replace(view, parts=(own._replace(beats=kept), *others))


def log_card(page: Page) -> Card:
    """A page of the log, with menus for the entries that were cut short or are still secret."""
    heading, who, session = ["Log"], 0, None
    if page.sheet:
        who = page.sheet.id
        heading.append(name_of(page.sheet))
    if page.session:
        session = page.session.number
        heading.append(escape(page.session.name))
    numbers = [view.number for view in page.views]
    whole = [_block(view) for view in page.views]
    blocks = _fitted(page.views, whole)
    controls: list[Control] = []
    if page.has_newer:
        controls.append(Button("Newer", LogPage(who, numbers[0], "newer", session)))
    if page.has_older:
        controls.append(Button("Older", LogPage(who, numbers[-1], "older", session)))
    controls.append(Button("Luck", LuckButton(who, numbers[0])))
    cut = [number for number, a, b in zip(numbers, whole, blocks, strict=True) if a != b]
    if cut:
        options = [Option(f"#{number}", str(number)) for number in cut]
        controls.append(Menu("Read a long entry in full", EntryMenu(), options))
    secrets = [
        Option(f"#{each.number}", str(each.number))
        for each in page.views
        if isinstance(each, EntryView) and each.hidden and not (each.undone or each.parent)
    ]
    if secrets:
        controls.append(Menu("Reveal a secret", RevealMenu(), secrets))
    return Card(
        dotted(*heading),
        [line for block in blocks for line in ("", *block)][1:],
        "Newest first. /undo takes an entry back.",
        controls=controls,
        private=True,
    )


def full_entry(view: Listed) -> Card:
    return Card(f"Entry #{view.number}", _block(view), private=True)


@question_card.register
def _ask_to_undo(question: Undo, draft_id: int) -> Card:
    number, *more = question.numbers
    [lines] = _fitted([question.view], [_block(question.view)])
    if more:
        lines += [
            "",
            f"This also undoes the {counted(len(more), 'entry', 'entries')} that came of it.",
        ]
    if question.unmade:
        names = listed(name_of(sheet, 30) for sheet in question.unmade)
        lines += ["", f"**{names} will be gone for good.** The answer brings a copy, as a file."]
    return ask(draft_id, f"Undo #{number}?", lines)


def undo_reply(result: Undone) -> list[ReplyPart]:
    """The channel is told of an undone secret, but not what it held."""
    undo, original, restored = result.undo, result.original, result.restored
    if undo.hidden:
        what, card = "a secret roll", entry_card(replace(undo, parts=()))
        itself = SharedCard("stub", original.number)
    else:
        what, card = f"“{title(original, gm=False)}”", entry_card(undo)
        itself = SharedCard("call" if original.kind == "call" else "roll", original.number)
    said = f"{mention(undo.user_id)} took back {what}."
    if original.kind == "end":
        said += " **The battle is on again.**"
    controls = []
    if original.kind != "scene":
        controls = battle_buttons(undo)
    made = SharedCard("hero", result.birth or original.number)
    card = replace(
        card,
        lines=[said, "", *card.lines, *now_active(result.now_active)],
        controls=controls,
        private=result.unseen or card.private,
        outdates=[*card.outdates, *outdated_by(original), itself, made, *reopened(original)],
    )
    reply: list[ReplyPart] = []
    if result.unmade:
        # Foes that were made together differ only in name, so one file serves.
        reply.append(hero_file_card(result.unmade[0]))
    reply.append(card)
    if restored:
        reply.append(roll_card(restored))
    return reply


def reopened(original: EntryView) -> list[SharedCard]:
    """Undoing the start of a round or a scene reopens the one before, whose story may change."""
    before = {name: was for change in original.changes for name, was in change.before().items()}
    if original.kind == "scene":
        return [SharedCard("scene", before["scene_entry"] or original.details.episode or 0)]
    has_turned = any(c.subject == "round" and "round_entry" in c.fields for c in original.changes)
    if not has_turned:
        return []
    return [SharedCard("round", before["round_entry"])]
