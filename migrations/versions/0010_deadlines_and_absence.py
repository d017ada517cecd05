"""Deadlines, heroes who are away, and foes who act by themselves in new campaigns only."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("characters", sa.Column("away", sa.Text()))
    op.create_table(
        "deadlines",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), server_default="0", nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("set_at", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("wake_at", sa.BigInteger()),
        sa.Column("misses", sa.Integer(), nullable=False),
        sa.Column("has_moved", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["guilds.id"], name="fk_deadlines_guilds"),
        sa.PrimaryKeyConstraint("guild_id", "kind", "subject_id", name="pk_deadlines"),
    )
    for column in ("set_at", "wake_at"):
        op.create_index(f"ix_deadlines_{column}", "deadlines", [column])
    _keep_the_foes_with_the_gm()


def _keep_the_foes_with_the_gm() -> None:
    guilds = sa.table(
        "guilds",
        sa.column("id"),
        sa.column("settings", sa.JSON),
        sa.column("campaigns", sa.JSON(none_as_null=True)),
    )
    connection, rows = op.get_bind(), list[dict[str, Any]]()
    for row in connection.execute(sa.select(guilds)).all():
        for campaign in row.campaigns["all"][1:] if row.campaigns else ():
            campaign["settings"]["foes_act"] = "gm"
        settings = row.settings | {"foes_act": "gm"}
        rows.append({"guild": row.id, "settings": settings, "campaigns": row.campaigns})
    if rows:
        connection.execute(guilds.update().where(guilds.c.id == sa.bindparam("guild")), rows)
