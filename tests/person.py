"""What someone in a room does on Discord, and what they see."""

import json
import re
from dataclasses import replace

import discord

from bot.formats.hero_file import hero_document
from rules import READY_MADE


def plain(text):
    """Markdown as it reads."""
    unmarked = re.sub(r"\\(.)|[*`]", lambda m: m[1] or "", text)
    return unmarked.replace("\xa0", " ").replace("\u200b", "")


def raw_text(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


class Seen:
    """The messages that one interaction brought, as they now are."""

    def __init__(self, result):
        assert result.acknowledged
        self.result = result

    @property
    def messages(self):
        # A click that was deferred has the clicked card as its response, redrawn or not.
        own = None if self.result.deferred and self.result.followups else self.result.response
        return [*filter(None, [own]), *self.result.followups]

    @property
    def message(self):
        return self.messages[-1]

    @property
    def text(self):
        return plain("\n".join(map(raw_text, self.messages)))

    @property
    def public(self):
        return plain("\n".join(raw_text(m) for m in self.messages if not m.ephemeral))

    @property
    def title(self):
        return plain(self.message.embeds[0].title)

    @property
    def footer(self):
        return self.message.embeds[0].footer.text

    @property
    def number(self):
        return int(self.footer.rpartition("#")[2])

    @property
    def private(self):
        return all(message.ephemeral for message in self.messages)

    @property
    def controls(self):
        """Label or placeholder -> the message that has it, and the control."""
        return {
            part.get("label") or part["placeholder"]: (message, part)
            for message in self.messages
            for row in message.components
            for part in row["components"]
        }

    @property
    def buttons(self):
        """The labels on the last message alone."""
        rows = self.message.components
        return [part["label"] for row in rows for part in row["components"] if "label" in part]

    def control(self, beginning):
        return next(found for name, found in self.controls.items() if name.startswith(beginning))

    def options(self, beginning):
        return {
            option["label"]: option["value"] for option in self.control(beginning)[1]["options"]
        }

    @property
    def fields(self):
        return {
            label["component"]["custom_id"]: label["component"]
            for label in self.result.modal["components"]
        }

    async def file(self):
        return await self.message.attachments[0].read()


class Person:
    def __init__(self, room, actor, channel):
        self.room, self.actor, self.channel, self.id = room, actor, channel, actor.id

    def at(self, channel):
        return Person(self.room, self.actor, channel)

    async def _does(self, deed, dice):
        """Exactly the given dice must be rolled."""
        self.room.dice.faces.extend(dice)
        seen = Seen(await deed)
        assert not self.room.dice.faces, seen.text
        return seen

    async def __call__(self, command, /, dice=(), **options):
        if command == "roll":
            dice, options = options.pop("faces", ()), {"dice": dice, **options}
        return await self._does(self.actor.slash(self.channel, command, **options), dice)

    async def click(self, seen, label, dice=()):
        message, part = seen.control(label) if isinstance(seen, Seen) else seen
        return await self._does(self.actor.click(message, custom_id=part["custom_id"]), dice)

    async def pick(self, seen, prompt, *labels, dice=()):
        message, part = seen.control(prompt)
        values = _values(part, labels)
        return await self._does(
            self.actor.select(message, values, custom_id=part["custom_id"]), dice
        )

    async def submit(self, seen, dice=(), **values):
        """Fields that are not given keep what the form opened with."""
        filled = {}
        for name, field in seen.fields.items():
            given = values.get(name.replace(":", "_"))
            if field["type"] == discord.ComponentType.file_upload.value:
                filled[name] = given
            elif "options" not in field:
                filled[name] = field.get("value", "") if given is None else given
            else:
                ticked = [option["label"] for option in field["options"] if option.get("default")]
                filled[name] = _values(field, ticked if given is None else given)
        return await self._does(self.actor.submit_modal(seen.result, filled), dice)

    async def confirm(self, command, /, dice=(), **options):
        asked = await self(command, **options)
        assert asked.private
        assert "Confirm" in asked.controls, asked.text
        return await self.click(asked, "Confirm", dice)

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(len(choice["name"]) <= 100 for choice in choices)
        return [choice["name"] for choice in choices]

    async def end_battle(self, dice=(), **options):
        """The Details of the end, which show its dice."""
        return await self.click(await self.confirm("battle end", dice, **options), "Details")

    async def paste(self, sheet, **fields):
        """The preview, or the faults, of a typed sheet."""
        return await self.submit(await self("hero paste"), sheet=sheet, **fields)

    async def hero(self, template="Private Ed", **fields):
        """Bring in a ready-made hero with some fields set, the way a user could."""
        document = hero_document(replace(READY_MADE[template], **fields))
        seen = await self("hero import", file=("hero.json", json.dumps(document).encode()))
        assert seen.title.startswith(f"New {fields.get('kind', 'hero')}"), seen.text
        return seen


def _values(menu, labels):
    return [next(o["value"] for o in menu["options"] if o["label"].startswith(x)) for x in labels]
