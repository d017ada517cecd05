"""An uploaded picture, made into the small square JPEG that is kept."""

import io
import math
import sys

from PIL import AvifImagePlugin, Image, ImageOps, UnidentifiedImageError

from bot.formats.unreadable import Unreadable

MOST_MEGABYTES = 20
MOST_MEGAPIXELS = 64
# Decoding WebP takes four times the memory of the other formats.
_MOST_WEBP_MEGAPIXELS = 20
_MOST_MEMORY = 512 * 2**20
SIDE = 320
# The exit code of this module, run as a program, when it prints a refusal in place of a JPEG.
REFUSED = 3

# Pillow has dozens of readers. Strangers' files reach only these.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
_UPLOAD = "upload a JPEG, PNG, WebP, GIF, AVIF or HEIC"
_TOO_MANY_PIXELS = f"That picture is over {MOST_MEGAPIXELS} megapixels: upload a smaller copy."
TOO_HEAVY = "That picture takes too much to unpack: upload a smaller copy, or a JPEG."
# What shows through where a picture is transparent.
_BACKING = "#e9dcc0"


def require_small(size: int, width: int | None, height: int | None) -> None:
    """Discord gives a picture's measures with the upload, so this can come before the download."""
    if size > MOST_MEGABYTES * 2**20:
        raise Unreadable(f"That file is over {MOST_MEGABYTES} MB: upload a smaller copy.")
    if (width or 0) * (height or 0) > MOST_MEGAPIXELS * 10**6:
        raise Unreadable(_TOO_MANY_PIXELS)


def read_portrait(data: bytes) -> bytes:
    # Imported here, so that only the process that reads an upload loads it.
    from pillow_heif import register_heif_opener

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
        raise Unreadable(_TOO_MANY_PIXELS) from None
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
    if sys.platform == "linux":  # elsewhere, only the limits on pixels hold memory down
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    try:
        sys.stdout.buffer.write(read_portrait(sys.stdin.buffer.read()))
    except Unreadable as unreadable:
        sys.stdout.buffer.write(str(unreadable).encode())
        sys.exit(REFUSED)
