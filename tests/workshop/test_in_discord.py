"""/episode get, /episode test and Test it. Each test that is run starts a real worker."""

import asyncio
import subprocess
import sys

import pytest
from discord import InteractionResponseType

from bot.cards.workshop.findings import share_words
from bot.formats.episode_file.reader import check_file
from bot.formats.episode_file.shipped import shipped_text
from bot.play.core.refusal import Refusal
from bot.play.workshop import worker
from rules.settings import DEFAULTS
from tests.workshop.stories import CIRCLE, END, SIEGE, figures_for, story

SOLO = story(
    gate='#\nfork = [{ if = "named Eteus", to = "yes" }, { to = "no" }]',
    yes=END,
    no='end = "defeat"',
)


@pytest.fixture(autouse=True)
def workers(monkeypatch):
    """All that were started. None may be left."""
    started, start = [], worker._start

    def noting():
        started.append(start())
        return started[-1]

    monkeypatch.setattr(worker, "_start", noting)
    yield started
    assert [each.returncode for each in started].count(None) == 0


@pytest.fixture
def worker_does(monkeypatch):
    return lambda code: monkeypatch.setattr(worker, "PROGRAM", (sys.executable, "-c", code))


async def add(room, text):
    return await room.gm("episode add", file=("story.toml", text.encode()))


async def test_the_template_is_added_and_tested_and_nothing_changes(room):
    template = await (await room.gm("episode get")).file()
    assert check_file(template).warnings == ()
    assert await (await room.gm("episode get", name="template")).file() == template
    added = await room.gm("episode add", file=("template.toml", template))
    before = await room.dump()

    room.env.bot.traffic.defer_after = 0
    tested = await room.gm.click(added, "Test it")
    thinking = {
        "type": InteractionResponseType.deferred_channel_message.value,
        "data": {"flags": 64},
    }
    assert thinking in [request.json for request in room.env.http_requests]
    assert (tested.private, await room.dump()) == (True, before)
    for size, heroes in ((1, "1 hero"), (4, "4 heroes")):
        won = figures_for(template.decode(), worker.PLAYS, size=size).endings["victory"]
        assert f"{heroes}, {worker.PLAYS} plays\nVictory {share_words(won)}" in tested.text
    assert "fitted" not in tested.text
    assert tested.message.attachments[0].filename == "the-dry-well-test.html"
    assert b"<svg viewBox" in await tested.file()


async def test_a_gm_gets_any_file_as_it_was_written(room):
    await add(room, f"# My notes\n{SOLO}")
    before = await room.dump()
    ours, theirs = [await room.gm("episode get", name=name) for name in ("granicus", "trial")]
    assert (await ours.file()).decode() == shipped_text("the-granicus")
    assert (await theirs.file()).decode() == f"# My notes\n{SOLO}"
    assert (ours.private, theirs.private, await room.dump()) == (True, True, before)
    await room.refused(room.gm("episode get", name="Trail"), "did you mean")


async def test_only_a_gm_may(room, workers):
    await room.refused(room.ann("episode get", name="The runner"), "GM")
    await room.refused(room.ann("episode test", name="The runner"), "GM")
    assert workers == []


async def test_the_party_plays_if_the_file_allows_it(room):
    await add(room, SOLO)
    await room.refused(room.gm("episode test", name="Trial", party=True), "no living hero")
    await room.ann.hero("Eteus")
    before = await room.dump()
    tested = await room.gm("episode test", name="Trial", party=True)
    assert f"Eteus, {worker.PLAYS} plays\nVictory 100%" in tested.text
    assert "Never reached: “no”" in tested.text
    assert await room.dump() == before
    await room.ben.hero()
    refusal = "Trial is for 1 hero, and this party has 2"
    await room.refused(room.gm("episode test", name="Trial", party=True), refusal)


async def test_a_file_that_is_gone_is_not_tested(room):
    first = await add(room, SOLO)
    await add(room, SOLO)
    await room.refused(room.gm.click(first, "Test it"), "replaced or removed")


async def test_a_story_that_never_ends_is_told_where_it_goes_round(room, monkeypatch):
    monkeypatch.setattr(worker, "SECONDS_TO_PLAY", 0)
    tested = await room.gm.click(await add(room, CIRCLE), "Test it")
    assert "It went round “mill” and “wheel”" in tested.text
    assert "1 hero, 1 play\n" in tested.text
    assert "all the plays that fitted" in tested.text


async def test_twenty_against_twenty_who_cannot_be_hurt_are_told_so(room, monkeypatch):
    monkeypatch.setattr(worker, "SECONDS_TO_PLAY", 0)
    tested = await room.gm.click(await add(room, SIEGE), "Test it")
    assert "Warning: The battle in “siege”" in tested.text
    assert "Neither side can hurt the other enough" in tested.text


async def test_a_worker_that_dies_or_hangs_is_named_as_the_cause(room, worker_does, monkeypatch):
    worker_does("import os; os.abort()")
    await room.refused(room.gm("episode test", name="The runner"), "died")
    worker_does("import time; time.sleep(60)")
    monkeypatch.setattr(worker, "SECONDS_TO_LIVE", 0.1)
    await room.refused(room.gm("episode test", name="The runner"), "limit of 20 seconds")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to its memory")
async def test_a_worker_is_held_to_its_memory(room, monkeypatch):
    monkeypatch.setattr(worker, "MEMORY", 2**20)
    await room.refused(room.gm.click(await add(room, CIRCLE), "Test it"), "memory")


async def test_a_server_runs_one_test_at_a_time_and_the_bot_a_few(worker_does, workers):
    worker_does("import time; time.sleep(60)")

    def run(guild):
        return worker.run_test(guild, SOLO, None, DEFAULTS)

    running = [asyncio.create_task(run(guild)) for guild in range(worker.MOST_AT_ONCE)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="A test is running in this server"):
        await run(0)
    with pytest.raises(Refusal, match="other servers"):
        await run(99)
    assert len(workers) == worker.MOST_AT_ONCE
    for task in running:
        task.cancel()
    await asyncio.wait(running)

    worker_does("raise SystemExit(1)")
    with pytest.raises(Refusal, match="died"):
        await run(0)


async def test_a_worker_is_given_no_secret(worker_does, monkeypatch, caplog):
    monkeypatch.setenv("DISCORD_TOKEN", "hush")
    monkeypatch.setenv("DATABASE_URL", "hush")
    worker_does("import os; raise SystemExit(f'told: {\"hush\" in os.environ.values()}')")
    with pytest.raises(Refusal):
        await worker.run_test(1, SOLO, None, DEFAULTS)
    assert "told: False" in caplog.text


def test_the_bot_starts_without_the_maps_library_or_the_page():
    code = "import sys, bot.cli, bot.host_commands; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    modules = set(run.stdout.split())
    assert "bot.cards.workshop.cards" in modules
    assert not modules & {"fast_sugiyama", "bot.cards.workshop.page", "bot.checker.command"}
