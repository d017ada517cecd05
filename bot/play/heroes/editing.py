"""The typed sheet and the hero file coming in: paste, import and edit."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.formats.labels import label_of
from bot.formats.parsed_sheet import Doubt, ParsedSheet
from bot.formats.sheet_codec import decode, encode
from bot.formats.typed_sheet import LOCKED, read_typed_sheet, write_typed_sheet
from bot.formats.unreadable import Unreadable
from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import Game, Move, reads, writes
from bot.play.core.guard import Confirmed, Stale, guard
from bot.play.core.limits import NameTaken, require_room
from bot.play.core.lookup import CharacterRef, find
from bot.play.core.refusal import Refusal
from bot.play.heroes.heroes import record_new_character
from bot.store.drafts import Draft
from bot.store.kinds import Kind
from bot.store.sheets import Sheet
from rules.character import Character
from rules.forbidden import require_living

# The most that a form's box holds.
FORM_LIMIT = 4000
_MOST_CHANGES_SINCE = 200


class SheetAt(NamedTuple):
    who: int
    entry: int


@dataclass(frozen=True, slots=True)
class FormText:
    """What a form opens with."""

    # What it edits, if anything: a draft's character, or a character as an entry left it.
    edits: int | SheetAt | None = None
    text: str = ""
    notes: str = ""


@dataclass(frozen=True, slots=True)
class Accepted:
    # None if nothing differed.
    view: EntryView | None
    unread: list[str]


@dataclass(frozen=True, slots=True)
class Rejected:
    """Not an exception: the text is committed as a draft, to be offered back."""

    draft_id: int
    faults: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Preview:
    """A sheet with doubtful lines. It waits in a draft until it is confirmed."""

    draft_id: int
    stamp: str
    character: Character
    doubts: list[Doubt]


Submitted = Accepted | Rejected | Preview


@reads
def begin_paste(ctx: GameContext) -> FormText:
    ctx.require_editor("paste a sheet")
    return FormText()


@reads
def begin_edit(ctx: GameContext, who: CharacterRef) -> FormText:
    """It writes nothing: a form cannot be deferred, so it must not wait on the writer."""
    sheet = _editable(ctx, who)
    shown = SheetAt(sheet.id, ctx.store.last_entry)
    return FormText(shown, write_typed_sheet(sheet.character), sheet.character.notes)


@reads
def reopen(ctx: GameContext, draft_id: int) -> FormText:
    draft = _draft(ctx, draft_id)
    return FormText(
        draft.id if draft.character_id else None, draft.body["text"], draft.body["notes"]
    )


@writes
def import_file(ctx: GameContext, parsed: ParsedSheet) -> Submitted:
    ctx.require_editor("import a hero")
    character = parsed.character()

    def keep() -> int:
        # A file is hard to edit on a phone, so it is offered back as a form.
        body = {"text": parsed.text, "notes": "", "file": parsed.text}
        if not parsed.doubts or len(parsed.text) > FORM_LIMIT:
            body |= {"text": write_typed_sheet(character, whole=True), "notes": character.notes}
        return ctx.store.drafts.add(ctx.caller.user_id, ctx.now, body).id

    try:
        return _create(ctx, "import", parsed, keep)
    except NameTaken as taken:
        return Rejected(keep(), (str(taken),))


@writes
def paste(ctx: GameContext, text: str, notes: str) -> Submitted:
    ctx.require_editor("paste a sheet")

    def keep() -> int:
        body = {"text": text, "notes": notes}
        return ctx.store.drafts.add(ctx.caller.user_id, ctx.now, body).id

    return _or_kept(lambda: _create(ctx, "paste", read_typed_sheet(text, notes), keep), keep)


@writes
def edit(ctx: GameContext, shown: SheetAt, text: str, notes: str) -> Submitted:
    start, journal = _editable(ctx, shown.who), ctx.store.journal
    since = journal.page(shown.entry, _MOST_CHANGES_SINCE, older=False, character_id=start.id)
    if len(since) == _MOST_CHANGES_SINCE:
        raise Refusal("That form is too old: open a new one with /hero edit.")
    for entry in reversed(journal.load(since)):
        start = start.with_fields(entry.change_to(start.id).before())
    body = {"start": encode(start.character)}
    return _edit(
        ctx, ctx.store.drafts.add(ctx.caller.user_id, ctx.now, body, start.id), text, notes
    )


@writes
def edit_again(ctx: GameContext, draft_id: int, text: str, notes: str) -> Submitted:
    return _edit(ctx, _draft(ctx, draft_id), text, notes)


def save_previewed(draft_id: int, stamp: str) -> Move[Submitted]:
    """Read the draft again, and save it if it comes to what the preview showed."""

    async def move(game: Game, caller: Caller) -> Submitted:
        body = await game.read(caller, lambda ctx: _draft(ctx, draft_id).body)
        file = await asyncio.to_thread(read_typed_sheet, body["file"]) if "file" in body else None
        return await _save_previewed(draft_id, stamp, file)(game, caller)

    return move


@writes
def _save_previewed(
    ctx: GameContext, draft_id: int, stamp: str, file: ParsedSheet | None
) -> Submitted:
    draft = _draft(ctx, draft_id)
    text, notes = draft.body["text"], draft.body["notes"]
    if draft.character_id:
        return _edit(ctx, draft, text, notes, stamp)
    ctx.require_editor("bring in a sheet")
    kind: Kind = "import" if file else "paste"
    parsed = file or read_typed_sheet(text, notes)

    def keep() -> int:
        return draft.id

    result = _or_kept(lambda: _create(ctx, kind, parsed, keep, stamp), keep)
    if isinstance(result, Accepted):
        ctx.store.drafts.discard(draft.id)
    return result


def _edit(
    ctx: GameContext, draft: Draft, text: str, notes: str, confirmed: Confirmed = None
) -> Submitted:
    sheet = _editable(ctx, draft.character_id)

    def keep() -> int:
        ctx.store.drafts.save(draft.id, draft.body | {"text": text, "notes": notes})
        return draft.id

    def revise() -> Submitted:
        parsed = read_typed_sheet(text, notes, find_name=False)
        start = decode(draft.body["start"])
        _forbid_locked_lines(ctx, parsed, start)
        revised = sheet.with_character(parsed.revision(start, sheet.character))
        stamp = guard(ctx, confirmed, [sheet], _fingerprint(revised.character))
        require_room(ctx.store, sheet, revised)
        if parsed.doubts and not confirmed:
            return Preview(keep(), stamp, revised.character, parsed.doubts)
        ctx.store.drafts.discard(draft.id)
        view = ctx.record("edit", Step(sheet, revised)) if revised != sheet else None
        return Accepted(view, parsed.unread)

    return _or_kept(revise, keep)


def _or_kept(attempt: Callable[[], Submitted], keep: Callable[[], int]) -> Submitted:
    """An attempt must raise before it writes, since this transaction goes on to commit."""
    try:
        return attempt()
    except Stale:
        raise  # The preview still has its Fix it.
    except Unreadable as unreadable:
        return Rejected(keep(), unreadable.faults)
    except Refusal as refusal:
        return Rejected(keep(), (str(refusal),))


def _create(
    ctx: GameContext,
    kind: Kind,
    parsed: ParsedSheet,
    keep: Callable[[], int],
    confirmed: Confirmed = None,
) -> Submitted:
    character = parsed.character()
    if character.is_foe:
        ctx.require_gm("bring in a foe")
    stamp = guard(ctx, confirmed, [], _fingerprint(character))
    if parsed.doubts and not confirmed:
        require_room(ctx.store, None, Sheet(0, ctx.caller.user_id, character))
        return Preview(keep(), stamp, character, parsed.doubts)
    return Accepted(record_new_character(ctx, kind, character), parsed.unread)


def _fingerprint(character: Character) -> str:
    """Defaults are left out, so that a field added by a later release changes no stamp."""
    return json.dumps(encode(character, defaults=False), sort_keys=True)


def _forbid_locked_lines(ctx: GameContext, parsed: ParsedSheet, start: Character) -> None:
    for field in LOCKED:
        if parsed.values.get(field, getattr(start, field)) != getattr(start, field):
            way = "" if field == "kind" else ", and ask a GM for /gm mark"
            parsed.fault(field, f"cannot be edited: remove that line{way}")
    if ctx.is_gm:
        return
    for field, why in (
        ("prelude_done", "reopen the prelude"),
        ("berserker", "cure a berserker"),
        ("rage", "lessen a rage before nightfall"),
    ):
        if parsed.values.get(field, getattr(start, field)) < getattr(start, field):
            parsed.faults[field] = f"Only a GM may {why}: put {label_of(field)} back as it was."


def _editable(ctx: GameContext, who: CharacterRef) -> Sheet:
    sheet = find(ctx, who)
    ctx.require_control(sheet)
    ctx.require_editor("edit a sheet")
    require_living(sheet.character)
    return sheet


def _draft(ctx: GameContext, draft_id: int) -> Draft:
    draft = ctx.store.drafts.get(draft_id, ctx.caller.user_id, ctx.now)
    if draft is None:
        raise Refusal("That form has been saved already, or is too old: open a new one from /hero.")
    return draft
