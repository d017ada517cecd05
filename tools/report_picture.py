"""The manual's picture of a test's page: The Granicus, on two phones side by side."""

from playwright.async_api import async_playwright

from bot.demo.stage import stage
from tools.side_by_side import save_side_by_side


async def shoot_the_report(chromium: str, arguments: list[str]) -> None:
    async with stage() as table:
        reply = await table.gm.slash(table.channel, "episode test", name="The Granicus")
        if reply.response is None:
            raise RuntimeError("/episode test was not answered")
        html = (await reply.response.attachments[0].read()).decode()

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=arguments)
        page, shots = await browser.new_page(device_scale_factor=2), []
        await page.set_viewport_size({"width": 390, "height": 800})
        await page.set_content(html)
        for part in (".map", "#endings"):
            await page.locator(part).evaluate("part => scrollTo(0, part.offsetTop - 12)")
            shots.append(await page.screenshot())
        await browser.close()

    save_side_by_side(shots, "report.png")
