"""An added episode is for GMs until it is opened, and a shipped one's text is stored once."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

# The four episodes of release 2.0.0. Any other text stays with its campaign, and goes with it.
_SHIPPED = {
    "2405ab54126d50f1dd8cd5ba699ede0895c06e260849ca59460b4e7777a46f7a",
    "68191a14e19a745f0673706b4d7700b0869eb471f08efd4f14a036053a4818af",
    "1682974f33c93cd1a3fa4140ed7be2fa0a4f6c53335346329d26b3b67b8359f6",
    "276204c9c011c60ca05501fa98afaec6ad59844675bbab7145cfac5b22b87ce1",
}

_NAMES = ("guild_id", "number", "user_id", "digest", "text")
_files = sa.table("episode_files", *map(sa.column, _NAMES), sa.column("is_open", sa.Boolean))


def upgrade() -> None:
    texts = op.create_table(
        "shipped_texts",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_shipped_texts"),
    )
    # SQLite would read through the whole text to reach a column that came after it.
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    before = "text" if is_sqlite else None
    with op.batch_alter_table("episode_files", recreate="always" if is_sqlite else "auto") as files:
        files.add_column(sa.Column("is_open", sa.Boolean()), insert_before=before)
        files.add_column(sa.Column("digest", sa.Text()), insert_before=before)
        files.alter_column("text", nullable=True)
    shared = _fill_in()
    op.bulk_insert(texts, [{"digest": digest, "text": text} for digest, text in shared.items()])
    with op.batch_alter_table("episode_files") as files:
        files.alter_column("is_open", nullable=False)
        files.alter_column("digest", nullable=False)


def _fill_in() -> dict[str, str]:
    """Give each file its digest, one at a time, and take out and return the shipped texts."""
    database, shared = op.get_bind(), {}
    keys = database.execute(sa.select(_files.c.guild_id, _files.c.number, _files.c.user_id)).all()
    for guild_id, number, user_id in keys:
        this = (_files.c.guild_id == guild_id, _files.c.number == number)
        text = database.execute(sa.select(_files.c.text).where(*this)).scalar_one()
        digest = hashlib.sha256(text.encode()).hexdigest()
        change = _files.update().where(*this).values(digest=digest, is_open=False)
        if user_id is None and digest in _SHIPPED:
            shared[digest] = text
            change = change.values(text=None)
        database.execute(change)
    return shared
