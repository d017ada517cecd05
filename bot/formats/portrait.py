"""The limits on an uploaded picture, and on the portrait that is made of it."""

import io

from bot.formats.unreadable import Unreadable

MOST_MEGABYTES = 20
MOST_MEGAPIXELS = 64
SIDE = 320
# The program that makes a portrait, and its exit code when it prints a refusal and no JPEG.
READER = "bot.formats.portrait_reader"
REFUSED = 3

TOO_MANY_PIXELS = f"That picture is over {MOST_MEGAPIXELS} megapixels: upload a smaller copy."
TOO_HEAVY = "That picture takes too much to unpack: upload a smaller copy, or a JPEG."


def require_small(size: int, width: int | None, height: int | None) -> None:
    """Discord gives a picture's measures with the upload, so this can come before the download."""
    if size > MOST_MEGABYTES * 2**20:
        raise Unreadable(f"That file is over {MOST_MEGABYTES} MB: upload a smaller copy.")
    if (width or 0) * (height or 0) > MOST_MEGAPIXELS * 10**6:
        raise Unreadable(TOO_MANY_PIXELS)


def require_stored_portrait(data: bytes) -> None:
    """For one from a table file, which must be as `read_portrait` left it."""
    from PIL import Image  # on first use, to save memory

    with Image.open(io.BytesIO(data), formats=["JPEG"]) as image:
        if max(image.size) > SIDE or len(data) > 3 * SIDE * SIDE:
            raise ValueError(f"it is over {SIDE} pixels across")
        image.load()
