"""The journal's entries, divided at the quiet spells between them."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Integer, Select, and_, bindparam, func, select

from bot.store.kinds import EntryKind
from bot.store.schema import entries
from bot.store.scoped import Scoped, in_campaign

_e = entries.c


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


_HOPS = _hops()


class Stretch(NamedTuple):
    """A run of entries, from its first to the next quiet spell."""

    first: int
    at: int
    played: bool


class Stretches(Scoped):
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
