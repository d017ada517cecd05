"""Battles with named damage go in rounds, and an unfinished form names its use case."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _put_battles_in_rounds()
    _name_use_cases()
    op.drop_column("drafts", "character_id")


def _put_battles_in_rounds() -> None:
    """All that a battle has seen so far is its round 1."""
    battles = sa.table("battles", sa.column("id"), sa.column("state", sa.JSON))
    connection = op.get_bind()
    # Those that are over too, since an undo can reopen one.
    rows = [
        {"battle": row.id, "state": {**row.state, "named": True, "round": 1, "round_entry": 0}}
        for row in connection.execute(sa.select(battles))
        if row.state.get("round") is None
    ]
    if rows:
        connection.execute(battles.update().where(battles.c.id == sa.bindparam("battle")), rows)


def _name_use_cases() -> None:
    """So that Fix it still gives back what was typed."""
    drafts = sa.table(
        "drafts", *map(sa.column, ("id", "guild_id", "character_id")), sa.column("body", sa.JSON)
    )
    guilds = sa.table("guilds", sa.column("id"), sa.column("last_entry"))
    connection = op.get_bind()
    found = sa.select(drafts, guilds.c.last_entry).where(guilds.c.id == drafts.c.guild_id)
    for row in connection.execute(found).all():
        if "text" in row.body:
            use_case, given = "editing.paste", {key: row.body[key] for key in ("text", "notes")}
            if row.character_id:
                use_case = "editing.edit"
                given |= {"who": row.character_id, "as_of": row.last_entry}
            body = {"use_case": use_case, "arguments": given, "stamp": ""}
            connection.execute(drafts.update().where(drafts.c.id == row.id).values(body=body))
