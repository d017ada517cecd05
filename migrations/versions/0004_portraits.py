"""Portraits of characters."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "portraits",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("image", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["guilds.id"], name=op.f("fk_portraits_guilds")),
        sa.PrimaryKeyConstraint("guild_id", "character_id", name=op.f("pk_portraits")),
    )
