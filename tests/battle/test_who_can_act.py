"""Attacks, matches and cards agree on who can still act."""

import pytest

from tests.stored import outcome


@pytest.fixture
async def chase(room):
    await room.ann.hero("Eteus", saved=1)
    await room.gm("gm foe", name="Wolf", body=9)
    card = await room.gm("versus", form="chase", against="Wolf", character="Eteus")
    await room.ann.click(card, "Roll", dice=[15, 7])
    return card


@pytest.mark.parametrize("down", ["Wolf", "Eteus"])
async def test_no_match_opens_with_one_who_is_down(room, down):
    await room.ann.hero("Eteus")
    await room.gm("gm foe", name="Wolf", body=9)
    await room.gm("damage", amount=13, target=down)
    await room.refused(room.gm("versus", form="chase", against="Wolf", character="Eteus"), down)


@pytest.mark.parametrize(
    ("put_out", "winner"),
    [
        (lambda room: room.gm("damage", amount=9, target="Wolf"), "Eteus"),
        (lambda room: room.gm("damage", amount=13, target="Eteus"), "Wolf"),
        (lambda room: room.gm("gm mark", character="Eteus", state="dead"), "Wolf"),
        (lambda room: room.gm("gm mark", character="Wolf", state="retired"), "Eteus"),
        (lambda room: room.ann.confirm("hero delete", character="Eteus"), "Wolf"),
        (lambda room: room.ann.confirm("privacy erase"), "Wolf"),
    ],
)
async def test_a_match_is_won_when_the_rival_is_out(room, chase, put_out, winner):
    [winner_id] = await room.ids_of(winner)
    roll = chase.control("GM: roll")
    await put_out(room)
    assert (await outcome(room, chase)).winner == winner_id
    before = await room.dump()
    await room.gm.actor.select(roll[0], [str(winner_id)], custom_id=roll[1]["custom_id"])
    assert await room.rows("entries") == before["entries"]
    assert chase.title.startswith(f"{winner} wins")
    assert not {"Roll", "Burn", "Concede"} & set(chase.buttons)
    assert "match" not in (await room.ann("recap")).text.partition("Waiting")[2]


async def test_healing_does_not_reopen_a_match_and_an_undo_does(room, chase):
    blow = await room.gm("damage", amount=9, target="Wolf")
    await room.gm("heal", amount=9, target="Wolf")
    assert (await outcome(room, chase)).over
    await room.gm.confirm("undo")
    await room.gm.confirm("undo", entry=blow.number)
    assert not (await outcome(room, chase)).over


async def test_a_winner_who_falls_afterwards_has_still_won(room, chase):
    await room.ann.click(chase, "Roll", dice=[2, 18])
    await room.gm("damage", amount=13, target="Eteus")
    assert ((await outcome(room, chase)).winner,) == await room.ids_of("Eteus")


@pytest.mark.usefixtures("board")
async def test_a_battles_end_names_the_retired_and_spares_a_foe_in_a_match(room):
    match = await room.gm("versus", form="parley", against="Raider 2", character="Eteus")
    question = await room.gm("battle end")
    assert "Raider 1 will be retired" in question.text
    await room.gm.click(question, "Confirm")
    assert [(await room.stored(f"Raider {n}")).retired for n in (1, 2)] == [True, False]
    await room.ann.click(match, "Roll", dice=[5, 5])


async def test_a_fled_foe_that_is_felled_is_down(room, board):
    tools = await room.gm.click(await room.gm.click(board, "GM tools"), "Foes flee")
    await room.gm.pick(tools, "Who flee", "Raider 1")
    await room.gm("damage", amount=9, target="Raider 1")
    assert "Down: Raider 1" in board.text
    bring = await room.gm.click(await room.gm.click(board, "GM tools"), "Bring in foes")
    assert "Bring in" not in bring.controls
    await room.gm.confirm("battle end")
    assert (await room.stored("Raider 1")).retired


async def test_every_prepared_foe_can_be_brought_in(room):
    for kind in range(60):
        await room.gm("gm foe", name=f"Kind {kind}th", body=9, count=2)
    board = await room.gm("battle start")
    page = await room.gm.click(await room.gm.click(board, "GM tools"), "Bring in foes")
    offered = set()
    for _ in range(2):
        offered |= {n for menu in page.controls if "Bring in" in menu for n in page.options(menu)}
        page = await room.gm.click(page, "More")
    assert len(offered) == 60


async def test_battle_add_brings_back_a_foe_that_yielded(room, board):
    tools = await room.gm.click(await room.gm.click(board, "GM tools"), "Foes yield")
    await room.gm.pick(tools, "Who yield", "Raider 1")
    await room.gm("battle add", character="Raider 1")
    assert not any(stance.withdrawn for stance in (await room.battle()).stances.values())


@pytest.mark.usefixtures("board")
async def test_a_rest_that_names_a_foe_points_to_heal(room):
    await room.refused(room.gm("gm rest", players="Raider 1"), "/heal")


async def test_attack_suggests_only_those_whom_it_takes(room, board):
    await room.ben.click(board, "Join")
    await room.gm("damage", amount=9, target="Raider 1")
    assert await room.ann.suggestions("attack", "target") == ["Raider 2"]
    assert await room.gm.suggestions("attack", "target") == ["Private Ed", "Raider 2"]


async def test_deaths_door_names_its_heroes_and_what_a_raging_one_is_left(room, board):
    await room.ben.confirm("berserk rite")
    await room.ben.click(board, "Join")
    await room.gm("damage", amount=20, target="Private Ed")
    door = await room.gm.confirm("battle end", dice=[1])
    assert "Private Ed" in door.message.embeds[0].description
    assert "6 hit points" in door.message.embeds[0].description
    await room.gm.pick(door, "Lives", "Private Ed")
    assert (await room.stored("Private Ed")).hit_points == 6
