"""`grunt-bot demo`: an opening scene, and then the table is the visitor's."""

import asyncio
import webbrowser

import discord

from bot.demo.stage import Stage, stage

SCRIPTED = "The opening scene is played on scripted dice."
REAL = (
    "From here on the dice are real. Press Play alone below, in any seat, or type /help. "
    "To play as a party, press Join in several seats: Viewing as, at the top, changes them. "
    "This page keeps a menu's last pick: to pick the same again, change seats and back. "
    "If a reply is out of sight, press New messages."
)


async def demo(*, serve: bool) -> None:
    async with stage() as table:
        await opening_scene(table)
        for message in table.channel.history(viewer=table.gm):
            if message.content != REAL:
                print(_as_text(message), end="\n\n")
        if not serve:
            return
        viewers = [*table.players, table.gm]
        async with table.env.preview(table.channel, viewers=viewers, layout="channel") as preview:
            print(f"From here on the dice are real. Play at {preview.url}")
            print("Nothing is kept, and nothing leaves this machine. Ctrl-C ends it.", flush=True)
            await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()


async def opening_scene(table: Stage) -> None:
    channel, ed = table.channel, table.players[-1]
    await ed.slash(channel, "hero pregen", template="Private Ed")
    await table.gm.send(channel, SCRIPTED)
    table.dice.faces.extend([6, 2, 6, 4])
    await ed.slash(channel, "check", ability="kit", action="unjam the machine gun")
    await ed.slash(channel, "pray", ability="social", action="talk the sergeant round")
    asked = await ed.slash(channel, "berserk rite")
    # On a slow machine the answer is deferred, and the question follows it.
    if asked.followups:
        await ed.click(asked.followups[-1], label="Confirm")
    elif asked.response:
        await ed.click(asked.response, label="Confirm")
    await ed.slash(channel, "madness")
    await table.gm.send(channel, REAL)
    await table.gm.slash(channel, "episode start", name="A first fight")


def _as_text(message: discord.Message) -> str:
    parts = [message.clean_content]
    for embed in message.embeds:
        parts += [f"== {embed.title}", embed.description or "", embed.footer.text or ""]
    return "\n".join(filter(None, parts)).replace("*", "")
