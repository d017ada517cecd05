"""/battle, and the controls of joining, tactics and the end."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.cards.battle.battles import (
    ConfirmContest,
    ConfirmInvoke,
    ConfirmJoin,
    WaitingFoesMenu,
    added_card,
    battle_card,
    battle_start_card,
    contest_card,
    invocation_card,
    join_reply,
    reposted_card,
    tactic_reply,
)
from bot.cards.battle.buttons import (
    EndBattleButton,
    JoinButton,
    ShowBattleButton,
    TacticMenu,
    battle_entry_card,
)
from bot.cards.battle.ending import (
    ConfirmEnd,
    DeathsDoorButton,
    DetailsButton,
    OtherBattleMenu,
    VerdictMenu,
    battle_end_reply,
    deaths_door_card,
    end_question_card,
    verdict_reply,
)
from bot.cards.battle.first_fight import (
    FirstFightButton,
    FirstHeroButton,
    first_fight_reply,
    first_hero_reply,
)
from bot.cards.core.card import Redraw
from bot.cards.core.questions import DONE
from bot.cards.journal.log import full_entry
from bot.cogs import options
from bot.play.battle import battles, ending, first_fight, gm_tools, tactics
from bot.play.journal import log
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picked, picked_ids


class Battles(commands.GroupCog, name="battle", description="Fight a battle"):
    @command(description="Start a battle in this channel, with a card to join and fight from (GM)")
    @describe(name="What the battle is called", duel="Let players attack each other's heroes")
    async def start(
        self, interaction: Interaction, name: options.Name = "", duel: bool = False
    ) -> None:
        await answer(interaction, battles.start(name, duel=duel), battle_start_card)

    @command(description="Post the battle's card afresh, with both sides as they stand")
    async def status(self, interaction: Interaction) -> None:
        await answer(interaction, battles.status(), reposted_card)

    @command(description="Put a hero or a foe into this channel's battle (GM)")
    @describe(character="Who joins the battle")
    @autocomplete(character=options.controlled)
    async def add(self, interaction: Interaction, character: str) -> None:
        await answer(interaction, battles.join(None, character), added_card)

    @command(description="Take someone out of a battle, in any channel (GM)")
    @describe(character="Who leaves the battle")
    @autocomplete(character=options.controlled)
    async def remove(self, interaction: Interaction, character: str) -> None:
        await answer(interaction, battles.remove(character), battle_entry_card)

    @command(description="Once, before the contest: a d6 against Esoteric, to add to your Pathos")
    @describe(character=options.CHARACTER)
    @autocomplete(character=options.controlled)
    async def vision(self, interaction: Interaction, character: str | None = None) -> None:
        await answer(interaction, tactics.vision(character), battle_entry_card)

    @command(description="Once a battle, put a mania to use; any madness is checked")
    @describe(
        mania="Discord helps in the contest, Fear lessens a blow taken, Rout adds to a blow dealt",
        character=options.CHARACTER,
    )
    @autocomplete(character=options.controlled)
    async def invoke(
        self, interaction: Interaction, mania: options.Mania, character: str | None = None
    ) -> None:
        await answer(interaction, tactics.invoke(character, mania), invocation_card)

    @command(description="Once a battle, two leaders roll Pathos for saved advantages (GM)")
    @describe(leader="The hero who leads", foe="The foe who leads the other side")
    @autocomplete(leader=options.names("heroes"), foe=options.names("foes"))
    async def contest(self, interaction: Interaction, leader: str, foe: str) -> None:
        await answer(interaction, tactics.contest(leader, foe), contest_card)

    @command(description="End the battle: deeds, Death's Shadow, and the doomed; asks first (GM)")
    @describe(mania="The mania that Death's Shadow feeds; each hero's highest if left out")
    async def end(self, interaction: Interaction, mania: options.Mania | None = None) -> None:
        await answer(interaction, ending.ask_to_end(None, mania), end_question_card, private=True)

    @control(FirstFightButton)
    async def begin_first_fight(self, interaction: Interaction, _button: FirstFightButton) -> None:
        await answer(interaction, first_fight.begin(), first_fight_reply)

    @control(FirstHeroButton)
    async def take_first_hero(self, interaction: Interaction, button: FirstHeroButton) -> None:
        move = first_fight.take_hero(button.battle_id, button.template)
        await answer(interaction, move, first_hero_reply)

    @control(ShowBattleButton)
    async def show_battle(self, interaction: Interaction, button: ShowBattleButton) -> None:
        await answer(interaction, battles.status(button.battle_id), reposted_card)

    @control(JoinButton)
    async def join(self, interaction: Interaction, button: JoinButton) -> None:
        await answer(
            interaction, battles.join(button.battle_id), join_reply, battle_id=button.battle_id
        )

    @control(ConfirmJoin)
    async def confirm_join(self, interaction: Interaction, confirm: ConfirmJoin) -> None:
        await answer(
            interaction,
            battles.join(confirm.battle_id, confirm.who, confirm.stamp),
            lambda result: [DONE, added_card(result)],
        )

    @control(WaitingFoesMenu)
    async def bring_foes(self, interaction: Interaction, menu: WaitingFoesMenu) -> None:
        await answer(
            interaction,
            gm_tools.bring_foes(menu.battle_id, picked_ids(interaction)),
            lambda update: Redraw(battle_card(update.now)),
        )

    @control(TacticMenu)
    async def pick_tactic(self, interaction: Interaction, menu: TacticMenu) -> None:
        await answer(
            interaction,
            tactics.pick(menu.battle_id, picked(interaction)),
            tactic_reply,
            battle_id=menu.battle_id,
        )

    @control(ConfirmInvoke)
    async def confirm_invoke(self, interaction: Interaction, confirm: ConfirmInvoke) -> None:
        move = tactics.invoke(confirm.who, confirm.mania, confirm.battle_id, confirm.stamp)
        await answer(interaction, move, lambda result: [DONE, invocation_card(result)])

    @control(ConfirmContest)
    async def confirm_contest(self, interaction: Interaction, confirm: ConfirmContest) -> None:
        move = tactics.contest(confirm.leader, confirm.foe, confirm.battle_id, confirm.stamp)
        await answer(interaction, move, lambda result: [DONE, contest_card(result)])

    @control(EndBattleButton)
    async def ask_to_end(self, interaction: Interaction, button: EndBattleButton) -> None:
        await answer(
            interaction, ending.ask_to_end(button.battle_id), end_question_card, private=True
        )

    @control(OtherBattleMenu)
    async def ask_to_end_another(self, interaction: Interaction, menu: OtherBattleMenu) -> None:
        move = ending.ask_to_end(int(picked(interaction)), menu.mania)
        await answer(interaction, move, lambda question: Redraw(end_question_card(question)))

    @control(ConfirmEnd)
    async def confirm_end(self, interaction: Interaction, confirm: ConfirmEnd) -> None:
        await answer(
            interaction,
            ending.end(confirm.battle_id, confirm.stamp, confirm.mania),
            battle_end_reply,
        )

    @control(DetailsButton)
    async def show_details(self, interaction: Interaction, button: DetailsButton) -> None:
        await answer(interaction, log.entry(button.number), full_entry)

    @control(DeathsDoorButton)
    async def open_deaths_door(self, interaction: Interaction, button: DeathsDoorButton) -> None:
        await answer(interaction, ending.at_deaths_door(button.number), deaths_door_card)

    @control(VerdictMenu)
    async def decide(self, interaction: Interaction, menu: VerdictMenu) -> None:
        move = ending.decide(menu.number, picked_ids(interaction), lives=menu.lives)
        await answer(interaction, move, verdict_reply)
