"""Drafts: what a question must remember until it is answered, and a custom_id cannot hold."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select

from bot.store.schema import drafts
from bot.store.scoped import Scoped, in_campaign
from rules.names import fold

LIFETIME = timedelta(days=14)


class Draft(NamedTuple):
    id: int
    body: dict[str, Any]


class Drafts(Scoped):
    def add(self, user_id: int, now: datetime, body: dict[str, Any]) -> int:
        row = {"user_id": user_id, "expires_at": int((now + LIFETIME).timestamp()), "body": body}
        return int(self._insert(insert(drafts).returning(drafts.c.id), row).scalar_one())

    def get(self, draft_id: int, user_id: int, now: datetime) -> Draft | None:
        statement = select(drafts.c.id, drafts.c.body).where(
            in_campaign(drafts),
            drafts.c.id == draft_id,
            drafts.c.user_id == user_id,
            drafts.c.expires_at > int(now.timestamp()),
        )
        row = self._run(statement).first()
        if not row:
            return None
        return Draft(*row)

    def discard(self, draft_id: int) -> bool:
        """Returns whether it was there."""
        this = delete(drafts).where(in_campaign(drafts), drafts.c.id == draft_id)
        return self._run(this).rowcount > 0

    def discard_naming(self, user_id: int, names: Iterable[str]) -> None:
        """Discard those that mention this user, or are for a character with one of these names."""
        keys = {fold(name) for name in names if name}
        for row in self._run(select(drafts.c.id, drafts.c.body).where(in_campaign(drafts))).all():
            arguments = [str(each) for each in row.body.get("arguments", {}).values()]
            if any(fold(each) in keys or f"{user_id}>" in each for each in arguments):
                self.discard(row.id)
