"""Screenshots of one size, joined in a row as a picture for the manual."""

import io

from PIL import Image

from tools.manual import DOCS


def save_side_by_side(screenshots: list[bytes], name: str) -> None:
    shots = [Image.open(io.BytesIO(each)) for each in screenshots]
    row = Image.new("RGB", (len(shots) * shots[0].width, shots[0].height))
    for place, shot in enumerate(shots):
        row.paste(shot, (place * shot.width, 0))
    row.quantize().save(DOCS / "images" / name, optimize=True)
