"""What follows a player's move with no GM: the foes' turn, the absent, and a match rolled out."""

from tests.pace.channel import by_the_bot, pings
from tests.stored import outcome


async def test_the_foes_follow_the_last_hero_in_the_same_click(room, board):
    await room.ann.click(board, "Attack", dice=[8])
    await room.refused(room.ann.click(board, "Foes act"), "Only a GM")
    following = await room.ben.click(board, "Attack", dice=[18, 18, 15, 2])
    assert (following.title, await room.wounds("Eteus")) == ("Round 2", [3])
    foes = [("foes_turn",), ("attack", "Raider 1"), ("attack", "Raider 2"), ("round",)]
    assert await by_the_bot(room) == foes
    assert "against 9" not in board.text.partition("Raider ×")[2]


async def test_the_foes_wait_for_a_burn_until_any_player_goes_on(room, board):
    await room.gm("gm adjust", character="ed", what="saved", amount=2)
    await room.ann.click(board, "Attack", dice=[8])
    await room.ben.click(board, "Attack", dice=[18, 18])
    assert "Private Ed may Burn" in board.text
    await room.ben.click(board, "Burn", dice=[18])
    await room.refused(room.person().click(board, "Foes act"), "Only a GM")
    board = await room.ann.click(board, "Foes act", dice=[15, 15])
    await room.ann.click(board, "Pass")
    await room.ben.click(board, "Attack", dice=[18, 18])
    assert (await room.ben.click(board, "Burn", dice=[9, 15, 15])).title == "Round 3"


async def test_under_gm_whoever_began_the_battle_is_pinged_once(room, board):
    await room.gm("table settings", foes_act="gm")
    await room.gm("gm adjust", character="ed", what="saved", amount=1)
    await room.ann.click(board, "Attack", dice=[8])
    await room.ben.click(board, "Attack", dice=[18, 18])
    await room.ben.click(board, "Burn", dice=[18])
    assert (pings(room)[room.gm.id], await by_the_bot(room)) == (1, [])
    await room.refused(room.ben.click(board, "Foes act"), "Only a GM")


async def test_named_damage_is_never_automatic(room):
    await room.ann.hero()
    await room.gm("table settings", damage="named")
    board = await room.gm("battle start")
    await room.gm("gm foe", name="Wolf")
    await room.ann.click(board, "Attack", dice=[2])
    assert (pings(room)[room.gm.id], await by_the_bot(room)) == (1, [])


async def test_one_who_is_away_follows_the_order_until_their_next_move(room, board):
    await room.ben.click(board, "Join")
    await room.ben("hero away", order="defend")
    before = pings(room)[room.ben.id]
    board = await room.ann.click(board, "Attack", dice=[8, 15, 15])
    assert (await by_the_bot(room))[0] == ("shield", "Private Ed")
    assert ("Waiting on Eteus and" in board.text, pings(room)[room.ben.id]) == (True, before)
    await room.ben.click(board, "Pass")
    board = await room.ann.click(board, "Pass", dice=[15, 15])
    assert pings(room)[room.ben.id] == before + 1


async def test_going_away_last_lets_the_round_go_on_and_going_away_first_pauses_it(room, board):
    await room.ann.click(board, "Attack", dice=[8])
    await room.ben.click(board, "Join")
    board = await room.ben("hero away", order="flee", dice=[1, 15, 15])
    assert ("flee", "Private Ed") in await by_the_bot(room)
    await room.ann("hero away")
    assert ("Everyone is away" in board.text, (await room.battle()).round) == (True, 2)


async def test_the_bot_never_joins_or_risks_doom_for_the_absent(room, board):
    await room.ben.hero(name="Ulf", madness=6, discord=18)
    await room.ben.click(board, "Join")
    await room.ben("hero away")
    await room.ben("hero away", character="ed")
    await room.ann.click(board, "Attack", dice=[8, 15, 15])
    assert (await by_the_bot(room))[0] == ("pass", "Ulf")
    assert "Private Ed" not in await room.roster()
    call = await room.gm("gm call", ability="fear", players="Ulf, Eteus, Private Ed")
    assert room.sent()[-1]["allowed_mentions"]["users"] == [room.ann.id]
    await room.ann.click(call, "Roll", dice=[9, 9])
    assert ("Yet to roll: Ulf (away)" in call.text, "rolled by the bot" in call.text) == (
        True,
        True,
    )


async def test_a_match_is_rolled_out_against_a_foe_and_as_a_rivals_rolls_come(room):
    await room.ann.hero("Eteus")
    await room.ben.hero(saved=1)
    await room.gm("gm foe", name="Wolf")
    card = await room.gm("versus", form="chase", against="Wolf", character="Eteus")
    await room.ann.click(card, "Roll it out", dice=[10, 8, 13, 8, 5, 9])
    assert (await outcome(room, card)).leads.leads == (3, 3, 11)
    card = await room.ann("versus", form="bout", against="ed")
    await room.ann.click(card, "Roll it out")
    await room.ben.click(card, "Roll", dice=[15, 10])
    await room.ben.click(card, "Burn", dice=[2])
    assert (await outcome(room, card)).leads.leads == (-4,)


async def test_rolling_out_stops_before_a_roll_that_can_doom(room):
    await room.ann.hero(madness=5)
    await room.gm("gm foe", name="Wolf")
    options = {"form": "parley", "against": "Wolf", "ability": "pathos", "character": "ed"}
    card = await room.gm("versus", **options)
    await room.ann.click(card, "Roll it out", dice=[1, 15, 15])
    assert ((await room.stored("Private Ed")).madness, "Roll" in card.buttons) == (6, True)
    await room.refused(room.ann.click(card, "Roll it out"), "can doom")


async def test_a_calls_skill_helps_those_who_have_it_and_stays_the_gms_own_words(room):
    await room.ann.hero(skills=("Zzyzx lore",))
    await room.ben.hero("Eteus")
    assert await room.gm.suggestions("gm call", "skill") == ["Zzyzx lore"]
    call = await room.gm("gm call", ability="wit", action="the signs", skill="zzyzx LORE")
    await room.ann.click(call, "Roll", dice=[6, 1])
    await room.ben.click(call, "Roll", dice=[6])
    await room.ann.confirm("privacy erase")
    assert "Zzyzx lore" not in str(await room.dump())
    assert (await room.entry(call.number)).text == "the signs (skill: zzyzx LORE)"
