"""/table import."""

import gzip
import io
import json
import re
import tempfile
import tracemalloc
from dataclasses import fields
from operator import itemgetter
from pathlib import Path
from unittest.mock import patch

import pytest
from PIL import Image

from bot.cards.journal.log import full_entry
from bot.formats.unreadable import Unreadable
from bot.play.table.file.parsed_table import ParsedTable
from bot.store.kinds import Details, Tally

RELEASED = Path(__file__).parents[1] / "fixtures" / "released"


@pytest.fixture
async def table(room):
    """The file of a game with a portrait, a hidden foe, a match and two battles under way."""
    await room.leave_foes_to_the_gm()
    await room.ann.hero("Eteus", saved=1)
    portrait = io.BytesIO()
    Image.new("RGB", (50, 50), "red").save(portrait, "PNG")
    await room.ann("hero portrait", file=("eteus.png", portrait.getvalue()))
    await room.gm("gm foe", name="Lion")
    await room.gm.at(room.guild.create_text_channel("aside"))("battle start", name="Earlier")
    board = await room.gm("battle start", name="The ford")
    await room.gm("gm foe", name="Raider", count=2)
    await room.ann.click(board, "Attack", dice=[17, 18])
    await room.gm("table settings", seventh_point="six", gm=room.ben.actor)
    return await (await room.gm("table export")).file()


@pytest.fixture
async def gm(room):
    """Of an empty campaign."""
    gm = room.person().at(room.guild.create_text_channel("new"))
    await room.gm.at(gm.channel)("campaign start", name="New", gm=gm.actor)
    return gm


async def test_the_group_plays_on(room, table, gm):
    await gm("roll", dice="d6 before", faces=[1])
    question = await gm("table import", file=("table.json.gz", gzip.compress(table)))
    assert "1 other is closed" in question.text
    await room.restart()
    board = await gm.click(question, "Confirm")
    assert board.title == "Round 1 · The ford"
    await room.refused(gm("table import", file=("table.json", table)), "not empty")

    ann = room.ann.at(gm.channel)
    await room.refused(ann.click(board, "Attack"), "has acted")
    await ann.click(board, "Burn", dice=[8])
    assert "Wounded: Raider 1" in board.text
    assert (await gm.click(board, "Foes act", dice=[15, 15])).title == "Round 2 · The ford"
    assert "Imported history ends here" in (await gm.click(await gm("log"), "Older")).text
    for _ in range(2):
        await gm.confirm("undo")
    assert await room.wounds("Raider 1") == [0]

    await room.refused(ann("sheet", character="Lion"), "Nobody here")
    assert (await ann("sheet")).message.attachments
    again = json.loads(await (await gm("table export")).file())
    assert again["settings"] == json.loads(table)["settings"] | {"gm": str(gm.id)}
    assert again["portraits"][0]["jpeg"] == json.loads(table)["portraits"][0]["jpeg"]
    assert again["journal"][0]["text"] == "before"
    assert [each["state"]["over"] for each in again["battles"]] == [True, False]


async def test_an_imported_entry_can_be_undone(room, table, gm):
    await gm.confirm("table import", file=("table.json", table))
    attack = [row["number"] for row in await room.rows("entries") if row["kind"] == "attack"][-1]
    await gm.confirm("undo", entry=attack)
    await room.ann.at(gm.channel)("attack", target="Raider 2", dice=[8])


async def test_what_was_open_is_posted_again_and_played_on(room, gm):
    await room.ann.hero("Eteus")
    await room.ben.hero("Achilles", saved=1)
    answered = await room.gm("gm call", ability="kit", players=f"<@{room.ann.id}>")
    await room.ann.click(answered, "Roll", dice=[1])
    await room.gm("gm call", ability="wit", players=f"<@{room.ann.id}>")
    await room.ann("versus", form="test", against="Achilles", ability="strength")
    await room.ben("check", ability="wit", dice=[6])
    table = await (await room.gm("table export")).file()

    posted = await gm.confirm("table import", file=("table.json", table))
    call, match, roll = (
        (message, message.components[0]["components"][0]) for message in posted.messages[-3:]
    )
    assert len([message for message in posted.messages if message.components]) == 3
    ann, ben = room.ann.at(gm.channel), room.ben.at(gm.channel)
    waiting = (await ann("recap")).text + (await ben("recap")).text
    assert set(re.findall(r"<#(\d+)>", waiting)) == {str(gm.channel.id)}

    await ben.click(roll, "Burn", dice=[1])
    await ann.click(call, "Roll", dice=[1])
    await ann.click(match, "Roll", dice=[1])
    burned, answer, throw = sorted(await room.rows("entries"), key=itemgetter("number"))[-3:]
    assert burned["kind"] == "burn"
    assert (answer["kind"], throw["kind"]) == ("check", "check")
    assert None not in (answer["parent"], throw["parent"])


async def test_an_export_is_sent_on_windows(room):
    """There, TemporaryFile is NamedTemporaryFile, whose result is a wrapper and not a file."""
    await room.ann.hero()
    with (
        patch("tempfile.TemporaryFile", tempfile.NamedTemporaryFile),
        patch("bot.formats.table_file.writer.BUFFER_SIZE", 100),
    ):
        plain = await (await room.gm("table export")).file()
        smaller = property(lambda _: len(plain) - 1, lambda *_: None)
        with patch("discord.Interaction.filesize_limit", smaller):
            zipped = await (await room.gm("table export")).file()
    assert json.loads(plain)["characters"][0]["name"] == "Private Ed"
    assert gzip.decompress(zipped) == plain


@pytest.mark.parametrize("since", ["a hero", "the same import"])
async def test_confirm_acts_only_on_a_table_that_is_still_empty(room, table, gm, since):
    first, second = [await gm("table import", file=("table.json", table)) for _ in range(2)]
    await (gm.hero() if since == "a hero" else gm.click(first, "Confirm"))
    await room.refused(gm.click(second, "Confirm"), "not empty")


LEFT_OUT = object()


def edited(*path, to):
    def edit(data):
        within = document = json.loads(data)
        for key in path[:-1]:
            within = within[key]
        within[path[-1]] = to
        if to is LEFT_OUT:
            del within[path[-1]]
        return json.dumps(document).encode()

    return edit


SAVED = {
    "a byte-order mark": lambda data: b"\xef\xbb\xbf" + data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "tidied": lambda data: json.dumps(json.loads(data), indent=4, sort_keys=True).encode(),
    "a key of someone's own": edited("my notes", to=[{"a": [1]}]),
}
BAD = {
    "empty": (lambda _: b"", "is empty"),
    "cut off": (lambda data: data[:-200], "cut off"),
    "cut off in gzip": (lambda data: gzip.compress(data)[:-20], "cut off"),
    "twice over": (lambda data: data + data, "not valid JSON"),
    "UTF-16": (lambda data: data.decode().encode("utf-16"), "not UTF-8"),
    "a list": (lambda _: b"[]", "not a table file"),
    "a hero file": (
        lambda data: json.dumps(json.loads(data)["characters"][0]).encode(),
        "/hero import",
    ),
    "newer": (edited("version", to=3), "newer release"),
    "deep": (lambda _: b'{"a": ' + b"[" * 10_000, "nested"),
    "one huge value": (lambda _: gzip.compress(b'{"a": "' + b"a" * 9_000_000), "larger than"),
    "no journal": (edited("journal", to=None), "no list of"),
    "a setting": (edited("settings", "damage", to="lots"), "the settings"),
    "an ability": (edited("characters", 0, "abilities", "wit", to=7), "wit must be 1 to 6"),
    "one name of two": (edited("characters", 0, "name", to="Other"), "do not match"),
    "an owner": (edited("character_records", 0, "owner_id", to="9" * 30), "owner_id"),
    "a fighter": (edited("battles", 1, "state", "roster", to=[99]), "no character 99"),
    "fighter 0": (edited("battles", 1, "state", "roster", to=[0]), "roster"),
    "a stance": (edited("battles", 1, "state", "stance.99", to=None), "no character 99"),
    "target 0": (edited("journal", -2, "details", "target", to=0), "target: there is no"),
    "battle 0": (edited("journal", -2, "details", "battle", to=0), "no battle 0"),
    "a call that is none": (edited("journal", -2, "details", "call", to=1), "#1 is not a call"),
    "a part of 0": (edited("journal", -2, "parts", 0, "character_id", to=0), "character_id"),
    "a rounded id": (edited("choices", 0, "user_id", to=1.11e17), "user_id"),
    "true for 1": (edited("characters", 0, "abilities", "wit", to=True), "wit"),
    "a detail misspelt": (edited("journal", -2, "details", "Round", to=1), "Round"),
    "a choice": (edited("choices", 0, "character_id", to=99), "no character 99"),
    "a portrait": (edited("portraits", 0, "jpeg", to="AAAA"), "a portrait"),
    "a kind": (edited("journal", 0, "kind", to="teleport"), "journal item 1"),
    "a number": (edited("journal", 1, "number", to=1), "higher"),
    "a NUL": (edited("journal", 0, "text", to="a\0b"), "entry #1"),
    "a parent": (edited("journal", 0, "parent", to=5), "before it"),
    "an attack with no die": (edited("journal", -2, "parts", 0, "beats", to=[]), "fit together"),
    "a target": (edited("journal", -2, "details", "target", to=99), "no character 99"),
    "a change as text": (
        edited("journal", -2, "parts", 0, "changes", to={"wounds": ["0", "3"]}),
        "wounds is not written",
    ),
    "a round as text": (edited("battles", 1, "state", "round", to="1"), "round"),
    "an undo to a bad sheet": (
        edited("journal", -2, "parts", 0, "changes", to={"wit": [0, 3]}),
        "wit",
    ),
}


async def test_a_file_as_people_save_it_asks_the_same_question(table, gm):
    clean = await gm("table import", file=("table.json", table))
    for way, save in SAVED.items():
        assert (await gm("table import", file=("table.txt", save(table)))).text == clean.text, way


async def test_numbers_with_a_point_are_stored_whole(room, table, gm):
    pointed = json.dumps(json.loads(table, parse_int=float)).encode()
    await gm.confirm("table import", file=("table.json", pointed))
    stored = await room.dump()
    assert not re.search(r"\d\.0", json.dumps([stored["touches"], stored["battles"]]))


async def test_a_bad_file_is_refused_by_its_cause_and_changes_nothing(room, table, gm):
    for spoil, cause in BAD.values():
        await room.refused(gm("table import", file=("table.json", spoil(table))), cause)
    with patch("bot.formats.table_file.json_stream.UNPACKED_LIMIT", len(table) - 1):
        for data in (table, gzip.compress(table)):
            await room.refused(gm("table import", file=("table.json", data)), "unpacks to, over")


def keys_in(value, path=()):
    """The path to each key, in the first item of each list."""
    if isinstance(value, list) and value:
        yield from keys_in(value[0], (*path, 0))
    elif isinstance(value, dict):
        for key, each in value.items():
            yield (*path, key)
            yield from keys_in(each, (*path, key))


def read(data):
    with ParsedTable() as table:
        table.read(data, importer=1)
        table.check(full_entry)


async def test_a_key_that_is_left_out_is_refused_by_name(table):
    # These follow from the rest, are not imported, or list only what changed.
    needless = {"format", "version", "gm", "gm_role", "dice", "characters", "character"}
    # These are not in the files of 1.1.0.
    needless |= {"named", "fearless", "nerve_tested", "called", "episode", "deadly"}
    needless |= {"ally", "items", "away", "foes_act", "turn_time", "board_entry"}
    paths = [path for path in keys_in(json.loads(table)) if "changes" not in path[:-1]]
    paths = [path for path in paths if needless.isdisjoint(path[1:])]
    paths = [path for path in paths if path[0] not in ("episodes", "playthroughs")]
    assert ("characters", 0, "abilities", "strength") in paths
    for path in paths[2:]:
        with pytest.raises(Unreadable, match=path[-1]):
            read(edited(*path, to=LEFT_OUT)(table))


@pytest.mark.parametrize("version", ["1.0.0", "1.1.0"])
def test_a_misspelt_ability_is_refused_by_name(version):
    table = (RELEASED / version / "table.json").read_bytes()
    with pytest.raises(Unreadable, match=r"strength is missing.*Strength"):
        read(table.replace(b'"strength"', b'"Strength"', 1))


HEAD = b'"format": "grunt-table", "version": 2, '
LONG = {
    **{key: b'"%s": [@]' % key.encode() for key in ("characters", "journal", "portraits", "mine")},
    "in a record": b'"journal": [{"parts": [@]}]',
    "in settings": b'"settings": {"a": {"b": [@]}}',
}


@pytest.mark.parametrize("head", [HEAD, b""], ids=["version first", "version last"])
@pytest.mark.parametrize("where", LONG)
def test_a_long_list_of_nothing_is_refused_in_little_memory(where, head):
    data = gzip.compress(b"{%s%s}" % (head, LONG[where].replace(b"@", b"{}," * 10**6 + b"{}")))
    tracemalloc.start()
    try:
        with pytest.raises(Unreadable, match=r" 1 is not valid|larger than"):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 16_000_000
    finally:
        tracemalloc.stop()


async def test_a_hero_may_share_a_name_with_a_foe_but_not_with_a_hero(table):
    read(table.replace(b'"Lion"', b'"Eteus"'))
    with pytest.raises(Unreadable, match="two are called"):
        read(table.replace(b'"Lion"', b'"Raider 1"'))


def test_every_number_in_an_entrys_details_is_declared_a_reference_or_known_to_be_none():
    kinds = [Details, *Details.__subclasses__(), Tally]
    declared = [(each.name, each.type) for kind in kinds for each in fields(kind)]
    numbers = {name for name, of in declared if of in (int, int | None, tuple[int, ...])}
    amounts = {
        "hit_round",
        "round",
        "goal",
        "total",
        "kills",
        "best",
        "version",
        "characters",
        "entries",
        "battles",
        "episodes",
        "lobbies",
    }
    assert numbers == amounts
