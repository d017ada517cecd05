"""Episode files for the reader's tests."""

from pathlib import Path

import pytest

from bot.formats.episode_file.reader import check_file
from bot.formats.unreadable import Unreadable

FIXTURES = Path(__file__).parents[1] / "fixtures"
SALT_ROAD = (FIXTURES / "salt-road.toml").read_text("utf-8")
# The episodes that release 2.0.0 came with.
RELEASED = sorted((FIXTURES / "released/2.0.0/episodes").iterdir())


def faults_of(text):
    with pytest.raises(Unreadable) as refused:
        check_file(text if isinstance(text, bytes) else text.encode())
    return refused.value.faults


def changed(text, right, typed):
    assert right in text
    return text.replace(right, typed, 1)
