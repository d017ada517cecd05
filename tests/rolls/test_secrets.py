import re

import pytest

SECRETS = {
    "check": ({"ability": "body", "action": "eavesdrop"}, 17),
    "pray": ({"ability": "social", "action": "eavesdrop"}, 5),
    "madness": ({}, 5),
    "roll": ({}, 17),
}


async def secret_roll(person, command):
    options, face = SECRETS[command]
    dice = {"dice": "d20 eavesdrop", "faces": [face]} if command == "roll" else {"dice": [face]}
    return await person(command, secret=True, **options, **dice), f"→ {face}"


@pytest.mark.parametrize("command", SECRETS)
async def test_a_secret_stays_with_the_roller_and_the_gm_until_it_is_revealed(room, command):
    await room.ann.hero(madness=1)
    seen, die = await secret_roll(room.ann, command)
    assert die in seen.text
    assert seen.public.startswith("A secret roll")
    assert die in (await room.gm.click(seen, "Peek")).text
    await room.refused(room.ben.click(seen, "Peek"), "Only a GM")
    assert die in (await room.gm("log")).text
    assert die in (await room.ann("log")).text

    log = await room.ben("log")
    luck = await room.ben.click(log, "Luck")
    undo = await room.refused(room.ben("undo", entry=2))
    his = await room.ben("log", character="ed")
    for text in (seen.public, log.text, his.text, undo.text):
        assert not any(leak in text for leak in ("→", "eavesdrop", "Failure", "Lashes"))
    assert luck.text.count("none rolled yet") == 2

    assert die in (await room.ann.click(seen, "Reveal")).public
    log = await room.ben("log")
    assert die in log.text
    assert (await room.ben.click(log, "Luck")).text.count("none rolled yet") == 1


async def test_a_gms_secret_leaves_no_stub(room):
    await room.ann.hero()
    assert (await room.gm("check", ability="wit", character="ed", secret=True, dice=[5])).private
    assert "→" not in (await room.ann("log")).text
    assert "→" in (await room.gm("log")).text
    assert (await room.entry()).secret


async def test_burning_overreach_and_undo_keep_the_secret(room):
    await room.ann.hero(saved=1)
    seen, _ = await secret_roll(room.ann, "check")
    assert not (await room.ann.click(seen, "Burn", dice=[13])).public
    peek = await room.gm.click(seen, "Peek")
    assert "d20 → 13" in peek.text
    priced = await room.gm.click(await room.gm.click(peek, "Overreach"), "4 curses")
    assert not priced.public
    assert "Takes 4 curses" in (await room.ann("log")).text
    assert "→" in (await room.ann("log")).text
    assert (await room.stored("Private Ed")).curses == 4
    for number in (4, 3, 2):
        undone = await room.gm.confirm("undo", entry=number)
        assert "took back a secret roll" in undone.public
        assert "→" not in undone.public + (await room.ben("log")).text
    await room.refused(room.ann.click(seen, "Reveal"), "undone")


async def test_a_revealed_failure_can_still_be_burned(room):
    await room.ann.hero(saved=1)
    seen, _ = await secret_roll(room.ann, "check")
    shown = await room.ann.click(seen, "Reveal")
    assert "Success" in (await room.ann.click(shown, "Burn", dice=[2])).public
    assert "d20 → 2" in (await room.ben("log")).text


async def test_a_secret_check_that_can_doom_stays_secret_after_confirm(room):
    await room.ann.hero(madness=6)
    seen = await room.ann.confirm("madness", secret=True, dice=[6])
    assert "amok" in seen.text
    assert "amok" not in seen.public


async def test_another_player_sees_one_line_for_a_secret_and_none_for_a_gms(room):
    await room.ann.hero(saved=7)
    seen, _ = await secret_roll(room.ann, "check")
    for _ in range(7):
        await room.ann.click(seen, "Burn", dice=[17])
    peek = await room.gm.click(seen, "Peek")
    await room.gm.click(await room.gm.click(peek, "Overreach"), "8 curses")
    await room.gm.confirm("undo")
    await room.gm("check", ability="wit", character="ed", secret=True, dice=[5])
    assert (await room.gm.confirm("undo")).private
    for options in ({}, {"character": "ed"}):
        log = await room.ben("log", **options)
        assert re.findall(r"^#(\d+) ", log.text, re.MULTILINE) == ["2", "1"]
        assert list(log.controls) == ["Luck"]


async def test_a_secret_is_revealed_from_the_log_or_its_stub(room):
    await room.ann.hero()
    await room.gm("check", ability="wit", character="ed", secret=True, dice=[5])
    assert "Reveal a secret" not in (await room.ann("log")).controls
    assert "Reveal a secret" in (await room.gm("log")).controls
    assert "d6 → 5" in (await room.gm.pick(await room.gm("log"), "Reveal", "#2")).public

    first, die = await secret_roll(room.ann, "roll")
    assert not first.control("Reveal")[0].ephemeral
    await room.refused(room.ben.click(first, "Reveal"), "Only a GM")
    assert die in (await room.ann.click(first, "Reveal")).public

    second, die = await secret_roll(room.ann, "check")
    assert die in (await room.ann.pick(await room.ann("log"), "Reveal", "#6")).public
    assert second.public == "Revealed."


@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm foe", {"name": "Raider", "body": 11}),
        ("heal", {"amount": 2, "target": "Wolf"}),
        ("gm adjust", {"character": "Wolf", "what": "saved", "amount": 2}),
    ],
)
async def test_a_command_whose_options_are_secret_answers_in_private(room, command, options, slow):
    await room.gm.hero(name="Wolf", kind="foe", wounds=3)
    await room.gm("battle start")
    await room.gm("battle add", character="Wolf")
    room.env.bot.traffic.defer_after = 0 if slow else 60
    seen = await room.gm(command, **options)
    first = [r.json for r in room.env.http_requests if r.path.endswith("/callback")][-1]
    assert (first["type"], first["data"]["flags"]) == (5 if slow else 4, 64)
    assert options.get("name", "Wolf") in seen.public


@pytest.mark.parametrize(("dice", "warned"), [([1], False), ([6, 10], True)])
async def test_a_secret_roll_says_when_the_sheet_will_show_what_it_brought(room, dice, warned):
    await room.ann.hero()
    roll = await room.ann("check", ability="kit", secret=True, dice=dice)
    assert ("on the sheet" in roll.text) is warned
