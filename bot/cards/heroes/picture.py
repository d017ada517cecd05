"""A sheet drawn as a picture, in bands from top to bottom, in the colours of a Greek vase."""

import io
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from bot.cards.core.card import Card, File
from bot.cards.core.words import counted, dotted, figure, so_many
from bot.cards.heroes.lettering import font, legible, wrap
from bot.cards.heroes.sheet_lines import held
from bot.formats.labels import label_of
from bot.formats.portrait import SIDE
from bot.formats.text import shorten
from rules.character import DOOM, Character
from rules.scores import MANIAS, PILLARS, Score

# A phone shows this at about a third of its size, so no text is smaller than 40.
WIDTH, MARGIN, GAP = 1080, 48, 24
INNER = WIDTH - 2 * MARGIN
BLACK, PAPER, PANEL, RULE = "#1f1814", "#f5ecd7", "#eadcbd", "#cdb98f"
CLAY, RUST, BLOOD, VIOLET = "#d9803f", "#8f4318", "#a5281f", "#654294"
_LINE = 56
_LABEL_WIDTH = 200
_ALT_LIMIT = 1024


class Band:
    """A strip of the picture, as wide as the whole."""

    def __init__(self, height: int, colour: str = PAPER) -> None:
        self.image = Image.new("RGB", (WIDTH, height), colour)
        self.pen = ImageDraw.Draw(self.image)

    def write(
        self, x: int, y: int, text: str, face: FreeTypeFont, colour: str = BLACK, align: str = "l"
    ) -> None:
        """`y` is the baseline, and `align` is l, m or r."""
        self.pen.text((x, y), text, colour, face, anchor=f"{align}s")


def draw_sheet(c: Character, portrait: bytes | None) -> bytes:
    """A PNG. Slow: call it on another thread."""
    border = _meander()
    bands = [border, _heading(c, portrait), _bars(c), _pillars(c), _manias_and_pathos(c)]
    bands += [*_belongings(c), Band(GAP), border]
    whole = Image.new("RGB", (WIDTH, sum(band.image.height for band in bands)))
    top = 0
    for band in bands:
        whole.paste(band.image, (0, top))
        top += band.image.height
    png = io.BytesIO()
    whole.save(png, "PNG", compress_level=3)
    return png.getvalue()


def picture_card(c: Character, png: bytes) -> Card:
    return Card(file=File("sheet.png", io.BytesIO(png), _alt_text(c)), private=True)


def _alt_text(c: Character) -> str:
    """All that the picture shows, for a screen reader."""
    scores = ", ".join(f"{label_of(score)} {c.score(score)}" for score in Score)
    sentences = [
        f"The sheet of {dotted(c.name, _standing(c))}",
        *(f"{label} {value} of {full}" for label, value, full, _ in _gauges(c)),
        scores,
        *(f"{label}: {'; '.join(things)}" for label, things in _lists(c)),
    ]
    return shorten(". ".join(sentences) + ".", _ALT_LIMIT)


def _standing(c: Character) -> str:
    words = []
    if c.is_foe:
        words.append("A foe")
    if c.dead:
        words.append("Dead")
    elif c.doomed:
        words.append("Doomed")
    return dotted(*words)


def _gauges(c: Character) -> list[tuple[str, int, int, str]]:
    """Each bar's label, value, full value and colour."""
    if c.dead:
        return []
    health = ("Hit points", c.hit_points, c.full_hit_points, BLOOD)
    if c.is_foe:
        return [health]
    return [health, ("Madness", c.madness, DOOM, VIOLET)]


def _lists(c: Character) -> list[tuple[str, Sequence[str]]]:
    """Each list that has anything in it, under its label."""
    weapons = [dotted(w.name, f"damage {w.damage}", w.skill or "") for w in c.weapons]
    armour = []
    if c.armour:
        armour = [dotted(c.armour.name, f"protection {c.armour.protection}")]
    lists: list[tuple[str, Sequence[str]]] = [
        ("Status", [what for what, _ in held(replace(c, prelude_done=False))]),
        ("In hand", weapons[:1]),
        ("Carried", weapons[1:]),
        ("Armour", armour),
        ("Skills", c.skills),
        ("Items", [so_many(each.name, each.count) for each in c.items]),
    ]
    return [(label, things) for label, things in lists if things]


def _columns(count: int, gap: int = GAP) -> list[tuple[int, int]]:
    """The left and right edges of equal columns."""
    pitch = (INNER + gap) // count
    return [(MARGIN + n * pitch, MARGIN + (n + 1) * pitch - gap) for n in range(count)]


def _meander() -> Band:
    """The border: a Greek key, clay on black."""
    band, unit = Band(78, BLACK), 6
    key = ((0, 6), (0, 0), (6, 0), (6, 4), (4, 4), (4, 2), (2, 2), (2, 6), (8, 6))
    for left in range(-3 * unit, WIDTH, 8 * unit):
        for (x1, y1), (x2, y2) in pairwise(key):
            corner = (left + min(x1, x2) * unit, 20 + min(y1, y2) * unit)
            opposite = (left + max(x1, x2) * unit + 4, 24 + max(y1, y2) * unit)
            band.pen.rectangle((corner, opposite), CLAY)
    return band


def _heading(c: Character, portrait: bytes | None) -> Band:
    """The portrait, and beside it the name, the people and the deeds."""
    left, least_height = MARGIN, 0
    if portrait:
        left, least_height = MARGIN + SIDE + 40, SIDE
    room, small = WIDTH - MARGIN - left, font(46)
    name = legible(c.name, small)
    # The largest size that takes two lines and breaks no word, or else the smallest.
    for size in (112, 92, 76, 60):
        large = font(size, bold=True)
        lines = wrap(name, large, room)
        if len(lines) <= 2 and " ".join(lines) == name:
            break
    about = [_standing(c)]
    if c.deeds:
        about = [dotted(_standing(c), counted(c.deeds, "deed"))]
    if c.people:
        about.insert(0, legible(c.people, small))
    rows = [(line, large, PAPER) for line in lines]
    rows += [(line, small, CLAY) for text in about if text for line in wrap(text, small, room)]
    tall = sum(round(face.size * 1.15) for _, face, _ in rows)
    band = Band(max(tall, least_height) + 2 * GAP + 12, BLACK)
    top = (band.image.height - tall) // 2 - 12
    for line, face, colour in rows:
        band.write(left, top + round(face.size * 0.9), line, face, colour)
        top += round(face.size * 1.15)
    if portrait:
        top = (band.image.height - SIDE) // 2 - 10
        band.image.paste(Image.open(io.BytesIO(portrait), formats=["JPEG"]), (MARGIN, top))
        band.pen.rectangle((MARGIN, top, MARGIN + SIDE, top + SIDE), outline=CLAY, width=5)
    return band


def _bars(c: Character) -> Band:
    """Hit points and madness, side by side."""
    if not (gauges := _gauges(c)):
        return Band(MARGIN)
    band, plain, bold = Band(164), font(48), font(56, bold=True)
    for (label, value, full, colour), (left, right) in zip(
        gauges, _columns(len(gauges), 3 * GAP), strict=True
    ):
        band.write(left, 78, label, plain)
        band.write(right, 78, f"{figure(value)}/{full}", bold, colour, "r")
        # One cell for each point.
        pitch = (right - left + 4) / full
        for point in range(full):
            cell = (left + point * pitch, 98, left + (point + 1) * pitch - 5, 132)
            band.pen.rectangle(cell, colour if point < value else RULE)
    return band


def _pillars(c: Character) -> Band:
    """A panel for each pillar, with its three abilities."""
    band = Band(326)
    plain, bold, title, large = (
        font(48),
        font(54, bold=True),
        font(52, bold=True),
        font(80, bold=True),
    )
    for (pillar, trio), (left, right) in zip(PILLARS.items(), _columns(3), strict=True):
        band.pen.rectangle((left, 0, right, 302), PANEL)
        band.pen.rectangle((left, 0, right, 96), BLACK)
        band.write(left + 22, 68, label_of(pillar), title, CLAY)
        band.write(right - 22, 72, str(c.score(pillar)), large, PAPER, "r")
        for baseline, ability in zip((156, 216, 276), trio, strict=True):
            band.write(left + 22, baseline, label_of(ability), plain)
            band.write(right - 22, baseline, str(c.score(ability)), bold, align="r")
    return band


def _manias_and_pathos(c: Character) -> Band:
    band, plain, large = Band(176), font(46), font(76, bold=True)
    for score, (left, right) in zip((*MANIAS, Score.PATHOS), _columns(4), strict=True):
        panel, number_colour, label_colour = PANEL, BLACK, RUST
        if score is Score.PATHOS:
            panel, number_colour, label_colour = RUST, PAPER, PAPER
        middle = (left + right) // 2
        band.pen.rectangle((left, 0, right, 152), panel)
        band.write(middle, 76, str(c.score(score)), large, number_colour, "m")
        band.write(middle, 130, label_of(score), plain, label_colour, "m")
    return band


def _belongings(c: Character) -> list[Band]:
    """A band for each list: status, weapons, armour, skills and items."""
    plain, bold = font(46), font(44, bold=True)
    bands: list[Band] = []
    for label, things in _lists(c):
        texts = [legible(thing, plain) for thing in things]
        if label != "Carried":  # each weapon has a line of its own
            texts = [", ".join(texts)]
        lines = [line for text in texts for line in wrap(text, plain, INNER - _LABEL_WIDTH)]
        band = Band(len(lines) * _LINE + 22)
        if bands:
            band.pen.line((MARGIN, 0, WIDTH - MARGIN, 0), RULE, 2)
        band.write(MARGIN, 52, label, bold, RUST)
        for place, line in enumerate(lines):
            band.write(MARGIN + _LABEL_WIDTH, 52 + place * _LINE, line, plain)
        bands.append(band)
    return bands
