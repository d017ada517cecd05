import re
from dataclasses import replace
from datetime import UTC, datetime
from fractions import Fraction
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.entries import entry_card, narration_of
from bot.cards.core.narration import LINES
from bot.cards.core.presentation import PRESENTATIONS
from bot.cards.core.refusals import refusal_card
from bot.cards.core.sizes import length
from bot.cards.core.words import percent
from bot.formats.stored_beats import BEATS, read_beat, write_beat
from bot.play.core.entry_view import EntryView, TakenBack
from bot.store.entry import Part
from bot.store.kinds import EntryKind
from bot.store.policies import POLICIES, kinds_where
from bot.store.sheets import Sheet
from rules import Character, Forbidden, Score
from rules import beats as b
from rules.battle.fight import TURNS, RolledMove
from rules.dice import Die, Roll, read
from rules.forbidden import Why
from rules.scores import MANIAS, PILLAR_OF

NUMBERS = st.integers(0, 9999)
SCORES = st.sampled_from([*MANIAS, Score.PATHOS])
FIELDS = {
    int: NUMBERS,
    Score: st.sampled_from(MANIAS),
    Die: st.builds(Die, st.just(6), st.integers(1, 6)),
    Roll: st.builds(read, SCORES, NUMBERS, st.integers(1, 20)),
}


def beats_of(kind):
    if kind is b.AbilityRaised:
        return st.builds(kind, st.sampled_from([*PILLAR_OF]), NUMBERS)
    fields = kind.__dataclass_fields__.values()
    return st.builds(
        kind, *(FIELDS[f.type] if f.type in FIELDS else st.from_type(f.type) for f in fields)
    )


def entry_of(*beats, number=1, kind="prelude"):
    at = datetime.now(UTC)
    cast = {1: Sheet(1, 1, Character(name="*" * 50))}
    parts = (Part(1, beats),)
    return EntryView(
        number=number, kind=kind, at=at, user_id=1, parts=parts, cast=cast, for_gm=False
    )


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_every_kind_of_beat_has_a_tag():
    assert descendants(b.Beat) - {b.DieBeat, TakenBack} == set(BEATS.values())


@pytest.mark.parametrize("tag", BEATS)
@settings(max_examples=15)
@given(data=st.data())
def test_every_kind_of_beat_is_stored_and_drawn(tag, data):
    beat = data.draw(beats_of(BEATS[tag]))
    assert read_beat(write_beat(beat)) == beat
    lines = beat_lines([beat])
    assert lines
    assert all(f"→ **{die.face}**" in lines[0] for die in b.dice_in([beat]))
    card = entry_card(entry_of(beat))
    assert length([card.title]) <= 256
    assert length(card.lines) <= 400


def test_narration_is_plentiful_distinct_and_of_no_gender():
    rare = {"hubris_unmoved", "surge", "amok", "doomed", "unharmed", "contest_drawn"}
    for key, lines in LINES.items():
        score = key.split("_")[0]
        has_its_pillars_too = score in PILLAR_OF or score in PILLAR_OF.values()
        enough = 3 if key in rare or score == "died" or has_its_pillars_too else 6
        assert len(lines) >= enough, key
    every = [line for lines in LINES.values() for line in lines]
    assert len(every) == len(set(every))
    assert not re.search(
        r"\b(he|she|him|his|her|hers|himself|herself)\b", " ".join(every), re.IGNORECASE
    )


@pytest.mark.parametrize("score", Score)
@pytest.mark.parametrize("face", [2, 5])
def test_entries_in_a_row_never_share_a_line(score, face):
    entry = entry_of(b.Tried(read(score, 3, face)), kind="check")
    run = 7 if score in MANIAS else 19
    assert len({narration_of(replace(entry, number=n))[0] for n in range(40, 40 + run)}) == run


@pytest.mark.parametrize("why", Why)
def test_every_rule_that_forbids_has_a_sentence_with_a_next_step(why):
    card = refusal_card(Forbidden(why, Character(name="Ed"), Score.WIT))
    assert card.private
    assert re.fullmatch(r"[^.]+: [^.]+\.", card.content)


def test_an_uncertain_thing_is_never_rounded_to_a_certain_one():
    chances = [0, Fraction(1, 8000), Fraction(1, 6), Fraction(7999, 8000), 1]
    assert list(map(percent, chances)) == ["0%", "under 0.1%", "16.7%", "over 99.9%", "100%"]


def test_every_kind_of_entry_has_a_policy_and_a_presentation():
    assert set(get_args(EntryKind)) == set(POLICIES) == set(PRESENTATIONS)


def test_the_fight_engine_and_the_policies_agree_on_turns_and_burns():
    assert set(TURNS) == set(kinds_where(lambda policy: policy.is_turn))
    can_be_burned = kinds_where(lambda policy: policy.is_turn and policy.is_action)
    assert set(get_args(RolledMove)) == set(can_be_burned)
