"""Cards say why a number moved, what a choice will cost, and what to do next."""


async def test_an_undo_says_that_a_foe_is_up_again(room, snapshot):
    await room.gm("gm foe", name="Wolf", body=9)
    await room.gm("damage", amount=44, target="Wolf")
    assert (await room.gm.confirm("undo")).public == snapshot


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


async def test_an_undo_lists_what_is_in_the_way_of_what_is_in_its_way(room, snapshot):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.gm("damage", amount=1, target="ed")
    await room.gm("damage", amount=1, target="ed", by="eteus")
    await room.gm("damage", amount=1, target="eteus")
    await room.refused(room.gm("undo", entry=3), "first undo #5, then #4, or")
    for number in (5, 4, 3):
        assert (await room.gm.confirm("undo", entry=number)).public == snapshot
        assert (await room.entry(number)).undone


async def test_a_blocked_undo_points_only_a_gm_to_adjust(room):
    await room.ann.hero()
    first = await room.ann("damage", amount=1, target="ed")
    await room.ann("damage", amount=1, target="ed")
    await room.refused(room.gm("undo", entry=first.number), "fix it with /gm adjust, /heal")
    await room.refused(room.ann("undo", entry=first.number), "fix it with /heal")
