"""The benchmark's floor: a discord.py bot that answers with a fixed card and stores nothing."""

import os
from collections.abc import Awaitable, Callable

import discord


def main(_arguments: list[str]) -> int:
    return run(keep=None)


def run(keep: Callable[[str], Awaitable[None]] | None) -> int:
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def check(interaction: discord.Interaction, ability: str) -> None:
        if keep:
            await keep(ability)
        card = discord.Embed(title=f"Success · Eteus · {ability}", description="d6 → 3 against 4")
        await interaction.response.send_message(embed=card.set_footer(text="HP 13/13 · #1"))

    client.run(os.environ["DISCORD_TOKEN"])
    return 0
