"""Pictures to upload, and a look at those that come back."""

import io

from PIL import Image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def picture(colour="red"):
    return saved(Image.new("RGB", (60, 80), colour))


def opened(data):
    return Image.open(io.BytesIO(data))
