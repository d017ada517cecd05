"""Campaigns, and erasures that go in slices. All that is stored falls to the main campaign, 0."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_TABLES = (
    "characters", "portraits", "choices", "battles", "entries", "touches", "drafts", "shared_cards"
)  # fmt: skip
# Each gains the campaign, after the guild.
_INDEXES = (
    ("characters", ["name_key"]),
    ("characters", ["owner_id"]),
    ("characters", ["standing", "name_key"]),
    ("entries", ["user_id", "number"]),
    ("entries", ["parent"]),
)
_NEW_INDEXES = (
    ("entries", ["number"]),
    ("entries", ["kind", "number"]),
    ("entries", ["at", "number"]),
)


def upgrade() -> None:
    op.add_column("guilds", sa.Column("campaigns", sa.JSON()))
    for table in _TABLES:
        op.add_column(table, _campaign_id())
    for table, columns in _INDEXES:
        op.drop_index(op.f("_".join(["ix", table, "guild_id", *columns])), table)
    for table, columns in (*_INDEXES, *_NEW_INDEXES):
        indexed = ["guild_id", "campaign_id", *columns]
        op.create_index(op.f("_".join(["ix", table, *indexed])), table, indexed)
    op.create_table(
        "erasures",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        _campaign_id(),
        sa.Column("user_id", sa.BigInteger()),
        sa.Column("below", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["guilds.id"], name=op.f("fk_erasures_guilds")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_erasures")),
        sqlite_autoincrement=True,
    )


def _campaign_id() -> sa.Column[int]:
    return sa.Column("campaign_id", sa.Integer(), nullable=False, server_default="0")
