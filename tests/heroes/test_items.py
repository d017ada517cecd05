"""Items, and giving."""

import json

import pytest

from bot.formats.typed_sheet.reader import read_typed_sheet
from bot.formats.unreadable import Unreadable
from rules.character import Item, Weapon
from tests.all_controls import ETEUS
from tests.story.pages import chronicle_of

PURSE = (Item("Drachmas", 12), Item("Rope"))
FULL = tuple(Item(f"Thing {n}") for n in range(40))


@pytest.fixture
async def party(room):
    await room.ann.hero("Eteus", items=PURSE)
    await room.ben.hero()


async def items(room, *names):
    return [(await room.stored(name)).items for name in names]


@pytest.mark.usefixtures("party")
async def test_a_count_goes_up_and_down_and_none_leaves_the_sheet(room):
    await room.ann("gear item", name="drachmas", count=30)
    await room.ann("gear item", name="Rope · count 1", count=-1)
    await room.ann("gear item", name="Torch")
    assert await items(room, "Eteus") == [(Item("Drachmas", 42), Item("Torch"))]
    await room.ann("gear drop", name="drachmas")
    assert await items(room, "Eteus") == [(Item("Torch"),)]


@pytest.mark.usefixtures("party")
async def test_a_gift_is_one_entry_which_an_undo_takes_back_from_both(room):
    gift = await room.ann("gear give", name="drachmas", to="ed", count=5)
    assert not gift.private
    assert await items(room, "Eteus", "Private Ed") == [
        (Item("Drachmas", 7), Item("Rope")),
        (Item("Drachmas", 5),),
    ]
    assert "Eteus gave 5 Drachmas to Private Ed." in (await chronicle_of(room.ben)).text
    await room.ann.confirm("undo")
    assert await items(room, "Eteus", "Private Ed") == [PURSE, ()]


@pytest.mark.usefixtures("party")
async def test_a_gm_gives_from_the_dead_and_from_a_foe_whose_battle_is_over(room):
    await room.gm("gm mark", character="Eteus", state="dead")
    await room.refused(room.ann("gear give", name="Shield", to="ed", character="Eteus"), "dead")
    await room.gm("gear give", name="Shield", to="ed", character="Eteus")
    await room.gm("battle start", players="ed")
    await room.gm("gm foe", name="Spearman")
    await room.gm.confirm("battle end")
    await room.gm("gear give", name="Spear", to="ed", character="Spearman")
    ed = await room.stored("Private Ed")
    assert (ed.armour.name, ed.weapons[1]) == ("Shield", Weapon("Spear", 3, "skilled"))
    assert ((await room.stored("Eteus")).armour, (await room.stored("Spearman")).weapons) == (
        None,
        (),
    )


@pytest.mark.usefixtures("party")
@pytest.mark.parametrize(
    ("by", "options", "words"),
    [
        ("ann", {"name": "Drachmas", "to": "ed", "count": 13}, "has 12 of “Drachmas”"),
        ("ann", {"name": "Javelin", "to": "ed", "count": 2}, "has 1 of"),
        ("ann", {"name": "Rope", "to": "Eteus"}, "someone else"),
        ("ann", {"name": "Rope", "to": "Shade"}, "is dead"),
        ("ann", {"name": "Rope", "to": "Lurker"}, "Nobody here is called"),
        ("gm", {"name": "Rope", "to": "Lurker", "character": "Eteus"}, "hidden"),
        ("ann", {"name": "Rope", "to": "Mule"}, "40 kinds"),
        ("ann", {"name": "Shield", "to": "Mule"}, "wears armour"),
        ("ann", {"name": "Javelin", "to": "Mule"}, "such a weapon"),
        ("ann", {"name": "Drachmas", "to": "Croesus"}, "999,999"),
        ("ann", {"name": "Lyre", "to": "ed"}, "called “Lyre”"),
    ],
)
async def test_a_gift_that_cannot_be_made(room, by, options, words):
    await room.ben.hero(name="Shade", dead=True)
    await room.ben.hero("Eteus", name="Mule", items=FULL)
    await room.ben.hero(name="Croesus", items=(Item("drachmas", 999_999),))
    await room.gm("gm foe", name="Lurker", body=9)
    await room.refused(getattr(room, by)("gear give", **options), words)


@pytest.mark.usefixtures("party")
async def test_items_follow_sheet_edits(room):
    await room.gm("table settings", sheet_edits="gm")
    await room.refused(room.ann("gear item", name="Rope"), "Only a GM")
    await room.refused(room.ann("gear give", name="Rope", to="ed"), "Only a GM")


@pytest.mark.usefixtures("party")
async def test_an_edit_keeps_a_gift_that_was_made_while_its_form_was_open(room):
    form = await room.ann("hero edit")
    await room.ann("gear give", name="Drachmas", to="ed", count=5)
    text = form.fields["sheet"]["value"].replace("12 Drachmas", "15 Drachmas")
    await room.ann.click(await room.ann.submit(form, sheet=text), "Confirm")
    assert await items(room, "Eteus") == [(Item("Drachmas", 10), Item("Rope"))]


async def test_the_longest_lists_fit_the_form_and_the_sheet_and_an_edit_keeps_them(room):
    most = tuple(Item(str(n) + '*"' * 19, 999_999) for n in range(40))
    await room.ann.hero(
        items=most, skills=tuple(f"{n}{'_' * 38}" for n in range(20)), notes="*" * 999
    )
    form = await room.ann("hero edit")
    await room.ann.submit(
        form, sheet=form.fields["sheet"]["value"].replace("Wounds: 0", "Wounds: 1")
    )
    await room.ann.click(await room.ann.click(await room.ann("sheet"), "Gear"), "Back")
    assert (await items(room, "Private Ed"), await room.wounds("Private Ed")) == ([most], [1])


@pytest.mark.usefixtures("party")
async def test_items_go_through_the_hero_file_a_copied_sheet_and_the_picture(room):
    exported = json.loads(await (await room.ann("hero export")).file())
    assert exported["items"] == [{"name": "Drachmas", "count": 12}, {"name": "Rope", "count": 1}]
    sheet = await room.ann("sheet")
    copied = read_typed_sheet(sheet.text)
    assert (copied.character().items, copied.doubts, copied.unread) == (PURSE, [], [])
    picture = await room.ann.click(sheet, "Picture")
    assert "Items: 12 Drachmas; Rope" in picture.message.attachments[0].description


@pytest.mark.parametrize(
    ("typed", "read", "is_doubted"),
    [
        ("Items: rope, 12 drachmas", [("rope", 1), ("drachmas", 12)], False),
        ("Gold: 40 darics", [("darics", 40)], True),
        ("Gold: 1,200", [("Gold", 1200)], True),
        ("Gold: 0", [], True),
        (
            "Loot: torches x3; 2x flint; arrows (20)",
            [("torches", 3), ("flint", 2), ("arrows", 20)],
            True,
        ),
        ("Inventory\n- 2 goats\n- a lyre", [("goats", 2), ("lyre", 1)], True),
        ("Items: rope, Wounds: 2", [("rope", 1)], True),
        ('Items: 2 "Colt 45"', [("Colt 45", 2)], False),
        ("Items: none", [], False),
        ("Items: Colt 45", [("Colt", 45)], True),
        ("Items: 50 ft of rope", [("50 ft of rope", 1)], True),
        ("Items: 2 bags of 30 nails", [("bags of 30 nails", 2)], True),
    ],
)
def test_a_typed_line_of_items(typed, read, is_doubted):
    parsed = read_typed_sheet(f"{ETEUS}\n{typed}")
    assert parsed.character().items == tuple(Item(*each) for each in read)
    assert bool(parsed.doubts) == is_doubted


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("Items: rope, Rope", "twice"),
        ("Items: 1,000,000 drachmas", "999,999"),
        ("Items: 1.5 loaves", "whole number"),
        ("Items: -3 goats", "1 to"),
        ("Items: 12", "no name"),
        ("Items: " + ", ".join(f'"{each.name}"' for each in (*FULL, Item("More"))), "40 kinds"),
    ],
)
def test_a_typed_line_of_items_that_is_refused(typed, fault):
    with pytest.raises(Unreadable, match=fault):
        read_typed_sheet(f"{ETEUS}\n{typed}").character()


async def test_a_name_stays_through_any_hands_until_all_who_bore_it_have_gone(room):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    await room.gm("gear item", name="Zzyzx ring", count=2, character="ed")
    await room.ben("gear give", name="Zzyzx ring", to="Eteus")
    await room.gm.confirm("privacy erase")
    await room.ben.confirm("privacy erase")
    assert await items(room, "Eteus") == [(Item("Zzyzx ring"),)]
    await room.ann.confirm("privacy erase")
    assert "Zzyzx" not in str(await room.dump())


@pytest.mark.usefixtures("party")
async def test_a_count_may_be_typed_with_the_name(room):
    for name in ("12 arrows", "arrows x3", "-5 arrows", "50 ft chain"):
        await room.ann("gear item", name=name)
    await room.ann("gear item", name="7 league boots", count=1)
    await room.ann("gear item", name="7 league boots")
    await room.ann("gear give", name="4 arrows", to="ed")
    assert await items(room, "Eteus", "Private Ed") == [
        (*PURSE, Item("arrows", 6), Item("50 ft chain"), Item("7 league boots", 2)),
        (Item("arrows", 4),),
    ]
