"""/battle, and the controls of its end."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.cards.battle.board import first_board, reposted_board
from bot.cards.battle.camp import CampButton, EndCampButton, camp_reply
from bot.cards.battle.controls import EndBattleButton
from bot.cards.battle.ending import (
    DeathsDoorButton,
    DetailsButton,
    OtherBattleMenu,
    VerdictMenu,
    battle_end_reply,
    deaths_door_card,
    verdict_reply,
)
from bot.cards.battle.loot import LootButton, LootForm, loot_card, loot_form
from bot.cards.battle.moves import battle_entry_card, news_reply
from bot.cards.core.entries import ShowBattleButton
from bot.cards.journal.log import full_entry
from bot.cards.rolls.rolls import roll_card
from bot.cogs import options
from bot.play.battle import battles, camp, ending, loot, tactics
from bot.play.journal import log
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, filled_ids, picked, picked_ids, typed


class Battles(commands.GroupCog, name="battle", description="Fight a battle"):
    @command(description="Start a battle in this channel, with a card to join and fight from (GM)")
    @describe(
        name="What the battle is called",
        duel="Let players attack each other's heroes",
        players="Mentions or heroes' names to call to it; every hero who is free if left out",
        fearless="The enemies never lose their nerve, and cannot be terrified",
    )
    async def start(
        self,
        interaction: Interaction,
        name: options.Name = "",
        duel: bool = False,
        players: options.Players = "",
        fearless: bool = False,
    ) -> None:
        move = battles.start(name, players, duel=duel, fearless=fearless)
        await answer(interaction, move, first_board)

    @command(description="Post the battle's card afresh, with both sides as they stand")
    async def status(self, interaction: Interaction) -> None:
        await answer(interaction, battles.status(), reposted_board)

    @command(description="Put a hero or a foe into this channel's battle (GM)")
    @describe(character="Who joins the battle")
    @autocomplete(character=options.controlled)
    async def add(self, interaction: Interaction, character: str) -> None:
        await answer(interaction, battles.join(None, character), news_reply)

    @command(description="Take someone out of a battle, in any channel (GM)")
    @describe(character="Who leaves the battle")
    @autocomplete(character=options.controlled)
    async def remove(self, interaction: Interaction, character: str) -> None:
        await answer(interaction, battles.remove(character), battle_entry_card)

    @command(description="Once, before the contest: a d6 against Esoteric, to add to your Pathos")
    @options.with_character
    async def vision(self, interaction: Interaction, character: str | None = None) -> None:
        await answer(interaction, tactics.vision(character), news_reply)

    @command(description="Once a battle, put a mania to use; any madness is checked")
    @describe(
        mania="Discord helps in the contest, Fear lessens a blow taken, Rout adds to a blow dealt",
    )
    @options.with_character
    async def invoke(
        self, interaction: Interaction, mania: options.Mania, character: str | None = None
    ) -> None:
        await answer(interaction, tactics.invoke(character, mania), news_reply)

    @command(description="Once a battle, two leaders roll Pathos for saved advantages (GM)")
    @describe(leader="The hero who leads", foe="The foe who leads the other side")
    @autocomplete(leader=options.names("heroes"), foe=options.names("foes"))
    async def contest(self, interaction: Interaction, leader: str, foe: str) -> None:
        await answer(interaction, tactics.contest(leader, foe), roll_card)

    @command(description="End the battle: deeds, Death's Shadow, and the doomed; asks first (GM)")
    @describe(mania="The mania that Death's Shadow feeds; each hero's highest if left out")
    async def end(self, interaction: Interaction, mania: options.Mania | None = None) -> None:
        await answer(interaction, ending.end(None, mania), battle_end_reply, private=True)

    @control(ShowBattleButton)
    async def show_battle(self, interaction: Interaction, button: ShowBattleButton) -> None:
        await answer(interaction, battles.status(button.battle_id), reposted_board)

    @control(EndBattleButton)
    async def end_(self, interaction: Interaction, button: EndBattleButton) -> None:
        await answer(interaction, ending.end(button.battle_id), battle_end_reply, private=True)

    @control(OtherBattleMenu)
    async def end_another(self, interaction: Interaction, menu: OtherBattleMenu) -> None:
        move = ending.end(int(picked(interaction)), menu.mania)
        await answer(interaction, move, battle_end_reply)

    @control(DetailsButton)
    async def show_details(self, interaction: Interaction, button: DetailsButton) -> None:
        await answer(interaction, log.entry(button.number), full_entry)

    @control(DeathsDoorButton)
    async def open_deaths_door(self, interaction: Interaction, button: DeathsDoorButton) -> None:
        await answer(interaction, ending.at_deaths_door(button.number), deaths_door_card)

    @control(VerdictMenu)
    async def decide(self, interaction: Interaction, menu: VerdictMenu) -> None:
        move = ending.decide(menu.number, picked_ids(interaction), menu.verdict)
        await answer(interaction, move, verdict_reply)

    @control(LootButton)
    async def open_loot(self, interaction: Interaction, button: LootButton) -> None:
        await answer(interaction, loot.look(button.number), loot_form, opens_form=True)

    @control(LootForm)
    async def hand_out_loot(self, interaction: Interaction, form: LootForm) -> None:
        picks = loot.Picks(
            items=typed(interaction, "items"),
            sharers=filled_ids(interaction, "sharers"),
            heaps=filled_ids(interaction, "gear"),
            taker=next(iter(filled_ids(interaction, "taker")), None),
        )
        move = loot.hand_out(form.number, form.as_of, picks)
        await answer(interaction, move, loot_card, typed=picks.items)

    @control(CampButton)
    async def make_camp(self, interaction: Interaction, _button: CampButton) -> None:
        await answer(interaction, camp.make_camp(), camp_reply, private=True)

    @control(EndCampButton)
    async def camp_after_battle(self, interaction: Interaction, _button: EndCampButton) -> None:
        await answer(interaction, camp.make_camp(), camp_reply, private=True)
