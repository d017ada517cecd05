"""Giving a game of release 2.0.0 a story of its own, for its migration and for its table files.

In 2.0.0 a game kept only the scenes that it had visited, and its flags and allies followed from
those. Like a migration, this uses nothing of the bot's, and so means the same in every release.
"""

import tomllib
import unicodedata
from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

Json = dict[str, Any]

_UNCHANGED = ("file", "uploaded", "guided", "over", "party", "allies")
_PLAYED_BY = ("votes", "call", "match", "battle")
_BLANK: Json = dict.fromkeys([*_UNCHANGED, *_PLAYED_BY, "scene", "scene_entry"])
_BLANK |= {"allies": [], "visited": []}


class _Scene(NamedTuple):
    # Flags and members of the cast, by their places in the file.
    flags: tuple[int, ...] = ()
    allies: tuple[int, ...] = ()
    end: str | None = None


Outline = Mapping[int, _Scene]


def outline_of(text: str) -> Outline:
    """What a story must remember of each scene of an episode file, by the scene's place."""
    document = tomllib.loads(text)
    cast = {key: place for place, key in enumerate(document.get("cast", {}))}
    flag_places: dict[str, int] = {}
    outline = {}
    for place, scene in enumerate(document["scenes"].values()):
        effects = scene.get("effects", {})
        flags = [flag_places.setdefault(f, len(flag_places)) for f in effects.get("flags", ())]
        # Allies of one kind joined together, in whatever order they were listed.
        allies = [cast[key] for key in Counter(effects.get("allies", ())).elements()]
        outline[place] = _Scene(tuple(flags), tuple(allies), _ending(scene.get("end")))
    return outline


def _ending(typed: str | None) -> str | None:
    """A file may have it in any case, and with accents."""
    if typed is None:
        return None
    plain = unicodedata.normalize("NFKD", typed).casefold()
    return get_close_matches(plain, ["victory", "defeat", "mixed"], n=1, cutoff=0)[0]


class _Visit(NamedTuple):
    """A scene, the entry that opened it, and how often each scene had opened by then."""

    scene: int | None = None
    entry: int | None = None
    counts: Mapping[int, int] = {}


class OldGame:
    """One game. Give it all its changes in the journal's order, and then its last state."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._state = _BLANK
        # By each `scene_entry` that the game has had. An undo brings back an earlier one.
        self._visits: dict[int | None, _Visit] = {None: _Visit()}

    def changes(self, old: Json) -> Json:
        """What one entry did to the game, as each field's value before and after."""
        before = self._state | {name: pair[0] for name, pair in old.items()}
        after = self._state = self._state | {name: pair[1] for name, pair in old.items()}
        if "exists" in old:
            made = {name: [None, value] for name, value in self.state(after).items()}
            return {"exists": old["exists"], **made}
        new_before = self.state(before)
        self._note_a_visit(before, after)
        return {
            name: [new_before[name], value]
            for name, value in self.state(after).items()
            if value != new_before[name]
        }

    def _note_a_visit(self, before: Json, after: Json) -> None:
        scene, entry = after["scene"], after["scene_entry"]
        if entry in self._visits:
            return
        last = self._visit_of(before)
        if scene is None:  # it was stopped, and now stays at its last scene
            self._visits[entry] = last
        else:
            counts = {**last.counts, scene: last.counts.get(scene, 0) + 1}
            self._visits[entry] = _Visit(scene, entry, counts)

    def _visit_of(self, old: Json) -> _Visit:
        # The journal may be incomplete, in a campaign that is half imported or half deleted.
        unrecorded = _Visit(old["scene"], old["scene_entry"], dict.fromkeys(old["visited"], 1))
        return self._visits.get(old["scene_entry"], unrecorded)

    def state(self, old: Json) -> Json:
        """The whole game, as release 3.0.0 stores it."""
        visit = self._visit_of(old)
        visited = [self._outline.get(place, _Scene()) for place in old["visited"]]
        roles = [role for scene in visited for role in scene.allies]
        return {
            **{name: old[name] for name in _UNCHANGED},
            "aside": False,
            "ending": self._outline.get(old["scene"], _Scene()).end,
            "story": {
                "scene": visit.scene,
                "visits": {str(place): count for place, count in visit.counts.items()},
                "flags": sorted({flag for scene in visited for flag in scene.flags}),
                "counters": [],
                # With none named, the hero of greatest Pathos leads.
                "lead": None,
                "perils": [],
                "picks": [],
                "used_up": [],
                "fatal_scene": None,
                "needs_a_hero": False,
            },
            "earlier_party": [],
            "taken_up": None,
            # No ally joined in a scene that ended the game.
            "ally_roles": roles[: len(old["allies"])],
            "scene_entry": visit.entry,
            "since": old["scene_entry"],
            "told": [],
            **{name: old[name] for name in _PLAYED_BY},
        }
