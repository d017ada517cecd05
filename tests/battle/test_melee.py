from datetime import timedelta

import pytest


@pytest.fixture
async def battle(room):
    card = await room.gm.start_battle()
    await room.gm("gm foe", name="Wolf", body=20)
    return card


async def test_a_fight_goes_on_from_the_latest_card(room, battle, snapshot):
    await room.ann.hero()
    await room.ann.click(battle, "Join")
    latest = battle
    for _ in range(2):
        hit = await room.ann.click(latest, "Attack", dice=[3])
        assert hit.title == snapshot
        assert (await room.entry()).is_attack
        assert (await room.rolled()).success
        form = await room.ann.click((hit.message, hit.control("Damage")[1]), "Damage")
        latest = await room.ann.submit(form, target_0=["Wolf"], amount="4")
        latest = (latest.message, latest.control("Attack")[1])
    assert (await room.stored("Wolf")).wounds == 8


async def test_the_foes_answer_from_the_latest_card(room, battle, snapshot):
    await room.ann.hero()
    miss = await room.ann.click(battle, "Attack", dice=[15])
    form = await room.gm.click((miss.message, miss.control("Roll for foes")[1]), "Roll for foes")
    await room.gm.submit(form, dice=[2])
    assert (await room.rolled()).success
    assert miss.public == snapshot


async def test_a_blow_points_to_the_next_step(room, battle):
    await room.ann.hero()
    await room.ann.click(battle, "Join")
    assert "Damage" in (await room.gm("damage", amount=1, target="ed")).controls
    for amount, over in (("19", False), ("1", True)):
        form = await room.ann.click(battle, "Damage")
        blow = await room.ann.submit(form, target_0=["Wolf"], amount=amount)
        assert ("No foe is standing" in blow.public) is over
        assert (
            "No foe is standing" in (await room.ann("damage", amount=0, target="Wolf")).public
        ) is over
        assert ("End the battle" in blow.controls) is over
    await room.refused(room.ann.click(blow, "End the battle"), "Only a GM")
    question = await room.gm.click(blow, "End the battle")
    assert (question.title, question.private) == ("End the battle?", True)
    await room.gm.click(question, "Confirm", dice=[1])
    assert await room.battle() is None
    await room.refused(room.gm.click(blow, "End the battle"), "That battle is over")


async def test_a_double_click_attacks_once(room, battle, snapshot):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.ann.click(battle, "Attack", dice=[15])
    assert (await room.ben.click(battle, "Attack", dice=[15])).public == snapshot
    assert await room.roster() == ["Wolf", "Private Ed", "Eteus"]
    room.now += timedelta(seconds=1)
    await room.refused(room.ann.click(battle, "Attack"), "a moment ago: wait two seconds")
    room.now += timedelta(seconds=1)
    await room.ann.click(battle, "Attack", dice=[2])
    assert (await room.rolled()).success


async def test_a_first_attack_joins_the_battle_and_brings_the_fury(room, battle, snapshot):
    await room.ann.hero(berserker=True, madness=1)
    first = await room.ann.click(battle, "Attack", dice=[11])
    assert first.public == snapshot
    assert await room.roster() == ["Wolf", "Private Ed"]
    assert (await room.stored("Private Ed")).raging
    assert (await room.rolled()).target == 11
    assert battle.text == snapshot


async def test_an_attack_whose_fury_would_doom_asks_first_and_rolls_nothing(room, battle):
    await room.ann.hero(berserker=True, madness=6)
    before = await room.dump()
    asked = await room.ann.click(battle, "Attack")
    assert await room.dump() == before
    joined = await room.ann.click(asked, "Confirm")
    assert (await room.stored("Private Ed")).doomed
    await room.ann.click(joined, "Attack", dice=[2])
    assert (await room.rolled()).success


async def test_who_cannot_attack_is_told_what_to_do(room, battle):
    await room.refused(room.gm.click(battle, "Attack"), "Roll for foes")
    await room.refused(room.ann.click(battle, "Attack"), "no hero yet")
    await room.ann.hero(wounds=9)
    await room.refused(room.ann.click(battle, "Attack"), "Death's Door", "/heal 1")


@pytest.mark.parametrize(
    ("typed", "faces", "wounds"), [("2D6 + 1 spear", [3, 4], 10), ("d6", [4], 6), ("d4-3", [1], 2)]
)
async def test_damage_may_be_dice(room, battle, typed, faces, wounds, snapshot):
    await room.ann.hero(rage=1, madness=2)
    form = await room.ann.click(battle, "Damage")
    blow = await room.ann.submit(form, target_0=["Wolf"], amount=typed, dice=faces)
    assert blow.public == snapshot
    assert (await room.stored("Wolf")).wounds == wounds
    assert (await room.ann("log")).text == snapshot


@pytest.mark.parametrize("typed", ["lots", "10000", "2d6!", "1.5", "²"])
async def test_other_damage_is_refused_and_quoted(room, battle, typed):
    form = await room.gm.click(battle, "Damage")
    await room.refused(room.gm.submit(form, target_0=["Wolf"], amount=typed), typed)


async def test_the_log_tells_a_fight_in_the_words_of_its_cards(room, battle, snapshot):
    await room.ann.hero()
    await room.ann.click(battle, "Join")
    await room.gm.submit(await room.gm.click(battle, "Roll for foes"), dice=[4])
    form = await room.ann.click(battle, "Damage")
    blow = await room.ann.submit(form, target_0=["Wolf"], amount="d6+1", dice=[3])
    assert "rolled in" not in blow.public
    assert (await room.gm("log")).text == snapshot
    own = await room.ann("log", character="ed")
    assert f"1d6 + 1, rolled in #{blow.number - 1}." in own.text


@pytest.mark.parametrize("face", [4, 19])
async def test_a_foes_hit_says_what_to_press(room, battle, face, snapshot):
    foes = await room.gm.submit(await room.gm.click(battle, "Roll for foes"), dice=[face])
    assert foes.public == snapshot


@pytest.mark.usefixtures("battle")
async def test_an_undone_blow_can_be_dealt_again_from_the_undo(room):
    await room.gm("damage", amount=44, target="Wolf")
    form = await room.gm.click(await room.gm.confirm("undo"), "Damage")
    await room.gm.submit(form, target_0=["Wolf"], amount="4")
    assert (await room.stored("Wolf")).wounds == 4


async def test_a_lone_foes_burn_redraws_the_foes_card(room, battle, snapshot):
    await room.gm("gm adjust", character="Wolf", what="saved", amount=2)
    foes = await room.gm.submit(await room.gm.click(battle, "Roll for foes"), dice=[19])
    await room.refused(room.ann.click(foes, "Burn"))
    await room.gm.click(foes, "Burn", dice=[2])
    assert foes.footer == snapshot
    assert "Damage" in foes.controls


async def test_a_burn_picked_among_foes_leads_on_to_damage(room, battle, snapshot):
    await room.gm("gm foe", name="Bear", body=9)
    for foe in ("Wolf", "Bear"):
        await room.gm("gm adjust", character=foe, what="saved", amount=1)
    foes = await room.gm.submit(await room.gm.click(battle, "Roll for foes"), dice=[19, 19])
    await room.gm.pick(await room.gm.click(foes, "Burn"), "Burn for", "Bear", dice=[2])
    latest = room.channel.history()[-1]
    assert latest.embeds[0].title == snapshot
    assert "Damage" in [button.label for button in latest.components[0].children]
    assert foes.footer == snapshot
    await room.gm.click(foes, "Burn", dice=[2])
    assert foes.footer == snapshot


async def test_an_overreach_in_battle_boosts_only_the_standing_and_leads_on(room, battle, snapshot):
    await room.gm("gm foe", name="Bear", body=9)
    await room.gm("damage", amount=99, target="Wolf")
    await room.ann.hero(saved=1)
    miss = await room.ann.click(battle, "Attack", dice=[15])
    await room.ann.click(miss, "Burn", dice=[16])
    prices = await room.gm.click(miss, "Overreach")
    assert list(prices.options("Boost an enemy")) == ["Bear"]
    paid = await room.gm.pick(prices, "Boost an enemy", "Bear")
    assert paid.public == snapshot
    assert "Attack" in [
        button.label for button in room.channel.history()[-1].components[0].children
    ]


async def test_a_hit_deals_its_damage_once_in_the_name_of_its_attacker(room, battle):
    await room.ann.hero(rage=1, madness=2)
    await room.ben.hero("Eteus")
    hit = await room.ann.click(battle, "Attack", dice=[3])
    assert "Damage" in hit.buttons
    button = (hit.message, hit.control("Damage")[1])
    await room.refused(room.ben.click(button, "Damage"), "not your hero")
    first, second = await room.gm.click(button, "Damage"), await room.ann.click(button, "Damage")
    await room.gm.submit(first, target_0=["Wolf"], amount="4+1")
    assert (await room.stored("Wolf")).wounds == 7
    await room.refused(room.ann.submit(second, target_0=["Wolf"], amount="4"), "has dealt")
    assert "Damage" not in hit.buttons

    again = await room.gm.click(await room.gm.confirm("undo"), "Damage")
    await room.gm.submit(again, target_0=["Wolf"], amount="1")
    assert (await room.stored("Wolf")).wounds == 3


async def test_each_foes_hit_is_dealt_once(room, battle):
    await room.gm("gm foe", name="Bear", body=9)
    await room.ann.hero()
    await room.ann.click(battle, "Join")
    foes = await room.gm.submit(await room.gm.click(battle, "Roll for foes"), dice=[2, 2])
    assert "Damage" in foes.buttons
    card = (foes.message, foes.control("Damage")[1])
    form = await room.gm.click(card, "Damage")
    await room.gm.submit(form, target_0=["Private Ed"], amount="1", by_0=["Bear"])
    blow = await room.ann.submit(await room.ann.click(card, "Damage"), target_0=["P"], amount="2")
    assert "Dealt by Wolf." in blow.public
    assert (await room.stored("Private Ed")).wounds == 3
    assert "Damage" not in foes.buttons


async def test_a_fallen_foe_neither_acts_nor_leads(room, battle):
    await room.gm("gm foe", name="Bear", body=9)
    await room.ann.hero()
    await room.ann.click(battle, "Join")
    form = await room.gm.click(battle, "Roll for foes")
    await room.ann("damage", amount=20, target="Wolf")
    await room.gm.submit(form, dice=[2])
    assert tuple((await room.entry()).character_ids) == await room.ids_of("Bear")
    await room.refused(room.gm("battle contest", leader="ed", foe="Wolf"), "Wolf is down")


@pytest.mark.parametrize(("ability", "hit"), [("Body", True), ("Animism", False)])
async def test_only_a_foes_body_roll_is_a_hit(room, battle, ability, hit):
    form = await room.gm.click(battle, "Roll for foes")
    foes = await room.gm.submit(form, ability=[ability], dice=[1])
    assert ("Damage" in foes.buttons) is hit


async def test_too_many_dice_are_refused_as_that(room, battle):
    form = await room.gm.click(battle, "Damage")
    await room.refused(room.gm.submit(form, target_0=["Wolf"], amount="200d6"), "100 dice")


async def test_a_berserker_without_his_fury_gets_it_with_his_next_attack(room, battle):
    await room.ann.hero(berserker=True, madness=1, wounds=9, saved=1)
    await room.ann.click(battle, "Join")
    await room.ann("heal", amount=9)
    miss = await room.ann.click(battle, "Attack", dice=[12])
    await room.ann.click(miss, "Burn", dice=[11])
    ed = await room.stored("Private Ed")
    assert (ed.rage, ed.madness, ed.saved) == (1, 2, 0)
    assert (await room.rolled()).success


async def test_an_assigned_hero_acts_in_its_own_battle(room, battle):
    await room.ann.hero()
    await room.gm.hero("Eteus", rage=1, madness=2)
    await room.gm("gm assign", character="Eteus", player=room.ann.actor)
    await room.gm("battle add", character="Eteus")
    await room.ann.click(battle, "Attack", dice=[3])
    assert tuple((await room.entry()).character_ids) == await room.ids_of("Eteus")
    await room.ann("battle vision", dice=[1])
    assert tuple((await room.entry()).character_ids) == await room.ids_of("Eteus")
    await room.ann("damage", amount=1, target="Wolf")
    assert (await room.stored("Wolf")).wounds == 3
    assert (await room.ann("sheet")).title == "Private Ed"
