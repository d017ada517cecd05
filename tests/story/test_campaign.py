"""What is told of a campaign of three sessions, checked against the stored rows."""

import re
from collections import Counter

from bot.cards.core.sizes import COLUMNS
from bot.cards.story.recap import ROWS
from tests.story.campaign import NOTES, UNSEEN, play_the_campaign
from tests.story.pages import chronicle_of


class Rows:
    """The live, open rows of the journal, read without any of the story's code."""

    def __init__(self, dump):
        self.names = {row["id"]: row["name"] for row in dump["characters"]}
        self.sheets = {row["name"]: row["sheet"] for row in dump["characters"]}
        self.heroes = {
            who for who, name in self.names.items() if self.sheets[name]["kind"] == "hero"
        }
        live = (
            e for e in dump["entries"] if not (e["undone"] or e["secret"] or e["kind"] == "undo")
        )
        self.entries = sorted(live, key=lambda entry: entry["number"])
        self.touches = dump["touches"]

    def sessions(self):
        days = sorted({entry["at"] for entry in self.entries})[1:]
        return [[entry for entry in self.entries if entry["at"] == day] for day in days]

    def rolls(self, entries):
        actions = (e for e in entries if e["kind"] in ("check", "pray", "attack", "roll"))
        return sum(e["parts"][0]["character"] in {None, *self.heroes} for e in actions)

    def moved(self, entries, field):
        numbers, sums = {entry["number"] for entry in entries}, Counter()
        for touch in self.touches:
            if touch["entry"] in numbers and touch["subject"] == "character":
                before, after = touch["changes"].get(field, (0, 0))
                if touch["subject_id"] in self.heroes and before is not None:
                    sums[self.names[touch["subject_id"]]] += after - before
        return {name: by for name, by in sums.items() if by}

    def kills(self, entries):
        sums = Counter()
        for entry in entries:
            for tally in entry["details"].get("tallies", ()):
                sums[self.names[tally["character"]]] += tally["kills"]
        return dict(+sums)

    def beats(self, entries, tag):
        return [x for e in entries for part in e["parts"] for x in part["beats"] if x["tag"] == tag]


def told_of(ledger, pattern):
    """Hero -> the number in their line of net changes."""
    found = {name: re.search(pattern, line.replace("−", "-")) for name, line in ledger.items()}
    return {name: int(match[1]) for name, match in found.items() if match}


async def test_the_chronicle_agrees_with_the_journal(room, snapshot):
    await play_the_campaign(room)
    page, rows = await chronicle_of(room.gm), Rows(await room.dump())

    assert len(rows.sessions()) == 3
    for number, entries in enumerate(rows.sessions(), 1):
        text, ledger = page.text_of(f"session-{number}"), page.ledger_of(f"session-{number}")
        assert [note for note in NOTES if note in text] == [NOTES[number - 1]]
        assert ledger.pop("The dice") == f"{rows.rolls(entries)} rolls"
        assert told_of(ledger, r"(\d+) kill") == rows.kills(entries)
        for field in ("deeds", "madness", "wounds", "blessings", "Strength", "Discord", "Fear"):
            assert told_of(ledger, rf"{field} ([+-]\d+)") == rows.moved(entries, field.lower())
        assert text.count("drew the Furies") == len(rows.beats(entries, "hubris"))
        [end] = [entry for entry in entries if entry["kind"] == "end"]
        rounds = [end["details"]["round"]] if "round" in end["details"] else []
        assert list(map(int, re.findall(r"in (\d+) round", text))) == rounds

    kills = rows.kills(rows.entries)
    for name, sheet in rows.sheets.items():
        if sheet["kind"] == "hero" and name != "Mistake":
            section = page.text_of("fallen" if sheet["dead"] else "company")
            assert re.search(
                rf"{name} \D*{sheet['deeds']} deeds? · {kills.get(name, 0)} kill", section
            )
    assert [word for word in UNSEEN if word in page.html] == []
    assert "\n".join(page.lines) == snapshot


async def test_the_recaps_agree_with_the_journal(room, snapshot):
    posted = await play_the_campaign(room)
    rows = Rows(await room.dump())
    for number, entries in enumerate(rows.sessions(), 1):
        recap = await room.gm("recap", session=number)
        assert recap.private
        assert recap.footer == f"{rows.rolls(entries)} rolls"
        assert [note for note in NOTES if note in recap.text] == [NOTES[number - 1]]
        ledger = dict(re.findall(r"^([^-\n:]+): (.*)$", recap.text, re.MULTILINE))
        deeds = rows.moved(entries, "deeds")
        living = {name: by for name, by in deeds.items() if not rows.sheets[name]["dead"]}
        assert living.items() <= told_of(ledger, r"deeds \+(\d+)").items() <= deeds.items()
        assert [word for word in UNSEEN if word in recap.text] == []
        assert recap.text == snapshot
    assert [each.public.splitlines()[0] for each in posted] == [
        "Recap · Session 1 · The river crossing",
        "Recap · Session 2 · The headman's lie",
    ]
    assert (await room.ann("party", fallen=True)).public == snapshot


async def test_a_long_session_comes_down_to_one_screen(room):
    await play_the_campaign(room, rolls=80)
    recap, rows = await room.person()("recap"), Rows(await room.dump())

    assert recap.footer.split(" · ")[0] == f"{rows.rolls(rows.sessions()[-1])} rolls"
    body = recap.text.splitlines()[1:-1]
    assert sum(-(-len(line) // COLUMNS) or 1 for line in body) <= ROWS
    in_order = ["The pass", "Ulf died", "you missed sessions 1 and 2"]
    assert sorted(in_order, key=recap.text.index) == in_order
