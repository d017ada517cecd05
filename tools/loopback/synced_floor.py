"""The benchmark's second floor: the first, with one row synced to SQLite before each answer."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor

from tools.loopback import floor


def main(_arguments: list[str]) -> int:
    database = sqlite3.connect("floor.db", check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
        "CREATE TABLE IF NOT EXISTS rolls (ability)"
    )
    # A sync on the event loop would hold up every other server.
    writer = ThreadPoolExecutor(1)

    def write(ability: str) -> None:
        with database:
            database.execute("INSERT INTO rolls VALUES (?)", [ability])

    return floor.run(
        lambda ability: asyncio.get_running_loop().run_in_executor(writer, write, ability)
    )
