"""Gear on sheets, rounds in battles, hidden foes, sessions, and the damage setting."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column(
        "characters", sa.Column("hidden", sa.Boolean(), nullable=False, server_default=sa.false())
    )

    # New tables reckon damage. Those that exist go on naming it, unless they have been erased.
    guilds = sa.table(
        "guilds", sa.column("id"), sa.column("left_at"), sa.column("settings", sa.JSON)
    )
    connection = op.get_bind()
    kept = guilds.c.left_at.is_(None) | (guilds.c.left_at != 0)
    rows = [
        {"guild": row.id, "settings": {**row.settings, "damage": "named"}}
        for row in connection.execute(sa.select(guilds).where(kept))
    ]
    if rows:
        connection.execute(guilds.update().where(guilds.c.id == sa.bindparam("guild")), rows)
