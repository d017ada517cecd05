from rules import beats as b


async def test_a_madness_check(room):
    await room.ann.hero(madness=2)
    seen = await room.ann("madness", dice=[5])
    assert (seen.title, seen.private) == ("Lashes out · Private Ed · Madness check", False)
    assert (await room.beat(b.MadnessChecked)).result == "lashed_out"
    assert (await room.stored("Private Ed")).madness == 5


async def test_the_sane_and_the_doomed_are_told_why_there_is_no_check(room):
    await room.ann.hero()
    await room.ben.hero("Eteus", madness=7)
    await room.refused(room.ann("madness"), "madness 0")
    await room.refused(room.ben("madness"), "doomed")


async def test_a_check_that_can_doom_asks_first_and_is_told_in_the_open(room, snapshot):
    await room.ann.hero(madness=6)
    before = await room.game_dump()
    asked = await room.ann("madness")
    assert asked.private
    assert await room.game_dump() == before
    await room.restart()
    seen = await room.ann.click(asked, "Confirm", dice=[6])
    assert seen.public == snapshot
    assert (await room.beat(b.MadnessChecked)).result == "amok"
    assert (await room.stored("Private Ed")).doomed
    assert not asked.controls


async def test_a_question_goes_stale_and_can_be_cancelled(room, snapshot):
    await room.ann.hero()
    first, second = await room.ann("berserk rite"), await room.ann("berserk rite")
    third = await room.ann("berserk rite")
    await room.ann.click(first, "Cancel")
    assert first.text == snapshot
    await room.ann.click(second, "Confirm")
    await room.refused(room.ann.click(third, "Confirm"), "done already")
    assert (await room.stored("Private Ed")).rage == 1


async def test_a_berserkers_two_days(room, snapshot):
    await room.ann.hero()
    await room.refused(room.ann("berserk fury"), "no berserker")
    await room.refused(room.ann("berserk night"), "nightfall changes nothing")
    seen = await room.ann.confirm("berserk rite")
    assert seen.public == snapshot
    assert await room.beat(b.Roused) == b.Roused(by="rite", madness=1, body=11, hit_points=14)
    assert (await room.ann("berserk rite")).text == snapshot
    await room.ann.confirm("berserk rite")
    assert (await room.stored("Private Ed")).rage == 2
    assert (await room.stored("Private Ed")).madness == 2
    await room.refused(room.ann("berserk rite"), "twice")
    await room.refused(room.ann("berserk fury"), "raging already")

    night = await room.ann("berserk night", dice=[2])
    assert list(night.options("Spend growth")) == snapshot
    await room.refused(room.ben.pick(night, "Spend growth", "Stamina"), "not your hero")
    grown = await room.ann.pick(night, "Spend growth", "Stamina")
    assert grown.public == snapshot
    assert (await room.stored("Private Ed")).discord == 1

    await room.ann("berserk fury")
    await room.ann("berserk night", dice=[1])
    sheet = await room.ann("sheet")
    await room.ann.pick(sheet, "Spend growth", "Social")
    ed = await room.stored("Private Ed")
    assert (ed.stamina, ed.social, ed.growth, ed.madness, ed.rage) == (4, 2, 0, 3, 0)


async def test_an_old_growth_menu_spends_nothing(room):
    await room.ann.hero(growth=2)
    first, second = await room.ann("sheet"), await room.ann("sheet")
    await room.ann.pick(first, "Spend growth", "Social")
    await room.refused(room.ann.pick(second, "Spend growth", "Social"), "out of date")


async def test_a_rite_or_a_fury_that_dooms_asks_first(room):
    await room.ann.hero(madness=6, berserker=True)
    await room.ben.hero("Eteus", madness=6, berserker=True)
    await room.ann.confirm("berserk fury")
    assert (await room.stored("Private Ed")).doomed
    await room.ben.confirm("berserk rite")
    assert (await room.stored("Eteus")).doomed


async def test_a_nightfall_that_kills_asks_first(room, snapshot):
    await room.ann.hero(rage=1, madness=1, wounds=10)
    assert (await room.ann("berserk night")).text == snapshot
    death = (await room.ann.confirm("berserk night")).public
    assert death == snapshot
    assert await room.beat(b.Died) == b.Died(cause="wounds", wounds=10, body=9)
    assert (await room.stored("Private Ed")).dead


async def test_the_gms_nightfall_leaves_out_the_unticked(room, snapshot):
    await room.refused(room.gm("gm night"), "Nobody is raging")
    await room.ann.hero(rage=1, madness=3)
    await room.ann.hero("Alexander", madness=7)
    await room.ben.hero("Eteus", rage=1, madness=1)
    await room.ben.hero("Alexander in India")
    dusk = await room.gm("gm night")
    assert list(dusk.options("Nobody is ticked")) == ["Private Ed", "Alexander", "Eteus"]
    assert dusk.text == snapshot
    await room.gm.pick(dusk, "Nobody is ticked")
    await room.refused(room.gm.click(dusk, "Confirm"), "tick at least one")
    await room.gm.pick(dusk, "Nobody is ticked", "Private Ed", "Alexander")
    await room.restart()
    night = await room.gm.click(dusk, "Confirm", dice=[3])
    assert night.title == snapshot
    assert (await room.stored("Alexander")).dead
    assert (await room.stored("Eteus")).raging
    await room.refused(room.ben.click(night, "Spend growth"), "No hero of yours")
    assert (await room.ann.click(night, "Spend growth")).options("Spend growth")

    await room.gm.confirm("undo")
    assert not (await room.stored("Alexander")).dead
    ed = await room.stored("Private Ed")
    assert (ed.rage, ed.growth) == (1, 0)


async def test_the_gms_list_goes_stale_before_it_kills_unannounced(room):
    await room.ann.hero(rage=1, madness=3)
    dusk = await room.gm("gm night")
    await room.ann("damage", amount=10, target="Private Ed")
    await room.refused(room.gm.click(dusk, "Confirm"), "has changed")


async def test_a_berserker_is_told_that_the_night_will_kill(room):
    await room.ann.hero(rage=1, madness=1)
    assert "dies" not in (await room.ann("damage", amount=9, target="ed")).footer
    warning = "dies at nightfall unless healed of 2 wounds"
    assert warning in (await room.ann("damage", amount=2, target="ed")).footer
    assert warning in (await room.ann("sheet")).text
    assert warning in (await room.gm("gm night")).text


async def test_a_roll_that_brings_a_madness_check_says_so_beforehand(room):
    await room.ann.hero(madness=6)
    warning = "brings a madness check, which can doom"
    options = (await room.ann("sheet")).control("Roll a check")[1]["options"]
    warned = [option["value"] for option in options if warning in option["description"]]
    assert warned == ["pathos", "discord", "fear", "rout"]
    assert warning in (await room.ann("odds", ability="pathos")).text
    assert warning in (await room.ann.suggestions("check", "ability", "rout"))[0]
