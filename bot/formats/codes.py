"""Discord's codes for people, roles, channels, emoji and times, inside what users type."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

# Takes "@", "@&" or "#", and an id.
NameOf = Callable[[str, int], str | None]

_CODE = re.compile(
    r"""<(?P<sign>@&|@|\#)!?(?P<id>[0-9]{1,20})>
      | <a?(?P<emoji>:\w+:)[0-9]+>
      | <(?P<command>/[\w -]+):[0-9]+>
      | <t:(?P<time>[0-9]{1,10})(?::[a-zA-Z])?>""",
    re.VERBOSE,
)
_UNKNOWN = {"@": "someone", "@&": "role", "#": "channel"}


def readable(text: str, name_of: NameOf | None = None) -> str:
    """The text with plain words in place of codes. Names are looked up, and never stored."""

    def words(code: re.Match[str]) -> str:
        if sign := code["sign"]:
            name = None
            if name_of:
                name = name_of(sign, int(code["id"]))
            return sign[0] + (name or _UNKNOWN[sign])
        if code["time"]:
            at = datetime.fromtimestamp(int(code["time"]), UTC)
            return f"{at.day} {at:%b %Y, %H:%M} UTC"
        return code["emoji"] or code["command"]

    if "<" in text:
        return _CODE.sub(words, text)
    return text


def without_user(value: Any, user_id: int) -> Any:
    """A text, or JSON with texts in it, with no mention of that user and no copy of their id."""
    if isinstance(value, dict):
        return {key: without_user(each, user_id) for key, each in value.items()}
    if isinstance(value, list):
        return [without_user(each, user_id) for each in value]
    if isinstance(value, str):
        return re.sub(rf"<@!?{user_id}>|(?=[0-9]{{15}}){user_id}(?![0-9])", "@someone", value)
    return value
