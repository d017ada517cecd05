"""Putting a file's keys into the spelling of `keys.py`, so that `Title` is `title`."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

from bot.formats.episode_file.document import Table, table, tables
from bot.formats.episode_file.faults import PARTS, Fault, Place
from bot.formats.episode_file.keys import EffectsKeys, FileKeys, Keys, SceneKeys
from bot.formats.episode_file.names import Known, quoted

# How like a key a slip must be, out of 100, to be read as that key.
_SURELY_MEANT = 75


def respell(given: Table, keys: type[Keys] = FileKeys, place: Place = ()) -> Iterator[Fault]:
    """Mend the keys of a table in place, and of all in it. One that is unknown is taken out."""
    inner_keys = keys_within(keys)
    for typed in [key for key in given if key not in inner_keys]:
        yield from _respell_one(given, typed, keys, place)
    for key, value in given.items():
        inner = inner_keys[key]
        if inner is None:
            continue
        if keys is FileKeys and key in PARTS:
            for name, each in table(value).items():
                yield from respell(table(each), inner, (key, name))
        elif isinstance(value, list):
            for number, each in enumerate(tables(value)):
                yield from respell(each, inner, (*place, key, number))
        else:
            yield from respell(table(value), inner, (*place, key))


def _respell_one(given: Table, typed: str, keys: type[Keys], place: Place) -> Iterator[Fault]:
    known, value = _known(keys), given.pop(typed)
    key = known.find(typed.replace("-", "_").replace(" ", "_"))
    if key in given:
        yield Fault(place, f"{quoted(typed)} and {quoted(key)} are one key: keep one of them")
        return
    if key is None and (home := _home_of(typed, keys)):
        yield Fault(place, f"there is no key {quoted(typed)} here: {home}")
        return
    if key is None:
        yield Fault(place, known.lacks(typed))
        # So that one slip does not bring many faults.
        key = known.nearest(typed, _SURELY_MEANT)
    if key is not None:
        given.setdefault(key, value)


def _home_of(key: str, found_in: type[Keys]) -> str | None:
    """Where a key belongs that is in the wrong table."""
    if key in keys_within(EffectsKeys) and key != "to" and "effects" in keys_within(found_in):
        return f"it is an effect, as in effects = {{ {key} = … }}"
    if key in ("next", "fork", "choices", "end", "picks", "offers") and found_in is not SceneKeys:
        return "it is a scene's own, and goes under [scenes.…], above any other line in brackets"
    if key in ("start", "if_all_die", "blurb", "length", "heroes", "ready_made"):
        return "it goes at the top of the file, above the first line in square brackets"
    return None


@cache
def keys_within(keys: type[Keys]) -> dict[str, type[Keys] | None]:
    """Each key as a file spells it, with the keys of the tables that it holds, if any."""
    fields = keys.model_fields.items()
    return {field.alias or name: _keys_in(field.annotation) for name, field in fields}


def _keys_in(annotation: Any) -> type[Keys] | None:
    if isinstance(annotation, type) and issubclass(annotation, Keys):
        return annotation
    return next(filter(None, map(_keys_in, get_args(annotation))), None)


@cache
def _known(keys: type[Keys]) -> Known:
    return Known("key", keys_within(keys))
