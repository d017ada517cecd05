"""/table."""

import discord
from discord.app_commands import command, describe
from discord.ext import commands

from bot.cards.table.settings import ClearRoleButton, settings_card, table_file_card
from bot.play.table import settings
from bot.play.table.export import export
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control
from bot.store.guild import Damage, SheetEdits
from rules.settings import HubrisTest, SeventhPoint


class Table(commands.GroupCog, name="table", description="This server's game (GM only)"):
    @command(
        name="settings", description="See this table's settings, or change those that you give (GM)"
    )
    @describe(
        gm_role="The role that makes a GM; until one is set, Manage Server does",
        hubris_test="What Hubris is tested against: the pillar's mania (default) or Pathos",
        seventh_point="At madness 6, does any check bring 7 (default), or only a rolled six?",
        sheet_edits="Who may edit, paste, import, delete and heal: players (default) or only a GM",
        damage="Is a hit's damage worked out, in rounds (a house rule), or named by the table?",
    )
    async def settings_(
        self,
        interaction: Interaction,
        gm_role: discord.Role | None = None,
        hubris_test: HubrisTest | None = None,
        seventh_point: SeventhPoint | None = None,
        sheet_edits: SheetEdits | None = None,
        damage: Damage | None = None,
    ) -> None:
        given = {
            "gm_role": gm_role and gm_role.id,
            "hubris_test": hubris_test,
            "seventh_point": seventh_point,
            "sheet_edits": sheet_edits,
            "damage": damage,
        }
        wanted = {name: value for name, value in given.items() if value}
        await answer(interaction, settings.change(**wanted), settings_card, private=not wanted)

    @command(
        name="export",
        description="Download the settings, characters and whole log as one file (GM)",
    )
    async def export_(self, interaction: Interaction) -> None:
        await answer(interaction, export(interaction.filesize_limit), table_file_card, private=True)

    @control(ClearRoleButton)
    async def clear_gm_role(self, interaction: Interaction, _button: ClearRoleButton) -> None:
        await answer(interaction, settings.change(gm_role=None), settings_card)
