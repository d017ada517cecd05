"""A file that is not TOML is refused with the cause, and the line as it should be typed."""

import re

import pytest

from bot.formats.episode_file.reader import check_file
from tests.episodes.files import faults_of

WELL = '''title = "The well"
start = "well"
heroes = [1, 4]
[cast.lion]
name = "Old lion"
body = 11
[scenes.well]
title = "The rim"
text = """
The rope is cut.
"""
choices = [
  { label = "Climb", to = "wet stones" },
  { label = "Walk on", to = "water" },
]
[scenes."wet stones"]
title = "The lion's den"
text = "It says \\"go\\", and you stay."
effects = { madness = -1, flags = ["wet", "cold"], wounds = "2d6" }
battle = { enemies = { lion = 1 }, deadly = false, win = "water", lose = "water" }
[scenes.water]
title = "Water"
text = """
The sand is wet.
"""
effects = { items = { "Lion skin" = 1, Drachmas = 1000 } }
end = "victory"
'''


@pytest.mark.parametrize(
    ("right", "typed", "cause"),
    [
        ('"victory"', "victory", "words need quotation marks"),
        ('"The lion\'s den"', "The lion's den", "words need quotation marks"),
        ('"Walk on", to = "water"', "Walk on, to = water", "words need quotation marks"),
        ('["wet", "cold"]', "[wet, cold]", "words need quotation marks"),
        ('"2d6"', "2d6", "words need quotation marks"),
        ("false", "False", "small letters"),
        ("false", "no", "true and false"),
        ('"Lion skin"', "Lion skin", "spaces"),
        ('."wet stones"', ".wet stones", "spaces"),
        ('\\"go\\"', '"go"', "backslash"),
        ('"The rim"', '"The rim”', "curly quotation mark (”)"),
        ('"The rim"', "“The rim”", "curly quotation mark (“)"),
        ('"The rim"', "‘The rim’", "curly quotation mark (‘)"),
        ('"Climb"', '"Climb”', "curly quotation mark (”)"),
        ('["wet", "cold"]', "[“wet”, “cold”]", "curly"),
        ('"Lion skin"', "“Lion skin”", "curly"),
        ('text = """', "text = “””", "curly"),
        ("-1", "–1", "an en dash (–)"),
        ("-1", "−1", "a minus sign (−)"),
        ("body = 11", "body = 11\xa0", "a no-break space (U+00A0)"),
        ("body = 11", "body\xa0= 11", "a no-break space"),
        ('"""\nchoices', '"""\xa0\nchoices', "a no-break space"),
        ("[cast", "\u200b[cast", "a zero width space"),
        ("body = 11", "body: 11", "not a colon"),
        ("body = 11", "body = 11,", "comma"),
        ("1000", "1,000", "digits"),
        ('"Climb", to', '"Climb" to', "comma is missing"),
        ('"The rim"', '"The rim', "never closed"),
        ("[cast.lion]", "[cast.lion", "never closed"),
        ('false, win = "water"', "False, win = water", "small letters, and words need"),
    ],
)
def test_a_slip_is_named_with_its_line_as_it_should_be_typed(right, typed, cause):
    [fault] = faults_of(WELL.replace(right, typed, 1))
    number = WELL[: WELL.index(right)].count("\n") + 1
    line = WELL.split("\n")[number - 1].strip()
    assert f"line {number}," in fault
    assert cause in fault
    assert fault.endswith(f"type it as “{line}”.")


@pytest.mark.parametrize(
    ("right", "typed", "line", "words"),
    [
        ('cut.\n"""', "cut.", 9, 'opens with """ and is never closed'),
        ('wet.\n"""', "wet.", 23, 'opens with """ and is never closed'),
        ('cut.\n"""', "cut.\n”””", 9, "curly quotation marks"),
        ('"The rim"', '"The\nrim"', 8, 'type it as “title = """The”, and end'),
        ('title = "The well"', '```toml\ntitle = "The well"', 1, "code fence"),
        ('"victory"\n', '"victory"\n```', 28, "delete that line"),
        ('title = "The well"', 'Here is my episode\ntitle = "The well"', 1, "put # before"),
        ("},\n]", "},", 12, "a [ opens and is never closed"),
        ('"wet stones" },', '"wet stones" }', 13, "a comma is missing"),
        ('"2d6" }', '"2d6"', 19, "a { opens and is never closed"),
        ('to = "water" },', 'to = "water"', 14, "a { opens and is never closed"),
        ("[scenes.water]", "[scenes.well]", 21, "for the second time"),
        ("[scenes.water]\n", "", 21, "for the second time"),
        ("rope is", "rope\\is", 10, "“The rope\\\\is cut.”"),
        ("rope is", "rope\x07is", 10, "a control character (U+0007)"),
    ],
)
def test_a_slip_over_several_lines_is_named_where_it_begins(right, typed, line, words):
    [fault] = faults_of(WELL.replace(right, typed, 1))
    assert re.search(r"line (\d+)", fault)[1] == str(line), fault
    assert words in fault


def test_a_long_line_is_shown_around_its_slip():
    text = "Far. " * 200 + 'He says "go" now. ' + "Far. " * 50
    [fault] = faults_of(WELL.replace('It says \\"go\\", and you stay.', text))
    assert 'He says \\"go\\" now' in fault
    assert len(fault) < 250


@pytest.mark.parametrize(
    ("right", "typed"),
    [
        ("battle = { enemies", "battle = {\n  enemies"),
        ('lose = "water" }', 'lose = "water", }'),
        ("title =", "Title ="),
        ("text =", "TEXT ="),
        ("[scenes.", "[Scenes."),
        ("label =", "Label ="),
        ('to = "water"', 'to = "water "'),
        ('to = "water"', 'to = "Wáter"'),
        ("{ lion = 1 }", "{ Lion = 1 }"),
        ('start = "well"', 'start = " Well"'),
    ],
)
def test_what_can_mean_only_one_thing_is_read(right, typed):
    read, clean = (check_file(text.encode()).episode for text in (WELL.replace(right, typed), WELL))
    assert (read.title, read.start, read.scenes) == (clean.title, clean.start, clean.scenes)
