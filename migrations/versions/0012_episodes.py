"""Episode files, and the games that are played from them."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    _create(
        "episode_files",
        sa.Column("user_id", sa.BigInteger()),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
    )
    _create(
        "playthroughs",
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("file", sa.Integer(), nullable=False),
        sa.Column("over", sa.Boolean(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
    )
    op.create_index("ix_playthroughs_guild_id_over", "playthroughs", ["guild_id", "over"])


def _create(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), server_default="0", nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        *columns,
        sa.ForeignKeyConstraint(["guild_id"], ["guilds.id"], name=f"fk_{name}_guilds"),
        sa.PrimaryKeyConstraint("guild_id", "number", name=f"pk_{name}"),
    )
