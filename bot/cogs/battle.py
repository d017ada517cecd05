"""/battle."""

from discord.app_commands import Group, autocomplete, describe

from bot.cards.battle import battles as cards
from bot.cards.battle.buttons import battle_entry_card
from bot.cogs import options as o
from bot.play.battle import battles, tactics
from bot.reply.answer import answer
from bot.reply.host import Interaction

group = Group(name="battle", description="Fight a battle")


@group.command(
    description="Start a battle in this channel, with a card to join and fight from (GM)"
)
@describe(name="What the battle is called")
async def start(interaction: Interaction, name: o.Name = "") -> None:
    await answer(interaction, battles.start(name), cards.battle_start_card)


@group.command(description="Post the battle's card afresh, with both sides as they stand")
async def status(interaction: Interaction) -> None:
    await answer(interaction, battles.status(), cards.battle_card)


@group.command(description="Put a hero or a foe into this channel's battle (GM)")
@describe(character="Who joins the battle")
@autocomplete(character=o.controlled)
async def add(interaction: Interaction, character: str) -> None:
    await answer(interaction, battles.join(None, character), cards.added_card)


@group.command(description="Take someone out of a battle, in any channel (GM)")
@describe(character="Who leaves the battle")
@autocomplete(character=o.controlled)
async def remove(interaction: Interaction, character: str) -> None:
    await answer(interaction, battles.remove(character), battle_entry_card)


@group.command(description="Once, before the contest: a d6 against Esoteric, to add to your Pathos")
@describe(character=o.CHARACTER)
@autocomplete(character=o.controlled)
async def vision(interaction: Interaction, character: str | None = None) -> None:
    await answer(interaction, tactics.vision(character), battle_entry_card)


@group.command(description="Once a battle, put a mania to use; any madness is checked")
@describe(
    mania="Discord helps in the contest, Fear lessens a blow taken, Rout adds to a blow dealt",
    character=o.CHARACTER,
)
@autocomplete(character=o.controlled)
async def invoke(interaction: Interaction, mania: o.Mania, character: str | None = None) -> None:
    await answer(interaction, tactics.invoke(character, mania), cards.invocation_card)


@group.command(description="Once a battle, two leaders roll Pathos for saved advantages (GM)")
@describe(leader="The hero who leads", foe="The foe who leads the other side")
@autocomplete(leader=o.names("heroes"), foe=o.names("foes"))
async def contest(interaction: Interaction, leader: str, foe: str) -> None:
    await answer(interaction, tactics.contest(leader, foe), cards.contest_card)


@group.command(description="End the battle: deeds, Death's Shadow, and the doomed; asks first (GM)")
@describe(mania="The mania that Death's Shadow feeds; each hero's highest if left out")
async def end(interaction: Interaction, mania: o.Mania | None = None) -> None:
    await answer(interaction, battles.ask_to_end(None, mania), cards.ask_to_end, private=True)
