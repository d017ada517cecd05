"""What a file or a typed sheet states, and the character that it comes to."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.formats.gear import NO_GEAR, StatedWeapon, check_items, check_names, check_people
from bot.formats.labels import FIELDS, HERO_ONLY, label_of
from bot.formats.text import NOTES_LIMIT, name_fault, shorten
from bot.formats.unreadable import Unreadable
from rules.character import BOUNDS, Character, CharacterKind, Item
from rules.copying import amended
from rules.creation import with_base_manias, with_pathos
from rules.names import fold
from rules.scores import ABILITIES, MANIAS, PILLARS, Score

# The highest possible Pathos: the most deeds and Pathos earned, with a foe's best abilities.
_HIGHEST = {name: high for name, (_, high) in BOUNDS["foe"].items()}
_MOST_PATHOS = amended(Character(), _HIGHEST).score(Score.PATHOS)


class Doubt(NamedTuple):
    """A line that may have been misread, and what was made of it."""

    line: str
    reading: str


@dataclass
class ParsedSheet:
    values: dict[str, Any] = field(default_factory=dict)
    # One for each field, so that a bad value is not also called missing.
    faults: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    blank: set[str] = field(default_factory=set)
    # Lists of gear that were given things under another label, and are not stated whole.
    added_to: set[str] = field(default_factory=set)
    # The folded names of items that were given a count of 0.
    used_up: set[str] = field(default_factory=set)

    def state(self, name: str, value: Any) -> None:
        first = self.values.setdefault(name, value)
        if first != value and name in NO_GEAR:
            self.fault(name, "is stated twice: keep one")
        elif first != value:
            both = f"{shorten(str(first), 50)} and {shorten(str(value), 50)}"
            self.fault(name, f"is stated twice, as {both}: keep one")

    def fault(self, name: str, complaint: str) -> None:
        self.faults.setdefault(name, f"{label_of(name)} {complaint}.")

    def character(self) -> Character:
        """A new character. Manias that are not stated start at their base."""
        if not any(name in self.values or name in self.faults for name in ABILITIES):
            raise Unreadable(
                "No ability was found there: give a name and all nine, as in "
                "“Name: Eteus, Strength 4, Stamina 4”. /hero export gives a file to copy."
            )
        for name in ("name", *ABILITIES):
            if name not in self.values:
                self.fault(name, "is missing: add it")
        self._check(Character())
        given = self._fields("hero")
        character = amended(with_base_manias(amended(Character(), given)), given)
        return self._finish(character, given)

    def revision(self, start: Character, now: Character) -> Character:
        """`now`, with those lines applied that differ from the sheet that the editor was shown."""
        for name in sorted(self.blank.intersection(FIELDS).difference(self.values, NO_GEAR)):
            self.fault(name, "was left blank, or its value was not understood: give it one")
        # A missing gear line means "drop it" only when the whole form was sent.
        if self.values.keys() >= {"name", *ABILITIES, *MANIAS, "wounds", "blessings"}:
            self.values = {**NO_GEAR, **self.values}
        else:
            self._keep_gear_that_is_added_to(start)
        for name in ("name", *ABILITIES):
            self.values.setdefault(name, getattr(start, name))
        self._check(start)
        touched = {
            name: value
            for name, value in self._fields(start.kind).items()
            if value != getattr(start, name)
        }
        for name in touched.keys() & {"weapons", "skills"}:
            touched[name] = _merged(getattr(start, name), touched[name], getattr(now, name))
        if "items" in touched:
            touched["items"] = _recounted(start.items, touched["items"], now.items)
        revised = amended(now, touched)
        self.values |= {name: getattr(revised, name) for name in ("weapons", "skills", "items")}
        self._check_gear()
        return self._finish(revised, touched)

    def _keep_gear_that_is_added_to(self, start: Character) -> None:
        """An edit of one line, such as "Gold: 40", sets that item and leaves the others."""
        if "items" in self.added_to:
            typed = {fold(item.name) for item in self.values["items"]} | self.used_up
            kept = (item for item in start.items if fold(item.name) not in typed)
            self.values["items"] = (*kept, *self.values["items"])
        if "weapons" in self.added_to:
            held = [StatedWeapon(each.name, each.damage, each.skill) for each in start.weapons]
            names = {fold(weapon.name) for weapon in held}
            new = (weapon for weapon in self.values["weapons"] if fold(weapon.name) not in names)
            self.values["weapons"] = (*held, *new)

    def _fields(self, usual_kind: CharacterKind) -> dict[str, Any]:
        fields = {name: value for name, value in self.values.items() if name in FIELDS}
        if "weapons" in fields:
            kind = fields.get("kind", usual_kind)
            fields["weapons"] = tuple(each.carried_by(kind) for each in fields["weapons"])
        return fields

    def _check(self, start: Character) -> None:
        if "name" in self.values and (fault := name_fault(self.values["name"])):
            self.faults.setdefault("name", fault)
        if len(self.values.get("notes", "")) > NOTES_LIMIT:
            self.fault("notes", f"are too long: shorten them to {NOTES_LIMIT:,} characters")
        kind = self.values.get("kind", start.kind)
        if kind not in BOUNDS:
            self.fault("kind", "must be hero or foe")
        bounds = {**BOUNDS.get(kind, BOUNDS["hero"]), "pathos": (0, _MOST_PATHOS)}
        for name, (low, high) in bounds.items():
            if not low <= self.values.get(name, low) <= high:
                self.fault(name, f"must be {low:,} to {high:,}, not {self.values[name]:,}")
        for name in HERO_ONLY:
            if kind == "foe" and self.values.get(name) not in (None, 0, getattr(start, name)):
                self.fault(name, "is for heroes, and this is a foe: remove it")
        if kind == "hero" and self.values.get("ally"):
            self.fault("ally", "is for foes, and this is a hero: remove it")
        for pillar in PILLARS:
            self._check_total(pillar)
        self._check_gear()

    def _check_gear(self) -> None:
        checks: dict[str, Callable[[Any], None]] = {
            "people": check_people,
            "weapons": lambda weapons: check_names("weapon", [each.name for each in weapons]),
            "skills": lambda skills: check_names("skill", skills),
            "items": check_items,
        }
        for name, check in checks.items():
            try:
                check(self.values.get(name, NO_GEAR[name]))
            except Unreadable as unreadable:
                self.faults.setdefault(name, str(unreadable))

    def _check_total(self, pillar: Score) -> None:
        names = (pillar, *PILLARS[pillar])
        if all(name in self.values and name not in self.faults for name in names):
            stated, *parts = (self.values[name] for name in names)
            if stated != sum(parts):
                self.fault(
                    pillar, f"is {stated}, but its abilities add up to {sum(parts)}: fix one"
                )

    def _with_hit_points(self, character: Character, stated: Collection[str]) -> Character:
        full, left = character.full_hit_points, self.values.get("hit_points", character.hit_points)
        if (most := self.values.get("full_hit_points", max(full, left))) != full:
            self.fault("hit_points", f"go up to {most}, but the abilities give {full}: fix one")
        elif "wounds" in stated and left != character.hit_points:
            self.fault(
                "hit_points", f"are {left}, but Wounds leave {character.hit_points}: keep one"
            )
        elif not 0 <= full - left <= BOUNDS[character.kind]["wounds"][1]:
            self.fault("hit_points", f"cannot be {left} of {full}: fix that")
        return amended(character, {"wounds": full - left})

    def _finish(self, character: Character, stated: Collection[str]) -> Character:
        if self.values.keys() & {"hit_points", "full_hit_points"} and not self.faults:
            character = self._with_hit_points(character, stated)
        if "pathos" in self.values and not self.faults:
            pathos, reckoned = self.values["pathos"], character.score(Score.PATHOS)
            if "pathos_earned" not in stated:
                character = with_pathos(character, pathos)
                if character.pathos_earned > BOUNDS[character.kind]["pathos_earned"][1]:
                    self.fault("pathos", "is more than a character can earn: lower it")
            elif pathos != reckoned:
                self.fault(
                    "pathos", f"is {pathos}, but Pathos earned makes it {reckoned}: keep one"
                )
        if self.faults:
            raise Unreadable(*self.faults.values(), *self._perhaps_misspelt())
        notes = character.notes
        for line in self.unread:
            if len(longer := f"{notes}\n{line}".strip()) <= NOTES_LIMIT:
                notes = longer
        return amended(character, {"notes": notes})

    def _perhaps_misspelt(self) -> list[str]:
        """If an ability is missing, a hint at the first few unread lines that have a number."""
        if all(name in self.values for name in ABILITIES):
            return []
        odd = [shorten(line, 40) for line in self.unread if re.search(r"\d", line)]
        return [
            f"“{line}” was not understood, in case it was meant as a score." for line in odd[:3]
        ]


def _merged(start: Sequence[Any], typed: Sequence[Any], now: Sequence[Any]) -> tuple[Any, ...]:
    """Weapons or skills as they were typed, with what others have changed since the form opened."""
    was, edited, held = _by_name(start), _by_name(typed), _by_name(now)
    merged = {}
    for key, each in edited.items():
        if each != was.get(key):
            merged[key] = each
        elif key in held:  # the editor left it alone, so it is as others left it
            merged[key] = held[key]
    merged |= {key: each for key, each in held.items() if key not in was and key not in edited}
    # Unless the editor put another first, what is now in hand stays in hand.
    in_hand = next(iter(held), None)
    if list(edited)[:1] == list(was)[:1] and in_hand in merged:
        merged = {in_hand: merged[in_hand]} | merged
    return tuple(merged.values())


def _by_name(things: Sequence[Any]) -> dict[str, Any]:
    return {fold(getattr(each, "name", each)): each for each in things}


def _recounted(
    start: Sequence[Item], typed: Sequence[Item], now: Sequence[Item]
) -> tuple[Item, ...]:
    """An edit adds or takes the difference, so that no gift made meanwhile is lost."""
    names = {fold(each.name): each.name for each in (*now, *typed)}
    counts: Counter[str] = Counter()
    for sign, items in ((1, typed), (1, now), (-1, start)):
        counts.update({fold(each.name): sign * each.count for each in items})
    return tuple(Item(names[key], count) for key, count in counts.items() if count > 0)
