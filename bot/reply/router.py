"""From a custom_id such as "burn:14" to the method of a Cog that handles it.

discord.py's own views and modals live in memory and time out. These need only the id.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar, cast

import discord
from discord.ext.commands import Cog

from bot.cards.core.control_id import ControlId, parse_control_id
from bot.cards.core.refusals import refusal_card
from bot.play.core.refusal import FromOlderVersion
from bot.reply import internals
from bot.reply.answer import show
from bot.reply.host import Interaction

C = TypeVar("C", bound=Cog)
Id = TypeVar("Id", bound=ControlId)
Method = Callable[[C, Interaction, Id], Awaitable[None]]
Handler = Callable[[Interaction, Any], Awaitable[None]]

_HANDLES = "__control_id__"


def control(kind: type[Id]) -> Callable[[Method[C, Id]], Method[C, Id]]:
    """Mark a Cog's method as the handler of a button, a menu or a form."""

    def mark(method: Method[C, Id]) -> Method[C, Id]:
        setattr(method, _HANDLES, kind)
        return method

    return mark


class Router:
    def __init__(self, cogs: Iterable[Cog]) -> None:
        self.handlers: dict[type[ControlId], Handler] = {}
        for cog in cogs:
            for name, member in inspect.getmembers(type(cog)):
                if kind := getattr(member, _HANDLES, None):
                    if kind in self.handlers:
                        raise TypeError(f"{kind.__name__} has two handlers")
                    self.handlers[kind] = getattr(cog, name)

    async def route(self, interaction: Interaction) -> None:
        if control_id := parse_control_id(_data(interaction)["custom_id"]):
            values = _data(interaction).get("values", ())
            interaction.extras["referent"] = control_id.referent(values)
            await self.handlers[type(control_id)](interaction, control_id)
        else:
            await show(interaction, refusal_card(FromOlderVersion()))


def on_private_card(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def picked(interaction: Interaction) -> str:
    return str(_data(interaction)["values"][0])


def picked_ids(interaction: Interaction) -> list[int]:
    return [int(value) for value in _data(interaction)["values"]]


def typed(interaction: Interaction, name: str) -> str:
    """What a form's text box holds, or the one pick of its menu."""
    return "".join(filled(interaction, name))


def typed_boxes(interaction: Interaction) -> dict[str, str]:
    """What each text box of a form holds, by its name."""
    fields = (label["component"] for label in _data(interaction)["components"])
    return {field["custom_id"]: field.get("value") or "" for field in fields}


def uploaded(interaction: Interaction, name: str) -> discord.Attachment:
    """The file in a form's box for an upload."""
    data = _data(interaction)["resolved"]["attachments"][typed(interaction, name)]
    return internals.attachment(interaction, data)


def filled_ids(interaction: Interaction, name: str) -> list[int]:
    return [int(value) for value in filled(interaction, name)]


def filled(interaction: Interaction, name: str) -> list[str]:
    """A long menu comes in parts, named "target:0" and "target:1"."""
    fields = (label["component"] for label in _data(interaction)["components"])
    return [
        value
        for field in fields
        if field["custom_id"].partition(":")[0] == name
        for value in (field.get("values") or [field.get("value")])
        if value
    ]


def _data(interaction: Interaction) -> dict[str, Any]:
    return cast("dict[str, Any]", interaction.data)
