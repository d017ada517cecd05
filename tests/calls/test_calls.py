import pytest

from rules import beats as b
from tests.any_control import use


async def test_a_call_pings_those_named_and_gathers_their_answers(room, snapshot):
    absent, bystander = room.person(), room.person()
    await room.ann.hero(saved=1)
    await room.ben.hero("Eteus")
    await absent.hero("Alexander")
    await bystander.hero("Alexander in India")
    players = f"<@{room.ann.id}> eteus and Alexander"
    call = await room.gm("gm call", ability="social", action="the parley", players=players)
    pinged = room.sent()[-1]["allowed_mentions"]
    assert pinged == {"parse": [], "users": [room.ann.id, room.ben.id, absent.id]}
    assert call.public == snapshot

    await room.env.advance_time(24 * 3600)
    await room.restart()
    await room.refused(bystander.click(call, "Roll"), "No hero of yours")
    await room.refused(room.ben.click(call, "Pray"), "press Roll")
    assert "Pray" in call.controls
    await room.ann.click(call, "Pray", dice=[3])
    await room.refused(room.ann.click(call, "Roll"), "You have answered")
    await room.ben.click(call, "Roll", dice=[5])
    assert "Pray" not in call.controls
    assert "Jinxed" in call.text
    await room.refused(room.ben.click(call, "Burn"), "no burn on offer")
    await room.ann.click(call, "Burn", dice=[1])
    assert call.text == snapshot
    await room.gm.pick(call, "GM: roll for the absent", "Alexander", dice=[6, 4])

    assert call.public == snapshot
    assert (await room.stored("Alexander")).blessings == 5
    assert not (await room.stored("Private Ed")).jinxed
    assert "Jinxed" not in call.text
    assert room.sent()[-1]["allowed_mentions"] == {"parse": []}

    assert "Overreach" in call.controls
    failures = await room.gm.click(call, "Overreach")
    await room.gm.pick(failures, "Pick a failure", "Eteus")
    await room.gm.click(failures, "3 wounds")
    assert (await room.stored("Eteus")).wounds == 3
    assert "Overreach" not in call.controls
    seen = await use(room.gm, f"call.overreach:{call.number}")
    assert "has been used" in seen.text


async def test_with_nobody_named_each_players_living_active_hero_is_called(room, snapshot):
    await room.refused(room.gm("gm call", ability="wit"), "Nobody has a hero")
    await room.ann.hero()
    await room.ann.hero("Eteus")
    await room.ann("hero switch", character="ed")
    await room.ben.hero("Alexander")
    await room.ben.hero("Alexander in India")
    await room.gm("gm mark", character="india", state="dead")
    call = await room.gm("gm call", ability="wit", edge="disadvantage")
    assert (await room.entry()).details.called == await room.ids_of("Private Ed", "Alexander")
    await room.gm("gm call", ability="wit", players=f"<@{room.ben.id}>")
    assert (await room.entry()).details.called == await room.ids_of("Alexander")
    await room.ann.click(call, "Roll", dice=[1, 6])
    assert call.text == snapshot
    assert (await room.beat(b.Rerolled)).cause == "disadvantage"


async def test_a_player_answers_once_for_each_hero_and_again_after_an_undo(room, snapshot):
    await room.ann.hero()
    await room.ann.hero("Eteus")
    call = await room.gm("gm call", ability="wit", players="Private Ed,Eteus")
    await room.ann.click(call, "Roll", dice=[1])
    await room.ann.click(call, "Roll", dice=[1])
    await room.gm.confirm("undo", entry=4)
    assert call.public == snapshot
    await room.ann.click(call, "Roll", dice=[6])
    assert call.text == snapshot
    assert (await room.rolled()).overreach == 2


async def test_undoing_a_call_takes_back_all_that_came_of_it(room, snapshot):
    await room.ann.hero(saved=1)
    await room.ben.hero("Eteus", curses=1)
    before = await room.rows("characters")
    call = await room.gm("gm call", ability="wit")
    await room.ann.click(call, "Roll", dice=[6])
    await room.ben.click(call, "Roll", dice=[1, 1])
    await room.ann.click(call, "Burn", dice=[6])
    await room.ben("damage", amount=1, target="Eteus")
    await room.refused(room.gm("undo", entry=3), "first undo #7")
    await room.ben.confirm("undo")
    assert (await room.gm("undo", entry=3)).text == snapshot
    await room.gm.confirm("undo", entry=3)
    assert await room.rows("characters") == before
    assert not call.controls
    await room.refused(use(room.gm, "call.overreach:3"), "undone")


async def test_a_gm_picks_whom_to_burn_for_and_the_channel_sees_it(room, snapshot):
    await room.ann.hero(saved=1)
    await room.ben.hero("Eteus", saved=1)
    call = await room.gm("gm call", ability="wit")
    await room.gm.pick(call, "GM: roll", "Private Ed", "Eteus", dice=[6, 6])
    burned = await room.gm.pick(await room.gm.click(call, "Burn"), "Burn for", "Eteus", dice=[1])
    assert burned.public == snapshot
    assert (await room.stored("Eteus")).saved == 0
    assert (await room.stored("Private Ed")).saved == 1


@pytest.mark.parametrize(
    ("players", "words"),
    [("Ed, Etius", "did you mean Eteus?"), ("<@&5>", "role"), ("<@5>", "no hero"), ("Wolf", "foe")],
)
async def test_a_call_for_someone_who_cannot_answer(room, players, words):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.gm("gm foe", name="Wolf", body=9)
    await room.refused(room.gm("gm call", ability="wit", players=players), words)


async def test_overreach_boosts_a_foe_once_and_ends_the_burn(room, snapshot):
    await room.ann.hero("Eteus", saved=1)
    await room.gm("gm foe", name="Giant", body=14)
    card = await room.ann("check", ability="body", dice=[17])
    first, second = await room.gm.click(card, "Overreach"), await room.gm.click(card, "Overreach")
    assert (await room.gm.pick(first, "Boost an enemy by 4", "Giant")).public == snapshot
    assert (await room.stored("Giant")).boost == 4
    await room.refused(room.gm.click(second, "4 curses"), "has been used")
    await room.refused(use(room.ann, f"burn:{card.number}"), "Too late")
    roll = await room.gm("check", ability="body", character="Giant", dice=[18])
    assert (await room.gm.click(roll, "Peek")).text == snapshot
    assert (await room.rolled()).target == 18

    await room.gm.confirm("undo")
    await room.gm.confirm("undo")
    await room.gm.click(second, "4 curses")
    assert ((await room.stored("Eteus")).curses, (await room.stored("Giant")).boost) == (4, 0)


async def test_a_price_cannot_be_put_on_a_die_that_has_been_burned_since(room):
    await room.ann.hero(saved=1)
    card = await room.ann("check", ability="body", dice=[17])
    price = await room.gm.click(card, "Overreach")
    await room.ann.click(card, "Burn", dice=[10])
    await room.refused(room.gm.click(price, "8 wounds"), "re-rolled since")


async def test_many_enemies_are_paged(room):
    await room.ann.hero()
    await room.gm("gm foe", name="Rat", body=3, count=30)
    price = await room.gm.click(await room.ann("check", ability="wit", dice=[6]), "Overreach")
    await room.gm.click(price, "Next")
    await room.gm.pick(price, "Boost", "Rat 30")
    assert (await room.stored("Rat 30")).boost == 2


async def test_a_foe_or_one_who_has_died_since_is_named_as_such(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.gm("gm foe", name="Raider", body=9, count=3)
    await room.refused(room.gm("gm call", ability="wit", players="Raider 2"), "Raider 2 is a foe")
    await room.refused(room.gm("gm call", ability="wit", players="ed raid"), "is a foe")
    call = await room.gm("gm call", ability="wit")
    await room.gm("gm mark", character="ed", state="dead")
    await room.refused(room.gm.pick(call, "GM: roll", "Private Ed"), "Private Ed is dead")
    await room.refused(room.ann.click(call, "Roll"), "Private Ed is dead")
