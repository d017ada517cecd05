"""The journal: every change, in order."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Exists,
    Integer,
    Select,
    Text,
    and_,
    bindparam,
    cast,
    exists,
    func,
    select,
    update,
)

from bot.store.entry import OF_A_BATTLE, Entry, Subject
from bot.store.entry_rows import entry_row, read_entry, touch_rows
from bot.store.kinds import EntryKind
from bot.store.policies import kinds_where
from bot.store.schema import characters, entries, touches
from bot.store.scoped import Scoped, in_campaign, insert_in_campaign
from bot.store.sheets import WORDS
from bot.store.sqlite.prepared import Prepared

LAST_NUMBER = 2**31 - 1

_e, _t = entries.c, touches.c
_ADD_ENTRY, _ADD_TOUCH = (
    Prepared(insert_in_campaign(entries)),
    Prepared(insert_in_campaign(touches)),
)
_LIVE = and_(~_e.undone, _e.kind.not_in(kinds_where(lambda policy: policy.is_meta)))
_NUMBERS = bindparam("numbers", type_=Integer, expanding=True)

_ENTRIES = select(entries).where(in_campaign(entries))
_BY_NUMBER = _ENTRIES.where(_e.number.in_(_NUMBERS))
_CHILDREN = _ENTRIES.where(_e.parent.in_(_NUMBERS))
_TOUCHES = select(touches).where(in_campaign(touches), _t.entry.in_(_NUMBERS))

_ALL = select(_e.number).where(in_campaign(entries))
_LATEST_BY = _ALL.where(_e.user_id == bindparam("user"), _LIVE).order_by(_e.number.desc()).limit(1)
_TOUCHING = select(_t.entry).where(
    in_campaign(touches), _t.subject == bindparam("subject"), _t.subject_id == bindparam("id")
)


def _of_entry(*conditions: ColumnElement[bool]) -> Exists:
    """Whether a touch's entry meets these. A join would have SQLite walk every entry."""
    return (
        exists()
        .where(_e.guild_id == _t.guild_id, _e.number == _t.entry, *conditions)
        .correlate(touches)
    )


_MATTERS = and_(*(_e.kind != kind for kind in kinds_where(lambda policy: policy.is_quiet)))
_IS_IN_THE_WAY = and_(_t.entry > bindparam("after"), _of_entry(_LIVE, _MATTERS))
_LIVE_AFTER = _TOUCHING.where(_IS_IN_THE_WAY).order_by(_t.entry.desc()).limit(bindparam("most"))
_CHANGING = _TOUCHING.where(
    _IS_IN_THE_WAY, cast(_t.changes, Text).regexp_match(bindparam("fields", type_=Text))
)
_IS_NO_GIFT = and_(*(_e.kind != kind for kind in kinds_where(lambda policy: policy.is_gift)))
_HAPPENED_TO = _TOUCHING.where(_of_entry(_LIVE, _MATTERS, _IS_NO_GIFT))
_FIRST_TO_HAPPEN = _HAPPENED_TO.order_by(_t.entry).limit(bindparam("most"))
_LAST_TO_HAPPEN = (
    _HAPPENED_TO.add_columns(_t.changes)
    .where(_t.entry < bindparam("cursor"))
    .order_by(_t.entry.desc())
    .limit(1)
)
_ANY_LIVE_AFTER = (
    select(_t.entry)
    .where(in_campaign(touches), _t.subject == bindparam("subject"), _IS_IN_THE_WAY)
    .where(_t.subject_id.in_(bindparam("ids", expanding=True)))
    .distinct()
    .limit(bindparam("most"))
)

_LAST_TOUCH = Prepared(_TOUCHING.order_by(_t.entry.desc()).limit(1))
_LAST_TOUCHES = select(
    characters.c.id,
    select(_t.entry)
    .where(in_campaign(touches), _t.subject == "character", _t.subject_id == characters.c.id)
    .where(_of_entry(_MATTERS))
    .order_by(_t.entry.desc())
    .limit(1)
    .scalar_subquery(),
).where(in_campaign(characters), characters.c.id.in_(bindparam("ids", expanding=True)))

_IN_BATTLE = select(_t.entry).where(
    in_campaign(touches),
    _t.subject.in_(OF_A_BATTLE),
    _t.subject_id == bindparam("id"),
    _t.entry > bindparam("after"),
    _of_entry(_LIVE),
)
_ATTACKS = select(
    _e.parts[0]["character"].as_integer(), _e.details["target"].as_integer(), _e.number
).where(in_campaign(entries), _e.number.in_(_TOUCHING.where(_of_entry(_LIVE, _e.kind == "attack"))))


def _paged(numbers: Select[Any], *, older: bool) -> Select[Any]:
    number = numbers.selected_columns[0]
    if older:
        beyond, order = number < bindparam("cursor"), number.desc()
    else:
        beyond, order = number > bindparam("cursor"), number.asc()
    return numbers.where(beyond).order_by(order).limit(bindparam("most"))


_OLDER, _NEWER = _paged(_ALL, older=True), _paged(_ALL, older=False)
_OLDER_TOUCHING, _NEWER_TOUCHING = _paged(_TOUCHING, older=True), _paged(_TOUCHING, older=False)

_OLDER_FROM = _OLDER.where(_e.number >= bindparam("first"))
_OF_KIND = _ALL.where(_e.kind == bindparam("kind"), ~_e.undone)
_MARKS = _OF_KIND.with_only_columns(_e.number, _e.at, _e.text)
# Wrapping the kind in a function makes SQLite use the faster index, by user.
_IS_PLAY = func.lower(_e.kind).in_(kinds_where(lambda policy: policy.is_play))
_NEXT_PLAY_BY = (
    _ALL.where(_e.user_id == bindparam("user"), _e.number >= bindparam("first"))
    .where(_IS_PLAY, ~_e.undone)
    .order_by(_e.number)
    .limit(1)
)


def _count_children(kinds: Collection[EntryKind]) -> ColumnElement[int]:
    child = entries.alias("child")
    of_a_kind = func.lower(child.c.kind).in_(kinds)
    own = and_(in_campaign(child), child.c.parent == _e.number, ~child.c.undone)
    return select(func.count()).where(own, of_a_kind).scalar_subquery()


_UNCLOSED = _ALL.where(
    ~_e.undone,
    _e.details["episode"].as_integer().is_(None),
    _e.details["battle"].as_integer().is_(None),
    _count_children(["close", "concede"]) == 0,
)
_UNCLOSED_MATCHES = _UNCLOSED.where(_e.kind == "match")
_UNANSWERED_CALLS = _UNCLOSED.where(
    _e.kind == "call",
    _count_children(kinds_where(lambda policy: policy.is_action))
    < func.json_array_length(_e.details["called"]),
)


class Bookmark(NamedTuple):
    """An entry, without what happened in it."""

    number: int
    at: int
    text: str


class Journal(Scoped):
    def add(self, added: list[Entry], interaction_id: int | None = None) -> None:
        self._run_prepared(_ADD_ENTRY, *(entry_row(entry, interaction_id) for entry in added))
        self._run_prepared(_ADD_TOUCH, *(row for entry in added for row in touch_rows(entry)))

    def mark_undone(self, number: int) -> None:
        self._run(update(entries).where(in_campaign(entries), _e.number == number), undone=True)

    def get(self, number: int) -> Entry | None:
        if not 0 < number <= LAST_NUMBER:
            return None
        return next(iter(self.load([number])), None)

    def load(self, numbers: Iterable[int]) -> list[Entry]:
        return self._entries(_BY_NUMBER, list(numbers))

    def children(self, numbers: Iterable[int]) -> list[Entry]:
        """The entries, not undone, whose parent is one of these."""
        return [entry for entry in self._entries(_CHILDREN, list(numbers)) if not entry.undone]

    def latest_by(self, user_id: int) -> int | None:
        return self._run(_LATEST_BY, user=user_id).scalar()

    def next_play_by(self, user_id: int, first: int) -> int:
        """The user's earliest live entry of play from `first` on, or else `LAST_NUMBER`."""
        return self._run(_NEXT_PLAY_BY, user=user_id, first=first).scalar() or LAST_NUMBER

    def earliest_before(self, number: int) -> int:
        """Of the entries with lower numbers, the one with the earliest time."""
        oldest = _ALL.where(_e.number + 0 < number).order_by(_e.at, _e.number).limit(1)
        return self._run(oldest).scalar() or 0

    def last_number(self) -> int:
        return next(iter(self.page(LAST_NUMBER, 1, older=True)), 0)

    def has_play_in(self, channel_ids: list[int]) -> bool:
        """Whether any of the latest entries, free dice and settings aside, was made there."""
        latest = (
            select(_e.kind, _e.channel_id).where(in_campaign(entries)).order_by(_e.number.desc())
        )
        recent = latest.limit(20_000).subquery().c
        is_play = recent.kind.not_in(kinds_where(lambda policy: policy.is_aside))
        found = select(recent.kind).where(is_play, recent.channel_id.in_(channel_ids)).limit(1)
        return self._run(found).first() is not None

    def unanswered_calls(self) -> list[Entry]:
        """The calls, outside episodes, that are not closed and that someone has not answered."""
        return self.load(self._run(_UNANSWERED_CALLS).scalars())

    def unclosed_matches(self) -> list[Entry]:
        """The matches, outside episodes, that nobody has closed or conceded."""
        return self.load(self._run(_UNCLOSED_MATCHES).scalars())

    def latest_secrets(self, kind: EntryKind, most: int) -> list[Entry]:
        """Those that were made in secret and are not undone, whether or not revealed since."""
        secrets = _ALL.where(_e.kind == kind, _e.secret, ~_e.undone)
        return self.load(self._run(secrets.order_by(_e.number.desc()).limit(most)).scalars())

    def latest_between(self, first: int, last: int, most: int) -> list[int]:
        """The numbers of the last entries from `first` to `last`, latest first."""
        return list(self._run(_OLDER_FROM, first=first, cursor=last + 1, most=most).scalars())

    def marks(self, kind: EntryKind) -> list[Bookmark]:
        """Every live entry of one kind, oldest first."""
        return sorted(Bookmark(*row) for row in self._run(_MARKS, kind=kind))

    def first_of_battle(self, battle_id: int) -> int:
        rows = self._run(_NEWER_TOUCHING, cursor=0, most=1, subject="battle", id=battle_id)
        return rows.scalar() or 0

    def first_to_happen(self, character_id: int, most: int) -> list[Entry]:
        """A character's first live entries, gifts and quiet ones aside."""
        rows = self._run(_FIRST_TO_HAPPEN, subject="character", id=character_id, most=most)
        return self.load(rows.scalars())

    def last_to_happen(self, character_id: int) -> int:
        """The number of its last such entry that did more than correct its words, or else 0."""
        cursor = LAST_NUMBER
        while row := self._run(
            _LAST_TO_HAPPEN, subject="character", id=character_id, cursor=cursor
        ).first():
            if not row.changes or row.changes.keys() - WORDS:
                return int(row.entry)
            cursor = row.entry
        return 0

    def last_touches(self, character_ids: list[int]) -> dict[int, int]:
        """Like `last_touch`, of many characters."""
        return {who: number or 0 for who, number in self._run(_LAST_TOUCHES, ids=character_ids)}

    def last_touch(self, subject_id: int, subject: Subject) -> int:
        """The latest entry that touched it, even if that is an undo or has been undone."""
        rows = self._run_prepared(_LAST_TOUCH, {"subject": subject, "id": subject_id})
        if not rows:
            return 0
        return int(rows[0].entry)

    def live_after(self, subject: Subject, subject_id: int, after: int, most: int) -> list[int]:
        """The live entries that touched a subject since `after`, latest first."""
        rows = self._run(_LIVE_AFTER, subject=subject, id=subject_id, after=after, most=most)
        return list(rows.scalars())

    def changes_to(self, character_id: int, fields: Iterable[str], after: int) -> list[Entry]:
        """The live entries since `after` that changed one of these fields, oldest first."""
        named = f'"({"|".join(fields)})":'
        rows = self._run(_CHANGING, subject="character", id=character_id, after=after, fields=named)
        return self.load(rows.scalars())

    def any_live_after(self, subject: Subject, ids: list[int], after: int, most: int) -> list[int]:
        """Like `live_after`, of many subjects and in no order."""
        rows = self._run(_ANY_LIVE_AFTER, subject=subject, ids=ids, after=after, most=most)
        return list(rows.scalars())

    def in_battle(self, battle_id: int, after: int = 0) -> list[Entry]:
        """The live entries of a battle, oldest first."""
        return self.load(set(self._run(_IN_BATTLE, id=battle_id, after=after).scalars()))

    def attacks_in(self, battle_id: int) -> list[tuple[int, int]]:
        """Each attacker and target, oldest first."""
        rows = sorted(self._run(_ATTACKS, subject="turn", id=battle_id), key=lambda row: row.number)
        return [(attacker, target) for attacker, target, _ in rows]

    def page(
        self, cursor: int, most: int, *, older: bool, character_id: int | None = None
    ) -> list[int]:
        """The numbers of the entries nearest to `cursor` on one side of it, nearest first."""
        if character_id is None:
            statement = _OLDER if older else _NEWER
        else:
            if older:
                statement = _OLDER_TOUCHING
            else:
                statement = _NEWER_TOUCHING
        rows = self._run(statement, cursor=cursor, most=most, subject="character", id=character_id)
        return list(rows.scalars())

    def _entries(self, statement: Select[*tuple[Any, ...]], numbers: list[int]) -> list[Entry]:
        if not numbers:
            return []
        # Sorted in Python, since with ORDER BY SQLite would scan the whole journal.
        found = self._run(statement, numbers=numbers).all()
        rows = sorted(found, key=lambda row: row.number)
        touched = defaultdict(list)
        if rows:
            for touch in self._run(_TOUCHES, numbers=[row.number for row in rows]):
                touched[touch.entry].append(touch)
        return [read_entry(row, touched[row.number]) for row in rows]
