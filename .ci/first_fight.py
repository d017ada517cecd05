"""Play A first fight to its end on the demo's server, with whichever grunt-bot is installed."""

import asyncio

from bot.demo.stage import stage

WANTED = ("Play alone", "Go on", "Roll", "Attack", "Foes act")


async def play() -> None:
    async with stage() as table:
        player = table.players[0]
        await player.slash(table.channel, "episode start", name="A first fight")
        for _ in range(200):
            card = table.channel.history(viewer=player)[-1]
            labels = [
                getattr(part, "label", "") for row in card.components for part in row.children
            ]
            if "Play now" in labels:
                return
            await player.click(card, label=next(each for each in WANTED if each in labels))
        raise SystemExit("A first fight did not end.")


asyncio.run(play())
