"""Reading an uploaded picture."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from bot.cogs.heroes.uploads import read_portrait_apart
from bot.formats.portrait import SIDE, require_small
from bot.formats.portrait_reader import read_portrait
from bot.formats.unreadable import Unreadable
from tests.pictures import opened, picture, saved

RED, BLUE, GREY, BACKING = (255, 0, 0), (0, 0, 255), (128, 128, 128), (233, 220, 192)


def read(data):
    return opened(read_portrait(data))


def red_over_blue(size=(100, 100)):
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0], size[1] // 2))
    return image


def phone_photo(kind, size=(100, 100)):
    """Stored on its side, with a note of how to turn it, and of where it was taken."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Private phone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Private place"
    image = red_over_blue(size).transpose(Image.Transpose.ROTATE_90)
    return saved(image, kind, exif=exif, comment=b"Private comment", xmp=b"Private tags")


@pytest.mark.parametrize("size", [(100, 100), (4000, 4100)])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_phone_photo_is_turned_upright_and_loses_its_metadata(kind, size):
    photo = phone_photo(kind, size)
    kept = read_portrait(photo)
    image = opened(kept)
    assert (image.format, image.size) == ("JPEG", (SIDE, SIDE))
    assert image.getpixel((SIDE - 20, 20)) == pytest.approx(RED, abs=8)
    assert image.getpixel((20, SIDE - 20)) == pytest.approx(BLUE, abs=8)
    assert b"Private" in photo
    assert b"Private" not in kept
    assert not image.getexif()


@pytest.mark.parametrize(
    ("mode", "fill", "kind", "options", "colour"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", {}, BACKING),
        ("LA", (0, 0), "PNG", {}, BACKING),
        ("P", 0, "GIF", {"transparency": 0}, BACKING),
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, RED),
        ("I;16", 128 * 257, "PNG", {}, GREY),
        ("1", 1, "PNG", {}, (255, 255, 255)),
        ("RGB", RED, "GIF", {"append_images": [Image.new("RGB", (50, 50), BLUE)]}, RED),
        ("RGB", RED, "WEBP", {"append_images": [Image.new("RGB", (50, 50), BLUE)]}, RED),
        ("RGB", RED, "MPO", {"append_images": [Image.new("RGB", (50, 50), BLUE)]}, RED),
    ],
)
def test_every_kind_of_picture_keeps_its_colour(mode, fill, kind, options, colour):
    image = read(saved(Image.new(mode, (50, 50), fill), kind, **options))
    assert image.getpixel((50, 50)) == pytest.approx(colour, abs=8)


@pytest.mark.parametrize("mode", ["I;16", "P", "RGBA"])
@pytest.mark.parametrize("size", [(1, 1), (1, 30000), (30000, 1), (4000, 500)])
def test_any_shape_becomes_a_square(mode, size):
    assert read(saved(Image.new(mode, size))).size == (SIDE, SIDE)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a picture"),
        (b"<svg/>", "not a picture"),
        (saved(red_over_blue(), "TIFF"), "not a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(20), "not a picture"),
        (b"\0\0\0\x18ftypmif1" + bytes(20), "not a picture"),
        (picture()[:70], "damaged"),
    ],
    ids=["empty", "svg", "tiff", "heic", "heif", "cut short"],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_portrait(data)


@pytest.mark.parametrize("side", [8100, 14000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    with pytest.raises(Unreadable, match="64 megapixels"):
        read(saved(Image.new("1", (side, side)))[:100])


def test_the_limits_are_checked_on_what_discord_says_of_an_upload():
    require_small(20 * 2**20, 8000, 8000)
    with pytest.raises(Unreadable, match="20 MB"):
        require_small(20 * 2**20 + 1, None, None)
    with pytest.raises(Unreadable, match="64 megapixels"):
        require_small(100, 8000, 8001)


@pytest.mark.filterwarnings("ignore:::PIL")
@given(st.sampled_from(["JPEG", "PNG", "WEBP", "GIF"]), st.data())
def test_a_damaged_file_is_read_or_refused(kind, data):
    photo = bytearray(phone_photo(kind))
    places = st.integers(0, len(photo) - 1)
    for place, byte in data.draw(st.dictionaries(places, st.integers(0, 255), max_size=4)).items():
        photo[place] = byte
    with suppress(Unreadable):
        assert read(photo).size == (SIDE, SIDE)


def test_metadata_of_the_wrong_type_is_refused_as_damage():
    make, image_width = b"\x01\x0f\x00\x02", b"\x01\x00\x00\x02"
    with pytest.raises(Unreadable, match="damaged"):
        read(phone_photo("JPEG").replace(make, image_width))


@pytest.mark.parametrize(
    ("kind", "size"), [("JPEG", (8064, 6048)), ("AVIF", (400, 300)), ("HEIF", (400, 300))]
)
def test_what_phones_take_is_read_under_the_cap(kind, size):
    register_heif_opener()
    image = opened(read_portrait_apart(saved(red_over_blue(size), kind)))
    assert image.getpixel((20, 20)) == pytest.approx(RED, abs=8)


def test_a_picture_that_takes_too_much_memory_or_time_is_refused(monkeypatch):
    with pytest.raises(Unreadable, match="too much to unpack"):
        read_portrait_apart(saved(Image.new("RGB", (8000, 5000)), "WEBP", lossless=True, method=0))
    monkeypatch.setattr("bot.cogs.heroes.uploads._MOST_SECONDS", 0)
    with pytest.raises(Unreadable, match="too much to unpack"):
        read_portrait_apart(picture())
