"""The benchmark's floor: a discord.py bot that answers with a fixed card and stores nothing."""

import os

import discord


def main(_arguments: list[str]) -> int:
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def check(interaction: discord.Interaction, ability: str) -> None:
        card = discord.Embed(title=f"Success · Eteus · {ability}", description="d6 → 3 against 4")
        await interaction.response.send_message(embed=card.set_footer(text="HP 13/13 · #1"))

    client.run(os.environ["DISCORD_TOKEN"])
    return 0
