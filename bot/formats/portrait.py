"""An uploaded picture, made into the small square JPEG that is kept."""

import io
import struct
import sys
from pathlib import PurePath

from PIL import Image, ImageOps, UnidentifiedImageError

from bot.formats.unreadable import Unreadable

MOST_MEGABYTES = 8
MOST_MEGAPIXELS = 40
SIDE = 320
# The exit code of this module, run as a program, when it prints a refusal in place of a JPEG.
REFUSED = 3

# Pillow has dozens of readers. Strangers' files reach only these.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_UPLOAD = "upload a JPEG, PNG, WebP or GIF"
_TOO_MANY_PIXELS = f"That picture is over {MOST_MEGAPIXELS} megapixels: upload a smaller copy."
# What shows through where a picture is transparent.
_BACKING = "#e9dcc0"


def require_small(size: int, width: int | None, height: int | None) -> None:
    """Discord gives a picture's measures with the upload, so this can come before the download."""
    if size > MOST_MEGABYTES * 2**20:
        raise Unreadable(f"That file is over {MOST_MEGABYTES} MB: upload a smaller copy.")
    if (width or 0) * (height or 0) > MOST_MEGAPIXELS * 10**6:
        raise Unreadable(_TOO_MANY_PIXELS)


def read_portrait(filename: str, data: bytes) -> bytes:
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            require_small(len(data), *image.size)
            square = _square(image)
    except Image.DecompressionBombError:
        raise Unreadable(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        if PurePath(filename).suffix.lower() in (".heic", ".heif") or data[4:11] == b"ftyphei":
            raise Unreadable(f"The bot cannot read a HEIC photo: {_UPLOAD}.") from None
        raise Unreadable(f"That file is not a picture that the bot can read: {_UPLOAD}.") from None
    except (OSError, SyntaxError, ValueError, TypeError, struct.error):  # the last two: bad EXIF
        raise Unreadable("That picture is damaged: save it again, and upload that.") from None
    # A new image has none of the old one's metadata.
    flat = Image.new("RGB", square.size, _BACKING)
    flat.paste(square, mask=square)
    kept = io.BytesIO()
    flat.save(kept, "JPEG", quality=85)
    return kept.getvalue()


def require_stored_portrait(data: bytes) -> None:
    """For one from a table file, which must be as `read_portrait` left it."""
    with Image.open(io.BytesIO(data), formats=["JPEG"]) as image:
        if max(image.size) > SIDE or len(data) > 3 * SIDE * SIDE:
            raise ValueError(f"it is over {SIDE} pixels across")
        image.load()


def _square(image: Image.Image) -> Image.Image:
    # A rough shrink comes first, so that no step copies the picture at its full size.
    image.thumbnail((6 * SIDE, 6 * SIDE), Image.Resampling.NEAREST, reducing_gap=1)
    image = ImageOps.exif_transpose(image)
    if image.mode == "I;16":  # converting would clip 16-bit grey to white
        image = image.point(lambda grey: grey / 257)
    # The face is usually near the top.
    return ImageOps.fit(
        image.convert("RGBA"), (SIDE, SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.2)
    )


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(read_portrait(sys.argv[1], sys.stdin.buffer.read()))
    except Unreadable as unreadable:
        sys.stdout.buffer.write(str(unreadable).encode())
        sys.exit(REFUSED)
