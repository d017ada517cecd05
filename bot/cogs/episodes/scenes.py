"""The controls of a scene."""

from discord.ext import commands

from bot.cards.core.card import Card
from bot.cards.core.entries import entry_card
from bot.cards.episodes.controls import (
    ChoiceButton,
    ChoiceMenu,
    EpisodeRecapButton,
    FaceItButton,
    NextSceneButton,
    OfferMenu,
    RiteButton,
    SceneBurnButton,
    SceneRollButton,
)
from bot.cards.episodes.scenes import episode_reply, scene_card
from bot.cards.story.recap import recap_card
from bot.play.core.caller import Caller
from bot.play.core.entry_view import EntryView
from bot.play.core.game import Game, Move, drawn, just
from bot.play.episodes import pressing_on, scenes
from bot.play.heroes import berserk
from bot.play.story import recap
from bot.play.story.sessions import Span
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.publisher import redraws
from bot.reply.router import control, picked


class Scenes(commands.Cog):
    @redraws("episode")
    def redraw(self, number: int) -> Move[Card]:
        return drawn(scenes.load(number), scene_card)

    @redraws("scene")
    def redraw_reopened(self, _opening: int) -> Move[Card]:
        return just(Card(content="An undo has reopened this scene: see its latest card."))

    @control(NextSceneButton)
    async def go_on(self, interaction: Interaction, button: NextSceneButton) -> None:
        move = pressing_on.go_on(button.number, button.scene_entry)
        await answer(interaction, move, episode_reply)

    @control(ChoiceButton)
    async def vote(self, interaction: Interaction, button: ChoiceButton) -> None:
        move = scenes.vote(button.number, button.scene_entry, button.choice)
        await answer(interaction, move, episode_reply)

    @control(ChoiceMenu)
    async def vote_from_menu(self, interaction: Interaction, menu: ChoiceMenu) -> None:
        move = scenes.vote(menu.number, menu.scene_entry, int(picked(interaction)))
        await answer(interaction, move, episode_reply)

    @control(OfferMenu)
    async def take_offer(self, interaction: Interaction, menu: OfferMenu) -> None:
        move = scenes.take_offer(menu.number, menu.scene_entry, int(picked(interaction)))
        await answer(interaction, move, episode_reply)

    @control(FaceItButton)
    async def face_it(self, interaction: Interaction, button: FaceItButton) -> None:
        move = scenes.face(button.number, button.scene_entry, button.as_of)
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

    @control(EpisodeRecapButton)
    async def show_recap(self, interaction: Interaction, button: EpisodeRecapButton) -> None:
        await answer(interaction, recap.share(Span(button.first, button.last)), recap_card)
