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
    number: int = 0


class RevealMenu(ControlId, prefix="reveal.pick", picks="entry"):
    pass


def _heading(view: EntryView) -> str:
    """The title, and whatever it leaves out of who did what, and what came of it."""
    return dotted(title(view, gm=view.for_gm), presentation_of(view).heading_adds(view))


def _block(view: Listed) -> list[str]:
    undone, when = "UNDONE" if view.undone else "", f"<t:{int(view.at.timestamp())}:f>"
    if isinstance(view, RedactedEntry):
        return [f"**{dotted(f'#{view.number}', undone, 'A secret roll')}**", *indented([when])]
    gm, details = view.for_gm, view.details
    overturned = f"OVERTURNED by #{view.overturned_by}" if view.overturned_by else ""
    top = dotted(
        f"#{view.number}", undone, "secret" if view.hidden else "", overturned, _heading(view)
    )
    call = f"called in #{details.call}" if details.call and policy_of(view).is_action else ""
    match = f"in match #{details.match}" if details.match and view.kind != "undo" else ""
    burn = f"overturns #{view.overturns}" if view.overturns else ""
    lines = [dotted(mention(view.user_id), when, call, match, burn)]
    if isinstance(details, DamageDetails) and details.throw:
        lines.append(f"`{details.dice}`, rolled in #{details.throw}.")
    lines += body(view, gm=gm)
    if presentation_of(view).told_by != "changes" and not any(
        isinstance(x, Adjusted) for x in view.beats
    ):
        for character_id in view.character_ids:
            if changed := changes_line(view, character_id, gm=gm):
                whose = f"{name_of(view.cast[character_id])}: " if len(view.parts) > 1 else ""
                lines.append(f"{whose}{changed}")
    return [f"**{top}**", *indented(lines)]


def _fitted(views: list[Listed], whole: list[list[str]]) -> list[list[str]]:
    """A roll is not cut short, which could leave a discarded die in place of the final one."""
    cut = fit_blocks(whole, _PAGE_ROOM)
    for place, view in enumerate(views):
        is_a_roll = isinstance(view, EntryView) and any(isinstance(b, Tried) for b in view.beats)
        if isinstance(view, EntryView) and is_a_roll and cut[place] != whole[place]:
            cut[place] = _block(_from_the_die_that_stands(view))
    return fit_blocks(cut, BODY_LIMIT - 100)


def _from_the_die_that_stands(view: EntryView) -> EntryView:
    own, *others = view.parts
    last = max(place for place, beat in enumerate(own.beats) if isinstance(beat, Tried))
    kept = (b for at, b in enumerate(own.beats) if at >= last or not isinstance(b, Tried))
    return replace(view, parts=(own._replace(beats=tuple(dict.fromkeys(kept))), *others))


def log_card(page: Page) -> Card:
    who = page.sheet.id if page.sheet else 0
    session = page.session.number if page.session else None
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
        dotted(
            "Log",
            name_of(page.sheet) if page.sheet else "",
            escape(page.session.name) if page.session else "",
        ),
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
    what = "a secret roll." if undo.hidden else f"“{title(result.original, gm=False)}”."
    said = f"{mention(undo.user_id)} took back {what}"
    if original.kind == "end":
        said += " **The battle is on again.**"
    card = entry_card(replace(undo, parts=()) if undo.hidden else undo)
    itself = SharedCard(
        "stub" if undo.hidden else "call" if original.kind == "call" else "roll", original.number
    )
    made = SharedCard("hero", result.birth or original.number)
    card = replace(
        card,
        lines=[said, "", *card.lines, *now_active(result.now_active)],
        controls=[] if original.kind == "scene" else battle_buttons(undo),
        private=result.unseen or card.private,
        outdates=[*card.outdates, *outdated_by(original), itself, made, *_reopened(original)],
    )
    # Foes that were made together differ only in name, so one file serves.
    return [
        *map(hero_file_card, result.unmade[:1]),
        card,
        *([roll_card(restored)] if restored else []),
    ]


def _reopened(original: EntryView) -> list[SharedCard]:
    """Undoing the start of a round or a scene reopens the one before, whose story may change."""
    before = {name: was for change in original.changes for name, was in change.before().items()}
    if original.kind in ("scene", "episode_end"):
        return [SharedCard("scene", before["scene_entry"] or original.details.episode or 0)]
    has_turned = any(c.subject == "round" and "round_entry" in c.fields for c in original.changes)
    return [SharedCard("round", before["round_entry"])] if has_turned else []
