"""An old entry reads the same after lines of narration are added."""

import hashlib

from bot.cards.core.editions import read_lines
from bot.cards.core.narration import LINES
from bot.cards.matches.words import MATCH_LINES
from bot.store.kinds import NARRATION_EDITION
from tests.all_controls import use
from tests.story.pages import chronicle_of

TABLES = [LINES, *MATCH_LINES.values()]


def add_lines(monkeypatch):
    """As a later release would."""
    later = NARRATION_EDITION + 1
    added = read_lines({"new": [{"words": "A new line.", "edition": later}] * 100})["new"]
    for table in TABLES:
        for key, lines in table.items():
            monkeypatch.setitem(table, key, [*added, *lines])
    monkeypatch.setattr("bot.play.core.context.NARRATION_EDITION", later)


async def test_old_entries_keep_their_lines_and_new_ones_get_the_new(room, monkeypatch):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    secret = await room.ann("check", ability="wit", secret=True, dice=[1])
    match = await room.ann("versus", form="test", against="Ed", ability="wit")
    await room.ann.click(match, "Roll", dice=[1])
    await room.ben.click(match, "Roll", dice=[6])
    battle = await room.gm("battle start")

    async def retold():
        peeked = await use(room.gm, f"peek:{secret.number}")
        redrawn = await use(room.gm, f"match.overreach:{match.number}")
        return peeked.text, redrawn.text, (await chronicle_of(room.ann)).lines

    before = await retold()
    for card in (match, battle):
        [line] = [
            x for x in card.message.embeds[0].description.split("\n") if x[:2].count("*") == 1
        ]
        assert line.strip("*") in " ".join(before[2])
    add_lines(monkeypatch)
    assert await retold() == before
    assert "A new line." in (await room.ann("check", ability="wit", dice=[1])).text


def test_no_line_is_added_to_an_edition_that_is_out(snapshot):
    """The count of each list, by edition. Only a new edition may change this snapshot."""
    lines = [
        (key, line.edition) for table in TABLES for key in sorted(table) for line in table[key]
    ]
    assert {edition for _, edition in lines} == set(range(NARRATION_EDITION + 1))
    for edition in range(NARRATION_EDITION + 1):
        keys = " ".join(key for key, since in lines if since == edition)
        assert hashlib.sha256(keys.encode()).hexdigest()[:12] == snapshot
