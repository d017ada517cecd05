from dataclasses import replace

import pytest

from rules import READY_MADE
from tests.all_controls import use
from tests.strategies import SeededDice

ACT = "Invoke a mania"


async def test_an_evening_from_the_call_to_nightfall(room):
    gm, ed, eteus, alex, india = room.gm, room.ann, room.ben, room.person(), room.person()
    for player, hero in (
        (alex, "Alexander"),
        (india, "Alexander in India"),
        (ed, "Private Ed"),
        (eteus, "Eteus"),
    ):
        await player("hero pregen", template=hero)

    call = await gm("gm call", ability="social", action="win over the guides")
    await ed.click(call, "Pray", dice=[6])  # Pathos earned 1, Animism 3
    await eteus.click(call, "Roll", dice=[4])  # overreach 2
    await alex.click(call, "Roll", dice=[6, 7])  # Hubris against Rout 9: 2 blessings
    await gm.pick(call, "GM: roll", "Alexander in India", dice=[6, 20])  # 2 curses, madness 1
    price = await gm.click(call, "Overreach")
    await gm.pick(price, "Pick a failure", "Eteus")
    await gm.click(price, "2 curses")

    await eteus.confirm("berserk rite")  # madness 1, Body 17, 20 hit points
    battle = await gm.start_battle(name="The ford")
    await gm("gm foe", name="Chief", body=15, pathos=10)
    await gm("gm foe", name="Raider", body=9, count=2)
    for player in (ed, eteus, alex):
        await player.click(battle, "Join")
    await gm("battle add", character="india")

    await alex.pick(battle, ACT, "Seek a vision", dice=[2])  # +4
    await alex("battle invoke", mania="discord")  # +6
    await ed.pick(battle, ACT, "Invoke Fear")  # 5
    await eteus.pick(battle, ACT, "Invoke Rout", dice=[1])  # madness 2
    assert "Private Ed · HP 9/9 · Fear invoked" in battle.text
    contest = await gm("battle contest", leader="Alexander", foe="Chief", dice=[15, 5])
    assert "Pathos 13 + 4 vision + 6 Discord = 23: margin 8" in contest.public
    assert contest.title == "Alexander wins the contest"  # 8 to 5; without the vision, 4 to 5
    assert "against Pathos 10: margin 5" in (await gm.click(contest, "Peek")).text

    await eteus.click(battle, "Attack", dice=[16, 17])  # a curse re-rolls it
    blow = await eteus.submit(
        await eteus.click(battle, "Damage"), target_0=["Raider 1"], amount="6"
    )
    assert "6 + 2 madness (raging) + 1 Rout = 9 wounds" in blow.public
    assert "Raider 1 · down" in battle.text
    foes = await gm.submit(await gm.click(battle, "Roll for foes"), dice=[3, 12])
    assert "Chief · d20 → 3: a success" in foes.public
    assert "Raider 2 · d20 → 12: a failure" in foes.public
    form = await gm.click(battle, "Damage")
    blow = await gm.submit(form, target_0=["Private Ed"], amount="10", by_0=["Chief"])
    assert "10 − 5 Fear = 5 wounds" in blow.public
    await gm("damage", amount=15, target="Eteus", by="Raider 2")
    await alex("damage", amount=4, target="Chief")

    before_the_end = await room.dump()
    # Ed fails, and Fear is fed; Eteus fails, goes to madness 3, and is spared; the others pass.
    shadow = [5, 2, 6, 3, 18, 1, 6]
    await gm.confirm("battle end", dice=shadow)
    await gm.confirm("undo")
    for table in ("characters", "battles"):
        assert (await room.dump())[table] == before_the_end[table]
    end = await gm.confirm("battle end", dice=shadow)
    assert "Foes retired: Chief, Raider 1, Raider 2" in end.public
    assert "/gm night" in end.public

    await eteus("heal", amount=2)  # 13 wounds: no more than his Body
    night = await gm.confirm("gm night", dice=[3])
    await eteus.pick(night, "Spend growth", "Strength")

    expected = {
        "Private Ed": dict(animism=3, pathos_earned=1, fear=7, wounds=5, saved=1, deeds=1),
        "Eteus": dict(
            saved=1,
            strength=5,
            discord=5,
            rout=2,
            curses=1,
            madness=3,
            wounds=13,
            berserker=True,
            deeds=1,
        ),
        "Alexander": dict(blessings=2, saved=1, pathos_earned=4, discord=7, deeds=2),
        "Alexander in India": dict(curses=2, madness=1, deeds=101),
    }
    for name, fields in expected.items():
        assert await room.stored(name) == replace(READY_MADE[name], prelude_done=True, **fields)
    foes = [await room.stored(name) for name in ("Chief", "Raider 1", "Raider 2")]
    assert [(foe.wounds, foe.retired) for foe in foes] == [(4, True), (9, True), (0, True)]


async def test_joining_brings_the_fury_and_asks_first_if_it_dooms(room):
    await room.ann.hero(berserker=True, madness=1)
    await room.ben.hero("Eteus", berserker=True, madness=6)
    battle = await room.gm.start_battle()
    assert "A berserker meets a fight" in (await room.ann.click(battle, "Join")).public
    assert "Private Ed · HP 14/14 · madness 2 · raging" in battle.text
    asked = await room.ben.click(battle, "Join")
    assert "Eteus" not in (await room.ben("battle status")).text
    early = await room.gm("battle end")
    assert "Doomed" in (await room.ben.click(asked, "Confirm")).public
    await room.refused(room.gm.click(early, "Confirm"), "has changed")
    assert "The doomed die: Eteus" in (await room.gm("battle end")).text
    await room.gm.confirm("battle end", mania="rout", dice=[6, 1, 1])
    assert (await room.stored("Eteus")).dead
    assert (await room.stored("Private Ed")).rout == 1


async def test_a_hit_carries_the_next_step_even_after_a_burn(room):
    await room.ann.hero(saved=1)
    battle = await room.gm.start_battle()
    await room.gm("gm foe", name="Wolf", body=9)
    await room.ann.click(battle, "Join")
    attack = await room.ann.click(battle, "Attack", dice=[15])
    assert "Damage" not in str(attack.message.components)
    await room.ann.click(attack, "Burn", dice=[2])
    form = await room.ann.click(attack, "Damage")
    blow = await room.ann.submit(form, target_0=["Wolf"], amount="4")
    assert "Takes 4 wounds.\nDealt by Private Ed." in blow.public
    assert attack.title.startswith("Success")
    assert "Wolf · wounded" in (await room.ann.click(blow, "Show the battle")).public


async def test_bad_input(room):
    await room.ann.hero()
    await room.refused(room.ann("battle invoke", mania="fear"), "no battle", "/battle start")
    battle = await room.gm.start_battle()
    await room.refused(room.gm.start_battle(), "under way")
    await room.refused(room.ann("battle vision"), "press Join")
    await room.refused(room.ben.click(battle, "Join"), "no hero yet")
    await room.refused(room.ann.click(battle, "Damage"), "nobody here")
    await room.refused(room.gm.click(battle, "Roll for foes"), "No foe")
    await room.gm("gm foe", name="Wolf", body=9)
    await room.refused(room.gm("battle contest", leader="ed", foe="Wolf"), "/battle add")
    await room.ann.click(battle, "Join")
    await room.refused(room.ann.click(battle, "Join"), "already")
    await room.refused(room.ann("hero delete", character="ed"), "/battle remove")
    await room.refused(room.gm("gm mark", character="Wolf", state="retired"), "/battle remove")
    await room.refused(room.gm("battle contest", leader="Wolf", foe="ed"), "a hero against a foe")
    await room.gm("battle contest", leader="ed", foe="Wolf", dice=[9, 9])
    await room.refused(room.gm("battle contest", leader="ed", foe="Wolf"), "one contest")
    await room.refused(room.ann("battle vision"), "is over")
    form = await room.ann.click(battle, "Damage")
    await room.refused(room.ann.submit(form, target_0=["Wolf"], amount="-1"), "a number from 0")

    elsewhere = room.gm.at(room.guild.create_text_channel("elsewhere"))
    await elsewhere.start_battle()
    await room.refused(elsewhere("battle add", character="ed"), "is in a battle")

    await room.ann("battle invoke", mania="fear")
    await room.gm("battle remove", character="ed")
    await room.ann.click(battle, "Join")
    await room.refused(room.ann("battle invoke", mania="rout"), "one mania a battle")

    form, again = await room.ann.click(battle, "Damage"), await room.gm("battle end")
    buttons = [battle.control(label) for label in ("Join", "Attack", "Damage", "Roll for foes")]
    await room.gm.confirm("battle end", dice=[1])
    assert not battle.controls
    await room.refused(room.gm.click(again, "Confirm"), "is over")
    await room.refused(room.ann.submit(form, target_0=["Wolf"], amount="1"), "is over")
    for _, button in buttons:
        await room.refused(use(room.gm, button["custom_id"]), "is over")


async def test_a_battle_goes_on_when_a_fighter_is_erased(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    battle = await room.gm.start_battle()
    await room.ann.click(battle, "Join")
    await room.ben.click(battle, "Join")
    form = await room.gm.click(battle, "Damage")
    await room.ann.confirm("privacy erase")
    await room.refused(room.gm.submit(form, target_0=["Private Ed"], amount="1"), "deleted")
    assert "Eteus" in (await room.gm.confirm("battle end", dice=[1])).public


async def test_an_end_is_not_undone_over_a_newer_battle_or_a_foes_reused_name(room):
    await room.gm.start_battle()
    await room.gm("gm foe", name="Wolf", body=9)
    end = await room.gm.confirm("battle end")
    await room.gm.start_battle()
    await room.refused(room.gm.confirm("undo", entry=end.number), "Another battle")
    await room.gm.confirm("undo")
    await room.gm("gm foe", name="Wolf", body=3)
    await room.refused(room.gm.confirm("undo", entry=end.number), "Wolf is taken")
    await room.gm.confirm("undo")
    await room.gm.confirm("undo")
    assert "Wolf · unhurt" in (await room.ann("battle status")).text


async def test_one_fighters_invocation_does_not_block_anothers_undo(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    battle = await room.gm.start_battle()
    for player in (room.ann, room.ben):
        await player.click(battle, "Join")
        await player("battle invoke", mania="fear")
    typo = await room.gm("damage", amount=55, target="ed")
    await room.gm("damage", amount=3, target="Eteus")
    await room.gm.confirm("undo", entry=typo.number)
    sides = "Private Ed · HP 9/9 · Fear invoked\n> Eteus · HP 11/13 · Fear spent"
    assert sides in (await room.gm("battle status")).text


async def test_foes_made_beforehand_are_brought_in_from_the_card(room):
    await room.ann.hero()
    await room.gm("gm foe", name="Bandit", body=9, count=3)
    battle = await room.gm.start_battle()
    await room.ann.click(battle, "Join")
    await room.gm.pick(battle, "GM: bring in", "Bandit 1", "Bandit 3")
    assert "Foes\n> Bandit 1 · unhurt\n> Bandit 3 · unhurt" in battle.text
    assert "2 foes join the battle" in (await room.gm.confirm("undo")).public
    assert "Bandit" not in (await room.gm("battle status")).text


@pytest.mark.parametrize("battle_here", [False, True])
async def test_a_battle_in_a_lost_thread_is_left_and_ended_from_any_channel(room, battle_here):
    thread = await room.thread()
    battle = await room.gm.at(thread).start_battle(name="Lost")
    for player, hero in ((room.ann, "Private Ed"), (room.ben, "Eteus")):
        await player.hero(hero)
        await player.at(thread).click(battle, "Join")
    await room.env.bot.get_channel(thread.id).delete()
    if battle_here:
        await room.gm.start_battle()
    await room.gm("battle remove", character="ed")
    question = await room.gm("battle end")
    if battle_here:
        await room.gm.pick(question, "End another", "Lost")
    assert "in another channel" in question.text
    await room.gm.click(question, "Confirm", dice=[1])
    assert [(await room.stored(name)).deeds for name in ("Private Ed", "Eteus")] == [0, 1]


async def test_shortened_names_keep_their_numbers(room):
    room.spare_dice = SeededDice(1)
    battle = await room.gm.start_battle()
    await room.gm("gm foe", name="Persian Immortal", body=9, count=14)
    rolls = await room.gm.submit(await room.gm.click(battle, "Roll for foes"))
    assert all(f"… {number} ·" in rolls.public for number in range(1, 15))
