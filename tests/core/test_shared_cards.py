"""A shared card is redrawn, even when its choice was finished in a private menu."""

import pytest

WAYS = ["at once", "after its token has expired", "after a restart", "in a hidden channel"]


async def meanwhile(room, way):
    if way == "after its token has expired":
        await room.env.advance_time(901)
    elif way == "after a restart":
        await room.restart()
    elif way == "in a hidden channel":
        room.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=9)


@pytest.mark.parametrize("way", WAYS)
async def test_a_gms_burn_redraws_the_call(room, way):
    await room.ann.hero(saved=1)
    call = await room.gm("gm call", ability="wit")
    await room.ann.click(call, "Roll", dice=[6])
    menu = await room.gm.click(call, "Burn")
    await meanwhile(room, way)
    await room.gm.pick(menu, "Burn for", "Private Ed", dice=[1])
    assert call.footer.startswith("1 of 1 succeeded")
    assert not call.controls


async def test_play_goes_on_where_discord_allows_no_redraw(room):
    await room.ann.hero()
    card = await room.ann("check", ability="wit", dice=[6])
    prices = await room.gm.click(card, "Overreach")
    await meanwhile(room, "after a restart")
    await meanwhile(room, "in a hidden channel")
    await room.gm.click(prices, "2 curses")
    assert (await room.stored("Private Ed")).curses == 2
    assert "Overreach" in card.controls


async def test_an_overreach_ends_the_offers_on_a_roll_and_its_undo_brings_them_back(room):
    await room.ann.hero(saved=1)
    card = await room.ann("check", ability="wit", dice=[6])
    await room.gm.click(await room.gm.click(card, "Overreach"), "2 curses")
    assert not card.controls
    await room.gm.confirm("undo")
    assert list(card.controls) == ["Burn", "Overreach"]


async def test_a_gm_with_a_hero_is_asked_for_whom_to_burn(room):
    await room.gm.hero(saved=1)
    await room.ann.hero("Eteus", saved=1)
    call = await room.gm("gm call", ability="wit")
    await room.gm.pick(call, "GM: roll", "Private Ed", "Eteus", dice=[6, 6])
    assert list((await room.gm.click(call, "Burn")).options("Burn for")) == ["Private Ed", "Eteus"]
    assert (await room.stored("Private Ed")).saved == 1


async def test_those_yet_to_roll_stay_mentioned(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    call = await room.gm("gm call", ability="wit")
    await room.ann.click(call, "Roll", dice=[1])
    assert call.message.content == f"<@{room.ben.id}>"
    assert room.sent()[-1]["allowed_mentions"]["users"] == [room.ben.id]


async def test_a_battles_card_follows_what_is_done_elsewhere(room, snapshot):
    await room.ann.hero(berserker=True, madness=6)
    battle = await room.gm("battle start")
    await room.ann.click(await room.ann.click(battle, "Join"), "Confirm")
    await room.gm("damage", amount=3, target="ed")
    assert battle.text == snapshot
    await room.ann("heal", amount=1)
    assert battle.text == snapshot
    await room.ann.confirm("undo")
    assert battle.text == snapshot
