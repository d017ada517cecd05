"""/gm screen, secret notes and making camp."""

import re

from bot.cards.core.sizes import rows_on_a_phone
from tests.story.pages import chronicle_of


async def test_the_screen_shows_what_is_open_and_closes_each(room, board):
    call = await room.gm("gm call", ability="wit")
    match = await room.ann("versus", form="bout", against="ed")
    await room.ann.click(call, "Roll", dice=[1])
    screen = await room.gm("gm screen")
    assert screen.private
    assert f"/{call.message.id}): waits for Private Ed" in screen.text
    await room.gm.pick(screen, "Close one", "Call for Wit")
    await room.gm.pick(screen, "Close one", "Bout")
    assert (call.buttons, match.buttons, match.title) == ([], [], "Closed by the GM · Bout")
    assert "drew" not in (await room.ben("recap")).text
    await room.gm.confirm("undo")
    assert "Roll" in match.buttons
    await room.gm.click(await room.gm.pick(screen, "Close one", "A battle"), "Confirm")
    assert (await room.battle(), board.buttons) == (None, [])


async def test_a_busy_campaign_fits_a_phone(room):
    await room.gm("table settings", turn_time="1d")
    for number in range(12):
        await room.person().hero(name=f"Aristodemos {number}", madness=number % 3)
        await room.gm("gm foe", name=f"Immortal {number}th", body=9, count=2)
        await room.gm("gm note", text="The satrap's gold is under the altar. " * 20, secret=True)
        await room.gm(
            "gm call", ability="wit", action=f"{number} ways to spot the ambush in the pass"
        )
    screen = await room.gm("gm screen")
    assert rows_on_a_phone(re.sub(r"\]\(\S+\)|<t:\S+>", "", screen.text).splitlines()) <= 36


async def test_a_secret_note_reaches_no_player_until_it_is_revealed(room):
    await room.ann.hero()
    await room.ann("check", ability="wit", dice=[1])
    note = await room.gm("gm note", text="Zzyzx is the traitor.", secret=True)

    async def what_ann_sees():
        cards = [await room.ann("log"), await room.ann("recap"), await chronicle_of(room.ann)]
        return "".join(
            [*(each.text for each in cards), *await room.ann.suggestions("log", "session")]
        )

    assert note.private
    assert "Zzyzx" not in await what_ann_sees() + (await room.gm("recap")).text
    assert f"#{note.number}" not in (await room.ann("log")).text
    await room.refused(room.ann("undo", entry=note.number), "no entry")
    read = await room.gm.pick(await room.gm("gm screen"), "Read a secret", "Zzyzx")
    assert "Zzyzx" in (await room.gm.click(read, "Reveal")).public
    assert (await what_ann_sees()).count("Zzyzx") == 3
    assert "Zzyzx" not in (await room.gm("gm screen")).text


async def test_camp_is_rest_and_then_nightfall_under_one_question(room):
    await room.refused(room.gm.click(await room.gm("gm screen"), "Make camp"), "changes nothing")
    await room.ann.hero(rage=1, madness=2, wounds=12)
    await room.ben.hero("Eteus", madness=7)
    question = await room.gm.click(await room.gm("gm screen"), "Make camp")
    assert "The doomed die: Eteus." in question.text
    await room.gm.click(question, "Confirm", dice=[1])
    ed = await room.stored("Private Ed")
    assert (ed.wounds, ed.dead, ed.growth, (await room.stored("Eteus")).dead) == (0, False, 1, True)


async def test_what_was_left_open_is_listed_however_much_came_after(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.gm("gm call", ability="kit", action="pick the lock", players="Ed")
    await room.ben("versus", form="chase", against="Ed", stakes="the last horse")
    for _ in range(10):
        call = await room.gm("gm call", ability="wit", players="Eteus")
        await room.ben.click(call, "Roll", dice=[1])
    await room.gm("gm foe", name="Wolf", body=9)
    for _ in range(50):
        match = await room.gm("versus", form="bout", against="Wolf", character="Eteus")
        await room.ben.click(match, "Concede")
    screen = await room.gm("gm screen")
    assert [*screen.options("Close one")] == [
        "Call for Kit · pick the lock",
        "Chase · the last horse",
    ]
    waiting = (await room.ann("recap")).text
    assert ("called to roll Kit" in waiting, "a match (chase)" in waiting) == (True, True)


async def test_like_calls_are_told_apart(room):
    await room.ann.hero()
    actions = ["spot the ambush", "read the tracks", "find the ford", "", ""]
    for action in actions:
        await room.gm("gm call", ability="wit", **({"action": action} if action else {}))
    screen = await room.gm("gm screen")
    assert len(screen.options("Close one")) == 5
    assert [action for action in actions if action not in screen.text] == []
