"""What the costliest episode files take to read, each in a process of its own."""

import asyncio
import sys
import time
from collections.abc import Callable, Iterable
from itertools import count, product
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory

from bot.formats.episode_file.reader import check_file
from bot.formats.episode_file.reading import MOST_CAST, MOST_SCENES
from bot.formats.episode_file.source import SIZE_LIMIT
from bot.formats.episode_file.syntax import MOST_TABLES
from bot.formats.unreadable import Unreadable
from tools.bench.targets import report

_MOST_SECONDS = 2
_MOST_MEGABYTES = 100
_TOP = 'title="T"\nstart="0"\n'
_END = '[scenes.end]\ntitle="T"\ntext="T"\nend="mixed"\n'
_WORDS = 'title="T"\ntext="T"\n'


def _names() -> Iterable[str]:
    """Every name, the shortest first."""
    return ("".join(each) for size in count(1) for each in product(ascii_letters, repeat=size))


def _filled(
    pieces: Iterable[str], before: str = "", after: str = "", most: int = SIZE_LIMIT
) -> str:
    """As many pieces as fit."""
    taken, room = [], most - len((before + after).encode())
    for piece in pieces:
        room -= len(piece.encode())
        if room < 0:
            break
        taken.append(piece)
    return before + "".join(taken) + after


def _story(scene: Callable[[int, str], str], top: str = "", most: int = MOST_SCENES) -> str:
    """A row of as many scenes as fit. `scene` is given its number, and the key of the next."""
    scenes = (f"[scenes.{n}]\n{scene(n, str(n + 1))}\n" for n in range(most - 1))
    text = _filled(scenes, _TOP + top, most=SIZE_LIMIT - 100)
    return text + _END.replace("end]", f"{text.count('[scenes.')}]")


def _list(piece: Callable[[int], str], length: int) -> str:
    return f"[{','.join(map(piece, range(length)))}]"


def _one_scene(before: str, pieces: Iterable[str], after: str) -> str:
    return _filled(pieces, f'{_TOP}[scenes.0]\n{_WORDS}end="mixed"\n{before}', after)


def _prose(n: int, following: str) -> str:
    text = "The road goes on, and nobody asks where. " * 18
    choices = _list(lambda c: f'{{ label = "Way {c}", to = "{following}" }}', 3)
    return f'title = "Mile {n}"\ntext = """\n{text}\n"""\nchoices = {choices}'


def _flags_and_forks(n: int, following: str) -> str:
    flags = _list(lambda f: f'"f{n}.{f}"', 87)
    gated = _list(lambda c: f'{{label="{c}",to="{following}",if="f{n}.{c}"}}', 4)
    return f"{_WORDS}effects={{flags={flags}}}\nchoices={gated}"


def _conditions(n: int, following: str) -> str:
    def line(place: int) -> str:
        conditions = _list(lambda c: f'"a>{n * 1000 + place * 20 + c}"', 20)
        return f'{{to="{following}",if={conditions}}}'

    return f'fork={_list(line, 49)[:-1]},{{to="{following}"}}]'


def _allies_everywhere(n: int, following: str) -> str:
    lines = _list(lambda place: f'{{chance=1,to="{(n * 31 + place * 17) % 600}"}}', 49)
    allies = _list(lambda a: f'"c{n * 5 + a}"', 5)
    return f'{_WORDS}effects={{allies={allies}}}\nfork={lines[:-1]},{{to="{following}"}}]'


def _dice(n: int, following: str) -> str:
    items = ",".join(f'{k}="d6+d6+d6+d6+d6+{n}+{k}"' for k in range(40))
    return f'next="{following}"\neffects={{items={{{items}}}}}'


def _cast(members: int) -> str:
    return "[cast]\n" + "".join(f'c{n}={{name="C",body=9}}\n' for n in range(members))


def _many(key: str, piece: Callable[[int], str], length: int) -> str:
    return _story(lambda _, following: f'{_WORDS}next="{following}"\n{key}={_list(piece, length)}')


def _texts(text: str) -> str:
    return _story(lambda _, following: f'title="T"\ntext="{text}"\nnext="{following}"')


# Marks that Unicode has to put in order, given in the worst one.
_MARKS = "\u0301" * 740 + "\u0316" * 740

FILES: dict[str, Callable[[], str]] = {
    "Prose, 30 scenes": lambda: _story(_prose, most=30),
    "Prose, 300 scenes": lambda: _story(_prose, most=300),
    "Prose, 1,000 scenes": lambda: _story(_prose),
    "1,300 flags and 15 forks": lambda: _story(_flags_and_forks, most=16),
    "Flags and forks": lambda: _story(_flags_and_forks),
    "Flags alone": lambda: _one_scene("effects={flags=[", (f'"{n}",' for n in _names()), "]}"),
    "Conditions": lambda: _story(_conditions, "[counters.a]\n"),
    "Conditions on nothing": lambda: _story(_conditions),
    "Paragraphs": lambda: _many("also", lambda _: '{text="a",if="hp>1"}', 50),
    "Offers": lambda: _many("offers", lambda n: f'{{label="{n}",effects={{heal="d6"}}}}', 25),
    "Dice": lambda: _story(_dice),
    "Allies on every path": lambda: _story(_allies_everywhere, _cast(3500), most=700),
    "Cast": lambda: _story(_prose, _cast(MOST_CAST)),
    "Accents": lambda: _texts("a" + _MARKS),
    "Too many accents": lambda: _texts("a" + "\u0301" * 2200 + "\u0316" * 2200),
    "Accents, and too long": lambda: _texts("a" * 30 + _MARKS),
    "Invisible characters": lambda: _texts("a\u200b" * 1400),
    "Line breaks": lambda: _one_scene('gm="""', ("\n" for _ in count()), 'a"""'),
    "Escapes": lambda: _one_scene('gm="', ("\\t" for _ in count()), '"'),
    "45,000 choices": lambda: _one_scene("choices=[", ['{label="a",to="0"},'] * 45_000, "]"),
    "Empty tables": lambda: _one_scene("also=[", ("{}," for _ in count()), "]"),
    "Unknown keys": lambda: _one_scene("", (f"x{name}=1\n" for name in _names()), ""),
    "Headers": lambda: _filled(f"[{name}]\n" for name in _names()),
    "Dotted keys": lambda: _filled(
        ("{a=1}," for _ in count()),
        "".join(f"{n}.a.a.a.a.a.a.a=1\n" for n in range(MOST_TABLES // 7 - 1)) + "x=[",
        "]",
    ),
    "Lists within lists": lambda: _filled(("[[[[[[[]]]]]]]," for _ in count()), "x=[", "]"),
    "One long number": lambda: _filled(("1" for _ in count()), "x="),
    "One long fraction": lambda: _filled(("1" for _ in count()), "x=1."),
    "A slip at the end": lambda: _filled(('"",' for _ in count()), "x=[", "\n{ a b }"),
}


def _peak_megabytes() -> float:
    # Not getrusage, whose figure begins at that of the process that started this one.
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def _read(path: Path) -> bool:
    """Print what the file takes to read, and return whether that is within the target."""
    data, before, began = path.read_bytes(), _peak_megabytes(), time.process_time()
    try:
        result = f"{len(check_file(data).episode.scenes):,} scenes"
    except Unreadable as unreadable:
        result = f"refused: {unreadable.faults[0][:60]}"
    seconds, megabytes = time.process_time() - began, _peak_megabytes() - before
    print(f"{len(data) / 1024:,.0f} KiB, {seconds:.2f} s, {megabytes:.0f} MB, {result}")
    return seconds < _MOST_SECONDS and megabytes < _MOST_MEGABYTES


async def episode_files(_seeded: Path) -> None:
    failed = []
    with TemporaryDirectory() as folder:
        path = Path(folder, "episode.toml")
        for name, make in FILES.items():
            path.write_text(make(), "utf-8")
            print(f"{name}: ", end="", flush=True)
            reader = await asyncio.create_subprocess_exec(sys.executable, "-m", __name__, path)
            if await reader.wait() != 0:
                failed.append(name)
    report(
        f"Files that cost too much, or raised an error: {', '.join(failed) or 'none'}",
        f"each under {_MOST_SECONDS} s and {_MOST_MEGABYTES} MB",
        is_met=not failed,
    )


if __name__ == "__main__":
    sys.exit(0 if _read(Path(sys.argv[1])) else 1)
