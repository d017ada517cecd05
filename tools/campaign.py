"""Making a SQLite journal long, quickly."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing

_ENTRIES = """
    INSERT INTO entries (guild_id, number, interaction_id, {rest})
    SELECT plan.guild, plan.number, -plan.rowid - (SELECT count(*) FROM entries), {rest}
    FROM plan CROSS JOIN entries WHERE guild_id = :guild AND entries.number = :number
"""
_TOUCHES = """
    INSERT INTO touches (guild_id, entry, {rest})
    SELECT plan.guild, plan.number, {rest}
    FROM plan CROSS JOIN touches WHERE guild_id = :guild AND entry = :number
"""
# Releases differ in their columns.
_OTHER_COLUMNS = """
    SELECT group_concat(name) FROM pragma_table_info(?)
    WHERE name NOT IN ('guild_id', 'number', 'entry', 'interaction_id')
"""


def repeat_entry(path: str, guild_id: int, number: int, times: Mapping[int, int]) -> None:
    """Append copies of one entry to each guild in `times`, interleaved as real play would be."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA cache_size = -500000")
        add = "INSERT OR IGNORE INTO guilds (id, last_entry, settings) VALUES (?, 0, '{}')"
        db.executemany(add, [(guild,) for guild in times])
        last = dict(db.execute("SELECT id, last_entry FROM guilds"))
        plan = sorted(
            (n / copies, guild, last[guild] + n)
            for guild, copies in times.items()
            for n in range(1, copies + 1)
        )
        db.execute("CREATE TEMP TABLE plan (guild, number)")
        db.executemany("INSERT INTO plan VALUES (?, ?)", (row[1:] for row in plan))
        for table, statement in (("entries", _ENTRIES), ("touches", _TOUCHES)):
            [rest] = db.execute(_OTHER_COLUMNS, [table]).fetchone()
            db.execute(statement.format(rest=rest), {"guild": guild_id, "number": number})
        count = "UPDATE guilds SET last_entry = last_entry + ? WHERE id = ?"
        db.executemany(count, [(copies, guild) for guild, copies in times.items()])
