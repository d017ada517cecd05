"""Characters' portraits, as small JPEGs. The journal notes a new one, and never holds it."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from bot.store.schema import portraits
from bot.store.scoped import Scoped, in_campaign

_p = portraits.c
_IMAGES = select(_p.character_id, _p.image).where(
    in_campaign(portraits), _p.character_id.in_(bindparam("ids", expanding=True))
)


class Portrait(NamedTuple):
    character_id: int
    # The user who uploaded it.
    user_id: int
    image: bytes


class Portraits(Scoped):
    def get(self, ids: Iterable[int]) -> dict[int, bytes]:
        """Of those characters that have one."""
        return {row.character_id: row.image for row in self._run(_IMAGES, ids=list(ids))}

    def save(self, character_id: int, image: bytes, user_id: int) -> None:
        self.remove(character_id)
        row = {"character_id": character_id, "image": image, "user_id": user_id}
        self._insert(insert(portraits), row)

    def page(self, after: int, most: int) -> list[Portrait]:
        statement = select(_p.character_id, _p.user_id, _p.image).where(
            in_campaign(portraits), _p.character_id > after
        )
        return [
            Portrait(*row) for row in self._run(statement.order_by(_p.character_id).limit(most))
        ]

    def add_all(self, added: list[Portrait]) -> None:
        self._insert(insert(portraits), *(portrait._asdict() for portrait in added))

    def remove(self, character_id: int) -> None:
        self._run(delete(portraits).where(in_campaign(portraits), _p.character_id == character_id))
