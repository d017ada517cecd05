"""Time and memory to export a table, and to import it. `neighbours` moves 100,000 entries."""

import gzip
from pathlib import Path

from tools.bench.rig import SEEDED_ENTRIES, grown, rig
from tools.loopback.standin import GUILD


async def moving(seeded: Path) -> None:
    for size in (5000, 25_000):
        async with rig(grown(seeded, f"export-{size}", {GUILD: size - SEEDED_ENTRIES})) as r:
            before = r.bot.peak_megabytes()
            export = await r.ask(r.command("table export"), "table file")
            _print("export", size, export.answered_after, r.bot.peak_megabytes() - before)

        zipped = gzip.compress(export.file) if export.file.startswith(b"{") else export.file
        async with rig(seeded.with_name(f"import-{size}")) as r:
            before, upload = r.bot.peak_megabytes(), {"file": r.discord.upload("t.gz", zipped)}
            question = await r.ask(r.command("table import", upload), f"{size:,} log entries")
            done = await r.ask(r.click(question, "Confirm"), "is imported")
            seconds = question.answered_after + done.answered_after
            _print("import", size, seconds, r.bot.peak_megabytes() - before)


def _print(what: str, size: int, seconds: float, growth: float) -> None:
    each = seconds / size * 1000
    print(
        f"/table {what} of {size:,} entries: {seconds:.1f} s, {each:.2f} ms each, {growth:+.0f} MB"
    )
