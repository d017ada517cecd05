"""Lists of gear as people type them. Each thing is sorted, and no word is lost unlisted."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bot.formats.hero_file import hero_document, read_hero_file, write_hero_file
from bot.formats.typed_sheet.reader import read_typed_sheet
from bot.formats.typed_sheet.writer import write_typed_sheet
from bot.formats.unreadable import Unreadable
from rules import READY_MADE
from rules.character import Item
from tests.formats.typed_sheets import CLEAN, FORMS, PLAIN_FORMS

ARMED = "Spear 3; wears Shield and helmet 2"


def gear_of(hero):
    """In one line: weapons, armour, items, skills and notes."""
    parts = [
        f"{each.name} {each.damage}" + ("" if each.skill == "skilled" else f" {each.skill}")
        for each in hero.weapons
    ]
    if hero.armour:
        parts.append(f"wears {hero.armour.name} {hero.armour.protection}")
    parts += [f"{each.count} × {each.name}" for each in hero.items]
    parts += [f"knows {each}" for each in hero.skills]
    parts += [f"notes {each}" for each in hero.notes.splitlines()]
    return "; ".join(parts)


LISTS = {
    "Gear: spear, shield and helmet": ARMED,
    "Equipment:\n- spear\n- shield and helmet": ARMED,
    "Equipment:\nspear\nshield\nhelmet": ARMED,
    "## Starting gear\n\n1. Spear\n2. Helm\n3. Shield": ARMED,
    "Items: a spear, a shield & a helmet.": ARMED,
    "**Weapons & Armor:** **spear** / _shield_ / helmet": ARMED,
    "Weapon: Spear\nArmour: Shield and helmet\nInventory: spear, shield": ARMED,
    "Armour: none\nCarries: spear + shield + helmet": ARMED,
    "Main weapon: Spear\nBackup weapon: knife": "Spear 3; Knife 1",
    "Inventory: knife\nWeapon: Spear": "Spear 3; Knife 1",
    "Weapon: Sling (untrained)": "Sling 1 unskilled",
    "Weapons: Spear (not trained), Bow 2 unskilled": "Spear 3 unskilled; Bow 2 unskilled",
    "Weapon: Spear - 4 damage - proficient": "Spear 4",
    "Weapon: Spear (damage 3, range 5)": "Spear 3; notes Spear (damage 3, range 5)",
    "Weapon: Sword of my father": "Sword of my father 3",
    "Weapon: “Colt 45” 4": "Colt 45 4",
    "Weapons: Spear 3, Shield 1": "Spear 3; wears Shield 1",
    "Weapons: spear, dagger": "Spear 3; 1 × dagger",
    "Weapons: 2 javelins, dagger (1 dmg)": "Javelin 2; dagger 1; 2 × javelins",
    "Gear: longbow w/ 20 arrows, bow string": "longbow 2; 20 × arrows; 1 × bow string",
    "Gear: great axe, sling stones 12": "Great axe 4; 12 × sling stones",
    "Armour: helmet, greaves, shield": "wears Shield and helmet 2; 1 × greaves",
    "Armour: Cuirass 2, shield": "wears Cuirass and shield 3",
    "Armour: Hides\nGear: bronze panoply": "wears Hides 1; 1 × Bronze panoply",
    "Gear: a battered bronze shield, a tall crested helmet": "wears Shield and helmet 2; "
    "notes battered bronze shield and tall crested helmet",
    "Items: 50' rope, 3 torches, 12 drachmas and a wineskin": "1 × 50' rope; 3 × torches; "
    "12 × drachmas; 1 × wineskin",
    "Items: rope, torch, and bread": "1 × rope; 1 × torch; 1 × bread",
    "Items: fire kit 2": "2 × fire kit",
    "Items: two torches, a dozen eggs, 40gp": "2 × torches; 12 × eggs; 40 × gp",
    "Items: torches: 3, rations x2, 12 × nails": "3 × torches; 2 × rations; 12 × nails",
    'Items: 6" nail, 12" rod, 10 foot pole': '1 × 6" nail; 1 × 12" rod; 1 × 10 foot pole',
    "Items: 2 torches 3 loaves": "2 × torches 3 loaves",
    "Items: rope - torch": "1 × rope - torch",
    "Items: rope,\ntorch": "1 × rope; 1 × torch",
    "Loot: 3 spears, wolf hide": "3 × spears; 1 × wolf hide",
    "Inventory:\nrope\ngold ring\nbread": "1 × rope; 1 × gold ring; 1 × bread",
    "Inventory:\n\nrope\n\nfirst aid kit": "1 × rope; 1 × first aid kit",
    "Inventory:\nrope\n\nTall and grim": "1 × rope; notes Tall and grim",
    "Inventory:\nrope\nHair: red": "1 × rope; notes Hair: red",
    "Inventory:\n• backpack\n• 12 gold\nA farmer": "1 × backpack; 12 × gold; notes A farmer",
    "🎒 Inventory:\n🗡️ sword\n🍞 bread": "Sword 3; 1 × bread",
    "Gear\n- Weapon: Spear\n- rope": "Spear 3; 1 × rope",
    "Armour: no armour\nWeapon: none (fists)\nItems:\n- [x] rope": "1 × rope",
    "Drachmas: 12": "12 × Drachmas",
    "Skills: riding and climbing": "knows riding; knows climbing",
    "Skills\nRiding\nBackground\nA farmer": "knows Riding; notes Background; notes A farmer",
}


@pytest.mark.parametrize("typed", LISTS)
def test_a_list_is_sorted_thing_by_thing_and_listed_to_be_checked(typed):
    parsed = read_typed_sheet(f"{CLEAN}\n{typed}")
    assert gear_of(parsed.character()) == LISTS[typed]
    assert parsed.doubts


@pytest.mark.parametrize(
    "typed",
    [
        "Weapon: Spear 3",
        "- WEAPON :  spear 3 (Unskilled)",
        "• Armour: Linen, shield and helmet 3",
        'items: rope,12 drachmas, "Spear"',
        "Skills: Riding, First aid",
        "Weapon: none",
    ],
)
def test_a_line_as_the_bot_writes_it_is_not_listed(typed):
    assert read_typed_sheet(f"{CLEAN}\n{typed}").doubts == []


@pytest.mark.parametrize("typed", LISTS)
def test_what_check_these_shows_can_be_typed_back_with_nothing_to_check(typed):
    parsed = read_typed_sheet(f"{CLEAN}\n{typed}")
    shown = [row for doubt in parsed.doubts for row in doubt.reading.splitlines()]
    lines = [row for row in shown if row.startswith(("Weapon:", "Armour:", "Items:", "Skills:"))]
    assert lines
    assert read_typed_sheet("\n".join([CLEAN, *lines])).doubts == []


@pytest.mark.parametrize(
    ("typed", "gear"),
    [
        ("Weapons: spear, dagger", "Spear 3; 12 × Drachmas; 1 × dagger"),
        ("Items: rope, spear", "Rifle 4; Spear 3; 1 × rope"),
        ("Gear: rifle, shield, rope", "Rifle 4; wears Shield 1; 12 × Drachmas; 1 × rope"),
        ("Gold: 40", "Rifle 4; 12 × Drachmas; 40 × Gold"),
        ("Gold: none", "Rifle 4; 12 × Drachmas"),
        ("Drachmas: 0", "Rifle 4"),
        ("Drachmas: 5", "Rifle 4; 5 × Drachmas"),
    ],
)
def test_a_short_edit_replaces_only_the_list_that_its_label_names(typed, gear):
    hero = replace(READY_MADE["Private Ed"], items=(Item("Drachmas", 12),))
    assert gear_of(read_typed_sheet(typed, is_edit=True).revision(hero, hero)) == gear


def test_in_a_hero_file_a_name_has_the_count_only_if_there_is_no_other():
    items = [{"name": "12 arrows"}, {"name": "7 league boots", "count": 1}]
    document = hero_document(READY_MADE["Eteus"]) | {"items": items}
    hero = read_hero_file(json.dumps(document)).character()
    assert hero.items == (Item("arrows", 12), Item("7 league boots"))


STARTS = [
    *("", "", "- ", "Gear: ", "Items: ", "Weapon: ", "Weapons: spear, ", "Armour: shield "),
    *("Skills: ", "Inventory:\n", "Equipment\n- ", "Gold: 3 ", "Wounds: 2 ", "Deeds ", "Notes: "),
    *("People: ", "Jinxed: yes ", "Body ", "Main weapon: Bow 2 ", "Curses: none "),
]
WORDS = ["spear", "shield", "helmet", "2", "x3", "a", "untrained", "damage", "kit", "gold", "none"]
JOINTS = [" ", " ", ", ", ", ", " and ", " (", ") ", ": ", ":", " - ", "/", ". ", "\n", '"', "\t"]
typed_lines = st.tuples(
    st.sampled_from(STARTS),
    st.lists(
        st.tuples(st.none() | st.sampled_from(WORDS), st.sampled_from(JOINTS)),
        min_size=1,
        max_size=5,
    ),
)


@seed(31)
@settings(max_examples=600)
@given(
    st.sampled_from([*FORMS.values(), *PLAIN_FORMS.values()]),
    st.lists(typed_lines, min_size=1, max_size=3),
)
def test_no_word_is_dropped_without_being_listed(sheet, lines):
    # Each made-up word differs, so that one cannot pass for another.
    made_up = []
    for start, parts in lines:
        sheet += f"\n{start}"
        for word, joint in parts:
            if word is None:
                made_up.append(f"zq{chr(ord('a') + len(made_up))}o")
            sheet += (word or made_up[-1]) + joint
    parsed = read_typed_sheet(sheet)
    try:
        hero = parsed.character()
    except Unreadable:
        return  # Nothing is saved, and the text is offered back.
    listed = "\n".join(doubt.line for doubt in parsed.doubts)
    on_the_sheet = write_hero_file(replace(hero, notes="")).decode()
    for word in made_up:
        assert word in on_the_sheet or word in listed
    for word in filter(hero.notes.__contains__, made_up):
        assert any(word in line and "notes" in reading for line, reading in parsed.doubts)
    assert read_typed_sheet(write_typed_sheet(hero, whole=True)).doubts == []


def test_a_text_of_too_many_words_is_refused_before_it_is_read():
    with pytest.raises(Unreadable, match="down to 5,000"):
        read_typed_sheet("Gear: " + "a," * 5000)
