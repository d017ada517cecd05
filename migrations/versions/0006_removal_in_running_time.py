"""The 30 days after a removal are counted in the time that the bot runs."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    # `left_at` was set by idleness as well as by a removal, so no count goes on from it.
    op.drop_column("guilds", "left_at")
    op.add_column(
        "guilds", sa.Column("has_bot_user", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("guilds", sa.Column("seconds_removed", sa.Integer()))
