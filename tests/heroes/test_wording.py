"""Cards say why a number moved, what a choice will cost, and what to do next."""

import pytest


async def test_a_swap_tells_its_effect_on_pathos_before_and_after(room, snapshot):
    card = await room.ann("hero new", name="Kleon", pillar="body", dice=[4, 6, 5, *[3] * 6])
    notes = [option.get("description") for option in card.control("Swap")[1]["options"]]
    assert notes == snapshot
    swapped = await room.ann.pick(card, "Swap", "Strength 4 and Stamina 6")
    assert "Pathos 7" in swapped.public
    assert (await room.ann.confirm("undo")).public == snapshot


async def test_a_fate_in_a_crowd_is_narrated_under_its_own_name(room, snapshot):
    await room.ann.hero(madness=7)
    await room.ben.hero("Eteus", rage=1, madness=2)
    night = await room.gm.confirm("gm night", dice=[1])
    assert night.public == snapshot


async def test_growth_tells_all_that_it_raises(room, snapshot):
    await room.ann.hero(growth=1)
    sheet = await room.ann("sheet")
    notes = {o["label"]: o["description"] for o in sheet.control("Spend growth")[1]["options"]}
    assert notes == snapshot
    grown = await room.ann.pick(sheet, "Spend growth", "Stamina")
    assert grown.public == snapshot


async def test_a_sheet_says_why_body_is_not_its_sum(room):
    await room.ann.hero(rage=1, madness=1)
    await room.gm("gm foe", name="Giant", body=30)
    assert "Body 11 (9 without the rage)" in (await room.ann("sheet")).text
    assert "its sum of 30 is checked at 18" in (await room.gm("sheet", character="Giant")).text


async def test_a_death_by_the_gms_word_is_titled_as_one(room, snapshot):
    await room.ann.hero()
    marked = await room.gm("gm mark", character="ed", state="dead")
    assert marked.title == snapshot


async def test_the_rite_shows_what_it_buys(room, snapshot):
    await room.ann.hero("Alexander", wounds=1)
    question = await room.ann("berserk rite")
    assert question.text == snapshot
    rite = await room.ann.click(question, "Confirm")
    assert rite.public == snapshot


@pytest.mark.parametrize("wounds", [8, 9])
async def test_nightfall_warns_and_tells_of_deaths_door(room, wounds, snapshot):
    await room.ann.hero(rage=1, madness=2, wounds=wounds)
    question = await room.gm("gm night")
    assert question.text == snapshot
    night = await room.gm.click(question, "Confirm", dice=[1])
    assert night.public == snapshot


async def test_a_revived_hero_who_is_still_doomed_is_told_so(room, snapshot):
    await room.ann.hero(madness=7)
    await room.ann.confirm("berserk night")
    assert (await room.gm("gm mark", character="ed", state="alive")).public == snapshot


@pytest.mark.parametrize("berserker", [False, True])
async def test_a_first_rite_says_that_it_is_for_good(room, berserker, snapshot):
    await room.ann.hero(berserker=berserker, rage=int(berserker))
    assert (await room.ann("berserk rite")).text == snapshot


async def test_a_new_hero_is_told_to_swap_before_rolling(room):
    rolled = await room.ann("hero new", name="Kleon", pillar="body", dice=[4, 6, 5, *[3] * 6])
    assert 0 < rolled.public.index("Swap two dice") < rolled.public.index("The prelude")
    assert "Swap" not in (await room.ann("hero pregen", template="Eteus")).public


async def test_the_rite_says_how_fast_madness_can_rise(room, snapshot):
    await room.ann.hero()
    question = (await room.ann("berserk rite")).text
    assert question == snapshot


@pytest.mark.parametrize("wounds", [9, 10])
async def test_nightfall_says_how_to_save_the_dying(room, wounds, snapshot):
    await room.ann.hero(rage=1, madness=1, wounds=wounds)
    assert (await room.gm("gm night")).text == snapshot


async def test_the_roll_menu_warns_while_the_prelude_is_open(room):
    card = await room.ann("hero pregen", template="Eteus")
    assert "Roll a check (skips the prelude)" in card.controls
    await room.ann.pick(card, "Roll a check", "Wit", dice=[1])
    assert "Roll a check" in card.controls


async def test_a_dead_heros_sheet_offers_nothing_to_spend(room):
    await room.ann.hero(saved=1)
    assert "burn" in (await room.ann("sheet")).text
    await room.gm("gm mark", character="ed", state="dead")
    sheet = await room.ann("sheet", character="Private Ed")
    assert sheet.title == "Private Ed · Dead"
    assert "burn" not in sheet.text


async def test_a_death_offers_a_new_hero(room):
    await room.ann.hero(madness=7)
    night = await room.ann.confirm("berserk night")
    assert "Eteus" in night.controls
    await room.ann.click(night, "Eteus")
    assert (await room.entry()).kind == "pregen"
    assert "Roll a hero" in (await room.gm("gm mark", character="Eteus", state="dead")).controls
    assert not (await room.gm("gm mark", character="Eteus", state="alive")).controls


async def test_the_party_marks_the_active_one_of_several_heroes(room, snapshot):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    made = await room.ann("hero pregen", template="Alexander")
    assert "Now the active hero of" in made.public
    assert (await room.gm("party")).public == snapshot


async def test_a_retired_heros_player_is_told_why_they_cannot_roll(room):
    await room.ann.hero()
    await room.gm("gm mark", character="ed", state="retired")
    await room.refused(room.ann("check", ability="wit"), "Private Ed is retired", "/gm mark alive")


async def test_spend_growth_opens_the_active_hero_first(room):
    await room.ann.hero(rage=1, madness=2)
    await room.ann.hero("Eteus", rage=1, madness=2)
    night = await room.gm.confirm("gm night", dice=[1, 1])
    assert (await room.ann.click(night, "Spend growth")).title == "Eteus"


async def test_a_ready_made_hero_that_is_held_but_not_active_points_to_switch(room, snapshot):
    await room.ann.click(await room.ann("help"), "Eteus")
    await room.refused(room.ann.click(await room.ann("help"), "Eteus"), "roll with /check")
    await room.ann.hero()
    again = await room.refused(room.ann.click(await room.ann("help"), "Eteus"), "/hero switch")
    assert again.text == snapshot
