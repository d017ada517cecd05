"""The sheet as a player's home, and making a hero on one card."""

import json

import pytest

from rules.character import Armour, Item, Weapon
from tests.pictures import picture


async def page(person, name):
    return await person.click(await person("sheet"), name)


async def test_a_new_player_goes_from_help_to_an_armed_hero_with_loot_on_one_card(room, snapshot):
    ann = room.ann
    form = await ann.click(await ann("help"), "Roll a hero")
    card = await ann.submit(form, name="Kleon", dice=[2, 2, 1, 5, 3, 5, 5, 5, 1])
    wording = [card.text]
    await ann.pick(card, "Swap", "Strength 2 and Agility 1")
    await ann.pick(card, "Take a weapon", "Spear")
    await ann.pick(card, "Put on", "Shield")
    await ann.pick(card, "Play the prelude", "Knit", dice=[3, 2])
    gear = await ann.click(await ann.click(card, "Sheet"), "Gear")
    await ann.submit(await ann.click(gear, "Item"), name="Darics", number="40")

    kleon = await room.stored("Kleon")
    assert (kleon.agility, kleon.weapon.name, kleon.armour.name) == (2, "Spear", "Shield")
    assert (kleon.saved, kleon.items) == (2, (Item("Darics", 40),))
    assert [each.id for each in room.public_cards()] == [card.message.id]
    wording += [
        card.text,
        gear.text,
        (await ann.click(await ann.click(gear, "Back"), "Explain")).text,
    ]
    assert wording == snapshot


async def test_the_gear_page_does_all_that_gear_does_and_redraws_itself(room):
    ann = room.ann
    await ann.hero("Eteus")
    await room.ben.hero()
    await ann("check", ability="wit", dice=[1])
    gear, cards = await page(ann, "Gear"), len(room.public_cards())
    await ann.pick(gear, "Take a weapon", "Axe")
    await ann.submit(
        await ann.click(gear, "Other weapon"), name="Flail", number="5", skill=["Unsk"]
    )
    await ann.submit(await ann.click(gear, "Other armour"), name="Bearskin", number="2")
    await ann.submit(await ann.click(gear, "Skill"), name="Riding")
    await ann.submit(await ann.click(gear, "Drop"), name_0=["Javelin"])
    for number in ("1,200", "-200"):
        await ann.submit(await ann.click(gear, "Item"), name="Drachmas", number=number)
    await ann.submit(await ann.click(gear, "Give"), name_0=["Drach"], to_0=["Private"], number="3")

    eteus = await room.stored("Eteus")
    assert eteus.weapons == (Weapon("Flail", 5, "unskilled"), Weapon("Axe", 3, "skilled"))
    assert (eteus.armour, eteus.skills) == (Armour("Bearskin", 2), ("Riding",))
    assert (await room.stored("Private Ed")).items == (Item("Drachmas", 3),)
    assert "997 Drachmas" in gear.text
    # The table hears of all but the two changes of an item.
    assert len(room.public_cards()) == cards + 6


async def test_the_more_page_does_the_rest_of_what_hero_does(room):
    ann = room.ann
    await ann.hero()
    await ann.hero("Eteus")
    more = await page(ann, "More")
    await ann.submit(await ann.click(more, "Portrait"), file=("face.png", picture()))
    assert len(await room.rows("portraits")) == 1
    await ann.click(more, "Remove portrait")
    assert await room.rows("portraits") == []

    exported = json.loads(await (await ann.click(more, "Export")).file()) | {"deeds": 7}
    file = ("eteus.json", json.dumps(exported).encode())
    await ann.click(await ann.submit(await ann.click(more, "Import"), file=file), "Replace")
    assert (await room.stored("Eteus")).deeds == 7
    assert "sheet" in (await ann.click(more, "Paste")).fields
    await ann.pick(more, "Go away", "In a fight, try to flee")
    assert [row["away"] for row in await room.rows("characters")] == [None, "flee"]

    await ann.pick(more, "Open another", "Private Ed")
    await ann.submit(await ann.click(more, "Edit"), sheet="Wounds: 2")
    await ann.click(await ann.click(more, "More"), "Make active")
    assert "HP 7/9" in (await ann("sheet")).text
    await ann.click(await ann.click(more, "Delete"), "Confirm")
    assert (await room.stored("Eteus")).name == (await ann("sheet")).title


@pytest.mark.parametrize("number", ["twelve", "1.5", "1,20", "0"])
async def test_a_refused_form_gives_its_text_back(room, number):
    await room.ann.hero()
    form = await room.ann.click(await page(room.ann, "Gear"), "Item")
    refusal = await room.refused(room.ann.submit(form, name="A fine ring", number=number), number)
    assert await refusal.file() == b"A fine ring"


async def test_others_see_a_sheet_and_explain_but_no_home(room):
    await room.ann.hero()
    assert (await room.ben("sheet", character="ed")).buttons == ["Explain", "Picture"]
    shown = await room.ann("sheet", public=True)
    assert (await room.ben.click(shown, "Explain")).private
    assert "To hit 69.8% · Guard 3" in shown.text


async def test_where_damage_is_named_gear_and_moves_are_not_promised(room):
    await room.gm("table settings", damage="named")
    await room.ann.hero()
    sheet = await room.ann("sheet")
    assert "To hit 45%\n" in sheet.text
    assert not {"Guard", "Try", "Flee"} & set((await room.ann.click(sheet, "Explain")).text.split())


async def test_the_rite_gives_its_odds(room):
    await room.ann.hero("Eteus")
    assert "1.4% within one day of battle" in (await room.ann("berserk rite")).text
