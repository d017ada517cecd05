"""From a custom_id such as "burn:14" to its handler.

discord.py's own views and modals live in memory and time out. These need only the id.
"""

from collections.abc import Awaitable, Callable
from inspect import signature
from typing import Any, TypeVar, cast

from bot.cards.core.card import Card
from bot.reply.answer import show
from bot.reply.host import Interaction

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

HANDLERS: dict[str, Callable[..., Awaitable[None]]] = {}


def control(name: str) -> Callable[[Handler], Handler]:
    """The handler takes the interaction, then the id's arguments: numbers where it says `int`."""

    def register(handler: Handler) -> Handler:
        HANDLERS[name] = handler
        return handler

    return register


async def route(interaction: Interaction) -> None:
    # After a "#" comes what tells one opening of a form from another.
    name, *words = _data(interaction)["custom_id"].partition("#")[0].split(":")
    try:
        handler = HANDLERS[name]
        # An argument that a later release added has a default, for the ids posted before it.
        signature(handler).bind(interaction, *words)
        _, *parameters = signature(handler).parameters.values()
        arguments = [
            int(word) if parameter.annotation is int else word
            for parameter, word in zip(parameters, words, strict=False)
        ]
    except (KeyError, TypeError, ValueError):
        sentence = "That control is from a newer release of the bot: use the command again."
        await show(interaction, Card(content=sentence, private=True))
    else:
        await handler(interaction, *arguments)


def on_private_card(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def picks(interaction: Interaction) -> list[str]:
    return list(_data(interaction)["values"])


def filled(interaction: Interaction, name: str) -> list[str]:
    """What a form's field holds. A long menu comes in parts, named "target:0" and "target:1"."""
    fields = (label["component"] for label in _data(interaction)["components"])
    return [
        value
        for field in fields
        if field["custom_id"].partition(":")[0] == name
        for value in (field.get("values") or [field.get("value")])
        if value
    ]


def typed(interaction: Interaction, name: str) -> str:
    return "".join(filled(interaction, name))


def _data(interaction: Interaction) -> dict[str, Any]:
    return cast("dict[str, Any]", interaction.data)
