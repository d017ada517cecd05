"""Battles in which the table names each hit's damage. They have the same board as any other."""

import pytest


@pytest.fixture
async def board(room):
    """Ann's Private Ed, with Body 9 and a skilled rifle, has yet to join against a Wolf."""
    await room.gm("table settings", damage="named")
    await room.ann.hero()
    card = await room.gm("battle start")
    await room.gm("gm foe", name="Wolf", body=20)
    return card


async def name(person, board, *amounts, dice=()):
    form = await person.click(board, "Damage")
    return await person.submit(form, dice, **dict(zip(form.fields, amounts, strict=False)))


async def test_a_hit_waits_for_its_damage_and_gear_adds_nothing(room, board, snapshot):
    await room.ann.click(board, "Attack", dice=[3])
    assert await room.wounds("Wolf") == [0]
    assert board.text == snapshot
    await name(room.ann, board, "4")
    assert await room.wounds("Wolf") == [4]
    assert "Damage" not in board.buttons
    assert board.text == snapshot


async def test_a_skilled_weapon_rerolls_nothing_and_a_burned_hit_waits_too(room, board):
    await room.gm("gm adjust", character="ed", what="saved", amount=1)
    await room.ann.click(board, "Attack", dice=[15])
    assert "Damage" not in board.buttons
    await room.ann.click(board, "Burn", dice=[2])
    await name(room.ann, board, "5")
    assert await room.wounds("Wolf") == [5]


async def test_a_hit_holds_up_no_round_and_lapses_when_the_next_one_ends(room, board):
    await room.ann.click(board, "Attack", dice=[3])
    second = await room.gm.click(board, "Foes act", dice=[19])
    assert (second.title, "Damage" in second.buttons) == ("Round 2", True)
    form = await room.ann.click(second, "Damage")
    third = await room.gm.click(await room.gm.click(second, "GM tools"), "Next round")
    assert (third.title, "Damage" in third.buttons) == ("Round 3", False)
    await room.refused(room.ann.submit(form, **dict.fromkeys(form.fields, "4")), "lapsed")


async def test_a_hit_lapses_for_good_when_its_target_falls(room, board):
    await room.ann.click(board, "Attack", dice=[3])
    await room.gm("damage", amount=20, target="Wolf")
    await room.gm("heal", amount=20, target="Wolf")
    assert "Damage" not in board.buttons


async def test_only_its_player_or_a_gm_names_a_hit_and_only_a_gm_a_foes(room, board):
    await room.ben.hero("Eteus")
    await room.ben.click(board, "Join")
    await room.ann.click(board, "Attack", dice=[3])
    await room.gm.click(board, "Foes act", dice=[3])
    await room.refused(room.ben.click(board, "Damage"), "No hit of yours")
    own = await room.ann.click(board, "Damage")
    assert len(own.fields) == 1
    await name(room.gm, board, "", "2")
    await name(room.gm, board, "6")
    assert await room.wounds("Wolf", "Private Ed") == [6, 2]
    await room.refused(room.ann.submit(own, **dict.fromkeys(own.fields, "4")), "has been dealt")


async def test_an_undone_amount_can_be_named_again(room, board):
    await room.ann.click(board, "Attack", dice=[3])
    await name(room.ann, board, "44")
    await room.ann.confirm("undo")
    await name(room.ann, board, "4")
    assert await room.wounds("Wolf") == [4]


@pytest.mark.parametrize(
    ("typed", "faces", "wounds"), [("2D6 + 1 spear", [3, 4], 9), ("d6", [4], 5), ("d4-3", [1], 1)]
)
async def test_an_amount_may_be_dice_and_rage_adds_to_it(room, board, typed, faces, wounds):
    await room.ann.confirm("berserk rite")
    await room.ann.click(board, "Attack", dice=[3])
    await name(room.ann, board, typed, dice=faces)
    assert await room.wounds("Wolf") == [wounds]
    assert (await room.entry()).details.throw == (await room.entry()).number - 1


async def test_other_amounts_are_refused_and_quoted(room, board):
    await room.ann.click(board, "Attack", dice=[3])
    for typed in ("lots", "10000", "2d6!", "1.5", "²", "-1"):
        await room.refused(name(room.ann, board, typed), typed)
    await room.refused(name(room.ann, board, "200d6"), "100 dice")


async def test_a_gm_wounds_anyone_from_the_tools_and_is_shown_the_end(room, board, snapshot):
    await room.ann.click(board, "Join")
    tools = await room.gm.click(board, "GM tools")
    for amount, dice, over in (("d6+1", [3], False), ("16", [], True)):
        form = await room.gm.click(tools, "Damage")
        blow = await room.gm.submit(form, dice, target_0=["Wolf"], amount=amount)
        assert ("End the battle" in blow.controls) is over
        assert blow.public == snapshot
    await room.refused(room.ann.click(blow, "End the battle"), "Only a GM")
    await room.gm.click(await room.gm.click(blow, "End the battle"), "Confirm", dice=[1])
    await room.refused(room.gm.click(blow, "End the battle"), "That battle is over")


@pytest.mark.parametrize("fate", ["falls", "dies", "flees"])
async def test_a_hit_still_waits_whatever_becomes_of_its_attacker(room, board, fate):
    await room.ann.click(board, "Join")
    await room.gm.click(board, "Foes act", dice=[3])
    if fate == "falls":
        await room.gm("damage", amount=20, target="Wolf")
    elif fate == "dies":
        await room.gm("gm mark", character="Wolf", state="dead")
    else:
        tools = await room.gm.click(await room.gm.click(board, "GM tools"), "Foes flee")
        await room.gm.pick(tools, "Who", "Wolf")
    assert "Wolf → Private Ed" in board.text
    assert "Wolf → Private Ed" in (await room.gm("battle end")).text
    await name(room.gm, board, "4")
    assert await room.wounds("Private Ed") == [4]
    assert "Damage" not in board.buttons


@pytest.mark.parametrize(
    ("who", "by"), [("ann", {}), ("ann", {"by": "ed"}), ("gm", {}), ("gm", {"by": "ed"})]
)
async def test_typed_damage_settles_the_hit_that_waits(room, board, who, by):
    await room.ann.click(board, "Attack", dice=[3])
    await getattr(room, who)("damage", amount=4, target="Wolf", **by)
    assert "Damage" not in board.buttons
    assert await room.wounds("Wolf") == [4]
    await room.gm.confirm("undo", entry=(await room.entry()).number)
    assert "Damage" in board.buttons


async def test_it_settles_a_fallen_foes_hit_too_and_never_anothers(room, board):
    await room.ben.hero("Eteus")
    await room.ann.click(board, "Attack", dice=[3])
    await room.ben.click(board, "Join")
    await room.gm.click(board, "Foes act", dice=[3])
    await room.ben("damage", amount=2, target="Wolf")
    assert "Private Ed → Wolf and Wolf → Private Ed" in board.text
    await room.ann("damage", amount=18, target="Wolf")
    await room.ann("damage", amount=3, target="ed", by="Wolf")
    assert await room.wounds("Private Ed") == [3]
    assert "Damage" not in board.buttons
