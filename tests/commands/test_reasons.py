"""Cards say why a number moved, and what a choice will cost."""

import pytest

from bot.cards.narration import LINES


async def test_a_swap_tells_its_effect_on_pathos_before_and_after(room):
    card = await room.ann("hero new", name="Kleon", pillar="body", dice=[4, 6, 5, *[3] * 6])
    notes = [option.get("description") for option in card.control("Swap")[1]["options"]]
    assert notes == ["Pathos 9 → 7", None, "Pathos 9 → 8"]
    swapped = await room.ann.pick(card, "Swap", "Strength 4 and Stamina 6")
    assert "Pathos −2, since it counts Stamina." in swapped.public
    assert "Pathos +2, since it counts Stamina." in (await room.ann.confirm("undo")).public


@pytest.mark.parametrize(("deeds", "rises"), [(0, True), (1, False), (10, True)])
async def test_a_deed_tells_of_the_pathos_that_it_brings(room, deeds, rises):
    await room.ann.hero(deeds=deeds)
    await room.ann.click(await room.gm("battle start"), "Join")
    end = await room.gm.confirm("battle end", dice=[1])
    assert ("Pathos +1, since it counts deeds 1, 11, 21 and so on." in end.public) is rises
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


async def test_the_rite_shows_what_it_buys(room):
    await room.ann.hero("Alexander", wounds=1)
    question = await room.ann("berserk rite")
    assert "Body 15 → 18, HP 14 → 26" in question.text
    rite = await room.ann.click(question, "Confirm")
    assert "Animism adds to Body (now 18, the most there is)" in rite.public


@pytest.mark.parametrize(("setting", "odds"), [("any", "any roll"), ("six", "a rolled 6")])
async def test_a_madness_check_at_six_gives_the_true_risk(room, setting, odds):
    await room.gm("table settings", seventh_point=setting)
    await room.ann.hero(madness=6)
    assert f"Madness is 6: {odds} brings 7." in (await room.ann("madness")).text


async def test_a_call_explains_burn_and_overreach_once_they_are_on_offer(room):
    await room.ann.hero(saved=1)
    call = await room.gm("gm call", ability="wit")
    assert "Burn" not in call.text
    await room.ann.click(call, "Roll", dice=[6])
    assert "Burn spends a blessing or a saved advantage" in call.text
    assert "Overreach lets the GM" in call.text


async def test_an_undo_lists_all_that_is_in_its_way(room):
    await room.ann.hero()
    for _ in range(10):
        await room.ann("damage", amount=1, target="ed")
    await room.refused(room.ann("undo", entry=8), "first undo #11, then #10, then #9, or")
    await room.refused(room.ann("undo", entry=2), "then #4 and so on")


async def test_a_bare_undo_that_is_refused_says_what_it_tried(room):
    await room.ann.hero()
    await room.gm("gm adjust", character="ed", what="curses", amount=1)
    await room.ann("check", ability="wit", dice=[6])
    await room.refused(room.gm("undo"), "Your own latest entry is #2", "Since #2", "first undo #3")


async def test_a_fate_in_a_crowd_is_narrated_under_its_own_name(room):
    await room.ann.hero(madness=7)
    await room.ben.hero("Eteus", rage=1, madness=2)
    night = await room.gm.confirm("gm night", dice=[1])
    [death] = [line for line in LINES["died_of_doom"] if line in night.public]
    assert (
        night.public.index("Private Ed") < night.public.index(death) < night.public.index("Eteus")
    )


async def test_a_far_fetched_guess_is_not_offered(room):
    await room.ann.hero()
    await room.refused(room.ann("check", ability="sword"), "such as Body")


async def test_a_dead_heros_sheet_offers_nothing_to_spend(room):
    await room.ann.hero(saved=1)
    await room.gm("gm mark", character="ed", state="dead")
    sheet = await room.ann("sheet", character="Private Ed")
    assert sheet.title == "Private Ed · Dead"
    assert "burn" not in sheet.text


async def test_a_blow_says_what_it_did_to_its_dealer(room):
    await room.ann.hero(madness=1, rout=2)
    await room.ann.click(await room.gm("battle start"), "Join")
    await room.gm("gm foe", name="Wolf", body=9)
    await room.ann("battle invoke", mania="rout", dice=[1])
    blow = await room.ann("damage", amount=8, target="Wolf")
    assert "The mania Rout rises to 3.\nNow: HP 9/9 · madness 2" in blow.public


async def test_an_undo_says_that_a_foe_is_up_again(room):
    await room.gm("gm foe", name="Wolf", body=9)
    await room.gm("damage", amount=44, target="Wolf")
    assert "Wolf is now unhurt." in (await room.gm.confirm("undo")).public


async def test_a_death_offers_a_new_hero(room):
    await room.ann.hero(madness=7)
    night = await room.ann.confirm("berserk night")
    assert (await room.ann.click(night, "Eteus")).title == "New hero · Eteus"
    assert "Roll a hero" in (await room.gm("gm mark", character="Eteus", state="dead")).controls
    assert not (await room.gm("gm mark", character="Eteus", state="alive")).controls
