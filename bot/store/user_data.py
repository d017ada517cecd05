"""Finding what a campaign keeps of one user, and taking it out."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Table,
    Text,
    and_,
    cast,
    delete,
    func,
    or_,
    select,
    tuple_,
    update,
)

from bot.formats.codes import without_user
from bot.formats.gear_words import NAMED_GEAR, names_typed, without_names
from bot.formats.text import fold
from bot.store.entry import REDACTED
from bot.store.schema import characters, choices, drafts, entries, portraits, touches
from bot.store.scoped import Scoped, in_campaign
from bot.store.sheets import Status

_WORDS = ("name", "notes", "people")

_e, _t = entries.c, touches.c


_SKILL_BEGINS = "(skill: "


def split_skill(text: str) -> tuple[str, str]:
    """An entry's words, and the skill that `skill_note` added to them, if any."""
    words, begins, skill = text.partition(_SKILL_BEGINS)
    return (words.rstrip(), skill[:-1]) if begins and skill.endswith(")") else (text, "")


def skill_note(name: str) -> str:
    """How a check's text ends, if it names a skill. An erasure looks for exactly this."""
    return f"{_SKILL_BEGINS}{name})"


def _contains(column: ColumnElement[Any], text: object) -> ColumnElement[bool]:
    """A rough sieve that the database can apply, so that few rows are parsed here."""
    return cast(column, Text).contains(str(text))


_HAS_WORDS = or_(*(_contains(_t.changes, f'"{field}"') for field in (*_WORDS, *NAMED_GEAR)))
_ERASED_CHARACTERS = select(characters.c.id).where(
    in_campaign(characters),
    characters.c.status == Status.DELETED.value,
    characters.c.name_key == "",
)


class UserText(NamedTuple):
    subject: str
    id: int
    field: str
    before: str | None
    after: str


# A thing, its id and a field -> what the user typed there.
Typed = Mapping[tuple[str, int, str], set[str]]


def by_field(words: Collection[UserText]) -> Typed:
    typed = defaultdict(set)
    for each in words:
        typed[each.subject, each.id, each.field].add(each.after)
    return dict(typed)


class UserData(Scoped):
    def count_entries(self, user_id: int) -> int:
        return self._count(entries, user_id)

    def _count(self, table: Table, user_id: int) -> int:
        statement = select(func.count()).where(in_campaign(table), table.c.user_id == user_id)
        return int(self._run(statement).scalar_one())

    def text_by(self, user_id: int) -> list[UserText]:
        """The names, notes and gear that a user wrote, latest first. An undo writes nothing new."""
        statement = (
            select(touches)
            .join(entries)
            .where(in_campaign(entries), _has_words_of(user_id), _e.kind != "undo", _HAS_WORDS)
            .order_by(_t.entry.desc())
        )
        words = []
        for row in self._run(statement):
            for field, (before, after) in row.changes.items():
                if field in _WORDS and after:
                    words.append(UserText(row.subject, row.subject_id, field, before, after))
                elif field in NAMED_GEAR:
                    names = names_typed(field, before, after)
                    words += [UserText(row.subject, row.subject_id, field, None, n) for n in names]
        return words

    def ever_owned_by(self, user_id: int) -> list[int]:
        rows = self._run(
            select(touches).where(in_campaign(touches), _contains(_t.changes, user_id))
        )
        return [row.subject_id for row in rows if user_id in row.changes.get("owner_id", ())]

    def remove_rows(self, user_id: int, written_on: Collection[int]) -> None:
        """Their drafts, choices and portraits, and anyone's that are of an erased character."""
        self._run(delete(drafts).where(in_campaign(drafts), drafts.c.user_id == user_id))
        for table in (choices, portraits):
            gone = or_(table.c.user_id == user_id, table.c.character_id.in_(_ERASED_CHARACTERS))
            self._run(delete(table).where(in_campaign(table), gone))
        # The form of an edit holds all that was on that sheet.
        edited = drafts.c.body["arguments"]["who"].as_string()
        of_an_edit = and_(
            _contains(drafts.c.body, "editing.edit"),
            cast(edited, Text).in_([str(who) for who in written_on]),
        )
        self._run(delete(drafts).where(in_campaign(drafts), of_an_edit))

    def redact(self, user_id: int, typed: Typed, first: int, last: int) -> None:
        """Take a user's id and words, and all of any erased character, out of these entries."""
        in_touches = and_(in_campaign(touches), _t.entry.between(first, last))
        in_entries = and_(in_campaign(entries), _e.number.between(first, last))
        # Wrapping the subject in a function stops SQLite from scanning a character's whole history.
        of_a_character = func.lower(_t.subject) == "character"
        is_erased = and_(of_a_character, _t.subject_id.in_(_ERASED_CHARACTERS))
        self._run(update(touches).where(in_touches, is_erased), changes={})

        # The user's words also appear in others' entries, as the old value of an edit or an undo.
        key = tuple_(_t.entry, _t.subject, _t.subject_id)
        concerned = or_(_HAS_WORDS, _contains(_t.changes, user_id))
        for row in self._run(select(touches).where(in_touches, concerned)).all():
            changes = _redacted(row.changes, user_id, typed, row.subject, row.subject_id)
            if changes != row.changes:
                one = key == (row.entry, row.subject, row.subject_id)
                self._run(update(touches).where(in_campaign(touches), one), changes=changes)

        # An attack's text begins with the name of its weapon.
        armed = [who for _, who, field in typed if field == "weapons"]
        attackers = or_(is_erased, and_(of_a_character, _t.subject_id.in_(armed)))
        attacks = _e.number.in_(select(_t.entry).where(in_touches, attackers))
        self._run(update(entries).where(in_entries, _e.kind == "attack", attacks), text="")

        settings = select(_e.number, _e.details).where(in_entries, _is_setting_of(user_id))
        for number, details in self._run(settings).all():
            details["changes"]["gm"] = _without(user_id, details["changes"]["gm"])
            self._run(
                update(entries).where(in_campaign(entries), _e.number == number), details=details
            )
        self._run(update(entries).where(in_entries, _has_words_of(user_id)), text="")
        self._run(update(entries).where(in_entries, _e.user_id == user_id), user_id=None, text="")
        self._redact_texts(user_id, typed, in_entries)

    def _redact_texts(self, user_id: int, typed: Typed, in_entries: ColumnElement[bool]) -> None:
        """Others' entries may mention the user, and a check's ends in the name of its skill."""
        concerned = or_(_contains(_e.text, user_id), _contains(_e.text, _SKILL_BEGINS))
        rows = self._run(
            select(_e.number, _e.kind, _e.text, _e.parts).where(in_entries, concerned)
        ).all()
        erased = set(self._run(_ERASED_CHARACTERS).scalars()) if rows else set()
        skills = {fold(n) for key, names in typed.items() if key[2] == "skills" for n in names}
        for number, kind, text, parts in rows:
            kept = text
            if kind in ("check", "feat") and _SKILL_BEGINS in text:
                who = parts[0]["character"]
                for name in typed.get(("character", who, "skills"), ()):
                    kept = kept.removesuffix(skill_note(name)).rstrip()
                if who in erased and kept == text:
                    kept = text.partition(_SKILL_BEGINS)[0].rstrip()
            if kind == "call" and fold(split_skill(text)[1]) in skills:
                kept = split_skill(text)[0]
            if (kept := without_user(kept, user_id)) != text:
                self._run(
                    update(entries).where(in_campaign(entries), _e.number == number), text=kept
                )


def _has_words_of(user_id: int) -> ColumnElement[bool]:
    """An entry of theirs, or one that passes on what they named, as a gift or a scene does."""
    own = entries.alias("own")
    theirs = select(own.c.number).where(in_campaign(own), own.c.user_id == user_id)
    named_in = _e.details["named_in"].as_integer()
    return or_(and_(_e.user_id == user_id, named_in.is_(None)), named_in.in_(theirs))


def _is_setting_of(user_id: int) -> ColumnElement[bool]:
    """An entry that made them the GM, or ended that."""
    return and_(
        _e.kind == "settings", _contains(_e.details, '"gm":'), _contains(_e.details, user_id)
    )


def _redacted(
    changes: dict[str, Any], user_id: int, typed: Typed, subject: str, subject_id: int
) -> dict[str, Any]:
    kept: dict[str, Any] = {}
    for field, change in changes.items():
        theirs = typed.get((subject, subject_id, field), set())
        if field in _WORDS and theirs.intersection(change):
            kept[REDACTED] = [False, True]
        elif field in NAMED_GEAR:
            # Other users' names stay in the list, so that their erasure can find them.
            kept[field] = [without_names(field, value, theirs) for value in change]
            if kept[field] != change:
                kept[REDACTED] = [False, True]
        else:
            kept[field] = _without(user_id, change)
    return dict(without_user(kept, user_id))


def _without(user_id: int, change: list[Any]) -> list[Any]:
    return [None if value == user_id else value for value in change]
