"""Shield, Feat, Terrify and Flee, from the board."""

import pytest

from rules import beats as b
from tests.any_control import use
from tests.story.pages import chronicle_of


async def step(person, board, move):
    return await person.pick(board, "Something else", move)


async def stance(room, name):
    return (await room.battle()).stance(*await room.ids_of(name))


async def test_a_shield_is_shown_draws_the_blows_and_ends_with_the_next_turn(room, ford, snapshot):
    await room.ben.click(ford, "Join")
    asked = await step(room.ann, ford, "Shield")
    assert (asked.message.ephemeral, list(asked.options("Shield whom"))) == (
        True,
        ["Private Ed", "Myself"],
    )
    await room.ann.pick(asked, "Shield whom", "Private Ed")
    assert "shields Private Ed" in ford.text
    await room.gm.click(ford, "Foes act", dice=[4, 15, 2, 3])
    assert await room.wounds("Eteus", "Private Ed") == [2, 0]
    assert ford.text == snapshot
    await room.refused(room.ann("undo"), "Only a GM")
    ford = await room.ben.click(ford, "Pass")
    await room.ann.click(ford, "Pass")
    assert (await stance(room, "Eteus")).shielding is None


async def test_a_player_may_undo_a_shield_that_nobody_has_attacked(room, ford):
    await room.ann.pick(await step(room.ann, ford, "Shield"), "Shield whom", "Myself")
    await room.ann.confirm("undo")
    assert (await stance(room, "Eteus")).shielding is None
    await room.ann.click(ford, "Attack", dice=[8])


async def test_a_feat_is_picked_described_and_told_with_its_hubris(room, ford, snapshot):
    await room.gm("gm foe", name="Chieftain")
    asked = await step(room.ben, ford, "Feat")
    assert list(asked.options("Enemy")) == ["Raider ×2", "Chieftain"]
    assert list(asked.options("Ability")) == snapshot
    await room.ben.pick(asked, "Enemy", "Chieftain")
    form = await room.ben.click(asked, "Describe it")
    await room.ben.submit(form, words="I cut his *girth*", dice=[6, 2])
    assert (await room.stored("Private Ed")).blessings == 3
    assert ford.text == snapshot
    await room.ann.pick(ford, "Attack whom?", "Chieftain", dice=[10])
    assert await room.wounds("Chieftain") == [5]
    await room.gm.click(ford, "Foes act", dice=[18, 18])
    assert "Chieftain lost a turn" in ford.text
    assert (await stance(room, "Chieftain")).lost_last_turn


async def test_a_feat_with_a_skill_and_a_prayer_are_burned_and_undone(room, ford):
    await room.gm("gm adjust", character="ed", what="saved", amount=1)
    await room.ben("gear skill", name="Insults")
    asked = await step(room.ben, ford, "Feat")
    await room.ben.pick(asked, "Ability", "Social")
    await room.ben.pick(asked, "Skill", "Insults")
    await room.ben.click(asked, "Try the feat", dice=[3, 2])
    feat = await room.entry()
    assert ((await room.stored("Private Ed")).social, feat.text) == (2, "(skill: Insults)")
    await room.ben.click(ford, "Burn", dice=[1])
    assert (await room.stored("Private Ed")).social == 1
    assert (await stance(room, "Raider 1")).reeling
    await room.gm.confirm("undo", entry=feat.number + 1)
    assert ((await stance(room, "Raider 1")).reeling, "Burn" in ford.controls) == (False, True)
    await room.gm.confirm("undo", entry=feat.number)
    assert (await stance(room, "Private Ed")).feats == ()


async def test_terror_is_burned_into_a_rout_which_the_story_tells(room, ford):
    await room.gm("gm adjust", character="Eteus", what="saved", amount=1)
    asked = await step(room.ann, ford, "Terrify")
    assert "Rout 1 · 5%" in asked.text
    await room.ann.click(asked, "Terrify", dice=[9])
    await room.ann.click(ford, "Burn", dice=[1, 4, 6])
    assert "Raider ×2 fled" in ford.text
    assert "the heroes hold the field" in ford.text
    assert "Animism" not in ford.text + (await room.ann("log")).text
    assert "against Animism 3" in (await room.gm("log")).text
    await room.gm.confirm("battle end", dice=[1])
    assert not (await room.stored("Raider 1")).retired
    rout = "Eteus spread terror, and 2 enemies broke and ran."
    assert rout in (await room.ann("recap")).text
    assert rout in (await chronicle_of(room.ann)).text


async def test_one_who_flees_shares_in_the_end_and_only_a_gm_brings_them_back(room, ford):
    await room.ann.click(await step(room.ann, ford, "Flee"), "Flee", dice=[2])
    assert "Eteus · fled" in ford.text
    await room.refused(room.ann.click(ford, "Join"), "already")
    await room.refused(room.ann.click(ford, "Attack"), "has left the fight")
    await room.gm("battle add", character="Eteus")
    await room.gm.confirm("undo")
    await room.ben.click(ford, "Pass")
    assert "no hero stands" in ford.text
    await room.gm.confirm("battle end", dice=[1])
    assert (await room.stored("Eteus")).deeds == 1
    assert "Eteus fled." in (await room.ann("recap")).text


async def test_the_story_tells_the_feat_that_turned_a_fight(room, ford):
    form = await room.ann.click(await step(room.ann, ford, "Feat"), "Describe it")
    await room.ann.submit(form, words="a trip", dice=[1])
    await room.ben.click(ford, "Attack", dice=[2])
    await room.gm.click(ford, "Foes act", dice=[6])
    assert await room.beats(b.NerveTested)
    await room.gm.confirm("battle end", dice=[1, 1])
    recap = (await room.ann("recap")).text
    assert "Eteus's feat of Agility (“a trip”) laid Raider 1 open." in recap
    assert "1 enemy broke and ran." in recap


async def test_an_attack_takes_a_few_words_which_an_erasure_finds(room, ford):
    await room.ann("attack", target="Raider", action="over the rim", dice=[8])
    assert "Raider 1, Javelin" in ford.text
    assert "“over the rim”" in ford.text
    await room.ann.confirm("privacy erase")
    assert "over the rim" not in str(await room.dump())


async def test_a_player_with_two_heroes_picks_whose_move_it_is(room, ford):
    await room.ann.hero("Achilles")
    await room.ann.click(ford, "Join")
    asked = await step(room.ann, ford, "Flee")
    await room.ann.click(asked, "For Eteus")
    await room.ann.click(asked, "Flee", dice=[1])
    assert (await stance(room, "Eteus")).withdrawn == "fled"


async def test_bad_input_costs_no_turn_and_no_words(room, ford):
    await room.ben.click(ford, "Join")
    anns, shield = await step(room.ann, ford, "Feat"), await step(room.ann, ford, "Shield")
    bens = await step(room.ben, ford, "Feat")
    again = bens.control("Try the feat")[1]["custom_id"]
    await room.ben.click(bens, "Try the feat", dice=[1])
    form = await room.ann.click(anns, "Describe it")
    refusal = await room.refused(room.ann.submit(form, words="my words"), "reeling already")
    assert await refusal.file() == b"my words"
    await room.refused(use(room.ben, again), "has acted")
    await room.refused(room.gm("attack", character="Raider 1", target="ed"), "is reeling")
    await room.gm("damage", amount=20, target="ed")
    await room.refused(room.ann.pick(shield, "Shield whom", "Private Ed"), "has fallen")
    await room.gm("heal", amount=20, target="ed")

    await room.ann.click(await step(room.ann, ford, "Terrify"), "Terrify", dice=[9])
    ford = await room.gm.click(ford, "Foes act", dice=[18])
    await room.refused(room.ann.click(anns, "Try the feat"), "That was for round 1")
    await room.refused(step(room.ann, ford, "Terrify"), "once a battle")
    again = again.replace("move:1:1:", "move:1:2:")
    await room.refused(use(room.ben, again), "has used Kit")
    await room.refused(use(room.ben, again.replace("kit", "wit")), "just lost a turn")


@pytest.mark.parametrize(
    ("options", "settings", "offered", "why"),
    [({"fearless": True}, "reckoned", 4, "fearless"), ({}, "named", 0, "damage is named")],
)
async def test_a_battle_without_terror(room, options, settings, offered, why):
    await room.ann.hero()
    await room.gm("table settings", damage=settings)
    board = await room.gm("battle start", **options)
    await room.gm("gm foe", name="Wolf")
    assert len(board.options("Something else")) == offered + 4
    menu = board.control("Something else")[1]["custom_id"]
    await room.refused(use(room.ann, menu, values=["terrify"]), why)


async def shield(person, board, friend):
    step = await person.pick(board, "Something else", "Shield")
    await person.pick(step, "Shield whom", friend)


async def test_a_hero_who_is_called_can_be_shielded_and_is_covered_on_joining(room, ford):
    await shield(room.ann, ford, "Private Ed")
    assert "Eteus · done · shields Private Ed" in ford.text
    await room.ben.click(ford, "Attack", dice=[19, 19])
    await room.gm.click(ford, "Foes act", dice=[19, 19])
    assert "Raider ×2 → Eteus" in ford.text


async def test_the_step_and_the_board_say_that_one_who_shields_is_not_covered(room, ford):
    await shield(room.ann, ford, "Private Ed")
    step = await room.ben.pick(ford, "Something else", "Shield")
    assert "Eteus covers Private Ed now, but one who shields is not covered" in step.text
    [eteus, _myself] = step.control("Shield whom")[1]["options"]
    assert eteus["description"].startswith("Not covered while shielding")
    await room.ben.pick(step, "Shield whom", "Myself")
    assert "shields Private Ed, who is shielding and so not covered" in ford.text


async def test_they_say_which_of_two_shields_covers_a_friend(room, ford):
    third = room.person()
    await third.hero("Achilles")
    await shield(room.ann, ford, "Private Ed")
    step = await third.pick(ford, "Something else", "Shield")
    options = {o["label"]: o.get("description") for o in step.control("Shield whom")[1]["options"]}
    assert options["Private Ed"].startswith("Covered by Eteus already")
    await third.pick(step, "Shield whom", "Private Ed")
    await room.ben.click(ford, "Join")
    assert "shields Private Ed, whom Eteus covers first" in ford.text
