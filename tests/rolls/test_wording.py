"""Cards say why a number moved, what a choice will cost, and what to do next."""

import pytest


@pytest.mark.parametrize("ability", ["body", "mind", "wit"])
async def test_a_boost_says_where_it_stops(room, ability, snapshot):
    await room.ann.hero(boost=9)
    assert (await room.ann("check", ability=ability, dice=[2])).public == snapshot


@pytest.mark.parametrize(
    ("command", "ability", "face", "held"),
    [
        ("check", "body", 20, {}),
        ("check", "body", 20, {"discord": 18, "madness": 6}),
        ("pray", "social", 2, {}),
        ("pray", "social", 3, {}),
        ("check", "wit", 6, {"jinxed": True}),
    ],
)
async def test_a_burn_says_what_it_takes_back(room, command, ability, face, held, snapshot):
    await room.ann.hero(saved=1, **held)
    roll = room.ann.confirm if held.get("madness") else room.ann
    card = await roll(command, ability=ability, dice=[face])
    await room.ann.click(card, "Burn", dice=[5])
    assert card.text == snapshot


@pytest.mark.parametrize(
    ("edge", "dice"), [("advantage", [2]), ("advantage", [5, 2]), ("disadvantage", [5])]
)
async def test_an_edge_always_shows(room, edge, dice, snapshot):
    await room.ann.hero()
    card = await room.ann("check", ability="wit", edge=edge, dice=dice)
    assert card.public == snapshot


@pytest.mark.parametrize("face", [1, 6])
async def test_a_heard_prayer_gives_its_reason_and_the_new_pathos(room, face, snapshot):
    await room.ann.hero()
    call = await room.gm("gm call", ability="social")
    await room.ann.click(call, "Pray", dice=[face])
    assert call.text == snapshot
    await room.gm.confirm("undo")
    card = await room.ann("pray", ability="social", dice=[face])
    assert card.public == snapshot


@pytest.mark.parametrize("face", [2, 5, 18])
async def test_hubris_shows_where_its_count_comes_from(room, face, snapshot):
    await room.ann.hero()
    card = await room.ann("check", ability="kit", dice=[6, face])
    assert card.public == snapshot


async def test_only_the_disaster_that_stands_feeds_a_mania(room, snapshot):
    await room.ann.hero()
    card = await room.ann("check", ability="body", edge="advantage", dice=[20, 20])
    assert (await room.stored("Private Ed")).discord == 1
    assert card.public == snapshot


async def test_a_secret_rolls_price_is_revealed_with_it(room, snapshot):
    await room.ann.hero()
    card = await room.ann("check", ability="wit", secret=True, dice=[6])
    prices = await room.gm.click(await room.gm.click(card, "Peek"), "Overreach")
    paid = await room.gm.click(prices, "2 wounds")
    assert paid.text == snapshot
    assert not paid.public
    revealed = await room.ann.click(card, "Reveal")
    assert revealed.public == snapshot


@pytest.mark.parametrize(
    ("command", "options", "dice"),
    [
        ("check", {"ability": "pathos"}, [1, 3]),
        ("check", {"ability": "kit"}, [6, 1, 5]),
        ("battle invoke", {"mania": "fear"}, [1]),
    ],
)
async def test_a_madness_check_says_what_brought_it(room, command, options, dice, snapshot):
    await room.ann.hero(madness=2)
    await room.ann.click(await room.gm("battle start"), "Join")
    told = (await room.ann(command, dice=dice, **options)).public
    assert told == snapshot
    assert (await room.ann("madness", dice=[1])).public == snapshot


async def test_a_prayer_gives_its_rule_before_its_die(room, snapshot):
    await room.ann.hero()
    told = (await room.ann("pray", ability="social", dice=[5])).public
    assert told == snapshot


@pytest.mark.parametrize("setting", ["any", "six"])
async def test_a_madness_check_at_six_gives_the_true_risk(room, setting, snapshot):
    await room.gm("table settings", seventh_point=setting)
    await room.ann.hero(madness=6)
    assert (await room.ann("madness")).text == snapshot


@pytest.mark.parametrize("face", [2, 3])
async def test_a_burn_that_would_cost_a_prayers_lesson_says_so_first(room, face, snapshot):
    await room.ann.hero(saved=1)
    call = await room.gm("gm call", ability="social")
    await room.ann.click(call, "Pray", dice=[face])
    assert call.text == snapshot
    await room.gm.confirm("undo")
    card = await room.ann("pray", ability="social", dice=[face])
    assert card.public == snapshot


@pytest.mark.parametrize("discord", [13, 14])
async def test_a_mania_near_its_limit_warns_of_madness(room, discord, snapshot):
    await room.ann.hero(discord=discord)
    disaster = await room.ann("check", ability="body", dice=[20])
    assert disaster.public == snapshot


async def test_a_far_fetched_guess_is_not_offered(room):
    await room.ann.hero()
    await room.refused(room.ann("check", ability="sword"), "such as Body")


async def test_a_seasoned_table_is_not_told_again_what_overreach_is(room):
    await room.ann.hero()
    cards = [await room.ann("check", ability="wit", dice=[5]) for _ in range(24)]
    assert ["Overreach lets" in card.text for card in cards[-2:]] == [True, False]
    await room.refused(room.ann.click(cards[-1], "Overreach"), "puts a price on a failure")
