"""Cards say why a number moved."""

import pytest

from bot.cards.core.narration import LINES


async def test_a_swap_tells_its_effect_on_pathos_before_and_after(room):
    card = await room.ann("hero new", name="Kleon", pillar="body", dice=[4, 6, 5, *[3] * 6])
    notes = [option.get("description") for option in card.control("Swap")[1]["options"]]
    assert notes == ["Pathos 9 → 7", None, "Pathos 9 → 8"]
    swapped = await room.ann.pick(card, "Swap", "Strength 4 and Stamina 6")
    assert "Pathos −2 (now 7), since it counts Stamina." in swapped.public
    assert "Pathos +2 (now 9), since it counts Stamina." in (await room.ann.confirm("undo")).public


@pytest.mark.parametrize(("deeds", "rises"), [(0, True), (1, False), (10, True)])
async def test_a_deed_tells_of_the_pathos_that_it_brings(room, deeds, rises):
    await room.ann.hero(deeds=deeds)
    await room.ann.click(await room.gm.start_battle(), "Join")
    end = await room.gm.confirm("battle end", dice=[1])
    told = f"Pathos +1 (now {6 + deeds // 10}), for that deed."
    assert (told in end.public) is rises
    award = await room.gm("gm adjust", character="ed", what="deeds", amount=20)
    assert "Pathos +2" in award.public


@pytest.mark.parametrize(
    ("ability", "told"),
    [
        ("body", "A boost of 9 lifts the score.\nd20 → 2 against 18"),
        ("mind", "A boost of 9 lifts the score, which stops at 18.\nd20 → 2 against 18"),
        ("wit", "The boost is lost"),
    ],
)
async def test_a_boost_says_where_it_stops(room, ability, told):
    await room.ann.hero(boost=9)
    assert told in (await room.ann("check", ability=ability, dice=[2])).public


async def test_a_fate_in_a_crowd_is_narrated_under_its_own_name(room):
    await room.ann.hero(madness=7)
    await room.ben.hero("Eteus", rage=1, madness=2)
    night = await room.gm.confirm("gm night", dice=[1])
    [death] = [line for line in LINES["died_of_doom"] if line in night.public]
    assert (
        night.public.index("Private Ed") < night.public.index(death) < night.public.index("Eteus")
    )


async def test_a_blow_says_what_it_did_to_its_dealer(room):
    await room.ann.hero(madness=1, rout=2)
    await room.ann.click(await room.gm.start_battle(), "Join")
    await room.gm("gm foe", name="Wolf", body=9)
    await room.ann("battle invoke", mania="rout", dice=[1])
    blow = await room.ann("damage", amount=8, target="Wolf")
    assert "Rout, the mania of Spirit, rises to 3, so invoking it" in blow.public
    assert "in battle does more.\nPrivate Ed now: HP 9/9 · madness 2" in blow.public


async def test_an_undo_says_that_a_foe_is_up_again(room):
    await room.gm("gm foe", name="Wolf", body=9)
    await room.gm("damage", amount=44, target="Wolf")
    assert "Wolf is unhurt." in (await room.gm.confirm("undo")).public


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ([3], "against Esoteric 3: a success, so it passes by."),
        ([4, 6], "a failure.\n> The Shadow's own roll: d20 → 6 against Fear 5: it fails"),
        ([4, 5], "against Fear 5: it succeeds.\n> Fear, the mania of Mind, rises to 6"),
    ],
)
async def test_deaths_shadow_says_which_way_each_die_went(room, dice, told):
    await room.ann.hero()
    await room.ann.click(await room.gm.start_battle(), "Join")
    assert told in (await room.gm.confirm("battle end", dice=dice)).public


@pytest.mark.parametrize(
    ("command", "ability", "face", "held", "lost"),
    [
        ("check", "body", 20, {}, "the rise in Discord"),
        ("check", "body", 20, {"discord": 18, "madness": 6}, "the madness and the doom"),
        ("pray", "social", 2, {}, "the rise in Social"),
        ("pray", "social", 3, {}, "the jinx"),
        ("check", "wit", 6, {"jinxed": True}, None),
    ],
)
async def test_a_burn_says_what_it_takes_back(room, command, ability, face, held, lost):
    await room.ann.hero(saved=1, **held)
    roll = room.ann.confirm if held.get("madness") else room.ann
    card = await roll(command, ability=ability, dice=[face])
    await room.ann.click(card, "Burn", dice=[5])
    told = [line for line in card.text.splitlines() if "takes back" in line]
    assert told == ([f"A burn follows, and takes back what that brought: {lost}."] if lost else [])


@pytest.mark.parametrize(
    ("edge", "dice", "told"),
    [
        ("advantage", [2], "The advantage had no failure to re-roll."),
        ("advantage", [5, 2], "The advantage re-rolls it."),
        ("disadvantage", [5], "The disadvantage had no success to re-roll."),
    ],
)
async def test_an_edge_always_shows(room, edge, dice, told):
    await room.ann.hero()
    card = await room.ann("check", ability="wit", edge=edge, dice=dice)
    assert [line for line in card.public.splitlines() if edge in line] == [told]


async def test_a_felled_foe_is_down_wherever_it_is_named(room):
    await room.ann.hero()
    await room.gm("gm foe", name="Wolf", body=9, count=2)
    assert "already" not in (await room.ann("damage", amount=9, target="Wolf 1")).public
    again = await room.ann("damage", amount=1, target="Wolf 1")
    assert "Wolf 1 was down already: /undo if another was meant." in again.public
    log = await room.gm("log")
    assert "Down." in log.text
    assert "Death's Door" not in log.text
    late = room.gm("damage", amount=1, target="ed", by="Wolf 1")
    await room.refused(late, "Wolf 1 has fallen", "leave out who dealt it")
    assert await room.ann.suggestions("damage", "target", "wo") == ["Wolf 2", "Wolf 1 · down"]


async def test_growth_tells_all_that_it_raises(room):
    await room.ann.hero(growth=1)
    sheet = await room.ann("sheet")
    notes = {o["label"]: o["description"] for o in sheet.control("Spend growth")[1]["options"]}
    assert notes["Stamina 3 → 4"] == "endurance · feeds Discord"
    assert notes["Animism 2 → 3"] == "courage, beasts"
    grown = await room.ann.pick(sheet, "Spend growth", "Stamina")
    assert "Stamina rises to 4, and with it Body, HP and Pathos. From 4 up, each" in grown.public


@pytest.mark.parametrize(("face", "now"), [(1, 6), (6, 7)])
async def test_a_heard_prayer_gives_its_reason_and_the_new_pathos(room, face, now):
    await room.ann.hero()
    call = await room.gm("gm call", ability="social")
    await room.ann.click(call, "Pray", dice=[face])
    assert f"Pathos is now {now}." in call.text
    await room.gm.confirm("undo")
    card = await room.ann("pray", ability="social", dice=[face])
    assert f"on a 6 raises Animism, up to 6.\nPathos is now {now}." in card.public


@pytest.mark.parametrize(("face", "told"), [(2, "3 under"), (5, "no margin"), (18, "13 over")])
async def test_hubris_shows_where_its_count_comes_from(room, face, told):
    await room.ann.hero()
    card = await room.ann("check", ability="kit", dice=[6, face])
    assert f"d20 → {face} against Fear 5: {told}." in card.public


async def test_only_the_disaster_that_stands_feeds_a_mania(room):
    await room.ann.hero()
    card = await room.ann("check", ability="body", edge="advantage", dice=[20, 20])
    assert card.public.count("It feeds a mania.") == 1
    assert "It feeds a mania.\nDiscord, the mania of Body, rises to 1" in card.public


async def test_a_secret_rolls_price_is_revealed_with_it(room):
    await room.ann.hero()
    card = await room.ann("check", ability="wit", secret=True, dice=[6])
    prices = await room.gm.click(await room.gm.click(card, "Peek"), "Overreach")
    paid = await room.gm.click(prices, "2 wounds")
    assert "no card tells the player" in paid.text
    assert not paid.public
    revealed = await room.ann.click(card, "Reveal")
    assert "The price of Private Ed's failure in #2:\nTakes 2 wounds." in revealed.public


@pytest.mark.parametrize(("face", "drawn"), [(4, True), (3, False)])
async def test_a_drawn_contest_says_why(room, face, drawn):
    await room.ann.hero()
    await room.ann.click(await room.gm.start_battle(), "Join")
    await room.gm("gm foe", name="Chief", body=9)
    contest = await room.gm("battle contest", leader="ed", foe="Chief", dice=[3, face])
    assert ("The margins are equal" in contest.public) is drawn


@pytest.mark.parametrize(("face", "told"), [(3, "no margin"), (5, "2 over")])
async def test_an_empty_vision_says_so(room, face, told):
    await room.ann.hero()
    await room.ann.click(await room.gm.start_battle(), "Join")
    assert f"{told}, so nothing is gained." in (await room.ann("battle vision", dice=[face])).public


async def test_a_sheet_says_why_body_is_not_its_sum(room):
    await room.ann.hero(rage=1, madness=1)
    await room.gm("gm foe", name="Giant", body=30)
    assert "Body 11 (9 without the rage)" in (await room.ann("sheet")).text
    assert "its sum of 30 is checked at 18" in (await room.gm("sheet", character="Giant")).text


@pytest.mark.parametrize(
    ("command", "options", "dice", "why"),
    [
        ("check", {"ability": "pathos"}, [1, 3], "Rolling Pathos"),
        ("check", {"ability": "kit"}, [6, 1, 5], "Hubris will test Fear, and that"),
        ("battle invoke", {"mania": "fear"}, [1], "Invoking Fear"),
    ],
)
async def test_a_madness_check_says_what_brought_it(room, command, options, dice, why):
    await room.ann.hero(madness=2)
    await room.ann.click(await room.gm.start_battle(), "Join")
    told = (await room.ann(command, dice=dice, **options)).public
    assert f"{why} stirs the madness.\nMadness check" in told
    assert "Madness still rises to 3 (doomed at 7)." in told
    assert "stirs" not in (await room.ann("madness", dice=[1])).public


async def test_the_shadow_says_that_it_stirs_madness(room):
    await room.ann.hero(madness=2)
    await room.ann.click(await room.gm.start_battle(), "Join")
    question = await room.gm("battle end")
    assert "It can deepen madness too" in question.text
    end = await room.gm.click(question, "Confirm", dice=[6, 1, 15])
    assert "The Shadow stirs the madness." in end.public


async def test_a_death_by_the_gms_word_is_titled_as_one(room):
    await room.ann.hero()
    marked = await room.gm("gm mark", character="ed", state="dead")
    assert marked.title == "Dead · Private Ed · Marked by the GM"


async def test_a_heros_log_says_what_a_call_was_for(room):
    await room.ann.hero()
    call = await room.gm("gm call", ability="wit", action="keep watch")
    await room.ann.click(call, "Roll", dice=[2])
    log = await room.ann("log", character="ed")
    assert f"called in #{call.number}\n> “keep watch”" in log.text


async def test_a_prayer_gives_its_rule_before_its_die(room):
    await room.ann.hero()
    told = (await room.ann("pray", ability="social", dice=[5])).public
    assert "A prayer needs a 1 or a 6.\nd6 → 5" in told
