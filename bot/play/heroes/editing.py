"""The typed sheet and the hero file coming in: paste, import and edit."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from bot.formats.gear import dropped_gear
from bot.formats.labels import label_of
from bot.formats.parsed_sheet import Doubt, ParsedSheet
from bot.formats.typed_sheet.reader import read_typed_sheet
from bot.formats.typed_sheet.writer import LOCKED, write_typed_sheet
from bot.formats.unreadable import Unreadable
from bot.formats.upload import is_hero_file, read_upload
from bot.play.core.caller import Caller
from bot.play.core.confirming import may_ask, waiting
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import Game, Move, reads, writes
from bot.play.core.limits import require_room
from bot.play.core.lookup import CharacterRef, find
from bot.play.core.questions import Question, Stale, Unconfirmed
from bot.play.core.refusal import Refusal
from bot.play.heroes.heroes import record_new_character
from bot.play.heroes.queries import SheetView
from bot.store.kinds import EntryKind
from bot.store.sheets import Sheet
from rules.character import Character
from rules.copying import amended
from rules.forbidden import require_living
from rules.names import fold, one_line

# The most that a form's box holds.
FORM_LIMIT = 4000
_MOST_CHANGES_SINCE = 200
# What a player may raise by editing, and only a GM may lower.
_ONE_WAY = {
    "prelude_done": "reopen the prelude",
    "berserker": "cure a berserker",
    "rage": "lessen a rage before nightfall",
}


@dataclass(frozen=True, slots=True)
class FormText:
    """What a form opens with."""

    text: str = ""
    notes: str = ""
    # For an edit: the character's id, and the table's latest entry when the form first opened.
    edits: tuple[int, int] | None = None
    is_foe: bool = False


@dataclass(frozen=True, slots=True)
class Saved:
    # A new character, an edit, or None if nothing differed.
    view: SheetView | EntryView | None
    # The lines that set nothing, and that no preview has shown.
    unread: list[str]


class IsThisRight(Question):
    """The preview of a sheet as it was read."""

    character: Character
    doubts: list[Doubt]
    # The sheet that it changes, unless it is a new one.
    before: Sheet | None = None
    replaces: bool = False


class NeedsFixing(Question):
    """It has no Confirm. It is asked so that the text is kept, to be offered back."""

    faults: tuple[str, ...]


@reads
def begin_paste(ctx: GameContext) -> FormText:
    """Open an empty form."""
    ctx.require_editor("paste a sheet")
    return FormText()


@reads
def begin_edit(ctx: GameContext, who: CharacterRef) -> FormText:
    """Open a sheet as a form. It writes nothing, since a form cannot wait for the writer."""
    sheet = _editable(ctx, who)
    c = _as_the_form_shows(sheet.character)
    return FormText(write_typed_sheet(c), c.notes, (sheet.id, ctx.store.last_entry), c.is_foe)


def _as_the_form_shows(c: Character) -> Character:
    """Items that do not fit are left out of the form, and an edit leaves them as they are."""
    if len(write_typed_sheet(c)) > FORM_LIMIT:
        return replace(c, items=())
    return c


def reopen(draft_id: int) -> Move[FormText]:
    """Open the form again, with the text of a sheet that was previewed or refused."""

    async def move(game: Game, caller: Caller) -> FormText:
        given = (await waiting(draft_id)(game, caller)).arguments
        text, filename = given["text"], given.get("filename")
        if filename is None:
            edits = None
            if "who" in given:
                edits = (given["who"], given["as_of"])
            return FormText(text, given["notes"], edits)
        if len(text) <= FORM_LIMIT and not is_hero_file(filename, text):
            return FormText(text)
        character = (await asyncio.to_thread(read_upload, filename, text)).character()
        if len(text := write_typed_sheet(character, whole=True)) > FORM_LIMIT:
            raise Refusal("That sheet is too long for a form: mend the file, and import it again.")
        return FormText(text, character.notes)

    return move


@may_ask
@writes
def paste(ctx: GameContext, text: str, notes: str) -> Saved:
    """Make a character from a typed sheet, after a preview."""
    ctx.require_editor("paste a sheet")
    with _kept_for_fixing():
        return _bring_in(ctx, "paste", read_typed_sheet(text, notes), previews=True)


@may_ask
def import_file(filename: str, text: str) -> Move[Saved]:
    """Make a character from a file: at once from a hero file, and after a preview from text."""

    async def move(game: Game, caller: Caller) -> Saved:
        parsed = await asyncio.to_thread(read_upload, filename, text)
        is_typed = not is_hero_file(filename, text)
        if not is_typed or len(text) > FORM_LIMIT:
            parsed.character()  # its faults cannot be fixed in a form, so they are only listed
        return await _import(parsed, previews=is_typed)(game, caller)

    return move


@writes
def _import(ctx: GameContext, parsed: ParsedSheet, *, previews: bool) -> Saved:
    ctx.require_editor("import a hero")
    with _kept_for_fixing():
        return _bring_in(ctx, "import", parsed, previews=previews)


def _bring_in(ctx: GameContext, kind: EntryKind, parsed: ParsedSheet, *, previews: bool) -> Saved:
    character = parsed.character()
    if character.is_foe:
        ctx.require_gm("bring in a foe")
    unread = parsed.unread
    if previews:  # the preview shows those that fit in the notes
        unread = [line for line in unread if line not in character.notes]
    for own in filter(ctx.owns, ctx.store.sheets.named(fold(character.name))):
        if own.can_roll and not character.is_foe:
            return Saved(_replace(ctx, own, character, parsed.doubts), unread)
    require_room(ctx.store, None, Sheet(0, ctx.caller.user_id, character, hidden=character.is_foe))
    if previews:
        ctx.confirm(IsThisRight(character, parsed.doubts))
    return Saved(record_new_character(ctx, kind, character), unread)


def _replace(ctx: GameContext, own: Sheet, new: Character, doubts: list[Doubt]) -> EntryView | None:
    """Put a new sheet in place of one's own hero, but for the fields that no edit may change."""
    old = own.character
    kept = {name: getattr(old, name) for name in LOCKED}
    if not ctx.is_gm:
        kept |= {name: max(getattr(old, name), getattr(new, name)) for name in _ONE_WAY}
    after = own.with_character(amended(new, kept))
    ctx.confirm(IsThisRight(after.character, doubts, own, replaces=True))
    return _record_edit(ctx, own, after)


def _record_edit(ctx: GameContext, before: Sheet, after: Sheet) -> EntryView | None:
    if after == before:
        return None
    return ctx.record("edit", Step(before, after))


@may_ask
@writes
def edit(ctx: GameContext, who: int, as_of: int, text: str, notes: str) -> Saved:
    """Apply the lines that differ from the form, after a preview unless all are plain."""
    sheet = _editable(ctx, who)
    start = _as_the_form_shows(_as_it_was(ctx, sheet, as_of))
    with _kept_for_fixing():
        parsed = read_typed_sheet(text, notes, is_edit=True)
        _forbid_locked_lines(ctx, parsed, start)
        after = sheet.with_character(parsed.revision(start, sheet.character))
        require_room(ctx.store, sheet, after)
    is_plain = _is_as_written(text, start, after.character) and not parsed.doubts
    if not is_plain or dropped_gear(sheet.character, after.character):
        ctx.confirm(IsThisRight(after.character, parsed.doubts, sheet))
    view = _record_edit(ctx, sheet, after)
    return Saved(view, [line for line in parsed.unread if line not in after.character.notes])


def _as_it_was(ctx: GameContext, sheet: Sheet, as_of: int) -> Character:
    """The character when the form opened, found by taking back each change since."""
    journal = ctx.store.journal
    since = journal.page(as_of, _MOST_CHANGES_SINCE, older=False, character_id=sheet.id)
    if len(since) == _MOST_CHANGES_SINCE:
        raise Refusal("That form is too old: open a new one with /hero edit.")
    for entry in reversed(journal.load(since)):
        sheet = sheet.with_fields(entry.change_to(sheet.id).before())
    return sheet.character


def _is_as_written(text: str, start: Character, end: Character) -> bool:
    """Whether each label and value is as the bot itself writes it, before or after the edit."""

    def pairs(sheet: str) -> set[str]:
        return {pair for line in sheet.splitlines() for pair in one_line(line).split(", ") if pair}

    return pairs(text) <= pairs(write_typed_sheet(start)) | pairs(write_typed_sheet(end))


@contextmanager
def _kept_for_fixing() -> Iterator[None]:
    """Turn a refusal into a question, so that the typed text is kept for Fix it."""
    try:
        yield
    except Stale:
        raise  # the preview still has its Fix it
    except (Unreadable, Refusal) as fault:
        if isinstance(fault, Unreadable):
            faults = fault.faults
        else:
            faults = (str(fault),)
        raise Unconfirmed(NeedsFixing(faults), stamp="") from None


def _forbid_locked_lines(ctx: GameContext, parsed: ParsedSheet, start: Character) -> None:
    for name in LOCKED:
        if parsed.values.get(name, getattr(start, name)) != getattr(start, name):
            if name == "kind":
                way = ""
            else:
                way = ", and ask a GM for /gm mark"
            parsed.fault(name, f"cannot be edited: remove that line{way}")
    if ctx.is_gm:
        return
    for name, why in _ONE_WAY.items():
        if parsed.values.get(name, getattr(start, name)) < getattr(start, name):
            parsed.faults[name] = f"Only a GM may {why}: put {label_of(name)} back as it was."


def _editable(ctx: GameContext, who: CharacterRef) -> Sheet:
    sheet = find(ctx, who)
    ctx.require_control(sheet)
    ctx.require_editor("edit a sheet")
    require_living(sheet.character)
    return sheet
