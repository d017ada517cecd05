"""Plays that their channel has not been shown yet. Deadlines no longer count missed turns."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    with op.batch_alter_table("deadlines") as deadlines:
        deadlines.drop_column("misses")
    # It used to be set by anyone's move, and now means a player's own.
    op.execute(
        sa.table("deadlines", sa.column("has_moved", sa.Boolean)).update().values(has_moved=False)
    )
    op.create_table(
        "unshown_plays",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), server_default="0", nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("first_entry", sa.Integer(), nullable=False),
        sa.Column("retry_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["guilds.id"], name="fk_unshown_plays_guilds"),
        sa.PrimaryKeyConstraint("guild_id", "kind", "subject_id", name="pk_unshown_plays"),
    )
