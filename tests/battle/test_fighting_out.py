"""Fight it out: a hero attacks each round, until the fight or their player says otherwise."""

import pytest

from tests.any_control import use
from tests.episodes.table import battle, begin, card_with, press, scene
from tests.person import plain, raw_text

# Eteus is skilled, so each of his misses takes two dice.
MISS, FOE_MISSES = [19, 19], [19]


async def alone(room, **hero):
    """Ann's Eteus (13 hit points, guard 6) is called against an Ogre (20, guard 6, weapon 2)."""
    await room.ann.hero("Eteus", **hero)
    board = await room.gm("battle start")
    await room.gm("gm foe", name="Ogre", body=20)
    return board


async def together(room):
    """The same, with Ben's Private Ed."""
    await room.ben.hero()
    return await alone(room)


async def fight_it_out(person, board, dice=()):
    return await person.pick(board, "Something else", "Fight it out", dice=dice)


def latest_board(room):
    return plain(raw_text(card_with(room, "Attack")[0]))


async def attacks_of_eteus(room):
    [eteus] = await room.ids_of("Eteus")
    battle_id = (await room.rows("battles"))[-1]["id"]
    attacks = await room.database.read_guild(
        room.guild.id, lambda s: s.journal.attacks_in(battle_id)
    )
    return sum(by == eteus for by, _ in attacks)


async def test_a_lone_hero_wins_in_one_press_and_on_one_board(room, snapshot):
    board = await alone(room)
    posted = len(room.public_cards())
    await fight_it_out(room.ann, board, [*MISS, 12, 4, 19, *MISS, 19, 1, 19, 2])
    assert await room.wounds("Ogre", "Eteus") == [26, 2]
    assert len(room.public_cards()) == posted
    assert board.text == snapshot
    whole = await room.ann.click(board, "Whole round")
    assert whole.text.count("Eteus → Ogre") == 5
    assert "Round 5" in whole.text


async def test_it_stops_when_half_the_hit_points_that_he_had_are_gone(room):
    board = await alone(room, wounds=3)
    fresh = await fight_it_out(room.ann, board, [*MISS, 10, *MISS, 13])
    assert await room.wounds("Eteus") == [8]
    assert (board.title, fresh.title) == ("Rounds 1 to 2", "Round 3")
    assert "half the hit points are gone" in fresh.text
    await room.gm("heal", amount=8, target="Eteus")
    fourth = await room.ann.click(fresh, "Attack", dice=[*MISS, *FOE_MISSES])
    assert (fourth.title, "fighting it out" in fourth.text) == ("Round 4", False)


async def test_it_stops_after_ten_rounds_and_never_burns(room):
    board = await alone(room, saved=3)
    fresh = await fight_it_out(room.ann, board, [*MISS, *FOE_MISSES] * 10)
    assert (fresh.title, (await room.stored("Eteus")).saved) == ("Round 11", 3)
    assert "ten rounds have gone" in fresh.text


async def test_it_stops_before_a_roll_that_can_doom_and_will_not_begin_with_one(room):
    board = await alone(room, madness=5, discord=18)
    fresh = await fight_it_out(room.ann, board, [20, 20, *FOE_MISSES])
    assert ((await room.stored("Eteus")).madness, fresh.title) == (6, "Round 2")
    assert "can now doom" in fresh.text
    await room.refused(fight_it_out(room.ann, fresh), "can doom Eteus")


async def test_others_are_neither_kept_waiting_nor_hurried(room):
    board = await together(room)
    await room.gm("gm adjust", character="Eteus", what="saved", amount=1)
    await fight_it_out(room.ann, board, MISS)
    assert (await room.battle()).round == 1
    second = await room.ben.click(board, "Attack", dice=[*MISS, *FOE_MISSES, *MISS])
    assert (second.title, second.message.content) == ("Round 2", f"<@{room.ben.id}>")
    assert await attacks_of_eteus(room) == 2
    await room.refused(fight_it_out(room.ann, second), "already")


async def test_it_may_be_picked_after_ones_turn_and_lets_a_burn_go(room):
    board = await alone(room, saved=1)
    await room.ann.click(board, "Attack", dice=MISS)
    await fight_it_out(room.ann, board, [*FOE_MISSES, *[*MISS, *FOE_MISSES] * 10])
    assert (await attacks_of_eteus(room), (await room.stored("Eteus")).saved) == (11, 1)


@pytest.mark.parametrize("move", ["Attack", "Pass", "Stop", "Flee", "Invoke Fear", "Burn", "away"])
async def test_any_other_move_of_his_player_stops_it(room, move):
    board = await together(room)
    await room.gm("gm adjust", character="Eteus", what="saved", amount=1)
    await fight_it_out(room.ann, board, MISS)
    if move == "away":
        await room.ann("hero away", order="defend")
    elif move in ("Attack", "Pass", "Burn"):
        await room.ann.click(board, move, dice=[19] if move == "Burn" else [])
    else:
        await room.ann.pick(board, "Something else", move)
    await room.ben.click(board, "Attack", dice=[*MISS, *FOE_MISSES])
    assert ((await room.battle()).round, await attacks_of_eteus(room)) == (2, 1)
    assert "fighting it out" not in latest_board(room)


async def test_nobody_else_stops_it(room):
    board = await together(room)
    await fight_it_out(room.ann, board, MISS)
    await room.refused(room.ben.pick(board, "Something else", "Stop"), "No hero of yours")


async def test_its_later_attacks_do_not_keep_a_deadline_from_pausing(room):
    await room.gm("table settings", turn_time="1d")
    board = await together(room)
    await room.ben.click(board, "Join")
    await fight_it_out(room.ann, board, MISS)
    room.spare_dice.faces.extend([19] * 100)
    await room.wait(days=30)
    assert ((await room.battle()).round, await attacks_of_eteus(room)) == (2, 2)


@pytest.mark.parametrize("button", ["Foes act", "Next round"])
async def test_where_the_gm_plays_the_foes_each_round_waits_for_the_gm(room, button):
    await room.leave_foes_to_the_gm()
    board = await alone(room)
    await fight_it_out(room.ann, board, MISS)
    if button == "Foes act":
        await room.gm.click(board, button, dice=[*FOE_MISSES, *MISS])
    else:
        await room.gm.click(await room.gm.click(board, "GM tools"), button, dice=MISS)
    assert ((await room.battle()).round, await attacks_of_eteus(room)) == (2, 2)
    assert "Waiting on the foes" in latest_board(room)


async def test_a_fight_that_was_decided_ends_the_order_for_good(room):
    board = await alone(room)
    await fight_it_out(room.ann, board, [1, *FOE_MISSES, 1])
    await room.gm("gm foe", name="Wolf")
    await room.gm.click(board, "Foes act", dice=[1, *FOE_MISSES])
    assert ((await room.battle()).round, await attacks_of_eteus(room)) == (3, 2)


async def test_undoing_the_foes_turn_goes_back_into_it(room):
    board = await alone(room)
    await fight_it_out(room.ann, board, [*MISS, *FOE_MISSES, *MISS, 1])
    asked = await room.gm.click(await room.gm.click(card_with(room, "GM tools"), ""), "Undo the")
    await room.gm.click(asked, "Confirm")
    assert latest_board(room).startswith("Rounds 1 to 2")
    await room.ann.click(card_with(room, "Foes act"), "", dice=[*FOE_MISSES, 1, *FOE_MISSES, 1])
    assert await room.wounds("Eteus", "Ogre") == [0, 28]


@pytest.mark.parametrize(("kind", "words"), [("named", "damage is named"), ("duel", "A duel")])
async def test_it_is_not_for_named_damage_or_a_duel(room, kind, words):
    if kind == "named":
        await room.gm("table settings", damage="named")
    await room.ann.hero("Eteus")
    board = await room.gm("battle start", duel=kind == "duel", players="Eteus")
    await room.gm("gm foe", name="Wolf")
    assert "Fight it out" not in board.options("Something else")
    menu = board.control("Something else")[1]["custom_id"]
    await room.refused(use(room.ann, menu, values=["fight_out"]), words)


async def test_in_an_episode_the_story_goes_on_within_the_press(room):
    await room.ann.hero("Eteus")
    board = await begin(room, battle(), room.ann)
    await fight_it_out(room.ann, board, [*MISS, *FOE_MISSES, 1, 1])
    assert await scene(room) == "won"
    assert "Rounds 1 to 2" in board.text


async def test_in_a_deadly_episode_it_leaves_deaths_door_to_be_faced(room):
    await room.ann.hero("Eteus", wounds=5)
    board = await begin(room, battle(), room.ann)
    await fight_it_out(room.ann, board, [*MISS, 1, 1])
    eteus = await room.stored("Eteus")
    assert (eteus.at_deaths_door, eteus.dead) == (True, False)
    await press(room.ann, "Face it", dice=[6])
    assert (await room.stored("Eteus")).dead


async def test_rounds_that_a_deadline_sets_off_are_posted_under_its_notice(room):
    await room.gm("table settings", turn_time="1d")
    board = await together(room)
    await room.ben.click(board, "Join")
    await fight_it_out(room.ann, board, MISS)
    # Ben's hero misses and is felled, and Eteus wins alone.
    room.spare_dice.faces.extend([*MISS, 1, 1, *FOE_MISSES, 1])
    await room.wait(days=1)
    notice, fresh, _ping = (plain(raw_text(each)) for each in room.public_cards()[-3:])
    assert notice.startswith("Time is up")
    assert fresh.startswith("Rounds 1 to 3")
    assert "End the battle" not in board.buttons


async def test_the_order_and_a_shared_board_survive_an_export_and_an_import(room):
    board = await together(room)
    await fight_it_out(room.ann, board, MISS)
    await fight_it_out(room.ben, board, [*MISS, *FOE_MISSES, *MISS, *MISS, 12, *MISS])
    file = await (await room.gm("table export")).file()
    _, gm = room.new_server()
    await room.env.settle()
    await gm("roll", dice="d6", faces=[1])
    await gm.confirm("table import", file=("table.json", file))
    moved = await gm("battle status")
    assert "Eteus · done · fighting it out" in moved.text
    asked = await gm.click(await gm.click(moved, "GM tools"), "Undo the foes")
    await gm.click(asked, "Confirm")
    assert (await gm("battle status")).title == "Rounds 1 to 2"
