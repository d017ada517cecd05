import re
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bot.cards.heroes.sheets import sheet_card
from bot.formats.hero_file import write_hero_file
from bot.formats.labels import LABELS
from bot.formats.text import name_fault, paragraphs
from bot.formats.typed_sheet.reader import read_typed_sheet
from bot.formats.typed_sheet.writer import write_typed_sheet
from bot.formats.unreadable import Unreadable
from bot.play.heroes.queries import SheetView
from bot.store.sheets import Sheet
from rules.names import one_line
from tests.formats.typed_sheets import (
    CLEAN,
    FORMS,
    PLAIN_FORMS,
    read_file,
)
from tests.strategies import characters, letters

SCRAPS = [
    *LABELS,
    *":=,;|\t\n\n  *-+()[]\"'#.",
    "1",
    "6",
    "19",
    "9" * 5000,
    "yes",
    "d6",
    "٣",
    "²",
    "ſ",
    "İ",
]
sheetlike = st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join)
names = (
    (st.text(letters, max_size=50) | sheetlike)
    .map(one_line)
    .filter(lambda name: not name_fault(name))
)
notes = (
    (st.text(letters, max_size=200) | sheetlike)
    .map(paragraphs)
    .filter(lambda text: len(text) <= 1000)
)
hero_only = dict.fromkeys(("madness", "rage", "growth"), st.just(0)) | {"berserker": st.just(False)}
anyone = characters(name=names, notes=notes) | characters(
    "foe", name=names, notes=notes, **hero_only
)


@given(anyone, characters())
def test_an_untouched_sheet_changes_nothing(start, now):
    stated = read_typed_sheet(write_typed_sheet(start), start.notes, is_edit=True)
    assert not stated.doubts
    assert stated.revision(start, start) == start
    assert stated.revision(start, now) == now


@given(anyone)
def test_a_hero_file_comes_back_whole(character):
    assert read_file("hero.json", write_hero_file(character)).character() == character


@settings(max_examples=500)
@given(st.text(letters) | sheetlike, st.booleans())
def test_any_text_is_read_or_refused(text, after_a_sheet):
    with suppress(Unreadable):
        hero = read_typed_sheet(f"{CLEAN}\n{text}" if after_a_sheet else text).character()
        assert read_file("hero.json", write_hero_file(hero)).character() == hero


@given(
    st.binary() | st.sampled_from([b"[" * 60000, b'{"a":' * 9000, b'{"wit":' + b"9" * 9000 + b"}"])
)
def test_any_file_is_refused_with_a_reason(data):
    for name in ("a.json", "a.txt"):
        with pytest.raises(Unreadable):
            read_file(name, data).character()


COUNTERS = ["wounds", "blessings", "curses", "deeds", "boost", "growth"]
NOISE = [
    *[
        "and",
        "of",
        "was",
        "maybe",
        "x",
        "d6",
        "💪",
        "**",
        "~~",
        "●●",
        "//",
        "%",
        "?",
        "!",
        "#",
        "HP",
        "Notes",
        "Player",
        "1.",
    ],
    "\n",
    "\n- ",
]
GLUE = [" ", ": ", ", ", " = ", " + ", " -> ", " (", ") ", " [", "] ", " - ", "\t", "/", ". ", "\n"]


@seed(1)
@settings(max_examples=1500)
@given(
    st.sampled_from([*FORMS.values(), *PLAIN_FORMS.values()]),
    st.lists(
        st.tuples(st.sampled_from([*COUNTERS, *NOISE, *[None] * 14]), st.sampled_from(GLUE)),
        max_size=12,
    ),
)
def test_each_number_is_where_its_label_says_or_in_a_line_to_check(sheet, parts):
    # Each number differs, so that one cannot pass for another.
    words = [word or str(30 + place) for place, (word, _) in enumerate(parts)]
    noise = "".join(word + glue for word, (_, glue) in zip(words, parts, strict=True))
    try:
        parsed = read_typed_sheet(f"{sheet}\n• {noise}")
        hero = parsed.character()
    except Unreadable:
        return  # Nothing is saved, and the text is offered back.
    telling = [word for word in words if word in COUNTERS or word.isdecimal()]
    for place, word in enumerate(telling):
        beside = [each for each in telling[max(0, place - 1) : place + 2] if each in COUNTERS]
        is_stored = any(str(getattr(hero, label)) == word for label in beside)
        is_shown = any(word in doubt.line for doubt in parsed.doubts)
        is_noted = "Notes" in words and word in hero.notes
        assert is_stored or is_shown or is_noted or not word.isdecimal()


@given(anyone, st.booleans(), st.booleans(), st.booleans())
def test_the_text_of_a_sheet_card_reads_back_whole(character, dead, retired, markdown):
    character = replace(character, dead=dead, retired=retired)
    card = sheet_card(SheetView(Sheet(1, 2, character), for_gm=True, may_act=False))
    text = "\n".join([card.title, *card.lines, card.footer])
    parsed = read_typed_sheet(text if markdown else re.sub(r"\\(.)|\*", r"\1", text), "")
    assert (parsed.character(), parsed.doubts, parsed.unread) == (character, [], [])
