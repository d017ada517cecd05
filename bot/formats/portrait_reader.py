"""Making an upload into the small square JPEG that is kept. It runs as a program of its own."""

import io
import math
import sys

from PIL import AvifImagePlugin, Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from bot.formats.portrait import REFUSED, SIDE, TOO_HEAVY, TOO_MANY_PIXELS, require_small
from bot.formats.unreadable import Unreadable

# Decoding WebP takes four times the memory of the other formats.
_MOST_WEBP_MEGAPIXELS = 20
_MOST_MEMORY = 512 * 2**20

# Pillow has dozens of readers. Strangers' files reach only these.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
_UPLOAD = "upload a JPEG, PNG, WebP, GIF, AVIF or HEIC"
# What shows through where a picture is transparent.
_BACKING = "#e9dcc0"


def read_portrait(data: bytes) -> bytes:
    register_heif_opener(decode_threads=1, thumbnails=False)
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            require_small(len(data), *image.size)
            if image.format == "WEBP" and math.prod(image.size) > _MOST_WEBP_MEGAPIXELS * 10**6:
                raise MemoryError
            square = _square(image)
    except Unreadable:
        raise
    except MemoryError:
        raise Unreadable(TOO_HEAVY) from None
    except Image.DecompressionBombError:
        raise Unreadable(TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Unreadable(f"That file is not a picture that the bot can read: {_UPLOAD}.") from None
    except Exception:  # noqa: BLE001 - each reader has errors of its own
        raise Unreadable("That picture is damaged: save it again, and upload that.") from None
    # A new image has none of the old one's metadata.
    flat = Image.new("RGB", square.size, _BACKING)
    flat.paste(square, mask=square)
    kept = io.BytesIO()
    flat.save(kept, "JPEG", quality=85)
    return kept.getvalue()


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
    if sys.platform == "linux":  # elsewhere, only the limits on pixels hold memory down
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    try:
        sys.stdout.buffer.write(read_portrait(sys.stdin.buffer.read()))
    except Unreadable as unreadable:
        sys.stdout.buffer.write(str(unreadable).encode())
        sys.exit(REFUSED)
