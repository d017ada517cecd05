"""Where shared cards are posted, and each player's earlier choices of hero."""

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
