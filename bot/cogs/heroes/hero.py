"""/hero: making, editing and keeping heroes."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import discord
from discord.app_commands import Choice, autocomplete, choices, command, describe
from discord.ext import commands

from bot.cards.core.entries import entry_card
from bot.cards.core.newcomers import NewHeroButton, ReadyMadeButton
from bot.cards.heroes.editing import EditForm, FixItButton, PasteForm, saved_reply, sheet_form
from bot.cards.heroes.heroes import active_hero_card, deletion_reply, hero_file_card
from bot.cards.heroes.making import NewHeroForm, making_card, new_hero_form
from bot.cards.heroes.party import own_heroes
from bot.cards.heroes.sheets import portrait_reply
from bot.cards.pace.deadlines import away_reply
from bot.cogs import options
from bot.cogs.heroes.uploads import import_upload, save_portrait
from bot.play.core.game import Move
from bot.play.heroes import editing, heroes, queries
from bot.play.pace.away import go_away
from bot.reply.answer import answer, show
from bot.reply.host import Interaction
from bot.reply.router import control, typed
from bot.store.sheets import Order
from rules.ready_made import READY_MADE


async def _submit(
    interaction: Interaction, save: Callable[[str, str], Move[editing.Saved]]
) -> None:
    text, notes = typed(interaction, "sheet"), typed(interaction, "notes")
    await answer(interaction, save(text, notes), saved_reply, typed=f"{text}\n\n{notes}")


class Hero(commands.GroupCog, name="hero", description="Make and keep your heroes"):
    @command(description="Roll a new hero's nine abilities, in the open")
    @describe(name="The hero's name", pillar="The favoured pillar: you may swap two of its dice")
    async def new(
        self,
        interaction: Interaction,
        name: options.Name,
        pillar: Literal["body", "mind", "spirit"],
    ) -> None:
        await answer(interaction, heroes.new(name, pillar), making_card)

    @command(description="Take a ready-made hero")
    @describe(template="Which ready-made hero", name="A name of your own for them")
    @choices(template=[Choice(name=name, value=name) for name in READY_MADE])
    async def pregen(
        self, interaction: Interaction, template: str, name: options.Name | None = None
    ) -> None:
        await answer(interaction, heroes.pregen(template, name), making_card)

    @command(description="Type or paste a sheet from your notes")
    async def paste(self, interaction: Interaction) -> None:
        await answer(interaction, editing.begin_paste(), sheet_form, opens_form=True)

    @command(description="Change a sheet as text; the channel sees what changed")
    @options.with_character
    async def edit(self, interaction: Interaction, character: str | None = None) -> None:
        await answer(interaction, editing.begin_edit(character), sheet_form, opens_form=True)

    @command(name="import", description="Bring in a hero from a file")
    @describe(file="A hero file from /hero export, or a typed sheet saved as text")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        await answer(interaction, import_upload(file), saved_reply)

    @command(description="Give a hero a portrait, for the sheet, its picture and the chronicle")
    @describe(file="A JPEG, PNG, WebP, GIF, AVIF or HEIC, up to 20 MB")
    @options.with_character
    async def portrait(
        self, interaction: Interaction, file: discord.Attachment, character: str | None = None
    ) -> None:
        await answer(interaction, save_portrait(character, file), portrait_reply, private=True)

    @command(name="away", description="Be away: nobody waits for your hero, and the bot plays them")
    @describe(order="What they do in a fight; attack if left out")
    @options.with_character
    async def away_(
        self, interaction: Interaction, order: Order = "attack", character: str | None = None
    ) -> None:
        await answer(interaction, go_away(order, character), away_reply)

    @command(description="Download a hero as a file, to keep or to move to another server")
    @options.with_character
    async def export(self, interaction: Interaction, character: str | None = None) -> None:
        await answer(
            interaction,
            queries.controlled(character),
            lambda view: hero_file_card(view.sheet),
            private=True,
        )

    @command(description="Once, before play: two dice that can win saved advantages, or a curse")
    @describe(ability="The ability that the hero's past put to the test")
    @autocomplete(ability=options.abilities)
    @options.with_character
    async def prelude(
        self, interaction: Interaction, ability: str, character: str | None = None
    ) -> None:
        await answer(interaction, heroes.prelude(character, ability), entry_card)

    @command(description="Choose which of your heroes is active in this channel")
    @describe(character="One of your own heroes")
    @autocomplete(character=options.names("own"))
    async def switch(self, interaction: Interaction, character: str) -> None:
        await answer(interaction, heroes.switch(character), active_hero_card, private=True)

    @command(name="list", description="See your heroes, and which is active")
    async def list_(self, interaction: Interaction) -> None:
        await answer(interaction, queries.own_heroes(), own_heroes, private=True)

    @command(description="Delete a character for good; asks first")
    @describe(character="The character to delete")
    @autocomplete(character=options.controlled)
    async def delete(self, interaction: Interaction, character: str) -> None:
        await answer(interaction, heroes.delete(character), deletion_reply, private=True)

    @control(NewHeroButton)
    async def open_new_hero(self, interaction: Interaction, _button: NewHeroButton) -> None:
        await show(interaction, new_hero_form())

    @control(NewHeroForm)
    async def roll_new_hero(self, interaction: Interaction, _form: NewHeroForm) -> None:
        await answer(
            interaction,
            heroes.new(typed(interaction, "name"), typed(interaction, "pillar")),
            making_card,
        )

    @control(ReadyMadeButton)
    async def take_ready_made(self, interaction: Interaction, button: ReadyMadeButton) -> None:
        await answer(interaction, heroes.pregen(button.template, once=True), making_card)

    @control(PasteForm)
    async def submit_paste(self, interaction: Interaction, _form: PasteForm) -> None:
        await _submit(interaction, editing.paste)

    @control(EditForm)
    async def submit_edit(self, interaction: Interaction, form: EditForm) -> None:
        await _submit(interaction, partial(editing.edit, form.who, form.as_of))

    @control(FixItButton)
    async def reopen(self, interaction: Interaction, button: FixItButton) -> None:
        await answer(interaction, editing.reopen(button.draft_id), sheet_form, opens_form=True)
