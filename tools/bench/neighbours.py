"""How long another server waits while one does the heaviest thing of each kind."""

import asyncio
import gc
import io
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from PIL import Image

from bot.play.core.caller import Caller
from bot.play.core.game import Game
from bot.play.heroes.heroes import record_new_character
from bot.play.rolls import actions
from bot.store.database import Database
from bot.store.migrate import migrate
from rules import READY_MADE
from tools.bench.rig import CHECK, GUILDS, Rig, grown, rig, sqlite_in
from tools.bench.targets import report
from tools.loopback import payloads
from tools.loopback.standin import AUTOCOMPLETE, GUILD, PLAYER

HEROES = 960
ENTRIES = 100_000
NEIGHBOUR, EMPTY, MARCHING = GUILDS[1:4]


def _name(number: int) -> str:
    return f"Aristodemos son of Aristodemos of Lakedaimon {number:03}"


async def _crowded(folder: Path) -> Path:
    """960 wounded berserkers with long, like names, and 100,000 checks by the first player."""
    await migrate(sqlite_in(folder))
    game, ids = Game(Database(sqlite_in(folder))), count(1)

    def caller(user: int, guild: int = GUILD) -> Caller:
        return Caller(interaction_id=next(ids), guild_id=guild, channel_id=guild + 1, user_id=user)

    hero = replace(READY_MADE["Eteus"], rage=1, madness=1, wounds=1, blessings=99, saved=99)
    for n in range(HEROES):
        made = replace(hero, name=_name(n), dead=n % 100 == 99)
        add = partial(record_new_character, kind="import", character=made)
        await game.write(caller(PLAYER + n // 24), add)
    await actions.check(_name(0), "knit")(game, caller(PLAYER))
    await game.write(
        caller(PLAYER, NEIGHBOUR), partial(record_new_character, kind="import", character=hero)
    )
    await game.database.close()
    return grown(folder, f"{folder.name}-grown", {GUILD: ENTRIES - HEROES - 1}, HEROES + 1)


@asynccontextmanager
async def watching(r: Rig, what: str, most: float = 0.5) -> AsyncIterator[None]:
    """Time another server's checks meanwhile. The slowest should take under `most` seconds."""
    waits: list[float] = []
    done = False

    async def keep_checking() -> None:
        while not done:
            check = r.command("check", {**CHECK, "character": "Eteus"}, guild=NEIGHBOUR)
            waits.append((await r.ask(check, "HP")).answered_after)
            await asyncio.sleep(0.01)

    gc.disable()  # or the stand-in's own pauses would count against the bot
    checking, began = asyncio.create_task(keep_checking()), time.perf_counter()
    yield
    seconds = time.perf_counter() - began
    await asyncio.sleep(0.3)
    done = True
    await checking
    gc.enable()
    figure = f"{what}: {seconds:.2f} s; another server's slowest answer {max(waits):.2f} s"
    report(figure, f"under {most} s", is_met=max(waits) < most)


def _photo(kind: str) -> bytes:
    """As large as is taken, or nearly."""
    small = Image.frombytes("RGB", (80, 50), random.Random(1).randbytes(12_000))
    file = io.BytesIO()
    small.resize((5000, 4000) if kind == "WEBP" else (8000, 6000), Image.Resampling.NEAREST).save(
        file, kind
    )
    return file.getvalue()


async def neighbours(scratch: Path, *, on_postgres: bool) -> None:
    folder = await _crowded(scratch / f"crowded-{on_postgres}")
    photos = {kind: _photo(kind) for kind in ("JPEG", "PNG", "WEBP")}
    async with rig(folder, guilds=4, on_postgres=on_postgres) as r:
        await _everyday(r)
        await _files(r, photos)
        await _whole_party(r)
        await _whole_journal(r)


async def _everyday(r: Rig) -> None:
    names = " ".join(f"{n % 40:03}" for n in range(625))
    typing = payloads.command("damage", {"target": "a"}, focused="target")
    for what, command, options, expected in (
        ("/gm call, 2,500 characters of names", "gm call", {**CHECK, "players": names}, "Knit"),
        ("A misspelt name", "sheet", {"character": _name(7).replace("s", "z", 2)}, "did you mean"),
        ("/party", "party", {}, "Next"),
        ("/party fallen", "party", {"fallen": True}, "Aristodemos"),
        ("/odds, with 99 advantages", "odds", {"ability": "body", "character": _name(1)}, "%"),
        ("/roll 100d1000", "roll", {"dice": "100d1000"}, "Total"),
        ("/recap of 2,000 entries", "recap", {}, "rolls"),
    ):
        async with watching(r, what):
            await r.ask(r.command(command, options), expected)
    async with watching(r, "Autocomplete among 960"):
        await r.ask(r.discord.prepare(AUTOCOMPLETE, typing, gm=True), "Aristodemos")
    async with watching(r, "The first start of The Ten Thousand"):
        start = r.command("episode start", {"name": "The Ten Thousand"}, guild=MARCHING)
        await r.ask(start, "Join")
    async with watching(r, "Luck"):
        await r.ask(r.click(await r.ask(r.command("log"), "Luck"), "Luck"), "d6")


async def _files(r: Rig, photos: dict[str, bytes]) -> None:
    head = "Kleon\nStr 4, Sta 4, Agi 5\nKnit 4, Kit 2, Wit 3\nAni 4, Soc 2, Eso 3\n"
    sheet = (head + "Fear of 3 dogs and 4 cats\n" * 700).encode()
    async with watching(r, "/hero import of nearly 5,000 words"):
        upload = {"file": r.discord.upload("kleon.txt", sheet)}
        preview = await r.ask(r.command("hero import", upload, PLAYER + 100), "Confirm")
        await r.ask(r.click(preview, "Confirm"), "New hero")
    for kind, photo in photos.items():
        options = {"file": r.discord.upload(f"photo.{kind}", photo), "character": "Kleon"}
        async with watching(r, f"/hero portrait, a large {kind}"):
            await r.ask(r.command("hero portrait", options), "portrait")
    async with watching(r, "Picture"):
        await r.ask(
            r.click(await r.ask(r.command("sheet", {"character": "Kleon"}), "Picture"), "Picture"),
            "Kleon",
        )


async def _whole_party(r: Rig) -> None:
    board = await r.ask(r.command("battle start"), "Round 1")
    await r.ask(r.command("battle add", {"character": _name(1)}), "Aristodemos")
    await r.ask(
        r.command("gear armour", {"name": "Wall", "protection": 9, "character": _name(1)}), "Wall"
    )
    async with watching(r, "/gm foe for 39, and their turn"):
        await r.ask(
            r.command("gm foe", {"name": "Rat", "body": 3, "weapon": 0, "count": 39}), "Rat 39"
        )
        await r.ask(r.click(board, "Foes act"), "held back")
    async with watching(r, "/gm rest for 960"):
        await r.ask(r.command("gm rest"), _name(HEROES - 1))
    async with watching(r, "/gm night for 960"):
        question = await r.ask(r.command("gm night", {}, PLAYER + 1), "Confirm")
        await r.ask(r.click(question, "Confirm"), _name(HEROES - 1))
    async with watching(r, "/log of that"):
        await r.ask(r.command("log"), "Nightfall")
    async with watching(r, "/undo of that"):
        question = await r.ask(r.command("undo", {}, PLAYER + 1), "Confirm")
        await r.ask(r.click(question, "Confirm"), _name(HEROES - 1))


async def _whole_journal(r: Rig) -> None:
    async with watching(r, "/chronicle of 100,000"):
        await r.ask(r.command("chronicle"), "hronicle")
    async with watching(r, "/table export of 100,000"):
        table = (await r.ask(r.command("table export"), "table file")).file
    async with watching(r, "/table import of 100,000"):
        upload = {"file": r.discord.upload("table.json.gz", table)}
        question = await r.ask(r.command("table import", upload, guild=EMPTY), "Confirm")
        await r.ask(r.click(question, "Confirm"), "is imported")
    async with watching(r, "/privacy erase of 100,000"):
        question = await r.ask(r.command("privacy erase", {}, PLAYER), "Confirm")
        await r.ask(r.click(question, "Confirm"), "Data erased")
    async with watching(r, "Erasing a server of 100,000"):
        question = await r.ask(r.command("privacy erase"), "Confirm")
        question = await r.ask(r.click(question, "Erase the whole server…"), "Confirm")
        await r.ask(r.click(question, "Confirm"), "Data erased")
