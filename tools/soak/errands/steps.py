"""What errands are made of. A step whose control is not on offer does nothing."""

from collections.abc import Iterable, Iterator
from random import Random

from bot.cards.core.control_id import ControlId
from bot.formats.hero_file import write_hero_file
from rules.character import Character
from tools.loopback.channels import Message
from tools.loopback.payloads import Json
from tools.soak import controls
from tools.soak.client import Client
from tools.soak.moves import Move, prefix_of
from tools.soak.people import Person


def controls_of(cards: Iterable[Message]) -> Iterator[tuple[Message, Json]]:
    for card in cards:
        for control in card.controls:
            yield card, control


async def press(client: Client, move: Move, *labels: str, by: Person | None = None) -> Move:
    """Each button in turn, on what came of the one before. Returns the last move that was made."""
    for label in labels:
        offered = controls_of(move.cards)
        found = next((each for each in offered if each[1].get("label", "").startswith(label)), None)
        if found is None:
            break
        move = await client.click(by or move.person, *found)
    return move


async def pick(
    client: Client,
    random: Random,
    move: Move,
    menu: type[ControlId],
    value: str | None = None,
    by: Person | None = None,
) -> Move:
    """That value, or else any."""
    person = by or move.person
    for card, control in controls_of(move.cards):
        if prefix_of(control) != menu.prefix:
            continue
        if value is None:
            return await controls.use(client, random, person, card, control)
        if any(option["value"] == value for option in control["options"]):
            return await client.click(person, card, control, [value])
    return move


async def confirm(client: Client, question: Move) -> Move:
    return await press(client, question, "Confirm")


async def fill_in(client: Client, random: Random, opener: Move) -> Move:
    if opener.answer.form is None:
        return opener
    return await controls.fill_in(client, random, opener, opener.answer.form)


async def bring_a_hero(
    client: Client, random: Random, person: Person, channel_id: int, hero: Character
) -> None:
    """One who has as many heroes as are allowed deletes one first."""
    file = {"file": client.discord.upload("hero.json", write_hero_file(hero))}
    imported = await client.command(person, channel_id, "hero import", file)
    if imported.numbers_shown:
        return
    typing = {"character": ""}
    if own := await client.suggestions(person, channel_id, "hero switch", typing, "character"):
        spare = {"character": random.choice(own)}
        await confirm(client, await client.command(person, channel_id, "hero delete", spare))
        await client.command(person, channel_id, "hero import", file)


async def clear_the_channel(client: Client, gm: Person, channel_id: int) -> None:
    await end_any_battle(client, gm, channel_id)
    await end_any_episode(client, gm, channel_id)


async def end_any_battle(client: Client, gm: Person, channel_id: int) -> None:
    """Where there is none, /battle end would offer another channel's."""
    if not (await client.command(gm, channel_id, "battle status")).is_refused:
        await confirm(client, await client.command(gm, channel_id, "battle end"))


async def end_any_episode(client: Client, gm: Person, channel_id: int) -> None:
    """Where there is none, /episode stop offers another channel's, which is left alone."""
    asked = await client.command(gm, channel_id, "episode stop")
    if not any("another channel" in card.text for card in asked.cards):
        await press(client, asked, "End it")
