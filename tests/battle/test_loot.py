"""Loot and Make camp, on the card of a battle's end."""

import pytest

from rules.character import Armour, Item, Weapon
from rules.gear import MOST_KINDS

SWORD, SPEAR = Weapon("Sword", 3, "skilled"), Weapon("Spear", 3, "skilled")


@pytest.fixture
async def end(room):
    """Eteus (javelin 2, shield 1) and Ed (rifle 4) have felled a Chieftain and a Spearman.
    A Raider still stood."""
    await room.ann.hero("Eteus", wounds=2)
    await room.ben.hero()
    board = await room.gm("battle start")
    for player in (room.ann, room.ben):
        await player.click(board, "Join")
    for foe in ("Chieftain", "Spearman", "Raider"):
        await room.gm("gm foe", name=foe)
    await room.gm("gear item", name="Silver cup", character="Chieftain")
    for foe in ("Chieftain", "Spearman"):
        await room.gm("damage", amount=20, target=foe)
    return await room.gm.confirm("battle end", [1, 1])


async def loot(room, end, **filled):
    return await room.gm.submit(await room.gm.click(end, "Loot"), **filled)


async def gear_on_offer(room, end):
    form = await room.gm.click(end, "Loot")
    return [option["label"] for option in form.fields["gear"]["options"]]


async def refused_with_its_text(room, form, typed, words, **filled):
    seen = await room.refused(room.gm.submit(form, items=typed, **filled), words)
    assert await seen.file() == typed.encode()


async def test_one_form_shares_coin_and_gives_gear_to_those_who_need_it(room, end, snapshot):
    form = await room.gm.click(end, "Loot")
    assert form.fields["items"]["value"] == "1 × Silver cup"
    assert await gear_on_offer(room, end) == ["Sword", "Shield and helmet ×2", "Spear"]
    card = await room.gm.submit(form, items="31 drachmas", gear=["Sword", "Shield"])
    eteus, ed = await room.stored("Eteus"), await room.stored("Private Ed")
    assert (eteus.items, ed.items) == ((Item("drachmas", 16),), (Item("drachmas", 15),))
    assert (eteus.weapon, len(eteus.weapons), len(ed.weapons)) == (SWORD, 2, 1)
    assert eteus.armour == ed.armour == Armour("Shield and helmet", 2)
    assert card.public == snapshot


async def test_one_hero_may_take_the_gear_and_the_rest_stays_unseen_for_later(room, end):
    card = await loot(room, end, items="", gear=["Spear"], taker=["Private Ed"])
    assert (await room.stored("Private Ed")).weapons[1:] == (SPEAR,)
    told = card.public + (await room.ann("log")).text + (await room.ann("recap")).text
    assert "Spear (damage 3" in told
    assert not any(word in told for word in ("Sword", "helmet", "Silver"))
    assert await gear_on_offer(room, end) == ["Sword", "Shield and helmet ×2"]
    await room.gm.confirm("undo")
    assert "Spear" in await gear_on_offer(room, end)


async def test_the_next_foe_of_that_name_still_has_its_gear(room, end):
    await loot(room, end, gear=["Sword", "Shield"])
    await room.gm("gm foe", name="Chieftain")
    chieftain = await room.stored("Chieftain")
    assert (chieftain.weapon, chieftain.armour.protection) == (SWORD, 2)


async def test_the_same_loot_is_not_shared_twice(room, end):
    first, second = await room.gm.click(end, "Loot"), await room.gm.click(end, "Loot")
    await room.gm.submit(first, items="30 drachmas", gear=["Sword"])
    await refused_with_its_text(room, second, "30 drachmas", "since this form was opened")
    rest = await room.gm.click(end, "Loot")
    assert "items" not in rest.fields
    await room.gm.submit(rest, gear=["Shield", "Spear"])
    await room.refused(room.gm.click(end, "Loot"), "was shared in #")


async def test_the_dead_take_none(room, end):
    form = await room.gm.click(end, "Loot")
    await room.gm("gm mark", character="Eteus", state="dead")
    await refused_with_its_text(room, form, "30 drachmas", "Eteus is dead")
    await loot(room, end, items="30 drachmas")
    assert (await room.stored("Private Ed")).items == (Item("drachmas", 30),)
    await room.gm("gm mark", character="Private Ed", state="dead")
    await room.refused(room.gm.click(end, "Loot"), "No hero")


async def test_more_than_a_pack_holds_is_refused_whole(room, end):
    kinds = ", ".join(f"2 {a}{b}" for a in "abcdef" for b in "ghijklm"[: MOST_KINDS // 6 + 1])
    for typed, words in ((kinds, str(MOST_KINDS)), ("9,000,000 drachmas", "999,999")):
        form = await room.gm.click(end, "Loot")
        await refused_with_its_text(room, form, typed, words, gear=["Sword"])


async def test_other_bad_input_is_refused_and_handed_back(room, end):
    for typed, words, filled in (
        ("2d6 drachmas", "in figures", {}),
        ("30 drachmas", "Nobody is ticked", {"sharers_0": []}),
    ):
        await refused_with_its_text(room, await room.gm.click(end, "Loot"), typed, words, **filled)
    await room.refused(loot(room, end, items=""), "Nothing was given")
    await room.gm("gear armour", name="Bronze panoply", character="Eteus")
    form = await room.gm.click(end, "Loot")
    await refused_with_its_text(room, form, "rope", "as good", gear=["Shield"], taker=["Eteus"])


async def test_an_end_that_is_undone_has_no_loot(room, end):
    form = await room.gm.click(end, "Loot")
    await room.gm.confirm("undo")
    await refused_with_its_text(room, form, "rope", "undone")


async def test_the_end_offers_camp_to_a_gm(room, end):
    await room.refused(room.ann.click(end, "Make camp"), "Only a GM")
    await room.refused(room.ann.click(end, "Loot"), "Only a GM")
    await room.gm.click(await room.gm.click(end, "Make camp"), "Confirm")
    assert await room.wounds("Eteus") == [0]
