"""Any text gives an episode or a refusal, and never an error. An episode that is taken plays."""

import json
import tomllib
from copy import deepcopy

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bot.formats.episode_file.reader import check_file, read_episode
from bot.formats.unreadable import Unreadable
from rules.dice import SeededDice
from rules.episodes.autoplay import autoplay
from rules.episodes.players import RandomPlayers, rolled_hero
from tests.episodes.files import SALT_ROAD
from tests.episodes.table import TOLL

SAMPLES = [SALT_ROAD, TOLL]
DOCUMENTS = [tomllib.loads(text) for text in SAMPLES]
LETTERS = "aZ9 _.é\u0301ßİ٣²\u200b\x00\x7f\n<{😀"
FUZZ = settings(max_examples=150, deadline=None, database=None)


def take_or_refuse(data):
    try:
        text, episode, sentences = check_file(data)
    except Unreadable as refusal:
        sentences = refusal.faults
        assert sentences
    else:
        assert read_episode(text).scenes == episode.scenes
        dice = SeededDice(1)
        party = [rolled_hero(dice) for _ in range(episode.heroes[0])]
        assert autoplay(episode, party, dice, RandomPlayers(dice)).opened
    for sentence in sentences:
        assert len(sentence) < 600
        assert sentence.endswith(".")
        assert "\n" not in sentence


def slots_in(value, path=()):
    """The path to each value of a document, and the value."""
    if path:
        yield path, value
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from slots_in(each, (*path, key))


def as_toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{as_toml(key)} = {as_toml(v)}' for key, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


SLOTS = [list(slots_in(document)) for document in DOCUMENTS]
KEYS = sorted({path[-1] for slots in SLOTS for path, _ in slots if isinstance(path[-1], str)})
WORDS = ["has", "lead", "is", "with", "food", "wit", "heroes", ">=", "=", "1", "d6", "-", "{hero}"]
values = st.one_of(
    st.sampled_from([value for slots in SLOTS for _, value in slots]),
    st.sampled_from([0, -1, 10**30, 1.5, True, "", [], {}, [[]], [{}], "é" * 2000]),
    st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join),
    st.text(LETTERS, max_size=8),
)
marks = st.sampled_from(
    [
        *"\"'[]{}=,.#\\\n\r\t\0 “”–\xa0\ufeff\u2028",
        '"""',
        "'''",
        "[[",
        "0x",
        "9" * 5000,
        "1979-05-27",
    ]
)


@seed(1)
@FUZZ
@given(
    st.binary(max_size=40)
    | st.lists(marks | st.text(LETTERS, max_size=4)).map("".join).map(str.encode)
)
def test_any_bytes(data):
    take_or_refuse(data)


@seed(2)
@FUZZ
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.integers(0, 4000), st.integers(0, 6), marks | st.just("")), max_size=3),
)
def test_a_sample_with_slips_of_the_hand(text, slips):
    for place, cut, mark in slips:
        at = place % len(text)
        text = text[:at] + mark + text[at + cut :]
    take_or_refuse(text.encode())


@seed(3)
@FUZZ
@given(st.data())
def test_a_sample_with_any_value_under_any_key(data):
    document = deepcopy(data.draw(st.sampled_from(DOCUMENTS)))
    for _ in range(data.draw(st.integers(1, 3))):
        holders = [document, *(v for _, v in slots_in(document) if isinstance(v, dict) and v)]
        holder = holders[data.draw(st.integers(0, len(holders) - 1))]
        key = data.draw(
            st.sampled_from(list(holder)) | st.sampled_from(KEYS) | st.text(LETTERS, max_size=3)
        )
        if data.draw(st.booleans()):
            holder[key] = deepcopy(data.draw(values))
        else:
            holder.pop(key, None)
    lines = (f"{as_toml(key)} = {as_toml(value)}" for key, value in document.items())
    take_or_refuse("\n".join(lines).encode())
