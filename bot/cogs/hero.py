"""/hero."""

from typing import Literal

import discord
from discord.app_commands import Choice, Group, autocomplete, choices, describe

from bot.cards.core.entries import entry_card
from bot.cards.heroes import heroes as cards
from bot.cards.heroes.editing import sheet_form, submitted_reply
from bot.cards.heroes.sheets import own_heroes
from bot.cogs import options as o
from bot.formats.upload import read_upload, require_importable
from bot.play.core.caller import Caller
from bot.play.core.game import Game
from bot.play.core.refusal import Refusal
from bot.play.heroes import editing, heroes, queries
from bot.reply.answer import answer
from bot.reply.host import Interaction
from rules.ready_made import READY_MADE

group = Group(name="hero", description="Make and keep your heroes")


@group.command(description="Roll a new hero's nine abilities, in the open")
@describe(name="The hero's name", pillar="The favoured pillar: you may swap two of its dice")
async def new(
    interaction: Interaction, name: o.Name, pillar: Literal["body", "mind", "spirit"]
) -> None:
    await answer(interaction, heroes.new(name, pillar), cards.new_hero_card)


@group.command(description="Take a ready-made hero")
@describe(template="Which ready-made hero", name="A name of your own for them")
@choices(template=[Choice(name=name, value=name) for name in READY_MADE])
async def pregen(interaction: Interaction, template: str, name: o.Name | None = None) -> None:
    await answer(interaction, heroes.pregen(template, name), cards.new_hero_card)


@group.command(description="Type or paste a sheet from your notes")
async def paste(interaction: Interaction) -> None:
    await answer(interaction, editing.begin_paste(), sheet_form, opens_form=True)


@group.command(description="Change a sheet as text; the channel sees what changed")
@describe(character=o.CHARACTER)
@autocomplete(character=o.controlled)
async def edit(interaction: Interaction, character: str | None = None) -> None:
    await answer(interaction, editing.begin_edit(character), sheet_form, opens_form=True)


@group.command(name="import", description="Bring in a hero from a file")
@describe(file="A hero file from /hero export, or a typed sheet saved as text")
async def import_(interaction: Interaction, file: discord.Attachment) -> None:
    async def fetch_and_import(game: Game, caller: Caller) -> editing.Submitted:
        require_importable(file.filename, file.size)
        try:
            data = await file.read()
        except discord.HTTPException:
            raise Refusal("Discord did not hand over that file: upload it again.") from None
        return await editing.import_file(read_upload(file.filename, data))(game, caller)

    await answer(interaction, fetch_and_import, submitted_reply)


@group.command(description="Download a hero as a file, to keep or to move to another server")
@describe(character=o.CHARACTER)
@autocomplete(character=o.controlled)
async def export(interaction: Interaction, character: str | None = None) -> None:
    await answer(interaction, queries.for_export(character), cards.hero_file_card, private=True)


@group.command(description="Once, before play: two dice that can win saved advantages, or a curse")
@describe(ability="The ability that the hero's past put to the test", character=o.CHARACTER)
@autocomplete(ability=o.abilities, character=o.controlled)
async def prelude(interaction: Interaction, ability: str, character: str | None = None) -> None:
    await answer(interaction, heroes.prelude(character, ability), entry_card)


@group.command(description="Choose which of your heroes is active in this channel")
@describe(character="One of your own heroes")
@autocomplete(character=o.names("own"))
async def switch(interaction: Interaction, character: str) -> None:
    await answer(interaction, heroes.switch(character), cards.active_hero_card, private=True)


@group.command(name="list", description="See your heroes, and which is active")
async def list_(interaction: Interaction) -> None:
    await answer(interaction, queries.own_heroes(), own_heroes, private=True)


@group.command(description="Delete a character for good; asks first")
@describe(character="The character to delete")
@autocomplete(character=o.controlled)
async def delete(interaction: Interaction, character: str) -> None:
    await answer(interaction, heroes.delete(character), cards.deletion_reply, private=True)
