from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.notation import read_amount, read_dice, write_dice
from bot.formats.unreadable import Unreadable
from rules import ScriptedDice
from tests.strategies import SeededDice, letters


@pytest.mark.parametrize(
    ("typed", "understood", "label"),
    [
        ("D8+2+D4", "1d8 + 2 + 1d4", ""),
        ("1D20", "1d20", ""),
        (" 2 d 6 - 1 ", "2d6 − 1", ""),
        ("-1+d%", "− 1 + 1d100", ""),
        ("4d6k3", "4d6kh3", ""),
        ("4D6 KH 3", "4d6kh3", ""),
        ("2d20kl", "2d20kl1", ""),
        ("2d6 < = 7", "2d6 ≤ 7", ""),
        ("d6 kick the door", "1d6", "kick the door"),
        ("d6+1 dragon fire, 3 heads", "1d6 + 1", "dragon fire, 3 heads"),
        ("d6 a spear", "1d6", "a spear"),
        ("d6<=3 spear # 2d6! adv", "1d6 ≤ 3", "spear 2d6! adv"),
        ("d6 копьё", "1d6", "копьё"),
        ("d6 @everyone", "1d6", "@everyone"),
        ("d20+-1", "1d20 − 1", ""),
        ("d20 + −1", "1d20 − 1", ""),
        ("２ｄ６＋１ ＃ 槍！", "2d6 + 1", "槍！"),
        ("d6 (spear)", "1d6", "spear"),
        ("d6+1[fire]", "1d6 + 1", "fire"),
        ("d6 two-handed axe", "1d6", "two-handed axe"),
        ("100d1000+9999", "100d1000 + 9999", ""),
    ],
)
def test_dice_as_typed(typed, understood, label):
    throw, found = read_dice(typed)
    assert (write_dice(throw), found) == (understood, label)


UNKNOWN = """
4d6! | 4d6 ! | d20r1 | d20 r1 | d20 ro<2 | 4d6dl1 | 4d6 dl1 | 4d6 d1 | 4d6 drop 1 | 2d6*2 | 2d6 x2
2d6 x 2 | 2d6/2 | (d6) | 4dF | d6 e | d20 adv | d20 with advantage | 2d6>=7 | 2d6<7 | 2d6=7 | d6+
2d6<=7+1 | 2d6<=d8 | d6 2d4 | d6 2 | 1 0d6 | d6.5 | d6 fire + d4 cold | d6 fire +2 | 2d6fire | 2d
4d6 keep 3 | d20 vs 12 | fire d6 | 4d6 keep highest 3 | 4d6 drop lowest | 4d6 reroll ones
d20 under 12 | 2d20 best | d6 spear −1 | d6 spear – 1 | d6 spear x2 | d6 spear 2x | d6 spear ÷2
d6 spear ＋１ | d6 spear plus 1 | d6 spear doubled | d6 (x2) | d6 (2) | d6 (spear −1) | d6²
"""


@pytest.mark.parametrize("typed", UNKNOWN.strip().replace("\n", " | ").split(" | "))
def test_unknown_notation_is_never_dropped_or_taken_for_a_label(typed):
    with pytest.raises(Unreadable, match="does not know"):
        read_dice(typed)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("101d6", "100 dice"),
        ("60d6+41d4", "100 dice"),
        ("9" * 90 + "d6", "100 dice"),
        ("d1001", "1,000 sides"),
        ("d0", "1,000 sides"),
        ("0d6", "at least one"),
        ("d6+10000", "9,999"),
        ("d6<=10000", "9,999"),
        ("2d6k3", "keep 1 to 2"),
        ("2d6k0", "keep 1 to 2"),
        ("1+2", "no die"),
        ("# spear", "no die"),
        ("d6 " + "a" * 98, "100 characters"),
    ],
)
def test_limits_are_named(typed, words):
    with pytest.raises(Unreadable, match=words):
        read_dice(typed)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "success"),
    [
        ("2d6<=7", [3, 4], 7, True),
        ("2d6<=7", [4, 4], 8, False),
        ("2d6-3<=7", [5, 5], 7, True),
        ("3d6k2", [4, 1, 4], 8, None),
        ("3d6kl2-d4", [6, 1, 2, 4], -1, None),
    ],
)
def test_totals(typed, faces, total, success):
    throw, _ = read_dice(typed)
    beats = throw.roll(ScriptedDice(faces))
    assert (throw.total(beats), throw.succeeds(beats)) == (total, success)


@settings(max_examples=1000)
@given(
    st.text(letters)
    | st.lists(st.sampled_from([*"dDkhl%+-# 0126!٣²K", "<=", "2d6", "d20"])).map("".join)
)
def test_any_text_is_rolled_or_refused(text):
    with suppress(Unreadable):
        throw, _ = read_dice(text)
        assert 1 <= len(throw.roll(SeededDice(1))) <= 100
        assert len(write_dice(throw)) > 100 or read_dice(write_dice(throw)) == (throw, "")


@pytest.mark.parametrize(
    ("typed", "faces", "total", "label"),
    [("4", [], 4, ""), ("4+1 spear", [], 5, "spear"), ("０", [], 0, ""), ("d6+1", [3], 4, "")],
)
def test_an_amount_is_dice_or_a_plain_sum(typed, faces, total, label):
    throw, found = read_amount(typed)
    assert (throw.total(throw.roll(ScriptedDice(faces))), found) == (total, label)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("200d6", "100 dice"),
        ("10000", "9,999"),
        ("4 spear x2", "does not know"),
        ("4.5", "does not know"),
        ("d6<=3", "leave out"),
        (" ", "no amount"),
    ],
)
def test_a_bad_amount_is_refused_with_its_cause(typed, words):
    with pytest.raises(Unreadable, match=words):
        read_amount(typed)
