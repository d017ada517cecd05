"""The pages that whoever hosts the bot has published."""

from typing import NamedTuple


class HostLinks(NamedTuple):
    # Where to report a problem.
    contact: str | None = None
    privacy_policy: str | None = None
