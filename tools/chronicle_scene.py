"""The manual's picture of a chronicle: two short sessions, played in the demo."""

from typing import Any

from playwright.async_api import async_playwright
from simcord import MemberActor

from bot.demo.stage import Stage, stage
from tools.side_by_side import save_side_by_side


async def _confirm(table: Stage, who: MemberActor, command: str, **options: Any) -> None:
    question = await who.slash(table.channel, command, **options)
    if question.response:
        await who.click(question.response, label="Confirm")


async def play(table: Stage, portrait: bytes) -> None:
    channel, gm, (ed, eteus, ulf, _) = table.channel, table.gm, table.players
    await ed.slash(channel, "hero pregen", template="Private Ed")
    await eteus.slash(channel, "hero pregen", template="Eteus")
    await ulf.slash(channel, "hero pregen", template="Eteus", name="Ulf")
    await ulf.slash(channel, "hero portrait", file=("helmet.png", portrait))

    await gm.slash(channel, "session start", title="The river crossing")
    note = "The company came down to the river in the rain, and found the ford held against them."
    await gm.slash(channel, "gm note", text=note)
    table.dice.faces.extend([6, 2])
    await ed.slash(channel, "check", ability="kit", action="unjam the machine gun")
    await _confirm(table, ulf, "berserk rite")
    await gm.slash(channel, "battle start", name="The ford")
    await gm.slash(channel, "gm foe", name="Raider", count=3)
    for hero in ("Eteus", "Ulf"):
        await gm.slash(channel, "battle add", character=hero)
    for player, foe, amount in ((ulf, 1, 11), (eteus, 2, 9), (ulf, 3, 9)):
        await player.slash(channel, "damage", amount=amount, target=f"Raider {foe}")
    table.dice.faces.extend([1, 1])
    await _confirm(table, gm, "battle end")
    await gm.slash(channel, "gm deed", text="held the ford", players="Eteus")
    await gm.slash(channel, "session end")

    await gm.slash(channel, "session start", title="The long night")
    for rolled in (3, 5, 1):
        table.dice.faces.append(rolled)
        await ulf.slash(channel, "madness")
        await gm.slash(channel, "gm adjust", character="Ulf", what="pathos", amount=1)
    await gm.slash(channel, "gm adjust", character="Ulf", what="madness", amount=1)
    await gm.slash(channel, "gm note", text="Ulf would not come in to the fire.")
    await _confirm(table, gm, "gm night")


async def shoot_the_chronicle(chromium: str, arguments: list[str], portrait: bytes) -> None:
    """Two phones side by side: a session in the light, and the fallen in the dark."""
    async with stage() as table:
        await play(table, portrait)
        reply = await table.gm.slash(table.channel, "chronicle")
        if reply.response is None:
            raise RuntimeError("/chronicle was not answered")
        html = (await reply.response.attachments[0].read()).decode()

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=arguments)
        page, shots = await browser.new_page(device_scale_factor=2), []
        await page.set_viewport_size({"width": 390, "height": 715})
        await page.set_content(html)
        for section, dark in (("session-1", False), ("fallen", True)):
            await page.emulate_media(color_scheme="dark" if dark else "light")
            await page.evaluate(
                "id => scrollTo(0, document.getElementById(id).offsetTop - 28)", section
            )
            shots.append(await page.screenshot())
        await browser.close()

    save_side_by_side(shots, "chronicle.png")
