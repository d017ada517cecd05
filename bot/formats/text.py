"""Users' words: their limits, and tidying or shortening them."""

from bot.formats.codes import readable
from rules.names import fold, one_line

NAME_LIMIT = 50
ACTION_LIMIT = 200
NOTES_LIMIT = 1000
# A line of the story, which a GM writes.
STORY_NOTE_LIMIT = 1000


def paragraphs(text: str) -> str:
    return "\n".join(one_line(line) for line in text.splitlines()).strip()


def shorten(text: str, limit: int) -> str:
    if len(text) > limit:
        text = readable(text)  # half a code could no longer be made readable
    if len(text) <= limit:
        return text
    return text[: limit - 1].rstrip() + "…"


def name_fault(name: str) -> str | None:
    if not fold(name):
        return "The name is empty: give one."
    if len(name) > NAME_LIMIT:
        return f"The name has {len(name)} characters: shorten it to {NAME_LIMIT}."
    return None
