"""Cards say beforehand what a choice will cost, and who is in danger."""

import pytest

from bot.cards.core.narration import LINES


async def test_the_rite_shows_what_it_buys(room):
    await room.ann.hero("Alexander", wounds=1)
    question = await room.ann("berserk rite")
    assert "Body 15 → 18, HP 14 → 26" in question.text
    rite = await room.ann.click(question, "Confirm")
    assert "Animism adds to Body (now 18, the most there is)" in rite.public


@pytest.mark.parametrize(("setting", "odds"), [("any", "dooms on any roll"), ("six", "16.7%")])
async def test_a_madness_check_at_six_gives_the_true_risk(room, setting, odds):
    await room.gm("table settings", seventh_point=setting)
    await room.ann.hero(madness=6)
    assert odds in (await room.ann("madness")).text


@pytest.mark.parametrize(("wounds", "falls"), [(8, False), (9, True)])
async def test_nightfall_warns_and_tells_of_deaths_door(room, wounds, falls):
    await room.ann.hero(rage=1, madness=2, wounds=wounds)
    question = await room.gm("gm night")
    assert ("at Death's Door by nightfall unless healed" in question.text) is falls
    night = await room.gm.click(question, "Confirm", dice=[1])
    assert ("At Death's Door: unable to fight until /heal" in night.public) is falls
    assert any(line in night.public for line in LINES["growth"])


@pytest.mark.parametrize("madness", [5, 6])
async def test_whatever_can_doom_says_so_beforehand(room, madness):
    await room.ann.hero(madness=madness, rage=1, wounds=9)
    battle = await room.gm.start_battle()
    await room.ann.click(battle, "Join")
    assert "at Death's Door by nightfall unless healed" in battle.text
    call = await room.gm("gm call", ability="pathos")
    assert "this roll brings a madness check" in call.text
    warned = {
        "(doomed at 7)" in battle.text,
        "It can doom Private Ed." in call.text,
        "The Shadow can doom Private Ed." in (await room.gm("battle end")).text,
        "a 6 dooms" in (await room.gm("gm night")).text,
    }
    assert warned == {madness == 6}
    assert "madness check" not in (await room.gm("gm call", ability="wit")).text


async def test_a_revived_hero_who_is_still_doomed_is_told_so(room):
    await room.ann.hero(madness=7)
    await room.ann.confirm("berserk night")
    assert "Still doomed" in (await room.gm("gm mark", character="ed", state="alive")).public


@pytest.mark.parametrize(("face", "forfeits"), [(2, True), (3, False)])
async def test_a_burn_that_would_cost_a_prayers_lesson_says_so_first(room, face, forfeits):
    await room.ann.hero(saved=1)
    call = await room.gm("gm call", ability="social")
    await room.ann.click(call, "Pray", dice=[face])
    assert ("gives up that rise" in call.text) is forfeits
    await room.gm.confirm("undo")
    card = await room.ann("pray", ability="social", dice=[face])
    assert ("gives up that rise" in card.public) is forfeits


@pytest.mark.parametrize("berserker", [False, True])
async def test_a_first_rite_says_that_it_is_for_good(room, berserker):
    await room.ann.hero(berserker=berserker, rage=int(berserker))
    assert ("for good" in (await room.ann("berserk rite")).text) is not berserker


async def test_a_new_hero_is_told_to_swap_before_rolling(room):
    rolled = await room.ann("hero new", name="Kleon", pillar="body", dice=[4, 6, 5, *[3] * 6])
    assert "Before a first check, a hero may have one swap of two dice, and then" in rolled.public
    assert "swap" not in (await room.ann("hero pregen", template="Eteus")).public


async def test_a_wound_that_only_the_rage_bears_is_explained(room):
    await room.ann.hero(rage=1, madness=1)
    assert "only by the rage" not in (await room.ann("damage", amount=8, target="ed")).public
    mortal = (await room.ann("damage", amount=4, target="ed")).public
    assert "Alive only by the rage, which ends at nightfall: 12 wounds against Body 9" in mortal
    assert "/heal 3 to live, or 4 to avoid Death's Door too." in mortal
    assert "Standing only by the rage" in (await room.ann("heal", amount=3)).public
    assert "only by the rage" not in (await room.ann("heal", amount=1)).public


async def test_the_rite_says_how_fast_madness_can_rise(room):
    await room.ann.hero()
    question = (await room.ann("berserk rite")).text
    assert "a battle's end can each bring a madness check" in question
    assert "leaps as high as 6" in question


@pytest.mark.parametrize(("wounds", "dying"), [(9, False), (10, True)])
async def test_nightfall_says_how_to_save_the_dying(room, wounds, dying):
    await room.ann.hero(rage=1, madness=1, wounds=wounds)
    assert ("press Cancel and /heal first" in (await room.gm("gm night")).text) is dying


@pytest.mark.parametrize(("discord", "warned"), [(13, False), (14, True)])
async def test_a_mania_near_its_limit_warns_of_madness(room, discord, warned):
    await room.ann.hero(discord=discord)
    disaster = await room.ann("check", ability="body", dice=[20])
    assert ("each rise adds madness instead" in disaster.public) is warned


async def test_the_roll_menu_warns_while_the_prelude_is_open(room):
    card = await room.ann("hero pregen", template="Eteus")
    assert "Roll a check (skips the prelude)" in card.controls
    await room.ann.pick(card, "Roll a check", "Wit", dice=[1])
    assert "Roll a check" in card.controls


async def test_madness_is_not_risked_unasked_on_a_mania_of_0(room):
    await room.ann.hero(madness=1)
    battle = await room.gm.start_battle()
    await room.ann.click(battle, "Join")
    typed = await room.ann("battle invoke", mania="discord")
    picked = await room.ann.pick(battle, "Invoke", "Invoke Rout")
    assert (typed.title, picked.title) == ("Invoke Discord 0?", "Invoke Rout 0?")
    assert picked.private
    assert "becomes the roll: 4" in (await room.ann.click(picked, "Confirm", dice=[4])).public
    await room.refused(room.ann.click(typed, "Confirm"))
    await room.refused(room.ann("battle invoke", mania="discord"), "one mania a battle")


@pytest.mark.parametrize(
    ("rage", "wounds", "warned"), [(1, 9, True), (1, 10, False), (0, 9, False)]
)
async def test_only_one_whom_the_rage_keeps_standing_is_told_of_a_fall(room, rage, wounds, warned):
    await room.ann.hero(rage=rage, madness=1)
    blow = await room.ann("damage", amount=wounds, target="ed")
    assert ("at Death's Door by nightfall" in blow.footer) is warned
