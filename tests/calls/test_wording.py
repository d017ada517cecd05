"""Cards say why a number moved, what a choice will cost, and what to do next."""


async def test_a_heros_log_says_what_a_call_was_for(room, snapshot):
    await room.ann.hero()
    call = await room.gm("gm call", ability="wit", action="keep watch")
    await room.ann.click(call, "Roll", dice=[2])
    log = await room.ann("log", character="ed")
    assert log.text == snapshot


async def test_a_call_explains_burn_and_overreach_once_they_are_on_offer(room, snapshot):
    await room.ann.hero(saved=1)
    call = await room.gm("gm call", ability="wit")
    assert call.text == snapshot
    await room.ann.click(call, "Roll", dice=[6])
    assert call.text == snapshot
