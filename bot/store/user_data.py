"""Finding what a campaign keeps of one user, and taking it out.

Gear, items and skills are their bearer's, whoever named them, and go only with that character.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Select,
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
from bot.store.entry import EXISTS, REDACTED
from bot.store.policies import POLICIES, kinds_where
from bot.store.schema import characters, choices, drafts, entries, portraits, touches
from bot.store.scoped import Scoped, in_campaign
from bot.store.sheets import WORDS, Status
from bot.store.skill_note import split_skill

_e, _t = entries.c, touches.c


def _contains(column: ColumnElement[Any], text: object) -> ColumnElement[bool]:
    """A rough sieve that the database can apply, so that few rows are parsed here."""
    return cast(column, Text).contains(str(text))


_HAS_WORDS = or_(*(_contains(_t.changes, f'"{field}"') for field in WORDS))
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
        statement = select(func.count()).where(in_campaign(entries), _e.user_id == user_id)
        return int(self._run(statement).scalar_one())

    def text_by(self, user_id: int) -> list[UserText]:
        """The names and notes that a user wrote, latest first. An undo writes nothing new."""
        statement = (
            select(touches)
            .join(entries)
            .where(in_campaign(entries), _has_words_of(user_id), _e.kind != "undo", _HAS_WORDS)
            .order_by(_t.entry.desc())
        )
        words = []
        for row in self._run(statement):
            for field, (before, after) in row.changes.items():
                if field in WORDS and after:
                    words.append(UserText(row.subject, row.subject_id, field, before, after))
        return words

    def ever_owned_by(self, user_id: int) -> list[int]:
        rows = self._run(
            select(touches).where(in_campaign(touches), _contains(_t.changes, user_id))
        )
        return [row.subject_id for row in rows if user_id in row.changes.get("owner_id", ())]

    def made_by_files_of(self, user_id: int) -> list[int]:
        """The characters that their episode files have brought into play."""
        statement = (
            select(_t.subject_id)
            .join(entries)
            .where(in_campaign(entries), _named_by(user_id), _t.subject == "character")
            .where(_contains(_t.changes, f'"{EXISTS}":'))
        )
        return list(self._run(statement).scalars())

    def remove_rows(self, user_id: int, written_on: Collection[int]) -> None:
        """Delete their drafts, choices and portraits, and anyone's of an erased character."""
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

        settings = select(_e.number, _e.details).where(in_entries, _is_setting_of(user_id))
        for number, details in self._run(settings).all():
            details["changes"]["gm"] = _without(user_id, details["changes"]["gm"])
            self._run(
                update(entries).where(in_campaign(entries), _e.number == number), details=details
            )
        self._run(update(entries).where(in_entries, _has_words_of(user_id)), text="")
        own = update(entries).where(in_entries, _e.user_id == user_id)
        self._run(own.where(~_HAS_A_TITLE), text="")
        self._run(own, user_id=None)
        self._redact_gear(select(_t.entry).where(in_touches, is_erased))
        self._redact_mentions(user_id, in_entries)

    def _redact_gear(self, of_the_erased: Select[int]) -> None:
        """Where someone else acted for an erased character, the text names its weapon or skill."""
        statement = select(_e.number, _e.kind, _e.text, _e.parts).where(
            in_campaign(entries), _e.number.in_(of_the_erased), _e.text != ""
        )
        rows = self._run(statement).all()
        if not rows:
            return
        erased = set(self._run(_ERASED_CHARACTERS).scalars())
        for number, kind, text, parts in rows:
            if parts[0]["character"] not in erased or not POLICIES[kind].is_action:
                continue
            if kind == "attack":
                _weapon, line_break, words = text.partition("\n")
                self._set_text(number, line_break + words)
            else:
                self._set_text(number, split_skill(text)[0])

    def _redact_mentions(self, user_id: int, in_entries: ColumnElement[bool]) -> None:
        mentioning = select(_e.number, _e.text).where(in_entries, _contains(_e.text, user_id))
        for number, text in self._run(mentioning).all():
            self._set_text(number, without_user(text, user_id))

    def _set_text(self, number: int, text: str) -> None:
        self._run(update(entries).where(in_campaign(entries), _e.number == number), text=text)


_NAMED_IN: ColumnElement[int] = _e.details["named_in"].as_integer()
# Wrapping the kind in a function makes SQLite use the faster index, by user or by number.
_HAS_A_TITLE = func.lower(_e.kind).in_(kinds_where(lambda policy: policy.has_an_episodes_title))


def _named_by(user_id: int) -> ColumnElement[bool]:
    """An entry that passes on what they typed in another, as a scene of their file does."""
    own = entries.alias("own")
    return _NAMED_IN.in_(select(own.c.number).where(in_campaign(own), own.c.user_id == user_id))


def _has_words_of(user_id: int) -> ColumnElement[bool]:
    typed = and_(_e.user_id == user_id, _NAMED_IN.is_(None), ~_HAS_A_TITLE)
    return or_(typed, _named_by(user_id))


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
        if field in WORDS and theirs.intersection(change):
            kept[REDACTED] = [False, True]
        else:
            kept[field] = _without(user_id, change)
    return dict(without_user(kept, user_id))


def _without(user_id: int, change: list[Any]) -> list[Any]:
    return [None if value == user_id else value for value in change]
