import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Score
from rules.dice import read
from rules.matches import FORMS, count_leads


def played(form, scores, faces, goal=None):
    score = FORMS[form].score or Score.WIT
    rolls = [(read(score, scores[0], a), read(score, scores[1], b)) for a, b in faces]
    return count_leads(form, goal or FORMS[form].goal, rolls)


@pytest.mark.parametrize(
    ("form", "scores", "faces", "leads", "over"),
    [
        ("chase", (13, 9), [(5, 7), (15, 4), (2, 12)], (6, 1, 12), True),
        ("insults", (2, 4), [(2, 5), (3, 3), (6, 1)], (1, 0, -3), True),
        ("insults", (2, 4), [(2, 5), (3, 3)], (1, 0), False),
        ("test", (3, 3), [(2, 2)], (0,), True),
        ("hunt", (3, 3), [(6, 5)] * 9 + [(6, 3)], (0,) * 9 + (-1,), True),
        ("hunt", (6, 1), [(1, 6), (6, 1)], (5,), True),
    ],
)
def test_worked_cases(form, scores, faces, leads, over):
    result = played(form, scores, faces)
    assert (result.leads, result.over) == (leads, over)


faces = st.lists(st.tuples(st.integers(1, 20), st.integers(1, 20)), min_size=10, max_size=12)


@given(st.integers(3, 18), st.integers(3, 18), faces, st.integers(1, 30))
def test_a_match_ends_in_ten_exchanges_and_favours_neither_side(first, second, faces, goal):
    result = played("bout", (first, second), faces, goal)
    mirrored = played("bout", (second, first), [(b, a) for a, b in faces], goal)
    assert result.over
    assert all(abs(lead) < goal for lead in result.leads[:-1])
    assert abs(result.lead) >= goal or len(result.leads) == 10
    assert mirrored.leads == tuple(-lead for lead in result.leads)
