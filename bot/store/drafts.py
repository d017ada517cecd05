"""Drafts: what a form or a menu must remember, and a custom_id cannot hold."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select, update

from bot.store.schema import drafts
from bot.store.scoped import Scoped, ours

LIFETIME = timedelta(days=14)


class Draft(NamedTuple):
    id: int
    character_id: int | None
    body: dict[str, Any]


class Drafts(Scoped):
    def add(
        self, user_id: int, now: datetime, body: dict[str, Any], character_id: int | None = None
    ) -> Draft:
        row = {
            "user_id": user_id,
            "character_id": character_id,
            "expires_at": int((now + LIFETIME).timestamp()),
            "body": body,
        }
        added = self._insert(insert(drafts).returning(drafts.c.id), row)
        return Draft(added.scalar_one(), character_id, body)

    def get(self, draft_id: int, user_id: int, now: datetime) -> Draft | None:
        statement = select(drafts.c.id, drafts.c.character_id, drafts.c.body).where(
            ours(drafts),
            drafts.c.id == draft_id,
            drafts.c.user_id == user_id,
            drafts.c.expires_at > int(now.timestamp()),
        )
        row = self._run(statement).first()
        return Draft(*row) if row else None

    def save(self, draft_id: int, body: dict[str, Any]) -> None:
        self._run(update(drafts).where(ours(drafts), drafts.c.id == draft_id), body=body)

    def discard(self, draft_id: int) -> None:
        self._run(delete(drafts).where(ours(drafts), drafts.c.id == draft_id))
