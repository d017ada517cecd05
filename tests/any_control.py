"""A way for anyone to use any control, whether or not it was shown to them."""

from unittest.mock import patch

from bot.cards.core.card import Button, Form, Menu, MenuField, Option, TextField
from bot.cards.core.questions import CancelButton
from bot.reply import render
from bot.reply.answer import show
from tests.person import Seen


async def use(person, custom_id, values=None, fields=None, channel=None):
    """Post the control in the open, wherever this person is, and have them use it.

    One that works only in its own `channel` takes those who are at the table there.
    """
    if channel and person.channel is person.room.channel:
        person = person.at(channel)

    def menu(name, values, kind=Menu):
        return kind("menu", name, [Option(value, value) for value in values])

    async def post(control):
        channel = person.room.env.bot.get_channel(person.channel.id)
        return await channel.send("control", view=render.view([control]))

    if (
        custom_id.startswith(("episode.start", "episode.pick", "episode.take_up", "screen.battle"))
        and person.channel is person.room.channel
    ):
        # The table's own channel has a battle already.
        person = person.at(person.room.guild.create_text_channel("quiet"))
        await person.room.env.settle()
    actor = person.actor
    if values:
        return Seen(await actor.select(await post(menu(custom_id, values)), values))
    if not fields:
        return Seen(await actor.click(await post(Button("go", custom_id)), label="go"))
    parts = [
        menu(name, value, MenuField)
        if isinstance(value, list)
        else TextField(name, name, 4000, required=False)
        for name, value in fields.items()
    ]
    opener = {CancelButton: lambda interaction, _: show(interaction, Form("f", custom_id, parts))}
    with patch.dict(person.room.env.bot.router.handlers, opener):
        form = await actor.click(await post(Button("go", CancelButton())), label="go")
    return Seen(await actor.submit_modal(form, fields))


def is_refusal(seen):
    if seen.result.modal or not seen.private or seen.message.embeds:
        return False
    return all(file.filename == "your-text.txt" for file in seen.message.attachments)
