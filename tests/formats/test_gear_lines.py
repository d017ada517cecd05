import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.heroes.sheets import sheet_card
from bot.formats.hero_file import hero_document, read_hero_file, write_hero_file
from bot.formats.typed_sheet.reader import read_typed_sheet
from bot.formats.typed_sheet.writer import write_typed_sheet
from bot.formats.unreadable import Unreadable
from bot.play.heroes.queries import SheetView
from bot.store.sheets import Sheet
from rules import READY_MADE
from rules.character import Armour, Weapon
from rules.names import fold, one_line
from rules.scores import ABILITIES
from tests.strategies import characters, letters

SCORES = "Name: Eteus\nStr 4, Sta 4, Agi 5\nKnit 4, Kit 2, Wit 3\nAni 4, Soc 2, Eso 3\n"
SPEAR, BOW = Weapon("Spear", 3, "skilled"), Weapon("Bow", 2, "skilled")
ARMED = replace(READY_MADE["Eteus"], weapons=(SPEAR, BOW), skills=("Riding",), people="Of Pylos")


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("Weapon: Spear 3", "weapons", (SPEAR,)),
        ("Weapon: Spear\nWeapon: Bow", "weapons", (SPEAR, BOW)),
        ("Weapon 1: Spear\nWeapon 2: Bow", "weapons", (SPEAR, BOW)),
        ("Weapons: Spear, Bow", "weapons", (SPEAR, BOW)),
        ("Weapon: Spear 3, Bow 2", "weapons", (SPEAR, BOW)),
        ("- **Weapon:** Spear (+3)", "weapons", (SPEAR,)),
        ("🗡️ WEAPON = **Spear**, damage 3", "weapons", (SPEAR,)),
        ("| Weapon | Spear | 3 |", "weapons", (SPEAR,)),
        ("Weapon Spear 3", "weapons", (SPEAR,)),
        ("Weapon: Spear 3 (unskilled)", "weapons", (Weapon("Spear", 3, "unskilled"),)),
        ("Weapon: Spear (no edge)", "weapons", (Weapon("Spear", 3),)),
        ("Weapon: Spear\nKind: foe", "weapons", (Weapon("Spear", 3),)),
        ("Weapons: Spear 3 and Bow 2", "weapons", (SPEAR, BOW)),
        ("Weapons: Spear 3 / Bow 2", "weapons", (SPEAR, BOW)),
        ("Weapons: Spear 3/Bow 2", "weapons", (SPEAR, BOW)),
        ("Weapons:\n- Spear\n- Bow", "weapons", (SPEAR, BOW)),
        ("Weapon: Spear 3. Armour: Shield 1", "weapons", (SPEAR,)),
        ("Weapon: Spear 3. Armour: Shield 1", "armour", Armour("Shield", 1)),
        ("Weapon: Spear (unskilled) 3", "weapons", (Weapon("Spear", 3, "unskilled"),)),
        ("Weapon 1,Spear,3", "weapons", (SPEAR,)),
        ("Weapon: a spear", "weapons", (SPEAR,)),
        ("Weapon: Spear.", "weapons", (SPEAR,)),
        ("weapon spear", "weapons", (SPEAR,)),
        ("Armour: Shield & helmet", "armour", Armour("Shield and helmet", 2)),
        ("Weapon: Spear 3, Wounds 2", "wounds", 2),
        ("Skills: riding, Wounds 2", "wounds", 2),
        ("Weapon: none", "weapons", ()),
        ("Armor: Linen, shield and helmet", "armour", Armour("Linen, shield and helmet", 3)),
        ("Wounds 2, Weapon: Spear, Armour: Pot 1", "armour", Armour("Pot", 1)),
        ("Skills: riding, climbing", "skills", ("riding", "climbing")),
        ('Skill: "maps, old"\nSkills: a; b', "skills", ("maps, old", "a", "b")),
        ("Sire: Son of Philip, of Macedon", "people", "Son of Philip, of Macedon"),
    ],
)
def test_a_gear_line_is_read(text, field, value):
    parsed = read_typed_sheet(SCORES + text)
    assert (getattr(parsed.character(), field), parsed.unread) == (value, [])


@pytest.mark.parametrize("mark", [",", ";", "\t"])
def test_a_spreadsheet_has_gear_in_rows_or_columns(mark):
    rows = [("Name", "Eteus"), *re.findall(r"(\w+) (\d)", SCORES), ("Weapon", "Spear 3")]
    for table in (rows, zip(*rows, strict=True)):
        assert read_typed_sheet("\n".join(map(mark.join, table))).character().weapons == (SPEAR,)


def test_prose_about_people_stays_in_the_notes():
    hero = read_typed_sheet(SCORES + "People fear him").character()
    assert (hero.people, hero.notes) == ("", "People fear him")


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("Armour: Shield 1, Helmet 1", "armour", Armour("Shield and helmet", 2)),
        ("Weapon: Spear [his father's]", "weapons", (SPEAR,)),
        ("Weapon: Spear 1d6 + 1", "weapons", (SPEAR,)),
        ("Weapon: Bow 2, range 5", "weapons", (BOW,)),
        ("Weapon: Spear x3", "weapons", (SPEAR,)),
        ("Weapon: 2 spears", "weapons", (SPEAR,)),
        ("Weapon: Bow and arrows", "weapons", (BOW,)),
        ("Weapon: Oak spear", "weapons", (Weapon("Oak spear", 3, "skilled"),)),
        ("Weapon: Colt 45 4", "weapons", (Weapon("Colt 45", 4, "skilled"),)),
    ],
)
def test_a_doubtful_gear_line_is_pointed_out(text, field, value):
    parsed = read_typed_sheet(SCORES + text)
    assert [doubt.line for doubt in parsed.doubts] == [text]
    assert getattr(parsed.character(), field) == value


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Weapon: Trident", "“Trident” has no house value"),
        ("Weapon: AK 47", "damage of the weapon “AK” must be 0 to 9, not 47"),
        ("Armour: Shield -1", "must be 0 to 9, not -1"),
        ("Weapon: Spear\nWeapon: spear 2", "stated twice"),
        ("Armour: Shield\nArmour: Hides", "Armour is stated twice"),
        ("".join(f"Weapon: W{n} 1\n" for n in range(9)), "8 weapons at most"),
        ("Skills: " + ", ".join(f"s{n}" for n in range(21)), "20 skills at most"),
        ("Skills: " + "x" * 41, "shorten it to 40"),
        ("People: " + "x" * 101, "shorten it to 100"),
    ],
)
def test_a_bad_gear_line_is_refused_by_name(text, words):
    with pytest.raises(Unreadable, match=words):
        read_typed_sheet(SCORES + text).character()


def test_an_edit_drops_gear_whose_line_is_deleted():
    def edited(text):
        return read_typed_sheet(text, is_edit=True).revision(ARMED, ARMED)

    form = write_typed_sheet(ARMED)
    assert edited(form.replace("Weapon: Spear 3\n", "")) == replace(ARMED, weapons=(BOW,))
    assert edited(re.sub("(Weapon|Armour).*", "", form)) == replace(ARMED, weapons=(), armour=None)
    assert edited("Armour: none") == replace(ARMED, armour=None)
    assert edited("Wounds: 2") == replace(ARMED, wounds=2)


def from_file(**keys):
    return read_hero_file(json.dumps(hero_document(ARMED) | keys)).character()


def test_a_skill_in_a_file_may_be_null_or_left_out():
    weapons = [{"name": "Spear", "damage": 3}, {"name": "Bow", "damage": 2, "skill": None}]
    assert from_file(weapons=weapons).weapons == (SPEAR, Weapon("Bow", 2))
    assert from_file(weapons=weapons, kind="foe").weapon == Weapon("Spear", 3)
    assert from_file(armour=None).armour is None


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"weapons": {"name": "Spear"}}, "Weapons must be a list"),
        ({"weapons": ["Spear"]}, "Each weapon must be in braces"),
        ({"weapons": [{"damage": 1}]}, "weapon has no name"),
        ({"weapons": [{"name": "Spear", "damage": 10}]}, "“Spear” must be 0 to 9"),
        ({"weapons": [{"name": "Spear", "damage": True}]}, "“Spear” must be a whole number"),
        ({"weapons": [{"name": "Spear", "skill": "very"}]}, "skill of the weapon “Spear”"),
        ({"armour": 3}, "Armour must be in braces"),
        ({"skills": [1]}, "Each skill must be text"),
        ({"skills": [" "]}, "skill has no name"),
        ({"people": ["Greeks"]}, "People must be text"),
    ],
)
def test_bad_gear_in_a_file_is_refused_by_name(keys, words):
    with pytest.raises(Unreadable, match=words):
        from_file(**keys)


SCRAPS = [
    *' ,;|"*_\\:()-3',
    " · ",
    "Spear",
    "Wounds 2",
    "Weapon: ",
    "none",
    "(skilled)",
    "damage 1",
]
awkward = st.lists(st.sampled_from(SCRAPS), max_size=6).map("".join)
names = (
    (st.text(letters, max_size=40) | awkward)
    .map(one_line)
    .filter(lambda n: fold(n) and len(n) <= 40)
)
points = st.integers(0, 9)
weapons = st.builds(Weapon, names, points, st.sampled_from([None, "skilled", "unskilled"]))
gear = {
    "people": names | st.just(""),
    "weapons": st.lists(weapons, max_size=8, unique_by=lambda w: fold(w.name)).map(tuple),
    "armour": st.none() | st.builds(Armour, names, points),
    "skills": st.lists(names, max_size=20, unique_by=fold).map(tuple),
}
hero_only = dict.fromkeys(("madness", "rage", "growth"), st.just(0)) | {"berserker": st.just(False)}
equipped = characters(**gear) | characters("foe", **gear, **hero_only)


@given(equipped, characters())
def test_an_untouched_form_changes_no_gear(start, now):
    parsed = read_typed_sheet(write_typed_sheet(start), start.notes, is_edit=True)
    assert (parsed.doubts, parsed.unread) == ([], [])
    assert parsed.revision(start, now) == now


@given(equipped)
def test_gear_survives_a_typed_sheet_and_a_file(character):
    assert read_typed_sheet(write_typed_sheet(character, whole=True)).character() == character
    assert read_hero_file(write_hero_file(character).decode()).character() == character


@given(equipped, st.booleans())
def test_the_text_of_a_sheet_card_reads_back_with_its_gear(character, markdown):
    card = sheet_card(SheetView(Sheet(1, 2, character), for_gm=True, may_act=False))
    text = "\n".join([card.title, *card.lines, card.footer])
    parsed = read_typed_sheet(text if markdown else re.sub(r"\\(.)|\*", r"\1", text), "")
    assert (parsed.character(), parsed.doubts, parsed.unread) == (character, [], [])


@pytest.mark.parametrize("label", ["Weapon", "WEAPON:", "Weapon.", "Ｗｅａｐｏｎ"])
def test_a_spreadsheet_may_spell_the_label_of_a_weapon_in_several_ways(label):
    rows = ["Name,Kleon", *(f"{ability},3" for ability in ABILITIES), f"{label},Spear 3"]
    assert read_typed_sheet("\n".join(rows)).character().weapon == Weapon("Spear", 3, "skilled")
