"""The words, heroes and files that people make up."""

import io
import json
from dataclasses import replace
from pathlib import Path
from random import Random

from PIL import Image

from bot.formats.hero_file import hero_document, write_hero_file
from bot.formats.typed_sheet.writer import write_typed_sheet
from rules import READY_MADE
from rules.character import Character
from rules.scores import ABILITIES, MANIAS
from tools.soak.people import EVERYONE, PLAYERS

_SYLLABLES = ("ak", "bre", "do", "eus", "gor", "hi", "kle", "mé", "on", "ra", "tys", "ul", "zo")
_ODD_WORDS = (
    "@everyone",
    "**",
    "_x_",
    "`",
    "<@1>",
    "||",
    "%",
    "'",
    "\\",
    "🗡️",
    "龍",
    "7",
    "#3",
    ",",
)
_DICE = ("d6", "2d6+1", "4d6k3", "d%", "d20<=12", "d8 # spear", "100d1000", "3", "12")
PIT = Path(__file__).with_name("pit.toml")
_FIXTURES = Path(__file__).parents[2] / "tests/fixtures"
EPISODES = (PIT, PIT, *(_FIXTURES / f"{name}.toml" for name in ("toll", "fair", "salt-road")))


def name(random: Random) -> str:
    return "".join(random.choices(_SYLLABLES, k=random.randint(2, 4))).title()


def rare_name(random: Random) -> str:
    """For an errand, which would go no further if the name were taken."""
    return "".join(random.choices(_SYLLABLES, k=6)).title()


def words(random: Random, limit: int) -> str:
    """Mostly a name. Sometimes awkward, or as long as Discord lets it be."""
    count = random.choices([1, 3, limit], [16, 3, 1])[0]
    more = (random.choice([name(random), random.choice(_ODD_WORDS)]) for _ in range(count - 1))
    return " ".join([name(random), *more])[:limit].strip()


def text_for(random: Random, field: str, limit: int) -> str:
    """For an option or a form's box, by its name. One that is not known here gets any words."""
    if random.random() < 0.95:
        match field:
            case "dice" | "amount":
                return random.choice(_DICE)
            case _ if field.replace(" ", "").isdecimal():  # the box of a hit that waits
                return random.choice(["3", "d6+1"])
            case "number" | "count":
                return random.choice(["1", "3", "-1"])
            case "items":
                return random.choice(["30 drachmas", "rope, 3 torches", "2d6 drachmas"])
            case "players":
                return " ".join(f"<@{each.id}>" for each in random.sample(EVERYONE, 3))
            case "sheet":
                return write_typed_sheet(hero(random)) + random.choice(["", "", "\nFear of 3 dogs"])
    return words(random, limit)


def retyped(random: Random, text: str) -> str:
    """With one digit changed, if it has any."""
    places = [place for place, letter in enumerate(text) if letter.isdigit()]
    if not places:
        return text
    place = random.choice(places)
    return f"{text[:place]}{random.randint(0, 7)}{text[place + 1 :]}"


def hero(random: Random) -> Character:
    """Often close to doom, rage or death, which a new hero takes long to reach."""
    numbers = {str(score): random.randint(1, 6) for score in ABILITIES}
    numbers |= {str(mania): random.choice([0, 3, 18]) for mania in MANIAS}
    berserker = random.random() < 0.4
    return replace(
        random.choice(list(READY_MADE.values())),
        **numbers,  # type: ignore[arg-type]
        name=name(random),
        madness=random.choice([0, 0, 1, 3, 6, 6, 6, 7]),
        blessings=random.choice([0, 2]),
        saved=random.choice([0, 5]),
        berserker=berserker,
        growth=berserker * random.randint(0, 3),
    )


def steady_hero(random: Random) -> Character:
    """One whom nothing dooms at once."""
    return replace(READY_MADE["Eteus"], name=rare_name(random))


def weak_hero(random: Random) -> Character:
    """One who fails at most things, may pray for any, and has advantages to burn."""
    ones = {str(score): 1 for score in ABILITIES}
    return replace(steady_hero(random), **ones, saved=9, weapons=())  # type: ignore[arg-type]


def hero_file(random: Random) -> tuple[str, bytes]:
    if random.random() < 0.5:
        return "hero.json", write_hero_file(hero(random))
    return "hero.txt", write_typed_sheet(hero(random)).encode()


def episode_file(random: Random) -> tuple[str, bytes]:
    path = random.choice(EPISODES)
    return path.name, path.read_bytes()


def portrait(random: Random) -> tuple[str, bytes]:
    file, size = io.BytesIO(), (random.randint(1, 600), random.randint(1, 600))
    Image.new("RGB", size, random.randrange(2**24)).save(file, "PNG")
    return "face.png", file.getvalue()


def first_version_table(random: Random) -> tuple[str, bytes]:
    """A raging host and its dead, enough to fill more than a page of any list."""
    host = [
        replace(hero(random), name=f"{name(random)} {n}", berserker=True, rage=1, dead=n < 8)
        for n in range(40)
    ]
    # Such a file says who owns a hero only in its journal.
    made = [
        {
            "character": each.name,
            "beats": [],
            "changes": {"exists": [False, True], "owner_id": [None, str(owner.id)]},
        }
        for each, owner in zip(host, random.choices(PLAYERS, k=len(host)), strict=True)
    ]
    entry = {
        "number": 1,
        "kind": "import",
        "at": "2026-01-01T00:00:00+00:00",
        "user_id": str(PLAYERS[0].id),
        "undone": False,
        "secret": False,
        "parent": None,
        "text": "",
        "parts": made,
    }
    table = {"format": "grunt-table", "version": 1, "settings": {}, "journal": [entry]}
    return "table.json", json.dumps(table | {"characters": list(map(hero_document, host))}).encode()
