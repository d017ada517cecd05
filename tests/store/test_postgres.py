"""PostgreSQL as hosting services offer it: behind a pooler, and with libpq's URLs."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.store.database import Database
from bot.store.engines import CannotOpen, async_engine, database_url
from bot.store.faults import Unavailable
from bot.store.migrate import migrate
from tests.stored import dump
from tools.loopback.process import until

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(params=["session", "transaction"])
async def pooled_url(request, postgres_url):
    if not PGBOUNCER:
        pytest.skip("no pgbouncer: install it, as .ci/run does")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    url = postgres_url
    password = f"password={url.password}" if url.password else ""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n* = host={url.host} port={url.port or 5432} user={url.username} "
            f"{password}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
            f"unix_socket_dir =\nauth_type = any\npool_mode = {request.param}\n"
            # Fewer sessions than clients, so that transactions must share them.
            f"default_pool_size = {3 if request.param == 'transaction' else 20}\n"
        )
        # It will not run as root.
        user = ["-u", "nobody"] if os.geteuid() == 0 else []
        pooler = await asyncio.create_subprocess_exec(
            PGBOUNCER, *user, settings, stderr=subprocess.DEVNULL
        )
        try:
            await until(lambda: listens(port), 10)
            yield url.set(host="127.0.0.1", port=port)
        finally:
            pooler.kill()
            await pooler.wait()


def show(setting):
    return lambda connection: connection.exec_driver_sql(f"SHOW {setting}").scalar()


async def test_behind_pgbouncer(pooled_url, monkeypatch):
    monkeypatch.setattr("bot.store.database.LOCK_WAIT_SECONDS", 0.2)
    await asyncio.gather(migrate(pooled_url), migrate(pooled_url))
    database = Database(pooled_url)

    async def play(guild):
        for turn in range(5):
            await database.write_guild(guild, guild * 10 + turn, lambda store: store.next_number())
            assert await database.read_guild(guild, lambda store: store.last_entry) == turn + 1

    other = async_engine(pooled_url, migrating=True)
    try:
        await asyncio.gather(*map(play, range(1, 13)))
        assert await database.read(show("transaction_isolation")) == "repeatable read"
        async with other.begin() as connection:
            # The bot's setting stays out of the sessions that it shares with other programs.
            assert await connection.run_sync(show("lock_timeout")) == "0"
            await connection.execute(text("SELECT * FROM guilds FOR UPDATE"))
            with pytest.raises(Unavailable, match="lock timeout"):
                await database.write_guild(1, 999, lambda store: store.next_number())
    finally:
        await other.dispose()
        await database.close()


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
async def test_a_url_with_the_parameters_of_libpq(postgres_url, scheme):
    given = postgres_url.set(drivername=scheme).render_as_string(False)
    url = database_url(
        f"{given}?sslmode=prefer&connect_timeout=5&keepalives=1&pgbouncer=true"
        "&client_encoding=latin1&application_name=the%20table&options=-c%20work_mem%3D7MB"
    )
    await migrate(url)
    database = Database(url)
    assert (await dump(database))["guilds"] == []
    assert await database.read(show("application_name")) == "the table"
    assert await database.read(show("work_mem")) == "7MB"
    assert await database.read(show("client_encoding")) == "UTF8"
    await database.close()


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("sslmode=disable&channel_binding=require", "channel binding"),
        ("gssencmode=require", "GSSAPI"),
        ("sslmood=require", "sslmood"),
        ("ssl=require", 'option "ssl"'),
        ("connect_timeout=soon", "connect_timeout"),
        ("options=-c%20default_transaction_read_only%3Don", "read-only transaction"),
    ],
)
async def test_a_url_that_cannot_be_honoured_is_refused_by_name(
    migrated_postgres_url, query, words
):
    url = migrated_postgres_url.set(password=migrated_postgres_url.password or "hunter2")
    with pytest.raises(CannotOpen, match=words) as refusal:
        await migrate(database_url(f"{url.render_as_string(False)}?{query}"))
    assert "hunter2" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("password", ["a@hunter2", "a@hunter2/b", "a@hunter2?b", "a@b=hunter2"])
def test_a_password_is_never_taken_for_a_host(password):
    with pytest.raises(CannotOpen, match="%40"):
        database_url(f"postgresql://grunt:{password}@127.0.0.1/grunt")


@pytest.mark.usefixtures("postgres_url")
async def test_a_server_that_is_down_is_unavailable():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        database = Database(database_url(f"postgresql://127.0.0.1:{closed.getsockname()[1]}/grunt"))
        with pytest.raises(Unavailable):
            await database.write_guild(1, 1, lambda store: store.next_number())
    await database.close()
