"""An uploaded file: a hero file, or a typed sheet saved as text."""

from bot.formats.hero_file import read_hero_file
from bot.formats.stated import Stated
from bot.formats.typed_sheet import read_typed_sheet
from bot.formats.unreadable import Unreadable

UPLOAD_LIMIT = 64 * 1024


def require_small(size: int) -> None:
    if size > UPLOAD_LIMIT:
        raise Unreadable(
            f"That file is over the limit of {UPLOAD_LIMIT // 1024} KiB: "
            "upload one hero's file or typed sheet."
        )


def read_upload(filename: str, data: bytes) -> Stated:
    not_utf8 = Unreadable("That file is not UTF-8 text: save it as UTF-8, and import it again.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise not_utf8 from None
    if "\0" in text:
        raise not_utf8
    if not text.strip():
        raise Unreadable("That file is empty: upload a hero file or a typed sheet.")
    is_json = filename.lower().endswith(".json") or text.lstrip().startswith("{")
    return read_hero_file(text) if is_json else read_typed_sheet(text)
