"""The largest that each card can get. simcord rejects a message that Discord would."""

import pytest

from bot.cards.core.sizes import BODY_LIMIT, length
from rules.character import Armour, Weapon
from tests.strategies import SeededDice

LOADED = dict(blessings=99, saved=99, curses=99, boost=99, growth=99, jinxed=True, madness=3)
LOADED |= dict(rage=2, berserker=True, barbarian=True, deeds=9998, notes="*" * 1000)


@pytest.fixture
def url(usual_sqlite_url):
    return usual_sqlite_url


@pytest.fixture(autouse=True)
def every_body_fits(room):
    yield
    for message in room.sent():
        for embed in message.get("embeds") or ():
            assert length([embed.get("description", "")]) <= BODY_LIMIT


def longest_name(number):
    return f"{number:02}" + "*" * 48


async def test_the_longest_chain_with_the_longest_name(room):
    await room.ann.hero(name="_" * 50, **LOADED | dict(discord=18, fear=18, rout=18))
    words = "|" * 200
    seen = await room.ann(
        "check", ability="kit", action=words, edge="disadvantage", dice=[6, 6, 6, 6, 6, 1, 20]
    )
    assert len(seen.messages) == 1
    assert "Doomed" in seen.text

    card = await room.ann("check", ability="rout", action=words, edge="advantage", dice=[20] * 3)
    for _ in range(20):
        await room.ann.click(card, "Burn", dice=[20])
    assert "Re-rolled, one after another: " + ", ".join(["20"] * 21) + "." in card.text
    for command in ("sheet", "party", "hero list", "hero edit", "log"):
        assert len((await room.ann(command)).messages) <= 1


async def test_forty_heroes_in_a_call_a_battle_and_a_night(room):
    room.spare_dice = SeededDice(3)
    battle = await room.gm("battle start", name="~" * 50)
    for number in range(40):
        player = room.person()
        await player.hero(name=longest_name(number), **LOADED | dict(esoteric=1, madness=0))
        await player.click(battle, "Join")
        await player("battle invoke", mania="discord")
        await player("battle vision")
    assert (await room.ann("battle status")).text.count("Discord") >= 40
    await room.refused(room.gm("gm foe", name="One more", body=3), "holds 40")
    tools = await room.gm.click(await room.gm("battle status"), "GM tools")
    assert len((await room.gm.click(tools, "Damage")).fields) == 5

    call = await room.gm("gm call", ability="kit", action="*" * 200)
    while menus := [name for name in call.controls if name.startswith("GM: roll")]:
        await room.gm.pick(call, menus[0], *call.options(menus[0]))
    assert all(f"{number:02}**" in call.text for number in range(40))
    assert "40 of 40 succeeded" in call.footer

    end = await room.gm.confirm("battle end")
    assert end.public.count("1 deed") == 40
    assert (await room.ann.click(end, "Details")).text.count(longest_name(39)) >= 1
    log = await room.gm("log")
    assert (await room.gm.pick(log, "Read a long", f"#{end.number}")).text.count("1 deed") == 40
    assert (await room.gm.confirm("undo")).public.count("*" * 48) == 40

    dusk = await room.gm("gm night")
    await room.gm.click(dusk, "Next")
    await room.gm.pick(dusk, "Nobody is ticked", "39")
    assert (await room.gm.click(dusk, "Confirm")).public.count("The rage ends") == 26

    await room.ann.hero()
    await room.refused(room.gm("gm call", ability="wit"), "40 heroes at most")


async def test_forty_foes(room):
    room.spare_dice = SeededDice(4)
    battle = await room.gm("battle start")
    for number in range(40):
        await room.gm("gm foe", name=f"{number:02}{'*' * 45} 40", body=3)
    battle = await room.gm("battle status")
    assert len([name for name in battle.controls if name.startswith("Attack whom?")]) == 2
    assert "* 40" in (await room.gm.end_battle()).text


@pytest.mark.parametrize("heroes", [6, 20, 34])
async def test_a_board_of_forty_is_one_message_and_loses_nothing(room, heroes):
    await room.leave_foes_to_the_gm()
    room.spare_dice = SeededDice(5)
    board, players = await room.gm("battle start", name="~" * 50), []
    await room.gm("gm foe", name="*" * 50, body=54, count=40 - heroes, weapon=0, armour=9)
    tough = dict(
        agility=6, madness=0, armour=Armour("|" * 40, 9), weapons=(Weapon("_" * 40, 0, "skilled"),)
    )
    for number in range(heroes):
        players.append(room.person())
        await players[-1].hero("Achilles", name=longest_name(number), **LOADED | tough)
    sent = [len((await player.click(board, "Attack")).messages) for player in players]
    assert sent == [2] + [1] * (heroes - 1)  # none was called, so the GM is told at once, and once
    assert len((await room.gm.click(board, "GM tools")).messages) == 2
    ended = await room.gm.click(board, "Foes act")
    assert len(ended.messages) == 2
    attacks = [row for row in await room.rows("entries") if row["kind"] == "attack"]
    whole = await room.ann.click(board, "Whole round")
    assert whole.private
    assert whole.text.count(": d20 ") == len(attacks) > 20


async def test_a_name_that_grows_when_it_is_made_readable_fits_in_a_form(room):
    # Each of these codes is shown as a date, of 21 characters.
    await room.ann.hero(name="<t:1>" * 10)
    await room.ben.hero(name="Eteus")
    form = await room.gm.click(await room.gm("gm screen"), "Call")
    call = await room.gm.submit(form, ability=["Wit"])
    assert "Roll" in call.buttons
