"""`make screenshots`: redraw the manual's pictures in the demo, at the width of a phone.

It needs Chromium on the PATH, or its path in CHROMIUM.
"""

import asyncio
import os
import shutil
import sys

from playwright.async_api import Browser, async_playwright

from bot.demo.stage import Stage, stage
from tools.manual import DOCS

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


async def main(chromium: str) -> None:
    async with async_playwright() as playwright, stage() as table:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        channel, gm, (ed, eteus, *_) = table.channel, table.gm, table.players
        await ed.slash(channel, "hero pregen", template="Private Ed")
        await eteus.slash(channel, "hero pregen", template="Eteus")
        table.dice.faces.extend([6, 2, 5, 6, 2])
        await ed.slash(channel, "check", ability="kit", action="unjam the machine gun")
        await shoot(browser, table, "hubris")

        await gm.slash(channel, "gm call", ability="wit", action="spot the ambush")
        await ed.click(channel.history()[-1], label="Roll")
        await shoot(browser, table, "call")

        await gm.slash(channel, "battle start", name="The ford")
        await gm.slash(channel, "gm foe", name="Raider", count=3)
        await gm.slash(channel, "battle status")
        table.dice.faces.extend([17, 3, 4, 14])
        await eteus.click(channel.history()[-1], label="Attack")
        await ed.click(channel.history()[-1], label="Join")
        await gm.click(channel.history()[-1], label="Foes act")
        await shoot(browser, table, "board")
        await browser.close()


if __name__ == "__main__":
    if not (found := os.environ.get("CHROMIUM") or shutil.which("chromium")):
        sys.exit("Install Chromium, or put its path in CHROMIUM.")
    asyncio.run(main(found))
