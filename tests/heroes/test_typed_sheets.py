from dataclasses import replace
from datetime import timedelta

import pytest

from rules import READY_MADE
from tests.any_control import use

ETEUS = "Eteus\nStr 4, Sta 4, Agi 5\nKnit 4, Kit 2, Wit 3\nAni 4, Soc 2, Eso 3"
UNARMED = replace(READY_MADE["Eteus"], weapons=(), armour=None)


async def edit(person, *swaps, **options):
    form = await person("hero edit", **options)
    return await person.submit(form, sheet=retyped(form, *swaps))


def retyped(form, *swaps):
    text = form.fields["sheet"]["value"]
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    return text


async def test_a_paste_works_across_a_restart_and_lists_what_it_did_not_understand(room):
    form = await room.ann("hero paste")
    await room.restart()
    seen = await room.ann.submit(form, sheet=f"{ETEUS}\nCarries a long spear", notes="Of Argos")
    assert "Carries a long spear" in seen.text
    assert "New hero · Eteus" in (await room.ann.click(seen, "Confirm")).public
    notes = "Of Argos\nCarries a long spear"
    assert await room.stored("Eteus") == replace(UNARMED, notes=notes)


async def test_lines_that_overflow_the_notes_come_back_as_a_file(room):
    lines = [f"line {n} " + "x" * 300 for n in range(5)]
    seen = await room.ann("hero import", file=("e.txt", "\n".join([ETEUS, *lines]).encode()))
    returned = (await seen.file()).decode()
    assert all(line in returned for line in lines)
    assert "no room for 2" in (await room.ann.click(seen, "Confirm")).footer


async def test_a_refusal_lists_every_fault_and_offers_the_text_back(room):
    typed = ETEUS.replace("Str 4", "Str 9").replace(", Eso 3", "\nWit 5")
    seen = await room.ann.submit(await room.ann("hero paste"), sheet=typed, notes="mine")
    assert seen.private
    for fault in ("Strength must be 1 to 6, not 9", "Esoteric is missing", "as 3 and 5"):
        assert fault in seen.text
    assert not await room.rows("characters")
    await room.restart()
    form = await room.ann.click(seen, "Fix it")
    assert (form.fields["sheet"]["value"], form.fields["notes"]["value"]) == (typed, "mine")
    fix = seen.control("Fix it")[1]["custom_id"]
    await room.ann.click(await room.ann.submit(form, sheet=ETEUS), "Confirm")
    assert (await room.entry()).kind == "paste"
    room.now += timedelta(days=15)
    await room.refused(use(room.ann, fix), "give the command again")


async def test_a_taken_name_keeps_the_text_too(room):
    await room.ben.hero("Eteus")
    seen = await room.ann.submit(await room.ann("hero paste"), sheet=ETEUS)
    assert "is taken" in seen.text
    assert (await room.ann.click(seen, "Fix it")).fields["sheet"]["value"] == ETEUS


async def test_any_other_refusal_hands_the_text_back_as_a_file(room):
    await room.ann.hero()
    form = await room.ann("hero edit")
    await room.gm("gm mark", character="ed", state="dead")
    seen = await room.refused(room.ann.submit(form, notes="my long story"), "is dead")
    assert b"my long story" in await seen.file()


async def test_an_edit_shows_the_channel_what_changed_and_triggers_no_rule(room):
    await room.ann.hero()
    seen = await edit(room.ann, ("Stamina: 3", "Stamina: 4"), ("Private Ed", "Corporal Ed"))
    assert "Name Private Ed → Corporal Ed · Stamina 3 → 4" in seen.public
    expected = replace(READY_MADE["Private Ed"], name="Corporal Ed", stamina=4)
    assert await room.stored("Corporal Ed") == expected


async def test_a_player_can_edit_every_field_that_is_theirs(room):
    await room.ann.hero()
    fields = dict.fromkeys(["strength", "stamina", "agility", "knit", "kit", "wit", "animism"], 5)
    fields |= dict.fromkeys(["social", "esoteric", "discord", "fear", "rout", "deeds", "rage"], 2)
    fields |= dict.fromkeys(["madness", "wounds", "blessings", "saved", "curses", "boost"], 4)
    fields |= dict.fromkeys(["jinxed", "berserker", "barbarian", "prelude_done"], True)
    fields |= {"name": "Ned", "pathos_earned": -3, "growth": 1}
    text = "\n".join(f"{name}: {value}" for name, value in fields.items())
    preview = await room.ann.submit(await room.ann("hero edit"), sheet=text, notes="new")
    await room.ann.click(preview, "Confirm")
    edited = replace(READY_MADE["Private Ed"], notes="new", weapons=(), **fields)
    assert await room.stored("Ned") == edited
    await room.ann.confirm("undo")
    assert await room.stored("Private Ed") == READY_MADE["Private Ed"]


async def test_an_edit_keeps_a_roll_that_was_made_while_the_form_was_open(room):
    await room.ann.hero()
    form = await room.ann("hero edit")
    await room.ann("check", ability="kit", dice=[6, 2])
    await room.restart()
    await room.ann.submit(form, sheet=retyped(form, ("Deeds: 0", "Deeds: 7")))
    ed = await room.stored("Private Ed")
    assert (ed.deeds, ed.blessings, ed.prelude_done) == (7, 3, True)


async def test_an_untouched_form_writes_no_entry(room):
    await room.ann.hero(notes="Strength 5\n\nonce")
    seen = await edit(room.ann)
    assert (seen.text, seen.private) == ("Nothing on the sheet changed.", True)
    assert len(await room.rows("entries")) == 1


@pytest.mark.parametrize(
    ("old", "new", "gm_may"),
    [
        ("Prelude done: yes", "Prelude done: no", True),
        ("Berserker: yes", "Berserker: no", True),
        ("Rage: 2", "Rage: 1", True),
        ("Deeds: 0", "Dead: yes", False),
        ("Deeds: 0", "Retired: yes", False),
        ("Deeds: 0", "Kind: foe", False),
    ],
)
async def test_what_a_player_may_not_edit(room, old, new, gm_may):
    await room.ann.hero(prelude_done=True, berserker=True, rage=2)
    before = await room.stored("Private Ed")
    assert "Fix it" in (await edit(room.ann, (old, new))).controls
    assert await room.stored("Private Ed") == before
    await edit(room.gm, (old, new), character="ed")
    assert (await room.stored("Private Ed") != before) is gm_may


async def test_a_table_can_keep_edits_for_the_gm(room):
    await room.ann.hero(wounds=2)
    form = await room.ann("hero edit")
    await room.gm("table settings", sheet_edits="gm")
    for deed in (
        room.ann("hero edit"),
        room.ann("hero paste"),
        room.ann("hero import", file=("e.txt", ETEUS.encode())),
        room.ann("hero delete", character="ed"),
        room.ann("heal", amount=1),
        room.ann.submit(form, notes="late"),
    ):
        await room.refused(deed, "Only a GM", "at this table")
    assert (
        "Wounds 2 → 0" in (await edit(room.gm, ("Wounds: 2", "Wounds: 0"), character="ed")).public
    )


async def test_an_import_whose_name_is_taken_is_offered_back_as_a_form(room):
    await room.ann.hero(notes="Of Argos", curses=2, dead=True)
    exported = await (await room.ann("hero export")).file()
    refused = await room.ben("hero import", file=("ed.json", exported))
    assert (refused.private, "Private Ed is taken" in refused.text) == (True, True)
    form = await room.ben.click(refused, "Fix it")
    preview = await room.ben.submit(form, sheet=retyped(form, ("Private Ed", "Ned")))
    await room.ben.click(preview, "Confirm")
    assert await room.stored("Ned") == replace(await room.stored("Private Ed"), name="Ned")


async def test_an_ability_may_be_cut_short_anywhere_past_three_letters(room):
    text = "Name: Zed\nStren 5, Stam 3, Agil 4\nKnit 2, Kit 3, Wit 6\nAnim 4, Soc 1, Esot 2"
    await room.ann.click(await room.ann.paste(text), "Confirm")
    sheet = (await room.ann("sheet")).text
    assert "Strength 5 · Stamina 3 · Agility 4" in sheet
    assert "Animism 4 · Social 1 · Esoteric 2" in sheet


@pytest.mark.parametrize("way", ["paste", "import"])
async def test_a_doubtful_sheet_is_saved_only_on_confirm(room, way):
    text = f"{ETEUS}\nWounds: 5 -> 2\nCurse: will die before 30"
    if way == "paste":
        seen = await room.ann.paste(text)
    else:
        seen = await room.ann("hero import", file=("e.txt", text.encode()))
    assert seen.private
    assert "“Wounds: 5 -> 2”\n  Read as Wounds: 2." in seen.text
    assert "before 30”\n  Sets no score. Goes to the notes" in seen.text
    assert not await room.rows("characters")
    assert (await room.ann.click(seen, "Fix it")).fields["sheet"]["value"] == text
    await room.restart()
    await room.ann.click(seen, "Confirm")
    assert (await room.entry()).kind == way
    hero = replace(UNARMED, wounds=2, notes="Curse: will die before 30")
    assert await room.stored("Eteus") == hero
    stored = await room.dump()
    assert (len(stored["entries"]), len(stored["drafts"])) == (1, 0)


async def test_a_name_taken_during_the_preview_keeps_the_text(room):
    seen = await room.ann.paste(f"{ETEUS}\nWounds: 5 -> 2")
    await room.ben.hero("Eteus")
    refused = await room.ann.click(seen, "Confirm")
    assert "is taken" in refused.text
    assert "5 -> 2" in (await room.ann.click(refused, "Fix it")).fields["sheet"]["value"]


async def test_a_doubtful_edit_is_previewed_and_saved_once(room):
    await room.ann.hero()
    preview = await edit(room.ann, ("Wounds: 0", "Wounds: 5+2"))
    assert (await room.stored("Private Ed")).wounds == 0
    confirm = preview.control("Confirm")[1]["custom_id"]
    await room.ann.click(preview, "Confirm")
    assert [change.fields["wounds"] for change in (await room.entry()).changes] == [[0, 5]]
    await room.refused(use(room.ann, confirm), "done already")


async def test_a_preview_is_stale_after_an_undo_and_keeps_the_text(room):
    await room.ann.hero()
    await edit(room.ann, ("Deeds: 0", "Deeds: 7"))
    seen = await edit(room.ann, ("Wounds: 0", "Wounds: 5+2"))
    await room.ann.confirm("undo")
    await room.refused(room.ann.click(seen, "Confirm"), "has changed")
    assert "5+2" in (await room.ann.click(seen, "Fix it")).fields["sheet"]["value"]


async def test_an_earlier_preview_does_not_save_a_later_text(room):
    await room.ann.hero()
    preview = await edit(room.ann, ("Wounds: 0", "Wounds: 5+2"))
    earlier = preview.control("Confirm")[1]["custom_id"]
    await room.ann.submit(await room.ann.click(preview, "Fix it"), sheet="Wounds: 1+1")
    await use(room.ann, earlier)
    assert await room.wounds("Private Ed") == [5]


async def test_a_gift_made_while_the_form_is_open_is_kept(room):
    await room.ann.hero()
    form = await room.ann("hero edit")
    await room.gm("gear weapon", name="Axe", character="ed")
    await room.ann.submit(form, sheet=retyped(form, ("Rifle 4", "Rifle 4\nWeapon: Bow 2")))
    names = {weapon.name for weapon in (await room.stored("Private Ed")).weapons}
    assert names == {"Rifle", "Axe", "Bow"}


async def test_an_edit_that_names_no_gear_keeps_it(room):
    await room.ann.hero("Eteus", skills=("Riding",))
    form = await room.ann("hero edit")
    await room.ann.click(await room.ann.submit(form, sheet=ETEUS.replace("r 4", "r 5")), "Confirm")
    assert await room.stored("Eteus") == replace(
        READY_MADE["Eteus"], strength=5, skills=("Riding",)
    )


async def test_weapons_listed_under_their_heading_replace_the_old_after_a_preview(room):
    await room.ann.hero()
    form = await room.ann("hero edit")
    preview = await room.ann.submit(form, sheet="Weapons:\n- Spear\n- Bow")
    assert "This drops Rifle" in preview.text
    await room.ann.click(preview, "Confirm")
    assert [each.name for each in (await room.stored("Private Ed")).weapons] == ["Spear", "Bow"]


async def test_a_newer_file_of_ones_own_hero_replaces_it_after_a_preview(room):
    await room.ann.hero(deeds=9, wounds=2)
    exported = await (await room.ann("hero export")).file()
    await room.gm("gm adjust", character="ed", what="deeds", amount=-4)
    preview = await room.ann("hero import", file=("ed.json", exported))
    assert ("Deeds 5 → 9" in preview.text, (await room.stored("Private Ed")).deeds) == (True, 5)
    await room.ann.click(preview, "Replace")
    assert (await room.stored("Private Ed")).deeds == 9
    assert len(await room.rows("characters")) == 1


async def test_the_label_of_the_notes_says_who_reads_them(room):
    await room.gm.hero()
    await room.gm("gm foe", name="Wolf")
    labels = [
        (await room.gm("hero edit", character=name)).result.modal["components"][-1]["label"]
        for name in ("Private Ed", "Wolf")
    ]
    assert ("every" in labels[0].lower(), "GM" in labels[1]) == (True, True)


async def test_an_edit_may_be_one_line(room):
    await room.ann.hero()
    await room.ann.submit(await room.ann("hero edit"), sheet="Wounds: 3")
    assert await room.stored("Private Ed") == replace(READY_MADE["Private Ed"], wounds=3)


@pytest.mark.parametrize("word", ["three", "a few", ""])
async def test_an_edit_with_a_word_for_a_number_is_refused_by_name(room, word):
    await room.ann.hero()
    seen = await edit(room.ann, ("Wounds: 0, Madness: 0", f"Wounds: {word}, Madness: 2"))
    assert (seen.title, "- Wounds " in seen.text) == ("That sheet needs fixing", True)
    assert await room.stored("Private Ed") == READY_MADE["Private Ed"]


async def test_the_text_of_a_sheet_can_be_pasted_back(room):
    await room.ann.hero(deeds=12, wounds=3, blessings=2, rage=2, madness=3, notes="Wit 5\n\n*x*")
    hero, text = await room.stored("Private Ed"), (await room.ann("sheet")).text
    await room.ben.click(await room.ben.paste(text.replace("Private Ed", "Ned")), "Confirm")
    assert await room.stored("Ned") == replace(hero, name="Ned")


async def test_a_doomed_heros_sheet_says_when_he_dies_and_offers_no_cure(room):
    await room.ann.hero(madness=7, rage=1, berserker=True, wounds=10)
    text = (await room.ann("sheet")).text
    assert "dies at the next battle's end or nightfall" in text
    assert "unless healed" not in text
    await room.gm("gm adjust", character="ed", what="madness", amount=-1)
    assert "unless healed" in (await room.ann("sheet")).text


@pytest.mark.parametrize("line", ["Rage: 1", "Madness: 3", "Berserker: yes", "Growth: 1"])
async def test_a_foe_has_no_madness_or_rage(room, line):
    label = line.partition(":")[0]
    await room.gm("gm foe", name="Wolf", body=9)
    before = await room.stored("Wolf")
    form = await room.gm("hero edit", character="Wolf")
    assert label not in form.fields["sheet"]["value"]
    text = f"{ETEUS}\nKind: foe\n{line}"
    for seen in (
        await room.gm.submit(form, sheet=line),
        await room.gm.paste(text),
        await room.gm("hero import", file=("e.txt", text.encode())),
    ):
        assert f"{label} is for heroes" in seen.text
    assert await room.stored("Wolf") == before
    assert len(await room.rows("characters")) == 1
    await room.ann.hero(rage=1, madness=3, berserker=True, growth=1)
    assert label in (await room.ann("hero edit")).fields["sheet"]["value"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("e.rtf", b"{\\rtf1 Eteus}", "formatted document"),
        ("e.txt", b"{\\rtf1 Eteus}", "formatted document"),
        ("e.DOCX", b"PK\x03\x04\xff", "formatted document"),
        ("e.xlsx", b"PK\x03\x04\xff", "save it as CSV"),
        ("e.png", b"\x89PNG" * 20000, "a picture"),
    ],
    ids=["rtf", "rtf as txt", "docx", "xlsx", "large png"],
)
async def test_a_file_that_is_not_text_is_refused_for_what_it_is(room, name, data, cause):
    seen = await room.ann("hero import", file=(name, data))
    assert (seen.private, cause in seen.text) == (True, True)


async def test_the_preview_shows_each_item_and_how_to_write_a_doubtful_line(room):
    seen = await room.ann.paste(f"{ETEUS}\nGear: spear, 12 drachmas and a wineskin\nTall")
    lines = [line.strip() for line in seen.text.splitlines()]
    for line in (
        "Weapon: Spear 3",
        "Items: 12 drachmas, wineskin",
        "12 × drachmas",
        "1 × wineskin",
    ):
        assert line in lines
    assert "“Tall”\n  Sets no score. Goes to the notes" in seen.text
    await room.ann.click(seen, "Confirm")
    hero = await room.stored("Eteus")
    assert (hero.weapon.name, [item.count for item in hero.items]) == ("Spear", [12, 1])
