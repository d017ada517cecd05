"""Discord's codes for people, roles, channels and emoji, inside what users type."""

import json
from unittest.mock import patch

import pytest

from bot.cards.heroes import lettering
from tests.person import plain

AXE = "<:war_axe:123456789012345678>"


@pytest.fixture
async def words(room):
    """Some text with a code of each kind. The person in it has used the bot."""
    actor = room.guild.add_member(room.env.create_user("Sigrid the Tall"))
    await actor.slash(room.channel, "help")
    role = room.guild.create_role("Jarls")
    await room.env.settle()
    return f"<@{actor.id}> led <@&{role.id}> to <#{room.channel.id}> {AXE}"


READ = "@Sigrid the Tall led @Jarls to #table :war_axe:"


async def test_a_note_and_an_action_are_readable_wherever_they_are_told(room, words):
    await room.ann.hero()
    check = await room.ann("check", ability="wit", action=words, dice=[1])
    note = await room.gm("gm note", text=words)
    for seen in (check, note, await room.gm("log"), await room.gm("recap")):
        assert READ in seen.text
    assert READ in (await (await room.gm("chronicle")).file()).decode()
    assert "Sigrid" not in str(await room.dump())


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("<@!123456789012345678>", "@someone"),
        ("<@&123456789012345678>", "@role"),
        ("<#123456789012345678>", "#channel"),
        ("<a:dance:123456789012345678>", ":dance:"),
        ("</hero new:123456789012345678>", "/hero new"),
        ("<t:1767225600:R>", "1 Jan 2026, 00:00 UTC"),
        ("1 < 2 <@ you>", "1 < 2 <@ you>"),
    ],
)
async def test_what_cannot_be_looked_up_has_a_plain_word(room, typed, read):
    assert f"See {read} then" in (await room.gm("gm note", text=f"See {typed} then")).text


async def test_a_name_is_readable_on_cards_menus_suggestions_and_pictures(room):
    name, read = f"{AXE} Ulf", ":war_axe: Ulf"
    await room.ann.hero(name=name, skills=(f"<#{room.channel.id}>",))
    sheet = await room.ann("sheet")
    assert read in sheet.title
    assert await room.ann.suggestions("sheet", "character") == [read]
    assert await room.ann.suggestions("check", "skill") == ["#table"]
    assert read in (await room.ann("sheet", character=read)).title
    await room.ben.hero()
    call = await room.gm("gm call", ability="wit")
    assert read in call.text
    assert read in call.options("GM: roll")
    with patch.object(lettering, "one_line", wraps=lettering.one_line) as drawn:
        await room.ann.click(sheet, "Picture")
    assert {(read,), ("#channel",)} <= {each.args for each in drawn.call_args_list}
    assert read in (await (await room.gm("chronicle")).file()).decode()
    assert AXE not in plain(json.dumps([body for body in room.sent() if "choices" not in body]))


async def test_roll_again_shows_anothers_label_and_stores_only_ones_own(room):
    words = f"@dawn <@{room.ben.id}>"
    first = await room.ann("roll", dice=f"d6 # {words}", faces=[1])
    assert "@dawn @someone" in first.text
    await room.ben.click(first, "Roll again", dice=[2])
    assert (await room.entry()).text == ""
    await room.ann.click(first, "Roll again", dice=[2])
    assert (await room.entry()).text == words
