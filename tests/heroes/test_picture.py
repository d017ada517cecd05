"""Picture: the sheet as a PNG."""

from dataclasses import replace

import pytest

from bot.cards.heroes.lettering import font, legible, wrap
from bot.cards.heroes.picture import MARGIN, WIDTH, draw_sheet, picture_card
from bot.formats.gear import GEAR_NAME_LIMIT, PEOPLE_LIMIT
from bot.formats.portrait_reader import read_portrait
from bot.formats.text import NAME_LIMIT
from rules import READY_MADE
from rules.character import BOUNDS, Armour, Weapon
from rules.gear import MOST_SKILLS, MOST_WEAPONS
from tests.any_control import use
from tests.pictures import opened, picture


async def test_the_picture_has_the_portrait_and_says_what_it_shows(room, snapshot):
    await room.ann.hero("Eteus", wounds=4, madness=2, blessings=2, skills=("Riding",))
    await room.ann("hero portrait", file=("face.png", picture("lime")))
    seen = await room.ben.click(await room.ben("sheet", character="Eteus"), "Picture")
    image = opened(await seen.file())
    assert (seen.private, image.format) == (True, "PNG")
    assert image.getpixel((200, 250)) == pytest.approx((0, 255, 0), abs=8)
    assert seen.message.attachments[0].description == snapshot


async def test_only_a_gm_gets_a_foes_picture(room):
    await room.gm("gm foe", name="Ogre", body=20)
    sheet = await room.gm("sheet", character="Ogre")
    assert (await room.gm.click(sheet, "Picture")).message.attachments
    button = sheet.control("Picture")[1]["custom_id"]
    hidden = await room.refused(use(room.ann, custom_id=button))
    assert "Ogre" not in hidden.text
    await room.gm("damage", amount=1, target="Ogre")
    assert not (await room.ann("sheet", character="Ogre")).controls
    await room.refused(use(room.ann, custom_id=button), "Only a GM")


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Ἀχιλλεύς", "Ἀχιλλεύς"),
        ("Добрыня Їжак", "Добрыня Їжак"),
        ("Nguyễn Dvořák", "Nguyễn Dvořák"),
        ("Zoë 李小龙", "Zoë LiXiaoLong"),
        ("अर्जुन", "arjun"),
        ("\ue123", "?"),
    ],
)
def test_letters_that_the_font_lacks_are_spelt_in_latin(name, drawn):
    assert legible(name, font(40)) == drawn


def test_wrapping_loses_nothing_and_no_line_is_too_wide():
    text, face = f"Of the {'W' * 50} and the long road home", font(40)
    lines = wrap(text, face, 300)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(face.getlength, lines)) <= 300


@pytest.mark.parametrize(
    ("letter", "kind", "dead"), [("W", "hero", False), ("🐉", "foe", False), ("Ж", "foe", True)]
)
def test_the_fullest_sheet_stays_inside_the_margins(letter, kind, dead):
    word = letter * GEAR_NAME_LIMIT
    character = replace(
        READY_MADE["Eteus"],
        **{field: most for field, (_, most) in BOUNDS[kind].items()},
        name=letter * NAME_LIMIT,
        kind=kind,
        dead=dead,
        people=letter * PEOPLE_LIMIT,
        weapons=(Weapon(word, 9, "unskilled"),) * MOST_WEAPONS,
        armour=Armour(word, 9),
        skills=(word,) * MOST_SKILLS,
    )
    png = draw_sheet(character, read_portrait(picture()))
    image = opened(png)
    margin = image.crop((WIDTH - MARGIN + 8, 80, WIDTH, image.height - 80))
    assert len(margin.getcolors()) == 2  # the heading's ground, and the page's
    assert len(png) < 2**21
    assert len(picture_card(character, png).file.alt) <= 1024
