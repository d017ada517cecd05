"""Where shared cards are posted, each player's earlier choices of hero, and fuller details."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "shared_cards",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["guilds.id"], name=op.f("fk_shared_cards_guilds")),
        sa.PrimaryKeyConstraint("guild_id", "kind", "subject_id", name=op.f("pk_shared_cards")),
    )
    # No longer unique: a channel keeps the choices before its latest.
    index = op.f("ix_choices_guild_id_user_id_channel_id")
    op.drop_index(index, "choices")
    op.create_index(index, "choices", ["guild_id", "user_id", "channel_id"])
    _spell_out_details()


def _spell_out_details() -> None:
    """Store what release 1.0.0 worked out from an entry's other columns each time."""
    names = ("number", "kind", "user_id", "parent")
    entries = sa.table(
        "entries",
        sa.column("guild_id", sa.BigInteger),
        *map(sa.column, names),
        sa.column("secret", sa.Boolean),
        sa.column("asked", sa.JSON),
        sa.column("parts", sa.JSON),
    )
    characters = sa.table("characters", *map(sa.column, ("id", "owner_id", "standing")))
    e, connection = entries.c, op.get_bind()
    heroes = sa.select(characters.c.id, characters.c.owner_id).where(
        characters.c.standing.in_(["hero", "retired_hero"])
    )
    owners = {row.id: row.owner_id for row in connection.execute(heroes)}
    in_a_fight = e.parent.is_not(None) | sa.cast(e.asked, sa.Text).contains('"battle"')
    concerned = (e.kind.in_(["check", "pray"]) & in_a_fight) | e.secret | (e.kind == "settings")
    one = (e.guild_id == sa.bindparam("guild")) & (e.number == sa.bindparam("entry"))
    # In pages, and not through a cursor, which PostgreSQL would keep open against later steps.
    page = sa.select(entries).where(concerned).order_by(e.guild_id, e.number).limit(1000)
    last = (0, 0)
    while rows := connection.execute(page.where(sa.tuple_(e.guild_id, e.number) > last)).all():
        connection.execute(
            entries.update().where(one),
            [{"guild": r.guild_id, "entry": r.number, "asked": _details(r, owners)} for r in rows],
        )
        last = rows[-1].guild_id, rows[-1].number


def _details(row: Any, owners: dict[int, int]) -> dict[str, Any]:
    details = dict(row.asked)
    if row.kind == "settings":
        return {"changes": details}
    if row.kind in ("check", "pray") and row.parent:
        details["call"] = row.parent
    if row.kind == "check" and details.get("battle") and details["score"] == "body":
        details["attack"] = True
    # Only a GM rolls for a foe, or for another's hero.
    rolled_for = [part["character"] for part in row.parts if part["character"]]
    if row.secret and not row.parent and any(owners.get(who) != row.user_id for who in rolled_for):
        details["by_gm"] = True
    return details
