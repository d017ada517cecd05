from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.rolls.rolls import RollAgainButton
from bot.formats.notation import read_rolls, write_dice
from bot.formats.packed_dice import pack, unpack
from bot.formats.unreadable import Unreadable
from tests.person import Seen
from tests.strategies import SeededDice

LONGEST = "+".join(["d%", "d2"] * 16) + "-999"


@pytest.mark.parametrize(
    ("typed", "rolls", "label"),
    [
        ("3#d6", ["1d6"] * 3, ""),
        ("3x d6 # arrows", ["1d6"] * 3, "arrows"),
        ("2 X 4d6k3", ["4d6kh3"] * 2, ""),
        ("d20, d6+1", ["1d20", "1d6 + 1"], ""),
        ("d20<=12 hit; 2#d6 spear", ["1d20 ≤ 12", "1d6", "1d6"], "hit, spear"),
        ("d6 fire, 3 heads", ["1d6"], "fire, 3 heads"),
        ("d6 # then, d8", ["1d6"], "then, d8"),
    ],
)
def test_repeats_and_several_rolls(typed, rolls, label):
    throws, found = read_rolls(typed)
    assert (list(map(write_dice, throws)), found) == (rolls, label)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("101#d6", "100 dice"),
        ("50#2d6, d6", "100 dice"),
        ("9" * 90 + "#d6", "100 dice"),
        ("0#d6", "at least once"),
        ("4d6!", "no exploding dice"),
        ("5d10>=8", "no counting of successes"),
        ("save attack d20", "no saved rolls"),
    ],
)
async def test_what_cannot_be_rolled_is_refused_with_its_cause(room, typed, words):
    await room.refused(room.ann("roll", dice=typed), words)


@given(
    st.lists(
        st.sampled_from(["d6", "2d%", "3d20kl", "+", "-", "9", ",", "2#", "≤7"]), max_size=45
    ).map("".join)
)
def test_any_roll_fits_in_its_button(typed):
    with suppress(Unreadable):
        throws, _ = read_rolls(typed)
        assert unpack(pack(throws)) == throws
        assert len(str(RollAgainButton(pack(throws), secret=True, rolled=0))) <= 100


async def test_several_rolls_are_one_entry(room, snapshot):
    card = await room.ann(
        "roll", dice="2#4d6k3, d20<=12 # *omens*", faces=[1, 2, 3, 4, 6, 6, 6, 1, 13]
    )
    assert [each.total for each in (await room.entry()).details.several] == [9, 18, 13]
    assert card.public == snapshot
    await room.restart()
    await room.ben.click(card, "Roll again", dice=[1] * 9)
    entry = await room.entry()
    assert (entry.number, entry.user_id, entry.text, entry.details.total) == (
        2,
        room.ben.id,
        "",  # the label is another's words
        7,
    )


@pytest.mark.parametrize("typed", [LONGEST, "100#d1000<=999"])
async def test_the_longest_roll_is_rolled_again(room, typed):
    room.spare_dice = SeededDice(1)
    await room.ann.click(await room.ann("roll", dice=typed), "Roll again")
    first, second = await room.entry(1), await room.entry(2)
    assert [die.sides for die in second.dice] == [die.sides for die in first.dice]
    assert second.details.dice == first.details.dice


async def test_a_secret_roll_is_rolled_again_in_secret(room):
    again = await room.ann.click(
        await room.ann("roll", dice="d20", secret=True, faces=[7]), "Roll again", dice=[17]
    )
    assert (await room.entry()).secret
    assert ("17" in again.text, "17" in again.public) == (True, False)


async def test_in_a_dm_three_commands_work_and_nothing_is_stored(room):
    user, before = room.env.create_user("stranger"), await room.dump()
    room.dice.faces.extend([3, 4, 6, 6])
    card = Seen(await user.slash("roll", dice="2d6 luck"))
    again = Seen(await user.click(card.message, label="Roll again"))
    assert (card.title, again.title) == ("Total 7", "Total 12")
    assert "“luck”" in again.text
    assert Seen(await user.slash("rules", topic="madness")).title == "Rules · Madness"
    assert list(Seen(await user.slash("help")).controls) == ["Look up a rule"]
    assert await room.dump() == before
