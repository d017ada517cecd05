from dataclasses import replace

import pytest

from bot.formats.hero_file import write_hero_file
from bot.formats.typed_sheet.reader import read_typed_sheet
from bot.formats.typed_sheet.writer import write_typed_sheet
from bot.formats.unreadable import Unreadable
from rules import READY_MADE
from tests.formats.typed_sheets import CLEAN, ETEUS, FORMS, PLAIN_FORMS, each, read_file


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_as_people_type_it(form):
    assert read_typed_sheet(FORMS[form]).character() == ETEUS


def test_a_sheet_laid_out_like_the_books_pages():
    stated = read_typed_sheet(
        """Alexander
        Body: 15
        Strength: 4 Short, but at 16 he led 2,000 horse, and at 18 broke a band of 300.
        Stamina: 6 [7 wounds survived]
        Agility = 5
        Discord: 6, or 1 + 3 + 2, which reached 18 in India.
        Mind: 16
        Knit: 4
        Kit: 6
        Wit: 6
        Fear of him emptied 30 towns.
        Spirit 18
        Animistic: 6
        Social: 6
        Esoteric: 6
        Panic: 9
        Pathos
        Actions: 1 campaign before the age of 20
        Actions + 1
        Stamina + 6
        Animism + 6
        Pathos = 13"""
    )
    assert stated.unread == ["Fear of him emptied 30 towns."]
    assert stated.character() == replace(
        READY_MADE["Alexander"], weapons=(), armour=None, notes=stated.unread[0]
    )


def test_a_term_of_a_sum_that_disagrees_is_pointed_out_and_not_taken():
    stated = read_typed_sheet(f"Stamina + 5\n{CLEAN}\nActions: 1,200\nActions + 120")
    hero = stated.character()
    assert (hero.stamina, hero.deeds, stated.doubts[0]) == (
        4,
        1200,
        ("Stamina + 5", "Sets no score."),
    )


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("Pathos: 5", {"pathos_earned": -3}),
        ("Pathos earned: −3", {"pathos_earned": -3}),
        ("Deeds 4 sieges, Madness 2", {"deeds": 4, "madness": 2}),
        ("Deeds 4, fear 3 (earned)", {"deeds": 4, "fear": 3}),
        ("Jinxed: YES, barbarian no", {"jinxed": True}),
        ("Notes: Strength 6, once", {"notes": "Strength 6, once"}),
        ("Kit's spear weighs 3", {"notes": "Kit's spear weighs 3"}),
        ("Wounds: , Madness: 4", {"madness": 4}),
        ("Blessings: none, Saved advantages: 3", {"saved": 3}),
        ("Wounds: no; Deeds: 40", {"deeds": 40}),
        ("Discord:, Fear: 7, Rout: 9", {"fear": 7, "rout": 9}),
        ("Discord: 6 - Fear: 7 - Rout: 9", {"discord": 6, "fear": 7, "rout": 9}),
        ("Barbarian, Jinxed", {"barbarian": True, "jinxed": True}),
        ("Discord 6 envy, Fear 7 dread", {"discord": 6, "fear": 7}),
        ("Saved 3", {"saved": 3}),
        *(
            (line, {**fields, "notes": line})
            for line, fields in [
                ("Madness: 2, HP: 10, Wounds: 3, Hair: red", {"madness": 2, "wounds": 3}),
                ("Wounds: many, Deeds: 40", {"deeds": 40}),
                ("Saved 3 villagers from the fire", {}),
                ("Act 2: the siege of Tyre", {}),
            ]
        ),
        ("Kind to 3 dogs", {"notes": "Kind to 3 dogs"}),
    ],
)
def test_other_lines(line, fields):
    assert read_typed_sheet(f"{CLEAN}\n{line}").character() == replace(ETEUS, **fields)


def test_all_faults_at_once():
    text = (
        "Str 0, Sta 3.5, Agi 5\nKnit 4, Kit 2, Wit 3\nMind 10\nAni 4, Ani 5, Soc 2\nJinxed: maybe"
    )
    with pytest.raises(Unreadable) as caught:
        read_typed_sheet(text + "\nRout 19\nWounds: -1", "x" * 1001).character()
    assert sorted(caught.value.faults) == [
        "Animism is stated twice, as 4 and 5: keep one.",
        "Esoteric is missing: add it.",
        "Jinxed must be yes or no.",
        "Mind is 10, but its abilities add up to 9: fix one.",
        "Name is missing: add it.",
        "Notes are too long: shorten them to 1,000 characters.",
        "Rout must be 0 to 18, not 19.",
        "Stamina must be a whole number.",
        "Strength must be 1 to 6, not 0.",
        "Wounds must be 0 to 9,999, not -1.",
    ]


def test_in_an_edit_a_stated_pathos_beats_the_untouched_pathos_earned():
    text = write_typed_sheet(ETEUS) + "\nPathos 10"
    assert read_typed_sheet(text).revision(ETEUS, ETEUS).pathos_earned == 2
    with pytest.raises(Unreadable, match="Pathos earned makes it 8"):
        read_typed_sheet(text).character()


def test_a_misspelt_score_alone_is_in_doubt():
    parsed = read_typed_sheet(CLEAN.replace("Strength: 4\nStamina: 4\n", "Strenght 4, Sta 4, "))
    [doubt] = parsed.doubts
    assert parsed.character() == ETEUS
    assert doubt.reading.endswith("By “Strenght”, did you mean Strength?")


def test_in_an_edit_a_value_that_was_cleared_is_asked_for():
    text = write_typed_sheet(ETEUS).replace("Wounds: 0", "Wounds:").replace("Rout: 1", "Rout: ")
    with pytest.raises(Unreadable, match=r"^Rout was left blank.*Wounds was left blank[^.]*\.$"):
        read_typed_sheet(text).revision(ETEUS, ETEUS)


SAVED = {
    "as it is": lambda text: text,
    "a byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "capitals": lambda text: (
        text.upper().replace("ETEUS", "Eteus").replace("FALSE", "false").replace("NULL", "null")
    ),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "  \n\n"),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("text", [CLEAN, write_hero_file(ETEUS).decode()], ids=["text", "JSON"])
def test_both_readers_on_files_as_people_save_them(text, way):
    assert read_file("eteus", SAVED[way](text).encode()).character() == ETEUS


def test_a_hero_file_needs_only_a_name_and_abilities_and_keeps_what_is_unknown():
    text = '{"name": "Eteus", "horse": "grey", "abilities": {' + each('"{}": "{}"', ",") + "}}"
    assert read_file("e.json", text.encode()).character() == replace(ETEUS, notes="horse: grey")


def test_a_hero_files_faults():
    text = '{"name": 3, "wit": true, "kit": 2.5, "deeds": 1, "deeds": 2, "dead": 7, "kind": "god"}'
    with pytest.raises(Unreadable) as caught:
        read_file("e.json", text.encode()).character()
    for fault in ("Name must be text", "Wit must be a whole", "Kit must be a whole", "as 1 and 2"):
        assert fault in str(caught.value)
    assert "Dead must be true or false. " in str(caught.value)
    assert "Kind must be hero or foe" in str(caught.value)


def test_what_is_no_sheet_at_all_gets_one_fault_with_an_example():
    with pytest.raises(Unreadable) as caught:
        read_typed_sheet("shopping: 6 eggs").character()
    [fault] = caught.value.faults
    assert "Strength 4" in fault


@pytest.mark.parametrize("form", PLAIN_FORMS)
def test_a_plain_sheet_is_read_without_doubt(form):
    parsed = read_typed_sheet(PLAIN_FORMS[form])
    assert (parsed.character(), parsed.doubts) == (ETEUS, [])


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("Dead,", {}),
        ("Dead\t", {}),
        ("Berserker (no)", {}),
        ("Berserker [yes]", {"berserker": True}),
        ("Madness 2, 3 wounds, 2 blessings", {"madness": 2, "wounds": 3, "blessings": 2}),
        ("3 wounds 1 curse", {"wounds": 3, "curses": 1}),
        ("Body 13 (Discord 7)", {"discord": 7}),
        ("Madness: [3]", {"madness": 3}),
        ("Max HP: 13, Current HP: 8", {"wounds": 5}),
        ("HP (max): 13", {}),
        ("HP 7/13", {"wounds": 6}),
        ("Hit points: 9", {"wounds": 4}),
        ("HP -2 of 13, Wounds 15", {"wounds": 15}),
        ("Madness 2/7", {"madness": 2}),
    ],
)
def test_a_plain_line_is_read_without_doubt(line, fields):
    parsed = read_typed_sheet(f"{CLEAN}\n{line}")
    assert (parsed.character(), parsed.doubts) == (replace(ETEUS, **fields), [])


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("Actions: 12 sieges", {"deeds": 12}),
        ("Notes: Of Argos", {"notes": "Of Argos"}),
        ("Wounds: 5 -> 2", {"wounds": 2}),
        ("Madness, 3 wounds", {"wounds": 3}),
        ("Wounds: 3/9", {"wounds": 3}),
        ("Wounds: 5+2", {"wounds": 5}),
        ("Deeds: 2k", {"deeds": 2}),
        ("Wounds,3,100", {"wounds": 3100}),
        ("Manias: 5/2/1", {"notes": "Manias: 5/2/1"}),
        ("Pathos earned,(2)", {"pathos_earned": 2}),
        ("Pathos earned,2-", {"pathos_earned": 2}),
        ("Wounds +2", {"wounds": 2}),
        ("Wounds: ~~5~~ 2", {"wounds": 2}),
        ("Wounds: 2½", {"wounds": 2}),
        ("Strength: 3 + 1 = 4", {}),
        ("Stamina: 4 (7 wounds survived)", {}),
        ("Berserker", {"berserker": True}),
        *(
            (line, {"notes": line})
            for line in (
                "Curse: will die before 30",
                "He took 3 wounds",
                "Tall and grim",
                "Hair: red",
                "~~Wounds: 5~~",
                "Retired on a farm",
                "[ ] Dead",
                "Carries 2 spears",
                "Madness ●●○○○○○",
                "Wounds: ///",
            )
        ),
    ],
)
def test_a_doubtful_line_is_pointed_out(line, fields):
    parsed = read_typed_sheet(f"{CLEAN}\n{line}")
    assert [doubt.line for doubt in parsed.doubts] == [line]
    assert parsed.character() == replace(ETEUS, **fields)


@pytest.mark.parametrize(
    "text",
    [
        f'Name,{each("{0}", ",")},Notes,Dead\n"Eteus, the elder",{each("{1}", ",")},"a, b\nc",',
        f'Name,"Eteus, the elder"\n{each("{},{}")}\nNotes,"a, b\nc"\nDead,',
    ],
    ids=["rows", "columns"],
)
def test_a_quoted_cell_may_hold_commas_and_lines(text):
    hero = replace(ETEUS, name="Eteus, the elder", notes="a, b\nc")
    assert read_typed_sheet(text).character() == hero


@pytest.mark.parametrize("line", ["HP 7/12", "HP 14", "Max HP: 12", "HP 7, Wounds 1"])
def test_hit_points_that_do_not_fit_are_refused(line):
    with pytest.raises(Unreadable, match="Hit points"):
        read_typed_sheet(f"{CLEAN}\n{line}").character()


def test_a_name_made_of_labels_survives_an_edit():
    hero = replace(ETEUS, name="A,Kit,Wit,Fear,Rout 6")
    assert read_typed_sheet(write_typed_sheet(hero)).revision(hero, hero) == hero


def test_a_foe_that_was_stored_with_madness_can_still_be_edited():
    foe = replace(ETEUS, kind="foe", madness=3, rage=1)
    for text in ("Wounds: 2", "Wounds: 2, Madness: 3, Rage: 1"):
        assert read_typed_sheet(text).revision(foe, foe) == replace(foe, wounds=2)
    with pytest.raises(Unreadable, match="Madness is for heroes"):
        read_file("foe.json", write_hero_file(foe)).character()
