"""Cards and refusals lead to the next step."""

from bot.cards.core.narration import LINES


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


async def test_a_far_fetched_guess_is_not_offered(room):
    await room.ann.hero()
    await room.refused(room.ann("check", ability="sword"), "such as Body")


async def test_a_dead_heros_sheet_offers_nothing_to_spend(room):
    await room.ann.hero(saved=1)
    await room.gm("gm mark", character="ed", state="dead")
    sheet = await room.ann("sheet", character="Private Ed")
    assert sheet.title == "Private Ed · Dead"
    assert "burn" not in sheet.text


async def test_a_death_offers_a_new_hero(room):
    await room.ann.hero(madness=7)
    night = await room.ann.confirm("berserk night")
    assert (await room.ann.click(night, "Eteus")).title == "New hero · Eteus"
    assert "Roll a hero" in (await room.gm("gm mark", character="Eteus", state="dead")).controls
    assert not (await room.gm("gm mark", character="Eteus", state="alive")).controls


async def test_the_party_marks_the_active_one_of_several_heroes(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    made = await room.ann("hero pregen", template="Alexander")
    assert "Now the active hero of" in made.public
    lines = (await room.gm("party")).public.splitlines()
    assert [line.split(" · ")[0] for line in lines if "not active" in line] == ["Private Ed"]


async def test_an_undo_lists_what_is_in_the_way_of_what_is_in_its_way(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.gm("damage", amount=1, target="ed")
    await room.gm("damage", amount=1, target="ed", by="eteus")
    await room.gm("damage", amount=1, target="eteus")
    await room.refused(room.gm("undo", entry=3), "first undo #5, then #4, or")
    for number in (5, 4, 3):
        assert f"#{number} undone" in (await room.gm.confirm("undo", entry=number)).public


async def test_a_seasoned_table_is_not_told_again_what_overreach_is(room):
    await room.ann.hero()
    cards = [await room.ann("check", ability="wit", dice=[5]) for _ in range(24)]
    assert ["Overreach lets" in card.text for card in cards[-2:]] == [True, False]
    await room.refused(room.ann.click(cards[-1], "Overreach"), "puts a price on a failure")


async def test_healing_says_whether_it_was_enough(room):
    await room.ann.hero(wounds=11)
    short = await room.ann("heal", amount=1)
    assert "Still at Death's Door: /heal 2 more wounds to fight again." in short.public
    assert not any(line in short.public for line in LINES["heal"])
    assert "Able to fight again." in (await room.ann("heal", amount=2)).public
    assert "fight again" not in (await room.ann("heal", amount=1)).public


async def test_a_retired_heros_player_is_told_why_they_cannot_roll(room):
    await room.ann.hero()
    await room.gm("gm mark", character="ed", state="retired")
    await room.refused(room.ann("check", ability="wit"), "Private Ed is retired", "/gm mark alive")


async def test_spend_growth_opens_the_active_hero_first(room):
    await room.ann.hero(rage=1, madness=2)
    await room.ann.hero("Eteus", rage=1, madness=2)
    night = await room.gm.confirm("gm night", dice=[1, 1])
    assert (await room.ann.click(night, "Spend growth")).title == "Eteus"


async def test_a_blocked_undo_points_only_a_gm_to_adjust(room):
    await room.ann.hero()
    first = await room.ann("damage", amount=1, target="ed")
    await room.ann("damage", amount=1, target="ed")
    await room.refused(room.gm("undo", entry=first.number), "fix it with /gm adjust, /heal")
    await room.refused(room.ann("undo", entry=first.number), "fix it with /heal")


async def test_a_ready_made_hero_that_is_held_but_not_active_points_to_switch(room):
    await room.ann.click(await room.ann("help"), "Eteus")
    await room.refused(room.ann.click(await room.ann("help"), "Eteus"), "roll with /check")
    await room.ann.hero()
    again = await room.refused(room.ann.click(await room.ann("help"), "Eteus"), "/hero switch")
    assert "/check" not in again.text
