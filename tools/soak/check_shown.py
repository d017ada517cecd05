"""Whatever the bot plays at a deadline is shown, despite kills and posts that fail."""

import json
import re
from collections.abc import Iterator
from itertools import count, takewhile

from tools.loopback.channels import Message
from tools.loopback.payloads import APPLICATION_ID
from tools.soak.stored import Entry, Stored

_PLAYED = re.compile(r"A deadline played from #(\d+)")
_TOLD = re.compile(r"/log has it from #(\d+)\.")


class Plays:
    def __init__(self) -> None:
        # The first entry of each deadline's play.
        self.numbers: set[int] = set()

    def note(self, log: str, stored: Stored) -> None:
        """A kill may come between a play's commit and its line in the log."""
        self.numbers |= {int(number) for number in _PLAYED.findall(log)} | stored.unshown

    def never_shown(self, stored: Stored, posts: list[Message]) -> Iterator[str]:
        """Those that the channel has not seen, and that the bot no longer means to show."""
        told: dict[int, Message] = {}
        for post in posts:
            told |= {int(number): post for number in _TOLD.findall(post.text)}
        for number in sorted(self.numbers & stored.entries.keys() - stored.unshown):
            entries = _play_from(stored, number)
            if any(entry.undone for entry in entries):
                continue
            if number not in told:
                yield f"The deadline that played from #{number} was never shown"
            elif "What you missed" not in told[number].text:
                yield from _boards_never_shown(entries, told[number], posts)


def _play_from(stored: Stored, number: int) -> list[Entry]:
    first = stored.entries[number]

    def is_in_it(entry: Entry | None) -> bool:
        same = first.at, first.channel_id, APPLICATION_ID
        return entry is not None and (entry.at, entry.channel_id, entry.user_id) == same

    return list(filter(None, takewhile(is_in_it, map(stored.entries.get, count(number)))))


def _boards_never_shown(
    entries: list[Entry], notice: Message, posts: list[Message]
) -> Iterator[str]:
    """A notice is not enough where the play opened a round: a card must follow it."""
    for entry in entries:
        later = (each for each in posts if each.id > notice.id and each.body.get("embeds"))
        if entry.kind == "round" and all(each.channel_id != entry.channel_id for each in later):
            battle = json.loads(entry.details).get("battle")
            yield f"The round that #{entry.number} opened in battle {battle} was never shown"
