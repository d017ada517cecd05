"""A battle in rounds, played from its board."""

from datetime import timedelta
from itertools import count

import pytest

from rules.beats import Struck, last_roll
from tests.any_control import use
from tests.strategies import SeededDice

HEROES = ("Eteus", "Private Ed", "Alexander", "Achilles")


def public_messages(room):
    return len(room.channel.history(viewer=room.person().actor))


async def test_four_heroes_against_six_foes_take_four_clicks_and_one_message_a_round(room):
    players = [room.ann, room.ben, room.person(), room.person()]
    for player, hero in zip(players, HEROES, strict=True):
        await player("hero pregen", template=hero)
    board = await room.gm("battle start", fearless=True)
    await room.gm("gm foe", name="Spearman", count=6)
    names = [*HEROES, *(f"Spearman {n}" for n in range(1, 7))]
    before = {name: await room.stored(name) for name in names}
    room.spare_dice = dice = SeededDice(7)

    rounds = []
    for number in count(1):
        messages, clicks = public_messages(room), []
        for player, hero in zip(players, HEROES, strict=True):
            if "Attack" in board.buttons and not (await room.stored(hero)).down:
                clicks.append(await player.click(board, "Attack"))
        if "End the battle" in board.buttons:
            break
        forms = sum(bool(click.result.modal) for click in clicks)
        rounds.append((len(clicks), forms, public_messages(room) - messages))
        assert not board.message.components or board.buttons == ["Whole round"]
        board = clicks[-1]
        assert board.title == f"Round {number + 1}"
    assert rounds == [(4, 0, 1)] * 4

    # Every sheet, worked out again from the dice alone.
    ids = dict(zip(await room.ids_of(*names), names, strict=True))
    wounds, faces = dict.fromkeys(names, 0), []
    for row in await room.rows("entries"):
        entry = await room.entry(row["number"])
        faces += [die.face for die in entry.dice]
        if entry.kind == "attack":
            attacker, target = (
                before[ids[entry.character_ids[0]]],
                before[ids[entry.details.target]],
            )
            face, body = (
                last_roll(entry.beats).face,
                attacker.strength + attacker.stamina + attacker.agility,
            )
            guard = (
                0
                if face == 1
                else target.agility + (target.armour.protection if target.armour else 0)
            )
            if face <= body:
                wounds[target.name] += max(0, body - face + attacker.weapon.damage - guard)
    assert faces == [face for _, face in dice.rolled]
    assert await room.wounds(*names) == list(wounds.values())
    assert all(wounds[name] >= 11 for name in names[4:])

    await room.gm.click(await room.gm.click(board, "End the battle"), "Confirm")
    assert await room.battle() is None
    for name in names:
        sheet, gained = await room.stored(name), 1 if name in HEROES else 0
        assert (sheet.deeds, sheet.retired) == (before[name].deeds + gained, not gained)


async def test_a_round_shows_its_dice_and_sums_and_pings_who_is_next(room, board, snapshot):
    await room.ann.click(board, "Attack", dice=[17, 8])
    await room.ben.pick(board, "Attack whom?", "Raider 2", dice=[1])
    assert await room.wounds("Raider 1", "Raider 2") == [4, 12]
    assert board.text == snapshot
    ended = await room.gm.click(board, "Foes act", dice=[3, 2])  # its nerve holds
    assert await room.wounds("Eteus", "Private Ed") == [3, 0]
    assert ended.text == snapshot
    assert room.sent()[-1]["allowed_mentions"]["users"] == sorted([room.ann.id, room.ben.id])


async def test_attack_goes_for_the_last_target_until_it_falls(room, board):
    await room.ann("attack", target="Raider 2", dice=[8])
    for dice, wounds in (([2], [0, 14]), ([8], [4, 14])):
        board = await room.gm.click(await room.gm.click(board, "GM tools"), "Next round")
        await room.ann.click(board, "Attack", dice=dice)
        assert await room.wounds("Raider 1", "Raider 2") == wounds


async def test_bad_input_gets_a_sentence_and_costs_no_turn(room, board):
    target_menu = board.control("Attack whom?")[1]
    await room.ann.click(board, "Attack", dice=[1])
    await room.refused(room.ann.click(board, "Attack"), "has acted")
    await room.refused(room.ann.click(board, "Pass"), "has acted")
    await room.refused(room.ann("attack", target="Raider 2"), "has acted")
    stale = use(room.ben, target_menu["custom_id"], [target_menu["options"][0]["value"]])
    await room.refused(stale, "Raider 1 has fallen")
    await room.refused(room.ben("attack", target="Eteus"), "no duel")
    await room.refused(room.ben.click(board, "Foes act"), "Only a GM")
    await room.ben("damage", amount=9, target="Private Ed")
    await room.refused(room.ben.click(board, "Attack"), "Death's Door")
    await room.ben("heal", amount=1)
    await room.ben.click(board, "Attack", dice=[9])
    assert await room.wounds("Raider 2") == [1]


async def test_a_double_click_never_reaches_into_the_next_round(room, board):
    old = [board.control(label)[1]["custom_id"] for label in ("Attack", "Pass", "Foes act")]
    await room.ann.click(board, "Join")
    await room.gm.click(board, "Foes act", dice=[15, 15])
    await room.ann.click(board, "Pass")
    assert (await room.battle()).round == 2
    for person, custom_id in zip((room.ann, room.ann, room.gm), old, strict=True):
        await room.refused(use(person, custom_id), "this is round 2")


async def test_a_miss_is_burned_from_the_next_rounds_board_and_uses_no_turn(room, board):
    await room.gm("gm adjust", character="Eteus", what="saved", amount=1)
    await room.ann.click(board, "Attack", dice=[17, 18])
    assert "may Burn" in board.text
    await room.refused(room.ben.click(board, "Burn"), "no failure")
    board = await room.gm.click(board, "Foes act", dice=[15, 15])
    await room.ann.click(board, "Burn", dice=[8])
    assert (await room.wounds("Raider 1"), (await room.stored("Eteus")).saved) == ([4], 0)
    await room.ann.click(board, "Attack", dice=[8])
    assert await room.wounds("Raider 1") == [8]


@pytest.mark.parametrize("since", ["a hit on the hero", "the target's fall"])
async def test_the_offer_of_a_burn_lapses(room, board, since):
    await room.gm("gm adjust", character="Eteus", what="saved", amount=1)
    await room.ann.click(board, "Attack", dice=[17, 18])
    burn = board.control("Burn")[1]["custom_id"]
    if since == "a hit on the hero":
        await room.gm("attack", character="Raider 1", target="Eteus", dice=[2])
    else:
        await room.ben.click(board, "Attack", dice=[1])
    await room.refused(use(room.ann, burn), "no failure")


async def test_a_player_with_two_fighters_is_asked_in_private(room, board):
    await room.ann.click(board, "Join")
    await room.ann.hero("Alexander")
    await room.ann.click(board, "Join")
    asked = await room.ann.click(board, "Attack")
    await room.ann.pick(asked, "Attack for", "Eteus", dice=[8])
    assert "Eteus → Raider 1" in board.text
    await room.ann.click(board, "Attack", dice=[15])
    assert "Alexander → Raider 1" in board.text


async def test_a_duel_needs_the_gm_and_a_rival_who_has_joined(room):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    board = await room.gm("battle start", duel=True)
    await room.ann.click(board, "Join")
    await room.refused(room.ann("attack", target="Ed"), "not in this battle")
    await room.ben.click(board, "Join")
    await room.ann.click(board, "Attack", dice=[1])
    assert await room.wounds("Private Ed") == [14]
    assert board.buttons[0] == "End the battle"


async def test_a_berserkers_fury_comes_before_his_die_and_stays_through_a_burn(room, board):
    await room.ann.hero("Eteus", name="Ulf", berserker=True, saved=1)
    await room.ann.click(board, "Attack", dice=[19, 19])
    await room.ann.click(board, "Burn", dice=[17])
    ulf = await room.stored("Ulf")
    assert (ulf.rage, ulf.madness, await room.beat(Struck)) == (1, 1, Struck(0, 2, 3))


async def test_changes_made_elsewhere_redraw_the_board(room, board):
    await room.ann("attack", target="Raider 1", dice=[8])
    assert "Wounded: Raider 1" in board.text
    await room.gm("damage", amount=3, target="Eteus")
    assert "10/13 Eteus" in board.text
    await room.ann("heal", amount=1)
    assert "11/13 Eteus" in board.text
    await room.ann.confirm("undo")
    assert "10/13 Eteus" in board.text


async def test_undo_takes_back_a_round_then_a_foes_turn_then_any_ones_attack(room, board):
    await room.ann.click(board, "Attack", dice=[8])
    attack = (await room.entry()).number
    await room.ben.pick(board, "Attack whom?", "Raider 2", dice=[8])
    before = await room.rows("characters")
    await room.gm.click(board, "Foes act", dice=[2, 2])
    await room.refused(room.gm("undo", entry=attack), "first undo")
    await room.gm.confirm("undo")
    await room.gm.confirm("undo")
    assert (await room.rows("characters"), (await room.battle()).round) == (before, 1)
    await room.gm.confirm("undo", entry=attack)
    assert await room.wounds("Raider 1", "Raider 2") == [0, 2]
    board = await room.ann("battle status")
    await room.refused(room.ben.click(board, "Attack"), "has acted")
    await room.ann.click(board, "Attack", dice=[7])
    assert await room.wounds("Raider 1") == [5]


async def test_a_board_works_a_week_and_a_restart_later_in_a_hidden_channel(room, board):
    await room.ann.click(board, "Attack", dice=[8])
    room.now += timedelta(weeks=1)
    await room.restart()
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    room.env.inject_error("POST", "/channels/*", status=403, code=50001, times=None)
    await room.ben("attack", target="Raider 2", dice=[8])
    assert "Private Ed →" not in board.text
    tools = await room.gm.click(board, "GM tools")
    assert "Private Ed →" in board.text
    await room.restart()
    fled = await room.gm.pick(await room.gm.click(tools, "Foes flee"), "Who flees?", "Raider 2")
    assert "Fled: Raider 2" in fled.public
    assert (await room.gm.click(fled, "Foes act", dice=[1, 15])).title == "Round 2 · The ford"


async def test_a_battle_keeps_the_setting_that_it_began_with(room, board):
    await room.gm("table settings", damage="named")
    await room.ann.click(board, "Attack", dice=[8])
    assert await room.wounds("Raider 1") == [4]
    await room.gm.confirm("battle end", dice=[1])
    named = await room.gm("battle start")
    assert "After a hit, press Damage" in named.text
    await room.gm("gm foe", name="Wolf")
    await room.ann("attack", target="Wolf", dice=[8])
    assert ("Damage" in named.buttons, await room.wounds("Wolf")) == (True, [0])


@pytest.mark.parametrize("ended_from", ["the board", "GM tools"])
async def test_a_past_board_does_not_go_on_telling_what_was_undone(room, board, ended_from):
    await room.ann.click(board, "Attack", dice=[8])
    if ended_from == "the board":
        latest = await room.gm.click(board, "Foes act", dice=[2, 15])
    else:
        latest = await room.gm.click(await room.gm.click(board, "GM tools"), "Next round")
    assert "A hit for 4" in board.text
    await room.gm.confirm("undo")
    assert "reopened" in board.text
    assert "A hit" not in board.text
    assert latest.title == "Round 1 · The ford"


async def test_nobody_is_told_to_wait_for_a_round_that_will_not_come(room, board):
    attack, foes_act = (board.control(name)[1]["custom_id"] for name in ("Attack", "Foes act"))
    await room.ann.click(board, "Attack", dice=[1])
    await room.ben.click(board, "Attack", dice=[1])
    await room.refused(use(room.ann, attack), "the fighting is over")
    await room.refused(use(room.gm, foes_act), "No foe is left")


async def test_the_gm_sees_the_body_that_a_raging_hero_rolls_against(room, board):
    await room.ann.confirm("berserk rite")
    await room.ann.click(board, "Join")
    numbers = await room.gm.click(await room.gm.click(board, "GM tools"), "Numbers")
    assert "Eteus · Body 17" in numbers.text
