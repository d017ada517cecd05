"""An uploaded file: a hero file, or a typed sheet saved as text."""

from pathlib import PurePath

from bot.formats.hero_file import read_hero_file
from bot.formats.parsed_sheet import ParsedSheet
from bot.formats.typed_sheet.reader import read_typed_sheet
from bot.formats.unreadable import Unreadable

UPLOAD_LIMIT = 64 * 1024

_DOCUMENT = "a formatted document, not plain text: copy its text into /hero paste"
_SPREADSHEET = "a spreadsheet, not plain text: save it as CSV, or copy its cells into /hero paste"
_PICTURE = "a picture, which the bot cannot read: type the sheet into /hero paste"
_ARCHIVE = "an archive: unpack it, and import the hero file or typed sheet inside"
_NOT_TEXT = {
    **dict.fromkeys(
        (".rtf", ".doc", ".docx", ".odt", ".pages", ".pdf", ".html", ".htm"), _DOCUMENT
    ),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".numbers"), _SPREADSHEET),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".bmp", ".svg"), _PICTURE),
    **dict.fromkeys((".zip", ".gz", ".7z", ".rar", ".tar"), _ARCHIVE),
}


def require_importable(filename: str, size: int) -> None:
    """What can be refused before the file is downloaded."""
    suffix = PurePath(filename).suffix.lower()
    if suffix in _NOT_TEXT:
        raise Unreadable(f"That {suffix} file is {_NOT_TEXT[suffix]}.")
    if size > UPLOAD_LIMIT:
        raise Unreadable(
            f"That file is over the limit of {UPLOAD_LIMIT // 1024} KiB: "
            "upload one hero's file or typed sheet."
        )


def text_of_upload(data: bytes) -> str:
    not_utf8 = Unreadable("That file is not UTF-8 text: save it as UTF-8, and import it again.")
    if data.startswith((b"{\\rtf", b"%PDF")):
        raise Unreadable(f"That RTF or PDF file is {_DOCUMENT}.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise not_utf8 from None
    if "\0" in text:
        raise not_utf8
    if not text.strip():
        raise Unreadable("That file is empty: upload a hero file or a typed sheet.")
    return text


def is_hero_file(filename: str, text: str) -> bool:
    return filename.lower().endswith(".json") or text.lstrip().startswith("{")


def read_upload(filename: str, text: str) -> ParsedSheet:
    if is_hero_file(filename, text):
        return read_hero_file(text)
    return read_typed_sheet(text)
