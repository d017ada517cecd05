"""`make screenshots`: redraw the manual's pictures in the demo, at the width of a phone.

It needs Chromium on the PATH, or its path in CHROMIUM.
"""

import asyncio
import io
import os
import shutil
import sys
from dataclasses import replace

import discord
from PIL import Image, ImageDraw
from playwright.async_api import Browser, async_playwright

from bot.cards.heroes.picture import BLACK, BLOOD, CLAY, draw_sheet
from bot.demo.stage import Stage, stage
from bot.formats.portrait_reader import read_portrait
from rules import READY_MADE
from tools.chronicle_scene import shoot_the_chronicle
from tools.manual import DOCS
from tools.report_picture import shoot_the_report

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def shoot(browser: Browser, table: Stage, name: str) -> None:
    """The channel's last message."""
    async with table.env.preview(table.channel, viewers=[table.gm], layout="channel") as preview:
        page = await browser.new_page(
            viewport={"width": 390, "height": 1200}, device_scale_factor=2
        )
        await page.goto(preview.url)
        await page.wait_for_selector('#preview-app[aria-busy="false"] .embed-card')
        await page.locator(".channel-message").last.screenshot(path=DOCS / "images" / f"{name}.png")
        await page.close()


def helmet() -> bytes:
    """A portrait for the manual: a crested helmet, black on clay."""
    image = Image.new("RGB", (1000, 1000), CLAY)
    pen = ImageDraw.Draw(image)
    pen.ellipse((40, 40, 960, 960), outline=BLACK, width=10)
    pen.polygon([(500, 330), (425, 130), (460, 85), (500, 72), (540, 85), (575, 130)], BLOOD)
    pen.pieslice((285, 240, 715, 680), 180, 360, BLACK)
    cheek = [(0, 455), (215, 455), (205, 600), (245, 770), (165, 750), (38, 890), (0, 890)]
    eye = [(0, 660), (26, 630), (20, 500), (90, 480), (170, 515), (110, 560), (58, 565)]
    eye += [(68, 680), (36, 730), (36, 895), (0, 895)]
    for side in (-1, 1):
        pen.polygon([(500 + side * x, y) for x, y in cheek], BLACK)
        pen.polygon([(500 + side * x, y) for x, y in eye], CLAY)
        brow = [(0, 460), (90, 425), (190, 465)]
        pen.line([(500 + side * x, y) for x, y in brow], CLAY, 8, "curve")
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def draw_the_sheet() -> None:
    hero = replace(READY_MADE["Eteus"], wounds=4, madness=2, blessings=2, saved=1, deeds=12)
    hero = replace(hero, people="Agrianians of the high valleys", skills=("Climbing", "Tracking"))
    png = draw_sheet(hero, read_portrait(helmet()))
    (DOCS / "images" / "sheet.png").write_bytes(png)


async def shoot_a_gms_game(browser: Browser, table: Stage) -> None:
    """A roll, a call and a round of battle."""
    channel, gm, (ed, eteus, *_) = table.channel, table.gm, table.players
    await ed.slash(channel, "hero pregen", template="Private Ed")
    await eteus.slash(channel, "hero pregen", template="Eteus")
    table.dice.faces.extend([6, 2, 5, 6])
    await ed.slash(channel, "check", ability="kit", action="unjam the machine gun")
    await shoot(browser, table, "hubris")

    await gm.slash(channel, "gm call", ability="wit", action="spot the ambush")
    await ed.click(channel.history()[-1], label="Roll")
    await shoot(browser, table, "call")

    await gm.slash(channel, "battle start", name="The ford")
    await gm.slash(channel, "gm foe", name="Raider", count=3)
    await gm.slash(channel, "battle status")
    table.dice.faces.append(2)
    await eteus.click(channel.history()[-1], label="Attack")
    await shoot(browser, table, "board")


async def shoot_a_scene(browser: Browser, table: Stage) -> None:
    """A scene of the march that names its hero. It is drawn from a deck, so the GM jumps to it."""
    channel, gm, eteus = table.channel, table.gm, table.players[0]
    await eteus.slash(channel, "hero pregen", template="Eteus")
    await eteus.slash(channel, "episode start", name="The Ten Thousand")
    await eteus.click(channel.history()[-1], label="Play alone")
    await gm.click(channel.history()[-1], label="More")
    await gm.click(channel.history(viewer=gm)[-1], label="GM tools")
    await jump_to(table, "The dog")
    await shoot(browser, table, "scene")


async def jump_to(table: Stage, title: str) -> None:
    """Turn the pages of the GM tools that are open, and pick this scene."""
    while True:
        tools = table.channel.history(viewer=table.gm)[-1]
        for part in discord.ui.View.from_message(tools).children:
            if not isinstance(part, discord.ui.Select):
                continue
            if option := discord.utils.get(part.options, label=title):
                await table.gm.select(tools, [option.value], custom_id=part.custom_id)
                return
        await table.gm.click(tools, label="Next")


async def shoot_the_cards(chromium: str) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        for play in (shoot_a_scene, shoot_a_gms_game):
            async with stage() as table:
                await play(browser, table)
        await browser.close()


if __name__ == "__main__":
    if not (found := os.environ.get("CHROMIUM") or shutil.which("chromium")):
        sys.exit("Install Chromium, or put its path in CHROMIUM.")
    draw_the_sheet()
    asyncio.run(shoot_the_cards(found))
    asyncio.run(shoot_the_chronicle(found, _QUIET, helmet()))
    asyncio.run(shoot_the_report(found, _QUIET))
