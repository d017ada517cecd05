import re
from dataclasses import replace

import pytest

from rules.character import Armour, Weapon

RIFLE, SPEAR = Weapon("Rifle", 4, "skilled"), Weapon("Spear", 3, "skilled")
BIRTH = [1, 2, 3, 4, 4, 4, 5, 5, 5]


@pytest.fixture
async def ann(room):
    await room.ann.hero()
    return room.ann


async def test_a_weapon_is_added_taken_in_hand_changed_and_dropped(room, ann):
    async def weapons():
        return (await room.stored("Private Ed")).weapons

    seen = await ann("gear weapon", name="spear")
    assert "Takes in hand Spear (damage 3, skilled)" in seen.public
    assert await weapons() == (SPEAR, RIFLE)
    await ann("gear weapon", name="Rifle · damage 4 · carried")
    assert await weapons() == (RIFLE, SPEAR)
    await ann("gear weapon", name="Spear", skill="neither")
    await ann("gear weapon", name="Spear", damage=0)
    assert await weapons() == (Weapon("Spear", 0), RIFLE)
    assert "Drops Spear" in (await ann("gear drop", name="SPEAR")).public
    assert await weapons() == (RIFLE,)


async def test_armour_and_skills_are_undone_in_order(room, ann):
    before = await room.stored("Private Ed")
    await ann("gear armour", name="Shield")
    await ann("gear armour", name="**Pot** @everyone", protection=2)
    await ann("gear skill", name="Riding")
    assert await room.stored("Private Ed") == replace(
        before, armour=Armour("**Pot** @everyone", 2), skills=("Riding",)
    )
    assert "Armour · **Pot** @everyone · protection 2" in (await ann("sheet")).text
    for _ in range(3):
        await ann.confirm("undo")
    assert await room.stored("Private Ed") == before


async def test_a_suggestion_tells_a_skill_from_a_weapon_of_the_same_name(room, ann):
    await ann("gear skill", name="Rifle")
    offered = await ann.suggestions("gear drop", "name")
    assert offered == ["Rifle · damage 4 · in hand", "Rifle · skill"]
    await ann("gear drop", name=offered[1])
    hero = await room.stored("Private Ed")
    assert (hero.weapons, hero.skills) == ((RIFLE,), ())


async def test_bad_gear_is_refused(room):
    ann, weapons = room.ann, tuple(Weapon(f"W{n}", 1) for n in range(8))
    await ann.hero(weapons=weapons, skills=tuple(f"S{n}" for n in range(20)))
    await room.refused(ann("gear weapon", name="Trident"), "no house value", "damage")
    await room.refused(ann("gear weapon", name="Spear"), "8 weapons", "/gear drop")
    await room.refused(ann("gear weapon", name="w0"), "in hand already")
    await room.refused(ann("gear armour", name="x" * 41, protection=1), "shorten it to 40")
    await room.refused(ann("gear skill", name="Riding"), "20 skills")
    await room.refused(ann("gear skill", name="s3"), "already")
    await room.refused(ann("gear drop", name="Lyre"), "Lyre", "/sheet")
    await room.refused(room.ben("gear drop", name="W0", character="Private Ed"), "not your hero")
    await ann("gear weapon", name="W7")
    assert (await room.stored("Private Ed")).weapon == weapons[7]


async def test_where_only_a_gm_edits_a_player_may_still_change_hands(room, ann):
    await room.gm("table settings", sheet_edits="gm")
    await room.gm("gear weapon", name="Spear", character="Private Ed")
    await room.refused(ann("gear weapon", name="Rifle", damage=9), "Only a GM")
    for command, name in ("weapon", "Bow"), ("armour", "Hides"), ("skill", "X"), ("drop", "Rifle"):
        await room.refused(ann(f"gear {command}", name=name), "Only a GM")
    await ann("gear weapon", name="Rifle")
    assert (await room.stored("Private Ed")).weapons == (RIFLE, SPEAR)


async def test_a_foes_gear_reaches_no_player(room, ann):
    await room.gm("gm foe", name="Ogre", body=12)
    assert (await room.gm("gear weapon", name="Oak", damage=7, character="Ogre")).private
    assert (await room.stored("Ogre")).weapon == Weapon("Oak", 7)
    for command in ("gear weapon", "gear drop"):
        assert "Oak" in (await room.gm.suggestions(command, "name", character="Ogre"))[0]
        assert "Oak" not in str(await ann.suggestions(command, "name", character="Ogre"))
    assert "Oak" not in (await ann("log")).text + (await ann("sheet", character="Ogre")).text


async def test_a_new_hero_picks_gear_and_can_still_swap(room):
    ann = room.ann
    card = await ann("hero new", name="Ulf", pillar="body", dice=BIRTH)
    await room.refused(room.ben.pick(card, "Take a weapon", "Axe"), "not your hero")
    await ann.pick(card, "Take a weapon", "Spear")
    assert "Take a weapon" not in card.controls
    await ann.pick(card, "Put on armour", "Hides")
    await ann.pick(card, "Swap", "Strength 1 and Agility 3")
    ulf = await room.stored("Ulf")
    assert (ulf.strength, ulf.weapons, ulf.armour) == (3, (SPEAR,), Armour("Hides", 1))


async def test_an_edit_tells_its_gear_in_words(room, ann):
    form = await ann("hero edit")
    text = form.fields["sheet"]["value"].replace("Weapon: Rifle 4", "Skills: maps, knots")
    preview = await ann.submit(form, sheet=text)
    assert preview.private
    assert "This drops Rifle" in preview.text
    assert (await room.stored("Private Ed")).weapons
    seen = await ann.click(preview, "Confirm")
    assert "Drops Rifle · Now skilled in maps and knots" in seen.public
    hero = await room.stored("Private Ed")
    assert (hero.weapons, hero.skills) == ((), ("maps", "knots"))


async def test_erasure_takes_a_people_that_a_user_typed_and_leaves_the_gear(room, ann):
    gm, ed = room.gm, {"character": "Private Ed"}
    await gm("gear weapon", name="Spear", **ed)
    await gm("gear weapon", name="Quillon", damage=5, **ed)
    await gm("gear armour", name="Quilt", protection=2, **ed)
    await gm("gear skill", name="Quoits", **ed)
    await gm.submit(await gm("hero edit", **ed), sheet="People: Quadi")
    await ann("gear skill", name="Zither")
    await gm("gear skill", name="Quips", **ed)
    await gm.confirm("privacy erase")
    hero = await room.stored("Private Ed")
    assert hero.weapons == (Weapon("Quillon", 5, "skilled"), SPEAR, RIFLE)
    assert (hero.armour, hero.people) == (Armour("Quilt", 2), "")
    assert hero.skills == ("Quoits", "Zither", "Quips")
    assert "Quadi" not in str(await room.dump()) + (await ann("log")).text
    await ann.confirm("privacy erase")
    assert "Zither" not in str(await room.dump())


async def test_explain_gives_the_chance_that_the_sheet_does(room):
    await room.ann.hero("Eteus", curses=7)
    sheet = await room.ann("sheet")
    to_hit = float(re.search(r"To hit ([\d.]+)%", sheet.text)[1])
    explained = (await room.ann.click(sheet, "Explain")).text
    assert f"or {round(to_hit)}% of the time when skilled" in explained
    assert "count 7 curses" in explained
