"""No error card comes, and the log has no traceback."""

import re
from collections.abc import Iterator

from tools.soak.moves import Move

# All but the first are errors only here, where cards and table files are as this release sent them.
_ERROR_CARDS = (
    "Something went wrong",
    "from an older version",
    "old list of commands",
    "In that table file,",
)
_ERROR_IN_LOG = re.compile(r"^.*\b(ERROR|CRITICAL|Traceback)\b.*(\n(?!\W?\d{4}-).*)*", re.MULTILINE)


def error_faults(moves: list[Move], log: str) -> Iterator[str]:
    for move in moves:
        for message in move.exchange.messages:
            if any(words in (message.get("content") or "") for words in _ERROR_CARDS):
                yield f"{move} got an error card: {message['content']}"
    for found in _ERROR_IN_LOG.finditer(log):
        yield f"The log has: {found[0]}"
