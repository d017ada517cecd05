"""/episode, and Play now."""

from functools import partial

import discord
from discord.app_commands import Choice, autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Redraw, ReplaceControls
from bot.cards.core.entries import entry_card
from bot.cards.episodes.controls import PlayNowButton, StartButton
from bot.cards.episodes.files import AccessButton, AccessMenu, OpenButton, access_card, added_card
from bot.cards.episodes.party import stop_card
from bot.cards.episodes.play_now import OwnEpisodeMenu, TakeUpMenu, play_now_card
from bot.cards.episodes.scenes import scene_card, status_reply
from bot.cogs import options
from bot.cogs.episodes.workshop import Workshop
from bot.play.core.game import drawn
from bot.play.episodes import files, leaving_off, party, play_now, scenes, uploads
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picked


def _titles(*, own: bool) -> options.Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        offer = await options.look(interaction, files.offered())
        if offer is None:
            return []
        titles = list(offer.own) if own else offer.titles
        return options.matching(interaction, typed, titles)

    return complete


class Episodes(
    Workshop, commands.GroupCog, name="episode", description="Play a story, with a GM or none"
):
    @command(description="Open an episode in this channel, for anyone to join")
    @describe(name="Which episode", guided="Have each new scene wait for your Go on (GM)")
    @autocomplete(name=_titles(own=False))
    async def start(self, interaction: Interaction, name: str, guided: bool = False) -> None:
        await answer(interaction, party.start(name, guided=guided), scene_card)

    @command(description="Post the scene afresh")
    async def status(self, interaction: Interaction) -> None:
        await answer(interaction, scenes.status(), status_reply)

    @command(description="Put the episode aside for another day, or end it")
    async def stop(self, interaction: Interaction) -> None:
        await answer(interaction, leaving_off.ask_how(), stop_card, private=True)

    @command(description="Keep an episode of your own for this campaign (GM)")
    @describe(file="An episode file in TOML, up to 1 MiB. It replaces one of the same title")
    async def add(self, interaction: Interaction, file: discord.Attachment) -> None:
        await answer(interaction, uploads.add(file.url, file.size), added_card, private=True)

    @command(description="Remove an episode that was added here (GM)")
    @describe(name="Which episode")
    @autocomplete(name=_titles(own=True))
    async def remove(self, interaction: Interaction, name: str) -> None:
        await answer(
            interaction, uploads.remove(name), partial(entry_card, private=True), private=True
        )

    @control(OpenButton)
    async def open_to_players(self, interaction: Interaction, button: OpenButton) -> None:
        move = uploads.set_access(button.number, is_open=True)
        await answer(interaction, move, access_card, private=True)

    @control(AccessButton)
    async def show_access(self, interaction: Interaction, _button: AccessButton) -> None:
        await answer(interaction, uploads.access(), access_card, private=True)

    @control(AccessMenu)
    async def set_access(self, interaction: Interaction, menu: AccessMenu) -> None:
        move = uploads.set_access(int(picked(interaction)), is_open=menu.is_open)
        await answer(interaction, move, lambda access: Redraw(access_card(access)))

    @control(PlayNowButton)
    async def show_play_now(self, interaction: Interaction, _button: PlayNowButton) -> None:
        await answer(interaction, play_now.look(), play_now_card)

    @control(StartButton)
    async def start_shipped(self, interaction: Interaction, button: StartButton) -> None:
        await answer(interaction, party.start(button.title), scene_card)

    @control(OwnEpisodeMenu)
    async def start_own(self, interaction: Interaction, _menu: OwnEpisodeMenu) -> None:
        move = drawn(party.start(int(picked(interaction))), scene_card)
        await answer(interaction, move, lambda card: [ReplaceControls(None), card])

    @control(TakeUpMenu)
    async def take_up(self, interaction: Interaction, _menu: TakeUpMenu) -> None:
        move = drawn(party.take_up(int(picked(interaction))), scene_card)
        await answer(interaction, move, lambda card: [ReplaceControls(None), card])
