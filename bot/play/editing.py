"""The typed sheet and the hero file coming in: paste, import and edit."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

from bot.formats.labels import label_of
from bot.formats.stated import Stated
from bot.formats.typed_sheet import LOCKED, read_typed_sheet, write_typed_sheet
from bot.formats.unreadable import Unreadable
from bot.play.account import Account, Step
from bot.play.finding import Who, find
from bot.play.game import reads, writes
from bot.play.heroes import admit
from bot.play.limits import NameTaken, require_room
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.store.drafts import Draft
from bot.store.entry import Kind
from bot.store.sheets import Sheet
from rules.character import Character
from rules.forbidden import require_living


@dataclass(frozen=True, slots=True)
class Typing:
    """What a form opens with. A draft id means that it edits a character."""

    draft_id: int = 0
    text: str = ""
    notes: str = ""


@dataclass(frozen=True, slots=True)
class Accepted:
    # None if nothing differed.
    account: Account | None
    unread: list[str]


@dataclass(frozen=True, slots=True)
class Rejected:
    """Not an exception: the text is committed as a draft, to be offered back."""

    draft_id: int
    faults: tuple[str, ...]


@reads
def begin_paste(table: Table) -> Typing:
    table.require_editor("paste a sheet")
    return Typing()


@writes
def begin_edit(table: Table, who: Who) -> Typing:
    sheet = _editable(table, who)
    body = {"start": asdict(sheet.character)}
    draft = table.store.drafts.add(table.caller.user_id, table.now, body, sheet.id)
    return Typing(draft.id, write_typed_sheet(sheet.character), sheet.character.notes)


@reads
def reopen(table: Table, draft_id: int) -> Typing:
    draft = _draft(table, draft_id)
    return Typing(draft.id if draft.character_id else 0, draft.body["text"], draft.body["notes"])


@writes
def import_file(table: Table, stated: Stated) -> Accepted | Rejected:
    table.require_editor("import a hero")
    try:
        return _create(table, "import", stated)
    except NameTaken as taken:
        # A file is hard to edit on a phone, so it is offered back as a form.
        character = stated.character()
        body = {"text": write_typed_sheet(character, whole=True), "notes": character.notes}
        return Rejected(
            table.store.drafts.add(table.caller.user_id, table.now, body).id, (str(taken),)
        )


@writes
def paste(table: Table, text: str, notes: str) -> Accepted | Rejected:
    table.require_editor("paste a sheet")

    def keep() -> int:
        body = {"text": text, "notes": notes}
        return table.store.drafts.add(table.caller.user_id, table.now, body).id

    return _or_kept(lambda: _create(table, "paste", read_typed_sheet(text, notes)), keep)


@writes
def edit(table: Table, draft_id: int, text: str, notes: str) -> Accepted | Rejected:
    draft = _draft(table, draft_id)
    sheet = _editable(table, draft.character_id)

    def revise() -> Accepted:
        stated = read_typed_sheet(text, notes, find_name=False)
        start = Character(**draft.body["start"])
        _forbid_locked_lines(table, stated, start)
        revised = sheet.having(stated.revision(start, sheet.character))
        require_room(table.store, sheet, revised)
        table.store.drafts.discard(draft.id)
        account = table.record("edit", Step(sheet, revised)) if revised != sheet else None
        return Accepted(account, stated.unread)

    def keep() -> int:
        table.store.drafts.save(draft.id, draft.body | {"text": text, "notes": notes})
        return draft.id

    return _or_kept(revise, keep)


def _or_kept(attempt: Callable[[], Accepted], keep: Callable[[], int]) -> Accepted | Rejected:
    """An attempt must raise before it writes, since this transaction goes on to commit."""
    try:
        return attempt()
    except Unreadable as unreadable:
        return Rejected(keep(), unreadable.faults)
    except Refusal as refusal:
        return Rejected(keep(), (str(refusal),))


def _create(table: Table, kind: Kind, stated: Stated) -> Accepted:
    character = stated.character()
    if character.is_foe:
        table.require_gm("bring in a foe")
    return Accepted(admit(table, kind, character), stated.unread)


def _forbid_locked_lines(table: Table, stated: Stated, start: Character) -> None:
    for field in LOCKED:
        if stated.values.get(field, getattr(start, field)) != getattr(start, field):
            way = "" if field == "kind" else ", and ask a GM for /gm mark"
            stated.fault(field, f"cannot be edited: remove that line{way}")
    if table.is_gm:
        return
    for field, why in (
        ("prelude_done", "reopen the prelude"),
        ("berserker", "cure a berserker"),
        ("rage", "lessen a rage before nightfall"),
    ):
        if stated.values.get(field, getattr(start, field)) < getattr(start, field):
            stated.faults[field] = f"Only a GM may {why}: put {label_of(field)} back as it was."


def _editable(table: Table, who: Who) -> Sheet:
    sheet = find(table, who)
    table.require_control(sheet)
    table.require_editor("edit a sheet")
    require_living(sheet.character)
    return sheet


def _draft(table: Table, draft_id: int) -> Draft:
    draft = table.store.drafts.get(draft_id, table.caller.user_id, table.now)
    if draft is None:
        raise Refusal("That form has been saved already, or is too old: open a new one from /hero.")
    return draft
