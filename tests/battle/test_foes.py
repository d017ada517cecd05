import re


async def test_foes_come_numbered_and_a_retired_one_frees_its_name(room):
    await room.gm("gm foe", name="Wolf", body=13, mind=4, pathos=11, count=2)
    await room.gm("gm foe", name="Wolf", body=9, count=2)
    assert (await room.stored("Wolf 3")).hit_points == 9
    wolf = await room.stored("Wolf 2")
    assert (wolf.strength, wolf.agility, wolf.knit, wolf.animism, wolf.pathos_earned) == (
        5,
        4,
        2,
        3,
        4,
    )
    await room.gm("gm mark", character="Wolf 1", state="retired")
    assert await room.gm.suggestions("sheet", "character") == ["Wolf 2", "Wolf 3", "Wolf 4"]
    assert "Retired" in (await room.gm("sheet", character="Wolf 1")).text
    await room.gm("gm foe", name="Wolf", body=3, count=2)
    assert not (await room.stored("Wolf 1")).retired
    assert (await room.stored("Wolf 1")).hit_points == 3


async def test_a_foes_numbers_never_reach_a_player(room):
    """Its Body is 17, its Pathos 77, and after the blow it has 13 hit points."""
    await room.ann.hero(strength=6, stamina=6, agility=6)
    battle = await room.gm("battle start")
    await room.ann.click(battle, "Join")
    made = await room.gm("gm foe", name="Ogre", body=17, pathos=77)
    roll = await room.gm("check", ability="body", character="Ogre", dice=[2])
    assert roll.title == "Success · Ogre · Body"
    rolls = await room.gm.click(battle, "Foes act", dice=[16])
    tools = await room.gm.click(battle, "GM tools")
    edit = await room.gm("hero edit", character="Ogre")
    shown = [
        made,
        roll,
        rolls,
        await room.ann("damage", amount=5, target="Ogre"),
        await room.gm("heal", amount=1, target="Ogre"),
        await room.gm("battle contest", leader="ed", foe="Ogre", dice=[9, 3]),
        await room.gm("gm adjust", character="Ogre", what="pathos", amount=1),
        await room.gm.confirm("undo"),
        await room.gm.submit(edit, sheet=edit.fields["sheet"]["value"] + "\nPathos: 78"),
        await room.gm("sheet", character="Ogre", public=True),
        await room.gm("battle status"),
    ]
    log = await room.ann("log")
    texts = [seen.public for seen in shown] + [log.text]
    texts += [(await room.ann.click(log, "Older")).text]
    texts += [(await room.ann("sheet", character="Ogre")).text]
    texts += [(await room.ann.click(made, "Peek")).text]
    texts += await room.ann.suggestions("odds", "ability", character="Ogre")
    texts += [shown[-1].control("Attack whom?")[1]["options"][0]["description"]]
    assert "A foe, wounded" in "".join(texts)
    for text in texts:
        assert not re.search(r"(?<![\d#])(17|13|15|7[478])\b|Wounds|Pathos earned", text), text
    for command in ("hero export", "hero edit"):
        await room.refused(room.ann(command, character="Ogre"), "Only a GM")
    await room.refused(room.ann("odds", ability="body", character="Ogre"), "Only a GM")

    assert "Success by 15" in (await room.gm.click(roll, "Peek")).text
    assert "against 17" in (await room.gm.click(tools, "Numbers")).text
    assert "HP 13/17" in (await room.gm.click(made, "Peek")).text
    assert "Pathos 77" in (await room.gm("log")).text


async def test_the_furies_ignore_foes(room):
    await room.gm("gm foe", name="Imp", body=3)
    await room.refused(room.gm("pray", ability="strength", character="Imp"), "for heroes only")
    for command in ("madness", "berserk rite", "berserk night"):
        await room.refused(room.gm(command, character="Imp"), "for heroes only")
    await room.refused(room.gm("check", ability="wit"), "no hero yet")
    await room.refused(room.gm("gm assign", character="Imp", player=room.ann.actor), "foes stay")


async def test_adjusting_marking_and_assigning(room, snapshot):
    await room.ann.hero(berserker=True)
    seen = await room.gm("gm adjust", character="ed", what="fear", amount=15)
    assert seen.public == snapshot
    assert (await room.stored("Private Ed")).fear == 18
    assert (await room.stored("Private Ed")).madness == 1
    await room.refused(room.gm("gm adjust", character="ed", what="curses", amount=-1), "nothing")
    for state in ("cured", "barbarian", "retired"):
        await room.gm("gm mark", character="ed", state=state)
    await room.refused(room.ann("check", ability="wit", character="Private Ed"), "retired")
    await room.gm("gm mark", character="Private", state="alive")
    await room.refused(room.gm("gm mark", character="ed", state="alive"), "already")
    await room.gm("gm assign", character="ed", player=room.ben.actor)
    assert "Barbarian" in (await room.ben("sheet")).text
    await room.refused(room.ann("sheet"), "no hero yet")
    await room.gm.confirm("undo")
    await room.ann("sheet")
    assert not (await room.stored("Private Ed")).berserker


async def test_a_burn_from_peek_is_shown_to_the_channel_without_the_numbers(room, snapshot):
    await room.gm("gm foe", name="Ogre", body=17)
    await room.gm("gm adjust", character="Ogre", what="saved", amount=1)
    roll = await room.gm("check", ability="body", character="Ogre", dice=[18])
    burned = await room.gm.click(await room.gm.click(roll, "Peek"), "Burn", dice=[2])
    assert burned.text == snapshot
    assert burned.public == snapshot


async def test_a_hero_handed_to_a_player_whose_own_is_dead_is_active_at_once(room):
    await room.ann.hero(dead=True)
    await room.ben.hero("Eteus")
    await room.gm("gm assign", character="Eteus", player=room.ann.actor)
    assert (await room.ann("sheet")).title == "Eteus"


async def test_a_foes_miracle_and_disaster_are_named(room, snapshot):
    await room.ann.hero()
    battle = await room.gm("battle start")
    await room.ann.click(battle, "Join")
    await room.gm("gm foe", name="Imp", body=9, count=2)
    rolls = await room.gm.click(battle, "Foes act", dice=[20, 1])
    assert rolls.public == snapshot


async def test_an_imported_foe_is_titled_as_one(room):
    await room.gm("gm foe", name="Wolf", body=9)
    wolf = await (await room.gm("hero export", character="Wolf")).file()
    bear = await room.gm("hero import", file=("bear.json", wolf.replace(b"Wolf", b"Bear")))
    assert bear.title == "New foe · Bear"
