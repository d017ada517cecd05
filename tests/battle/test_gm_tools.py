"""What a GM does in private: tools, foes that players have not met, and a battle's end."""

import pytest

from rules.character import Armour, Weapon


async def page(room, board, job):
    return await room.gm.click(await room.gm.click(board, "GM tools"), job)


async def test_an_aim_lasts_and_comes_before_a_foes_attacker(room, board):
    await room.ben.click(board, "Join")
    await room.ann.click(board, "Attack", dice=[13])
    aiming = await room.gm.pick(await page(room, board, "Aim foes"), "Aim at", "Private Ed")
    await room.gm.pick(aiming, "Which foes?", "Raider 1")
    for wounds in ([1, 4], [2, 8]):
        await room.gm.click(board, "Foes act", dice=[4, 4])
        assert await room.wounds("Eteus", "Private Ed") == wounds
        board = await page(room, board, "Next round")


async def test_the_foes_stop_when_no_hero_stands(room, board):
    await room.ben.click(board, "Join")
    await room.gm.click(board, "Foes act", dice=[1])
    assert (await room.battle()).round == 1
    assert board.buttons[0] == "End the battle"


async def test_the_gm_acts_or_passes_for_the_absent(room, board):
    for player in (room.ann, room.ben):
        await player.click(board, "Join")
    await room.gm.pick(await page(room, board, "Act for"), "Attack for", "Eteus", dice=[8])
    absent = await page(room, board, "Act for")
    passed = await room.gm.pick(absent, "Pass for", "Private Ed", "Raider 1", "Raider 2")
    assert (await room.wounds("Raider 1"), passed.title) == ([4], "Round 2 · The ford")
    assert not board.message.components


async def test_overreach_on_a_miss_ends_the_offer_of_a_burn(room, board):
    await room.gm("gm adjust", character="Eteus", what="saved", amount=1)
    await room.ann.click(board, "Attack", dice=[17, 15])
    offer = await room.gm.pick(await page(room, board, "Overreach"), "Pick a miss", "Eteus")
    await room.gm.click(offer, "2 wounds")
    assert await room.wounds("Eteus") == [2]
    assert "Burn" not in board.buttons


async def test_foes_who_flee_or_yield_are_not_retired_and_can_come_back(room, board):
    await room.ann.click(board, "Join")
    await room.gm.pick(await page(room, board, "Foes yield"), "Who yields?", "Raider 1", "Raider 2")
    await room.refused(room.ann("attack", target="Raider 1"), "has yielded")
    assert board.buttons[0] == "End the battle"
    await room.gm("battle add", character="Raider 2")
    await room.ann.click(board, "Attack", dice=[1])
    await room.gm.confirm("battle end", dice=[1])
    assert [(await room.stored(f"Raider {n}")).retired for n in (1, 2)] == [False, True]
    await room.gm.pick(
        await page(room, await room.gm("battle start"), "Bring in"), "Bring", "Raider 1"
    )
    assert await room.roster() == ["Raider 1"]


async def test_a_foe_borrows_its_numbers_only_when_body_is_left_out(room):
    await room.refused(room.gm("gm foe", name="Hydra"), "give a body")
    assert (await room.gm("gm foe", name="Hydra", body=30, armour=3, skilled=True)).private
    await room.gm("damage", amount=5, target="Hydra")
    offered = await room.gm.suggestions("gm foe", "name")
    assert (len(offered), await room.ann.suggestions("gm foe", "name")) == (7, [])
    await room.gm("gm foe", name=offered[0], weapon=5)
    second = await room.stored("Hydra 2")
    assert (second.hit_points, second.armour) == (30, Armour("Armour", 3))
    assert second.weapon == Weapon("Weapon", 5, "skilled")
    await room.gm("gm foe", name="Lion", body=6)
    lion = await room.stored("Lion")
    assert (lion.hit_points, lion.weapon.damage) == (6, 2)


async def test_a_hidden_foe_reaches_no_player_until_it_joins(room):
    await room.ann.hero()
    seen = [
        await room.gm("gm foe", name="Sphinx", body=20),
        await room.gm("gm adjust", character="Sphinx", what="saved", amount=1),
        await room.gm("gear weapon", name="Axe", character="Sphinx"),
        await room.gm("sheet", character="Sphinx", public=True),
        await room.gm("check", ability="wit", character="Sphinx", secret=True, dice=[1]),
        board := await room.gm("battle start"),
    ]
    told = [each.public for each in seen]
    for command, options in (
        ("log", {}),
        ("party", {}),
        ("sheet", {"character": "Sph"}),
        ("sheet", {"character": "Sphynx"}),
        ("log", {"character": "Sph"}),
        ("damage", {"amount": 1, "target": "Sph"}),
        ("versus", {"form": "bout", "against": "Sph"}),
        ("odds", {"ability": "body", "target": "Sph"}),
        ("undo", {"entry": 2}),
    ):
        told.append((await room.ann(command, **options)).text)
    for command, option in (("sheet", "character"), ("damage", "target"), ("versus", "against")):
        told += await room.ann.suggestions(command, option)
    assert [text for text in told if "Sphinx" in text] == []
    await room.gm.pick(await page(room, board, "Bring in"), "Bring in", "Sphinx")
    assert await room.ann.suggestions("attack", "target") == ["Sphinx"]


async def test_no_number_of_a_foes_reaches_a_player(room):
    """Body 17 of 17 hit points, guard 12, weapon 7. It is left with 14."""
    await room.leave_foes_to_the_gm()
    await room.ann.hero("Achilles")
    board = await room.gm("battle start")
    await room.gm("gm foe", name="Ogre", body=17, armour=7, weapon=7)
    await room.ann.click(board, "Attack", dice=[6])
    await room.gm.click(board, "Foes act", dice=[9])
    assert await room.wounds("Ogre", "Achilles") == [3, 5]
    secrets = ("17", "guard 12", "weapon 7", "14")
    for seen in (
        board,
        await room.ann("log"),
        await room.ann("odds", ability="body", target="Ogre"),
    ):
        text = seen.text.replace("<t:1767225600:f>", "")
        assert [secret for secret in secrets if secret in text] == []
    for secret in secrets:
        numbers = await page(room, await room.gm("battle status"), "Numbers")
        assert secret in numbers.text


async def test_the_end_is_one_short_card_and_the_gm_says_who_lives(room, board, snapshot):
    await room.ann.click(board, "Attack", dice=[1])
    await room.ben.click(board, "Join")
    for hero in ("Eteus", "Private Ed"):
        await room.gm("damage", amount=20, target=hero)
    end = await room.gm.confirm("battle end", dice=[1, 1])
    assert end.public == snapshot
    assert (await room.ann.click(end, "Details")).text.count("Death's Shadow") == 2
    await room.refused(room.ann.click(end, "Death's Door"), "Only a GM")
    door = await room.gm.click(end, "Death's Door")
    await room.gm.pick(door, "Lives", "Eteus")
    await room.gm.pick(door, "Dies", "Private Ed")
    assert (await room.wounds("Eteus"), (await room.stored("Private Ed")).dead) == ([12], True)


@pytest.mark.parametrize(
    ("options", "left"),
    [({}, [0, 0]), ({"amount": 2}, [3, 1]), ({"players": "Eteus"}, [0, 3])],
)
async def test_the_party_rests(room, options, left):
    await room.ann.hero("Eteus", wounds=5)
    await room.ben.hero(wounds=3)
    await room.gm("gm rest", **options)
    assert await room.wounds("Eteus", "Private Ed") == left
    await room.gm.confirm("undo")
    assert await room.wounds("Eteus", "Private Ed") == [5, 3]


async def test_a_deed_is_awarded_by_name_to_each(room):
    await room.ann.hero("Eteus")
    await room.ben.hero(deeds=4)
    await room.gm("gm deed", text="held the ford")
    assert [(await room.stored(name)).deeds for name in ("Eteus", "Private Ed")] == [1, 5]
    assert (await room.entry()).text == "held the ford"


async def test_a_success_of_discord_says_what_it_may_mean(room):
    await room.ann.hero("Achilles")
    assert "council" in (await room.ann("check", ability="discord", dice=[5])).text
    assert "council splits" not in (await room.ann("check", ability="discord", dice=[19])).text


@pytest.mark.usefixtures("board")
async def test_a_skill_and_a_target_change_the_check_and_the_odds(room):
    await room.ann("gear skill", name="Riding")
    await room.ann("check", ability="agility", skill="riding", dice=[6, 2])
    assert (await room.rolled()).face == 2
    await room.refused(room.ann("check", ability="agility", skill="Sailing"), "Riding")
    assert "97.2%" in (await room.ann("odds", ability="agility", skill="Riding")).text
    for person, sees_damage in ((room.ann, False), (room.gm, True)):
        odds = await person("odds", ability="body", target="Raider 1", character="Eteus")
        assert ("87.8%" in odds.text, "damage" in odds.text) == (True, sees_damage)
