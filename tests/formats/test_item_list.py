import pytest

from bot.formats.item_list import read_items
from bot.formats.unreadable import Unreadable


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("30 drachmas", {"drachmas": 30}),
        ("1,200 drachmas,3 torches", {"drachmas": 1200, "torches": 3}),
        ("12 drachmas and a wineskin.", {"drachmas": 12, "wineskin": 1}),
        ("rope, torch, and bread", {"rope": 1, "torch": 1, "bread": 1}),
        ("- Rope\r\n\r\n• 2 rope\n* torches x3", {"Rope": 3, "torches": 3}),
        ("3x torches; 12 × drachmas", {"torches": 3, "drachmas": 12}),
        ("1 x 50' rope\n2 × bows, arrows", {"50' rope": 1, "bows": 2, "arrows": 1}),
        ("thirty drachmas, a dozen eggs", {"drachmas": 30, "eggs": 12}),
        ("3 days' rations, 2 half-loaves", {"days' rations": 3, "half-loaves": 2}),
        ("2 xiphoi, sandals", {"xiphoi": 2, "sandals": 1}),
        (" \n", {}),
    ],
)
def test_a_list_is_read_piece_by_piece(typed, items):
    assert {each.name: each.count for each in read_items(typed)} == items


@pytest.mark.parametrize(
    "typed",
    [
        *("50' rope", "2d6 drachmas", "-3 drachmas", "1.5 loaves", "drachmas 30", "30", "0 rope"),
        *("twenty-five goats", "sixteen goats", "1,000,000 drachmas", f"{'9' * 5000} drachmas"),
        *("10 drachmas each", "5 drachmas, -3 drachmas", "30 drachmas 2 ropes", "two dozen"),
        "a very long name " * 3,
    ],
)
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(Unreadable):
        read_items(typed)
