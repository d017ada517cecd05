"""Looking into a file whose keys may still be wrong. What has the wrong shape counts as empty."""

from collections.abc import Iterator
from typing import Any

Table = dict[str, Any]

# No list of tables may be this long, so the rest of one need not be looked at.
_LONGEST_LIST = 100


def table(value: Any) -> Table:
    if not isinstance(value, dict):
        return {}
    return value


def tables(value: Any) -> list[Table]:
    if not isinstance(value, list):
        return []
    return [each for each in value[:_LONGEST_LIST] if isinstance(each, dict)]


def texts(value: Any) -> list[str]:
    if not isinstance(value, list):
        return []
    return [each for each in value if isinstance(each, str)]


def scenes_of(document: Table) -> dict[str, Table]:
    return {key: table(scene) for key, scene in table(document.get("scenes")).items()}


def effects_of(scene: Table) -> Iterator[Table]:
    """A scene's own effects, and those of its offers."""
    offers = tables(scene.get("offers"))
    failures = [table(offer["failure"]) for offer in offers if "failure" in offer]
    for holder in (scene, *offers, *failures):
        if "effects" in holder:
            yield table(holder["effects"])
