"""Columns take the names that the code has for them."""

from alembic import op

revision = "0008"
down_revision = "0007"

_RENAMED = (
    ("entries", "asked", "details"),
    ("touches", "thing", "subject"),
    ("touches", "thing_id", "subject_id"),
    ("characters", "standing", "status"),
)


def upgrade() -> None:
    # An index is named for its columns, and SQLite cannot rename one.
    op.drop_index("ix_touches_guild_id_thing_thing_id_entry", "touches")
    op.drop_index("ix_characters_guild_id_campaign_id_standing_name_key", "characters")
    for table, old, new in _RENAMED:
        op.alter_column(table, old, new_column_name=new)
    for table, columns in (
        ("touches", ["guild_id", "subject", "subject_id", "entry"]),
        ("characters", ["guild_id", "campaign_id", "status", "name_key"]),
    ):
        op.create_index(f"ix_{table}_{'_'.join(columns)}", table, columns)
