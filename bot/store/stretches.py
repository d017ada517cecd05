"""The journal's entries, divided at quiet spells, and what was played across those."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Integer, Select, and_, bindparam, exists, func, select

from bot.store.entry import OF_A_BATTLE, Subject
from bot.store.journal import LAST_NUMBER
from bot.store.kinds import EntryKind
from bot.store.schema import entries, touches
from bot.store.scoped import Scoped, in_campaign

_e, _t = entries.c, touches.c


def _hops() -> Select[Any, Any, bool]:
    """Step through time, as far as can be gone without a quiet spell, or else across one.

    That takes a few steps for each stretch, however many entries it has.
    """
    quiet = bindparam("quiet", type_=Integer)
    # Adding 0 to the number makes SQLite use the faster index, by time.
    within = and_(
        in_campaign(entries), (_e.number + 0).between(bindparam("first"), bindparam("last"))
    )
    earliest = select(func.min(_e.at).label("at")).where(within)
    hops = earliest.cte("hops", recursive=True)
    is_later, is_near = _e.at > hops.c.at, _e.at < hops.c.at + quiet
    furthest = select(func.max(_e.at)).where(within, is_later, is_near).scalar_subquery()
    across = earliest.where(is_later).scalar_subquery()
    hops = hops.union_all(select(func.coalesce(furthest, across)).where(hops.c.at.is_not(None)))

    first = (
        select(_e.number)
        .where(within, _e.at == hops.c.at)
        .order_by(_e.number)
        .limit(1)
        .scalar_subquery()
    )
    near = select(_e.number).where(
        within, _e.at >= hops.c.at, _e.at < hops.c.at + quiet, ~_e.undone, ~_e.secret
    )
    # Wrapping the kind in a function makes SQLite use the faster index, by time.
    played = near.where(func.lower(_e.kind).in_(bindparam("kinds", expanding=True))).exists()
    return select(hops.c.at, first, played).where(hops.c.at.is_not(None)).order_by(hops.c.at)


def _courses(own: Subject, subjects: Collection[Subject]) -> Select[*tuple[Any, ...]]:
    """For each opening of a battle or an episode: its first move, last entry and last moves.

    That takes a few steps for each, however long it was played.
    """
    opening_entries = select(_e.number).where(
        in_campaign(entries), _e.kind.in_(bindparam("opening", expanding=True)), ~_e.undone
    )
    next_opening = func.lead(_t.entry).over(partition_by=_t.subject_id, order_by=_t.entry)
    openings = (
        select(_t.subject_id, _t.entry, func.coalesce(next_opening, LAST_NUMBER).label("until"))
        # Wrapping the subject in a function makes SQLite start from the few openings.
        .where(in_campaign(touches), func.lower(_t.subject) == own, _t.entry.in_(opening_entries))
        .subquery()
    )

    def edge(subject: Subject, kinds: str, *, latest: bool) -> Any:
        is_of_a_kind = exists().where(
            _e.guild_id == _t.guild_id,
            _e.number == _t.entry,
            func.lower(_e.kind).in_(bindparam(kinds, expanding=True)),
            ~_e.undone,
        )
        found = select(_t.entry).where(
            in_campaign(touches),
            _t.subject == subject,
            _t.subject_id == openings.c.subject_id,
            _t.entry >= openings.c.entry,
            _t.entry < openings.c.until,
            is_of_a_kind.correlate(touches),
        )
        if latest:
            order = _t.entry.desc()
        else:
            order = _t.entry.asc()
        return found.order_by(order).limit(1).correlate(openings).scalar_subquery()

    last_moves = [edge(subject, "moves", latest=True) for subject in subjects]
    first, last = edge(own, "moves", latest=False), edge(own, "play", latest=True)
    return select(first, last, *last_moves).select_from(openings)


_HOPS = _hops()
_COURSES = (_courses("battle", OF_A_BATTLE), _courses("episode", ["episode"]))


class Stretch(NamedTuple):
    """A run of entries, from its first to the next quiet spell."""

    first: int
    at: int
    played: bool


class Course(NamedTuple):
    """The entries that mark one unbroken run of a battle or an episode."""

    first_move: int
    last_move: int
    # Its closing, if it has one. That may come long after the last move.
    last: int


class Stretches(Scoped):
    def courses(
        self,
        opening: Collection[EntryKind],
        moves: Collection[EntryKind],
        play: Collection[EntryKind],
    ) -> list[Course]:
        """Those in which a move was made. `play` is the kinds of `moves`, and those that close."""
        kinds = {"opening": list(opening), "moves": list(moves), "play": list(play)}
        return [
            Course(first, max(filter(None, last_moves)), last)
            for statement in _COURSES
            for first, last, *last_moves in self._run(statement, **kinds).all()
            if first
        ]

    def between(
        self, quiet_seconds: int, play: Collection[EntryKind], first: int, last: int
    ) -> list[Stretch]:
        """Oldest first. One was played if it has a live, open entry of a kind in `play`."""
        found: list[Stretch] = []
        before = 0
        hops = self._run(_HOPS, quiet=quiet_seconds, kinds=list(play), first=first, last=last)
        for at, number, played in hops.all():
            if not found or at - before >= quiet_seconds:
                found.append(Stretch(number, at, played))
            elif played and not found[-1].played:
                found[-1] = found[-1]._replace(played=True)
            before = at
        return sorted(found)
