"""/episode, Play now, and the controls of a scene."""

from functools import partial

import discord
from discord.app_commands import Choice, autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Card, Redraw, ReplaceControls
from bot.cards.core.entries import entry_card
from bot.cards.episodes.controls import (
    BeginButton,
    ChoiceButton,
    EnlistButton,
    EpisodeRecapButton,
    LeaveButton,
    NextSceneButton,
    PlayNowButton,
    RiteButton,
    SceneBurnButton,
    SceneRollButton,
    SceneToolsButton,
)
from bot.cards.episodes.offers import (
    JumpMenu,
    OwnEpisodeMenu,
    StartButton,
    added_card,
    joined_reply,
    play_now_card,
    scene_tools_card,
    started_reply,
)
from bot.cards.episodes.scenes import episode_reply, scene_card, status_reply
from bot.cards.story.recap import recap_card
from bot.cogs import options
from bot.formats.text import fold
from bot.play.core.caller import Caller
from bot.play.core.entry_view import EntryView
from bot.play.core.game import Game, Move, drawn, just
from bot.play.episodes import files, going_on, party, scenes
from bot.play.heroes import berserk
from bot.play.story import recap
from bot.play.story.sessions import Span
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.publisher import redraws
from bot.reply.router import control, on_private_card, picked


def _titles(*, own: bool) -> options.Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        offer = await options.look(interaction, files.offered())
        titles = [] if offer is None else list(offer.own) if own else offer.titles
        return options.suggest(interaction, ((t, t) for t in titles if fold(typed) in fold(t)))

    return complete


class Episodes(commands.GroupCog, name="episode", description="Play a story, with a GM or none"):
    @command(description="Open an episode in this channel, for anyone to join")
    @describe(name="Which episode", guided="Have each new scene wait for your Go on (GM)")
    @autocomplete(name=_titles(own=False))
    async def start(self, interaction: Interaction, name: str, guided: bool = False) -> None:
        await answer(interaction, party.start(name, guided=guided), started_reply)

    @command(description="Post the scene afresh")
    async def status(self, interaction: Interaction) -> None:
        await answer(interaction, scenes.status(), status_reply)

    @command(description="End the episode: for a GM, whoever began it, or anyone after a quiet day")
    async def stop(self, interaction: Interaction) -> None:
        await answer(interaction, party.stop(), episode_reply)

    @command(description="Keep an episode of your own for this campaign (GM)")
    @describe(file="An episode file in TOML, up to 256 KiB. It replaces one of the same title")
    async def add(self, interaction: Interaction, file: discord.Attachment) -> None:
        await answer(interaction, files.add(file.url, file.size), added_card, private=True)

    @command(description="Remove an episode that was added here (GM)")
    @describe(name="Which episode")
    @autocomplete(name=_titles(own=True))
    async def remove(self, interaction: Interaction, name: str) -> None:
        await answer(
            interaction, files.remove(name), partial(entry_card, private=True), private=True
        )

    @redraws("episode")
    def redraw(self, number: int) -> Move[Card]:
        return drawn(scenes.load(number), scene_card)

    @redraws("scene")
    def redraw_reopened(self, _opening: int) -> Move[Card]:
        return just(Card(content="An undo has reopened this scene: see its latest card."))

    @control(PlayNowButton)
    async def play_now(self, interaction: Interaction, _button: PlayNowButton) -> None:
        await answer(interaction, files.offered(), play_now_card)

    @control(StartButton)
    async def start_shipped(self, interaction: Interaction, button: StartButton) -> None:
        await answer(interaction, party.start(button.title), started_reply)

    @control(OwnEpisodeMenu)
    async def start_own(self, interaction: Interaction, _menu: OwnEpisodeMenu) -> None:
        move = drawn(party.start(int(picked(interaction))), started_reply)
        await answer(interaction, move, lambda parts: [ReplaceControls(None), *parts])

    @control(EnlistButton)
    async def join(self, interaction: Interaction, button: EnlistButton) -> None:
        draw = partial(joined_reply, on_private_card=on_private_card(interaction))
        await answer(interaction, party.join(button.number, button.template), draw)

    @control(BeginButton)
    async def begin(self, interaction: Interaction, button: BeginButton) -> None:
        await answer(interaction, party.begin(button.number, alone=button.alone), episode_reply)

    @control(LeaveButton)
    async def leave(self, interaction: Interaction, button: LeaveButton) -> None:
        await answer(interaction, party.leave(button.number), episode_reply)

    @control(NextSceneButton)
    async def go_on(self, interaction: Interaction, button: NextSceneButton) -> None:
        await answer(interaction, going_on.go_on(button.number, button.scene_entry), episode_reply)

    @control(ChoiceButton)
    async def vote(self, interaction: Interaction, button: ChoiceButton) -> None:
        move = scenes.vote(button.number, button.scene_entry, button.choice)
        await answer(interaction, move, episode_reply)

    @control(SceneRollButton)
    async def roll(self, interaction: Interaction, button: SceneRollButton) -> None:
        move = scenes.roll(button.number, button.scene_entry, button.as_of, button.how)
        await answer(interaction, move, episode_reply)

    @control(SceneBurnButton)
    async def burn(self, interaction: Interaction, button: SceneBurnButton) -> None:
        move = scenes.burn(button.number, button.scene_entry, button.as_of)
        await answer(interaction, move, episode_reply)

    @control(RiteButton)
    async def take_the_rite(self, interaction: Interaction, button: RiteButton) -> None:
        async def for_own_hero(game: Game, caller: Caller) -> EntryView:
            who = await scenes.for_the_rite(button.number, button.scene_entry)(game, caller)
            return await berserk.rite(who)(game, caller)

        await answer(interaction, for_own_hero, entry_card)

    @control(SceneToolsButton)
    async def open_tools(self, interaction: Interaction, button: SceneToolsButton) -> None:
        move = drawn(scenes.for_the_gm(button.number), partial(scene_tools_card, page=button.page))
        await answer(
            interaction, move, Redraw if on_private_card(interaction) else lambda card: card
        )

    @control(JumpMenu)
    async def jump(self, interaction: Interaction, menu: JumpMenu) -> None:
        move = scenes.jump(menu.number, menu.scene_entry, int(picked(interaction)))
        await answer(interaction, move, episode_reply)

    @control(EpisodeRecapButton)
    async def show_recap(self, interaction: Interaction, button: EpisodeRecapButton) -> None:
        await answer(interaction, recap.share(Span(button.first, button.last)), recap_card)
