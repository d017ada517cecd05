"""Snapshots of wording, without the parts that change when a test gains a step."""

import re
from collections import defaultdict
from string import ascii_letters

from syrupy.extensions.amber import AmberSnapshotExtension

from bot.cards.core.narration import LINES
from bot.cards.matches.matches import MATCH_LINES

_NARRATION = "|".join(
    re.escape(line)
    for table in (LINES, *MATCH_LINES.values())
    for lines in table.values()
    for line in lines
)


def masked(text):
    """The text without Discord's ids and narration, and with its entries lettered from a."""
    text = re.sub(r"<(@&?|#)\d{15,}>", r"<\1id>", text)
    text = re.sub(rf"(?m)^([ >]*)(?:{_NARRATION})$", r"\1<narration>", text)
    # The chronicle skips a line that it used lately, so even a placeholder would come and go.
    text = re.sub(rf" (?:{_NARRATION})", "", text)
    letters = defaultdict(iter(ascii_letters).__next__)
    return re.sub(r"#\d+", lambda found: f"#{letters[found[0]]}", text)


class Wording(AmberSnapshotExtension):
    """One snapshot serves a test on both databases, so none is unused without PostgreSQL."""

    @classmethod
    def get_snapshot_name(cls, *, test_location, index=0):
        name = super().get_snapshot_name(test_location=test_location, index=index)
        return re.sub(r"\[(sqlite|postgres)-?", "[", name).replace("[]", "")

    def serialize(self, data, **options):
        return masked(super().serialize(data, **options))
