"""/table and /privacy."""

from functools import partial

import discord
from discord.app_commands import command, describe
from discord.ext import commands

from bot.cards.core.entries import entry_card
from bot.cards.journal.log import full_entry
from bot.cards.table.host_links import with_links
from bot.cards.table.privacy import EraseServerButton, stored_data_card
from bot.cards.table.settings import (
    ClearGmButton,
    ClearRoleButton,
    imported_reply,
    settings_card,
    table_file_card,
)
from bot.play.core.confirming import may_ask
from bot.play.core.game import Move
from bot.play.table import privacy, settings
from bot.play.table.file import importing
from bot.play.table.file.export import export
from bot.reply.answer import answer
from bot.reply.bot_user import lacking_to_post
from bot.reply.host import Interaction, upload_limit
from bot.reply.router import control
from bot.store.campaigns import Damage, FoesAct, SheetEdits, TurnTime
from rules.settings import HubrisTest, SeventhPoint


@may_ask
def import_table(url: str, size: int) -> Move[importing.Imported]:
    """Import a file, of which each entry must be one that the log can show."""
    return importing.bring_in(url, size, draw=full_entry)


class Table(
    commands.GroupCog, name="table", description="This table's settings, and moving its game (GM)"
):
    @command(
        name="settings", description="See this table's settings, or change those that you give (GM)"
    )
    @describe(
        gm_role="The role that makes a GM; until one is set, Manage Server does",
        hubris_test="What Hubris is tested against: the pillar's mania (default) or Pathos",
        seventh_point="At madness 6, does any check bring 7 (default), or only a rolled six?",
        sheet_edits="Who may edit, paste, import, delete and heal: players (default) or only a GM",
        damage="Is a hit's damage worked out (a house rule), or named by the table?",
        gm="A person who is a GM here, whatever their roles",
        foes_act="Do the foes act by themselves after the last hero (auto), or when a GM says?",
        turn_time="How long play waits for a silent player, before the bot plays for them",
    )
    async def settings_(
        self,
        interaction: Interaction,
        gm_role: discord.Role | None = None,
        hubris_test: HubrisTest | None = None,
        seventh_point: SeventhPoint | None = None,
        sheet_edits: SheetEdits | None = None,
        damage: Damage | None = None,
        gm: discord.Member | None = None,
        foes_act: FoesAct | None = None,
        turn_time: TurnTime | None = None,
    ) -> None:
        given = {
            "gm_role": gm_role and gm_role.id,
            "hubris_test": hubris_test,
            "seventh_point": seventh_point,
            "sheet_edits": sheet_edits,
            "damage": damage,
            "gm": gm and gm.id,
            "foes_act": foes_act,
            "turn_time": turn_time,
        }
        wanted = {name: value for name, value in given.items() if value}
        move = settings.change(gm_is_bot=bool(gm and gm.bot), **wanted)
        # With no bot user, a command's permissions are everyone's, and the bot can post nothing.
        held = discord.Permissions.none()
        if interaction.client.get_guild(interaction.guild_id or 0):
            held = interaction.app_permissions
        draw = partial(settings_card, lacking=lacking_to_post(held, interaction.channel))
        await answer(interaction, move, draw, private=not wanted)

    @command(
        name="export",
        description="Download the settings, characters and whole log as one file (GM)",
    )
    async def export_(self, interaction: Interaction) -> None:
        await answer(interaction, export(upload_limit(interaction)), table_file_card, private=True)

    @command(name="import", description="Bring a whole game into this empty table; asks first (GM)")
    @describe(file="A table file from /table export, gzipped or not")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        await answer(interaction, import_table(file.url, file.size), imported_reply, private=True)

    @control(ClearGmButton)
    async def clear_gm(self, interaction: Interaction, _button: ClearGmButton) -> None:
        await answer(interaction, settings.change(gm=None), settings_card)

    @control(ClearRoleButton)
    async def clear_gm_role(self, interaction: Interaction, _button: ClearRoleButton) -> None:
        await answer(interaction, settings.change(gm_role=None), settings_card)


class Privacy(commands.GroupCog, name="privacy", description="What the bot keeps about you"):
    @command(description="See what the bot keeps about you in this server")
    async def show(self, interaction: Interaction) -> None:
        links = interaction.client.game.links
        await answer(
            interaction,
            privacy.stored_data(),
            lambda stored: with_links(stored_data_card(stored), links),
            private=True,
        )

    @command(description="Erase your data here or, with Manage Server, everyone's; asks first")
    async def erase(self, interaction: Interaction) -> None:
        await answer(interaction, privacy.erase_mine(), entry_card, private=True)

    @control(EraseServerButton)
    async def erase_server(self, interaction: Interaction, _button: EraseServerButton) -> None:
        await answer(interaction, privacy.erase_server(), entry_card)
