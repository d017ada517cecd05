import re
from datetime import timedelta

import pytest

from tests.story.pages import chronicle_of


async def test_marks_and_notes_are_entries(room, snapshot):
    assert (await room.gm("session start", title="The  ford")).public == snapshot
    assert (await room.gm("gm note", text="Rain.")).public == snapshot
    assert (await room.gm("session end")).public == snapshot
    entries = [await room.entry(number) for number in (1, 2, 3)]
    assert [(each.kind, each.text) for each in entries] == [
        ("session", "The ford"),
        ("note", "Rain."),
        ("session_end", ""),
    ]


async def test_bad_input_is_refused(room):
    for command in ("recap", "chronicle"):
        await room.refused(room.ann(command), "Nothing has happened")
    await room.refused(room.ann("party", fallen=True), "No hero has died")
    await room.refused(room.ann("recap", session=1), "no session 1", "none has been played")
    await room.refused(room.gm("session end"), "/session start")
    await room.refused(room.gm("gm note", text="\u200b \u200d"), "empty")
    await room.refused(room.ann("session start"), "Only a GM")
    await room.gm("session start")
    await room.refused(room.gm("session start", title="Again"), "Session 1 is under way")
    for command in ("recap", "log"):
        await room.refused(room.ann(command, session=2), "no session 2", "1 or less")


async def test_a_campaign_of_only_unseen_things_is_empty_even_to_the_gm(room):
    await room.gm("gm foe", name="Assassin", body=9)
    await room.gm("roll", dice="d6", secret=True, faces=[3])
    for command in ("recap", "chronicle"):
        await room.refused(room.gm(command), "Nothing has happened")


@pytest.mark.parametrize(("seconds", "sessions"), [(6 * 3600 - 1, 1), (6 * 3600, 4)])
async def test_six_quiet_hours_part_two_sittings(room, seconds, sessions):
    for _ in range(4):
        await room.gm("gm note", text="Rain.")
        room.now += timedelta(seconds=seconds)
    assert len(await room.ann.suggestions("recap", "session")) == sessions


async def test_quiet_does_not_part_a_marked_session_and_chores_make_none(room):
    await room.ann.hero()
    room.now += timedelta(days=1)
    await room.gm("gm note", text="Before.")
    await room.gm("session start", title="By post")
    for day in ("Monday.", "Tuesday."):
        room.now += timedelta(days=1)
        await room.gm("gm note", text=day)
    await room.gm("session end")
    room.now += timedelta(days=1)
    await room.ann("roll", dice="d6", faces=[2])
    room.now += timedelta(days=1)
    await room.gm("gm note", text="Unmarked.")

    offered = await room.ann.suggestions("log", "session")
    assert offered == ["Session 2 · 6 Jan 2026", "Session 1 · By post · 2 Jan 2026"]
    assert (await room.ann("recap", session=1)).text.splitlines()[1:3] == [
        "- Monday.",
        "- Tuesday.",
    ]
    assert "Prologue Private Ed joined the company. Before." in (await chronicle_of(room.ann)).text


async def test_undoing_a_mark_reopens_or_removes_its_session(room):
    await room.gm("session start", title="Slip")
    await room.gm("session end")
    await room.gm.confirm("undo")
    await room.refused(room.gm("session start"), "under way")
    await room.gm.confirm("undo")
    assert (await room.gm("session start")).title == "Session 1 begins"


async def test_the_log_of_one_session_pages_within_it(room):
    await room.ann.hero()
    for title in ("One", "Two", "Three"):
        await room.gm("session start", title=title)
        for _ in range(7):
            await room.ann("check", ability="wit", dice=[1])
        await room.gm("session end")

    def numbers(log):
        return [int(line[1:].split()[0]) for line in log.text.splitlines() if line[:1] == "#"]

    log = await room.ben("log", session=2)
    assert (numbers(log), log.buttons) == ([19, 18, 17, 16, 15], ["Older", "Luck"])
    await room.ben.click(log, "Older")
    assert (numbers(log), log.buttons) == ([14, 13, 12, 11], ["Newer", "Luck"])
    await room.ben.click(log, "Newer")
    assert (numbers(log), log.buttons) == ([19, 18, 17, 16, 15], ["Older", "Luck"])
    assert numbers(await room.ben("log", session=1, character="Ed")) == [9, 8, 7, 6, 5]


async def test_the_log_says_who_did_what_and_what_came_of_it(room, snapshot):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.ann("roll", dice="2d6", faces=[1, 3])
    await room.ann("check", ability="kit", dice=[6, 2])
    await room.gm("damage", amount=9, target="Ed", by="Eteus")
    await room.gm("gm rest")
    await room.gm("gm deed", text="made up")
    log = await room.ann("log")
    assert [line for line in log.text.splitlines() if line[:1] == "#"] == snapshot


async def test_erasure_takes_a_users_notes_and_titles(room):
    await room.ann.hero()
    await room.gm("session start", title="Marzipan")
    await room.gm("gm note", text="Liquorice.")
    await room.gm("gm deed", text="Nougat")
    await room.gm.confirm("privacy erase")
    told = str(await room.dump()) + (await room.ann("recap")).text
    page = await chronicle_of(room.ann)
    assert [word for word in ("Marzipan", "Liquorice", "Nougat") if word in told + page.html] == []
    assert "A deed for Private Ed." in page.text_of("session-1")


async def test_imported_sessions_stay_as_they_were_after_a_roll_in_the_destination(room):
    await room.ann.hero()
    for week in range(4):
        await room.gm("gm note", text=f"Week {week}.")
        room.now += timedelta(days=7)
    table = await (await room.gm("table export")).file()
    _, gm = room.new_server()
    await room.env.settle()
    await gm("roll", dice="d6", faces=[1])
    await gm.confirm("table import", file=("table.json", table))
    await gm("gm note", text="Week 4.")
    told = [re.findall(r"Week (\d)", (await gm("recap", session=n)).text) for n in range(1, 6)]
    assert told == [["0"], ["1"], ["2"], ["3"], ["4"]]
