"""Cards and forms as discord.py's objects."""

import zlib
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.cards.core.card import Button, Card, Control, File, Form, Menu, MenuField, TextField
from bot.cards.core.sizes import in_one_message
from bot.formats.codes import readable
from bot.formats.text import shorten

# Discord's limits.
_PROMPT_LIMIT, _LABEL_LIMIT, _ALT_LIMIT = 45, 100, 1024


def embed(card: Card) -> discord.Embed | None:
    if not (card.title or card.lines):
        return None
    made = discord.Embed(
        title=card.title, description="\n".join(card.lines), colour=card.tone.value
    )
    if card.file and card.file.is_thumbnail:
        made.set_thumbnail(url=f"attachment://{card.file.name}")
    if card.footer:
        made.set_footer(text=card.footer)
    return made


def view(controls: Sequence[Control]) -> ui.View | None:
    if not controls:
        return None
    made = ui.View(timeout=None)
    for row, same_row in enumerate(_rows(controls)):
        for control in same_row:
            if isinstance(control, Button):
                style = discord.ButtonStyle[control.style]
                made.add_item(
                    ui.Button(
                        label=control.label,
                        custom_id=str(control.id),
                        style=style,
                        disabled=control.is_disabled,
                        row=row,
                    )
                )
            else:
                # Without its own id, a menu in the demo shows the pick of the one before it.
                number = zlib.crc32(str(control.id).encode()) >> 1
                made.add_item(_select(control, placeholder=control.prompt, id=number, row=row))
    # discord.py does not keep a stopped view. Clicks are routed by their custom_id alone.
    made.stop()
    return made


def same_view(message: discord.Message | None) -> ui.View | None:
    """The controls that a message has now, to be sent again."""
    if message is None:
        return None
    made = ui.View.from_message(message, timeout=None)
    made.stop()
    return made


def _rows(controls: Sequence[Control]) -> list[list[Control]]:
    """In the order given: five buttons to a row, or one menu."""
    rows: list[list[Control]] = []
    for control in controls:
        has_room = bool(rows) and isinstance(rows[-1][0], Button) and len(rows[-1]) < 5
        if has_room and isinstance(control, Button):
            rows[-1].append(control)
        else:
            rows.append([control])
    return rows


def modal(form: Form, interaction_id: int) -> ui.Modal:
    # A phone may fill a form with what was typed in an earlier one of the same id.
    made = ui.Modal(title=form.title, custom_id=f"{form.id}#{interaction_id:x}")
    for field in form.fields:
        part: ui.Item[Any] = ui.FileUpload(custom_id=field.id, min_values=1, max_values=1)
        if isinstance(field, TextField):
            part = _box(field)
        elif isinstance(field, MenuField):
            part = _select(field, required=field.least > 0)
        note = None
        if not isinstance(field, MenuField):
            note = field.note
        prompt = _plain(field.prompt, _PROMPT_LIMIT)
        made.add_item(ui.Label(text=prompt, description=note, component=part))
    made.stop()
    return made


def _plain(text: str, limit: int) -> str:
    """For a place that shows no codes. In words, one may be longer than the text had room for."""
    return shorten(readable(text), limit)


def _box(box: TextField) -> ui.TextInput[Any]:
    return ui.TextInput(
        custom_id=box.id,
        style=discord.TextStyle.paragraph if box.tall else discord.TextStyle.short,
        default=box.text or None,
        placeholder=box.hint,
        max_length=box.limit,
        required=box.required,
    )


def _select(menu: Menu | MenuField, **options: Any) -> ui.Select[Any]:
    return ui.Select(
        custom_id=str(menu.id),
        min_values=menu.least,
        max_values=menu.most,
        options=[
            discord.SelectOption(
                label=_plain(o.label, _LABEL_LIMIT),
                value=o.value,
                description=o.note,
                default=o.ticked,
            )
            for o in menu.options
        ],
        **options,
    )


def message(card: Card) -> dict[str, Any]:
    """The arguments of a new message."""
    parts = {
        "content": card.content or None,
        "embed": embed(card),
        "view": view(card.controls),
        "file": card.file and _upload(card.file),
    }
    return {
        "allowed_mentions": _mentions(card),
        **{name: part for name, part in parts.items() if part is not None},
    }


def changes(card: Card) -> dict[str, Any]:
    """The arguments of an edit. It parses mentions anew, so those that stay are allowed again."""
    return {
        "content": card.content or None,
        "embed": embed(in_one_message(card)),
        "view": view(card.controls),
        "attachments": [_upload(card.file)] if card.file else [],
        "allowed_mentions": _mentions(card),
    }


def _upload(file: File) -> discord.File:
    file.content.seek(0)  # an earlier try may have read it
    alt = file.alt and _plain(file.alt, _ALT_LIMIT)
    return discord.File(file.content, file.name, description=alt)  # type: ignore[arg-type]


def _mentions(card: Card) -> discord.AllowedMentions:
    mentions = discord.AllowedMentions.none()
    if card.pings:
        mentions.users = [discord.Object(user_id) for user_id in card.pings]
    return mentions


def mark(sentence: str) -> dict[str, Any]:
    """The arguments of an edit that leaves a card to be read, under this, with no controls."""
    return {"content": sentence, "view": None, "allowed_mentions": discord.AllowedMentions.none()}
