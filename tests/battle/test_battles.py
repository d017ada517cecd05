from dataclasses import replace

import pytest

from rules import READY_MADE
from rules import beats as b
from tests.any_control import use

ACT = "Something else"


async def test_an_evening_from_the_call_to_nightfall(room, snapshot):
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
    await gm("table settings", damage="named")
    battle = await gm("battle start", name="The ford")
    await gm("gm foe", name="Chief", body=15, pathos=10)
    await gm("gm foe", name="Raider", body=9, count=2)
    for player in (ed, eteus, alex):
        await player.click(battle, "Join")
    await gm("battle add", character="india")

    await alex.pick(battle, ACT, "Seek a vision", dice=[2])  # +4
    await alex("battle invoke", mania="discord")  # +6
    await ed.pick(battle, ACT, "Invoke Fear")  # 5
    await eteus.pick(battle, ACT, "Invoke Rout", dice=[1])  # madness 2
    assert battle.text == snapshot
    contest = await gm("battle contest", leader="Alexander", foe="Chief", dice=[15, 5])
    assert contest.public == snapshot
    assert [(x.vision, x.discord) for x in await room.beats(b.Contended)] == [(4, 6), (0, 0)]
    assert (await room.stored("Alexander")).deeds == 1
    assert (await gm.click(contest, "Peek")).text == snapshot

    await eteus.pick(battle, "Attack whom?", "Raider", dice=[16, 17])  # a curse re-rolls it
    form = await eteus.click(battle, "Damage")
    await eteus.submit(form, **dict.fromkeys(form.fields, "6"))
    assert await room.beat(b.Wounded) == b.Wounded(amount=6, rage=2, rout=1, fear=0, total=9)
    assert battle.text == snapshot
    await gm.click(battle, "Foes act", dice=[3, 12])
    form = await gm.click(battle, "Damage")
    await gm.submit(form, **dict.fromkeys(form.fields, "10"))
    assert await room.beat(b.Wounded) == b.Wounded(amount=10, rage=0, rout=0, fear=5, total=5)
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
    assert end.public == snapshot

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


async def test_joining_brings_the_fury_and_asks_first_if_it_dooms(room, snapshot):
    await room.ann.hero(berserker=True, madness=1)
    await room.ben.hero("Eteus", berserker=True, madness=6)
    battle = await room.gm("battle start")
    await room.ann.click(battle, "Join")
    assert (await room.beat(b.Roused)).by == "fury"
    assert battle.text == snapshot
    asked = await room.ben.click(battle, "Join")
    assert await room.roster() == ["Private Ed"]
    early = await room.gm("battle end")
    await room.ben.click(asked, "Confirm")
    assert (await room.stored("Eteus")).doomed
    await room.refused(room.gm.click(early, "Confirm"), "has changed")
    assert (await room.gm("battle end")).text == snapshot
    await room.gm.confirm("battle end", mania="rout", dice=[6, 1, 1])
    assert (await room.stored("Eteus")).dead
    assert (await room.stored("Private Ed")).rout == 1


async def test_bad_input(room):
    await room.ann.hero()
    await room.refused(room.ann("battle invoke", mania="fear"), "no battle", "/battle start")
    battle = await room.gm("battle start")
    await room.refused(room.gm("battle start"), "under way")
    await room.refused(room.ann("battle vision"), "press Join")
    await room.refused(room.ben.click(battle, "Join"), "no hero yet")
    await room.refused(
        room.gm.click(await room.gm.click(battle, "GM tools"), "Damage"), "nobody here"
    )
    await room.refused(room.gm.click(battle, "Foes act"), "No foe")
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
    elsewhere = room.gm.at(room.guild.create_text_channel("elsewhere"))
    await elsewhere("battle start")
    await room.refused(elsewhere("battle add", character="ed"), "is in a battle")

    await room.ann("battle invoke", mania="fear")
    await room.gm("battle remove", character="ed")
    await room.ann.click(battle, "Join")
    await room.refused(room.ann("battle invoke", mania="rout"), "one mania a battle")

    form = await room.gm.click(await room.gm.click(battle, "GM tools"), "Damage")
    again = await room.gm("battle end")
    buttons = [battle.control(label) for label in ("Join", "Attack", "Pass", "Foes act")]
    await room.gm.confirm("battle end", dice=[1])
    assert not battle.controls
    await room.refused(room.gm.click(again, "Confirm"), "done already")
    await room.refused(room.gm.submit(form, target_0=["Wolf"], amount="1"), "is over")
    for _, button in buttons:
        await room.refused(use(room.gm, button["custom_id"]), "is over")


async def test_a_battle_goes_on_when_a_fighter_is_erased(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    battle = await room.gm("battle start")
    await room.ann.click(battle, "Join")
    await room.ben.click(battle, "Join")
    form = await room.gm.click(await room.gm.click(battle, "GM tools"), "Damage")
    await room.ann.confirm("privacy erase")
    await room.refused(room.gm.submit(form, target_0=["Private Ed"], amount="1"), "deleted")
    await room.gm.confirm("battle end", dice=[1])
    assert (await room.stored("Eteus")).deeds == 1


async def test_an_end_is_not_undone_over_a_newer_battle_or_a_foes_reused_name(room):
    await room.gm("battle start")
    await room.gm("gm foe", name="Wolf", body=9)
    end = await room.gm.confirm("battle end")
    await room.gm("battle start")
    await room.refused(room.gm.confirm("undo", entry=end.number), "Another battle")
    await room.gm.confirm("undo")
    await room.gm("gm foe", name="Wolf", body=3)
    await room.refused(room.gm.confirm("undo", entry=end.number), "Wolf is taken")
    await room.gm.confirm("undo")
    await room.gm.confirm("undo")
    assert await room.roster() == ["Wolf"]
    assert not (await room.stored("Wolf")).retired


async def test_one_fighters_invocation_does_not_block_anothers_undo(room, snapshot):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    battle = await room.gm("battle start")
    for player in (room.ann, room.ben):
        await player.click(battle, "Join")
        await player("battle invoke", mania="fear")
    typo = await room.gm("damage", amount=55, target="ed")
    await room.gm("damage", amount=3, target="Eteus")
    await room.gm.confirm("undo", entry=typo.number)
    stances = (await room.battle()).stances
    ed, eteus = await room.ids_of("Private Ed", "Eteus")
    assert (stances[ed].spent, stances[eteus].spent) == (False, True)
    assert (await room.stored("Private Ed")).wounds == 0
    assert (await room.gm("battle status")).text == snapshot


async def test_foes_made_beforehand_are_brought_in_from_the_card(room, snapshot):
    await room.ann.hero()
    await room.gm("gm foe", name="Bandit", body=9, count=3)
    await room.gm("damage", amount=1, target="Bandit 2")
    battle = await room.gm("battle start")
    await room.ann.click(battle, "Join")
    waiting = await room.gm.click(await room.gm.click(battle, "GM tools"), "Bring in")
    assert "Bandit" not in waiting.public
    await room.gm.pick(waiting, "Bring in", "Bandit ×2")
    assert battle.text == snapshot
    assert await room.roster() == ["Private Ed", "Bandit 1", "Bandit 3"]
    assert (await room.gm.confirm("undo")).public == snapshot
    assert await room.roster() == ["Private Ed"]


@pytest.mark.parametrize("battle_here", [False, True])
async def test_a_battle_in_a_lost_thread_is_left_and_ended_from_any_channel(room, battle_here):
    thread = await room.thread()
    battle = await room.gm.at(thread)("battle start", name="Lost")
    for player, hero in ((room.ann, "Private Ed"), (room.ben, "Eteus")):
        await player.hero(hero)
        await player.at(thread).click(battle, "Join")
    await room.env.bot.get_channel(thread.id).delete()
    if battle_here:
        await room.gm("battle start")
    await room.gm("battle remove", character="ed")
    question = await room.gm("battle end")
    if battle_here:
        await room.gm.pick(question, "End another", "Lost")
    assert "in another channel" in question.text
    await room.gm.click(question, "Confirm", dice=[1])
    assert [(await room.stored(name)).deeds for name in ("Private Ed", "Eteus")] == [0, 1]


async def test_a_berserker_without_his_fury_gets_it_with_his_next_attack(room, board):
    await room.ann.hero(name="Ulf", berserker=True, madness=1, wounds=9, saved=1, weapons=())
    await room.ann.click(board, "Join")
    await room.ann("heal", amount=9)
    await room.ann.click(board, "Attack", dice=[12])
    await room.ann.click(board, "Burn", dice=[11])
    ulf = await room.stored("Ulf")
    assert (ulf.rage, ulf.madness, ulf.saved) == (1, 2, 0)
    assert (await room.rolled()).success


async def test_an_assigned_hero_acts_in_its_own_battle(room, board):
    await room.gm.hero(name="Ulf", rage=1, madness=2)
    await room.gm("gm assign", character="Ulf", player=room.ann.actor)
    await room.gm("battle add", character="Ulf")
    await room.ann("battle vision", dice=[1])
    assert tuple((await room.entry()).character_ids) == await room.ids_of("Ulf")
    await room.ann("damage", amount=1, target="Raider 1")
    assert await room.wounds("Raider 1") == [3]
    await room.ann.click(board, "Attack", dice=[15, 15])
    assert tuple((await room.entry()).character_ids) == await room.ids_of("Ulf")
    assert (await room.ann("sheet")).title == "Eteus"
