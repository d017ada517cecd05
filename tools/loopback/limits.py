"""What Discord would reject in a message, a form or a list of suggestions."""

from collections.abc import Iterator, Sized

from tools.loopback.payloads import Json

BUTTON, MENU, TEXT_BOX, UPLOAD_BOX = 2, 3, 4, 19


def parts_of(body: Json) -> list[Json]:
    """The buttons and menus of a message, or the fields of a form."""
    rows = body.get("components") or ()
    return [part for row in rows for part in row.get("components") or [row["component"]]]


def message_faults(message: Json) -> Iterator[str]:
    """Of the message as it would be, after any edit."""
    embeds, rows = message.get("embeds") or (), message.get("components") or ()
    if not (message.get("content") or embeds or rows or message.get("attachments")):
        yield "the message is empty"
    yield from _size("content", message.get("content"), 0, 2000)
    yield from _size("embeds", embeds, 0, 10)
    words = ""
    for embed in embeds:
        footer = embed.get("footer", {}).get("text", "")
        yield from _size("title", embed.get("title"), 0, 256)
        yield from _size("description", embed.get("description"), 0, 4096)
        yield from _size("footer", footer, 0, 2048)
        words += embed.get("title", "") + embed.get("description", "") + footer
    yield from _size("the embeds' text", words, 0, 6000)
    yield from _size("rows", rows, 0, 5)
    for row in rows:
        has_menu = any(part["type"] == MENU for part in row["components"])
        yield from _size("a row", row["components"], 1, 1 if has_menu else 5)
    yield from _part_faults(parts_of(message))


def form_faults(form: Json) -> Iterator[str]:
    yield from _size("a form's id", form["custom_id"], 1, 100)
    yield from _size("a form's title", form["title"], 1, 45)
    yield from _size("a form's fields", form["components"], 1, 5)
    for field in form["components"]:
        yield from _size("a field's label", field["label"], 1, 45)
        yield from _size("a field's note", field.get("description"), 0, 100)
    yield from _part_faults(parts_of(form))


def suggestion_faults(answer: Json) -> Iterator[str]:
    yield from _size("suggestions", answer["choices"], 0, 25)
    for choice in answer["choices"]:
        yield from _size("a suggestion", choice["name"], 1, 100)
        yield from _size("a suggestion's value", str(choice["value"]), 1, 100)


def _part_faults(parts: list[Json]) -> Iterator[str]:
    yield from _unique("custom_id", [part["custom_id"] for part in parts])
    yield from _unique("a component's id", [part["id"] for part in parts if part.get("id")])
    for part in parts:
        yield from _size("custom_id", part["custom_id"], 1, 100)
        if part["type"] == BUTTON:
            yield from _size("a button's label", part["label"], 1, 80)
        elif part["type"] == TEXT_BOX:
            yield from _size("a box's text", part.get("value"), 0, part.get("max_length") or 4000)
            yield from _size("a box's hint", part.get("placeholder"), 0, 100)
        elif part["type"] == UPLOAD_BOX:
            if not 0 <= part["min_values"] <= part["max_values"] <= 10:
                yield f"a box takes {part['min_values']} to {part['max_values']} files"
        else:
            yield from _menu_faults(part)


def _menu_faults(menu: Json) -> Iterator[str]:
    options, most = menu.get("options", ()), menu["max_values"]
    yield from _size("a menu's prompt", menu.get("placeholder"), 0, 150)
    yield from _size("a menu's options", options, max(1, most), 25)
    yield from _size("ticked options", [each for each in options if each.get("default")], 0, most)
    yield from _unique("an option's value", [option["value"] for option in options])
    if not max(1, menu["min_values"]) <= most:
        yield f"a menu takes {menu['min_values']} to {most} picks"
    for option in options:
        yield from _size("an option's label", option["label"], 1, 100)
        yield from _size("an option's value", option["value"], 1, 100)
        yield from _size("an option's note", option.get("description"), 0, 100)


def _size(what: str, value: Sized | None, least: int, most: int) -> Iterator[str]:
    if not least <= (size := len(value or ())) <= most:
        yield f"{what} has a size of {size}, and must have {least} to {most}"


def _unique(what: str, values: list[object]) -> Iterator[str]:
    if len(set(values)) < len(values):
        yield f"{what} is repeated, in {values}"
