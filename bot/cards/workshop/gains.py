"""What a party has gained and lost between two moments of a play, in plain text."""

from collections import Counter, defaultdict

from bot.cards.core.words import counted, figure, listed
from bot.formats.labels import label_of
from rules.character import Character
from rules.episodes.story import Situation
from rules.scores import ABILITIES, MANIAS

_HELD = {"deeds": "deed", "blessings": "blessing", "saved": "saved advantage", "curses": "curse"}


def gains_and_losses(before: Situation, after: Situation) -> list[str]:
    """A line for each hero who has changed, which those who changed alike share."""
    alike: dict[str, list[str]] = defaultdict(list)
    for who, hero in after.heroes.items():
        was = before.heroes.get(who, hero)
        if hero is not was and not hero.dead and (changes := _changes(was, hero)):
            alike[", ".join(changes)].append(hero.name)
    lines = [f"{listed(names)}: {changes}." for changes, names in alike.items()]
    return [*lines, *_allies(before, after)]


def counter_words(before: Situation, after: Situation, *, only_changed: bool) -> list[str]:
    """Each counter that has a name, such as "Food 4 (+1)"."""
    words = []
    for key, counter in after.episode.counters.items():
        gain = after.count(key) - before.count(key)
        if counter.name and gain:
            words.append(f"{counter.name} {after.count(key):,} ({_sign(gain)}{abs(gain):,})")
        elif counter.name and not only_changed:
            words.append(f"{counter.name} {after.count(key):,}")
    return words


def _sign(gain: int) -> str:
    if gain > 0:
        return "+"
    return "−"


def gear_of(hero: Character) -> list[str]:
    gear = [weapon.name for weapon in hero.weapons]
    if hero.armour:
        gear.append(hero.armour.name)
    return [*gear, *(f"{item.count:,} {item.name}" for item in hero.items)]


def _changes(was: Character, hero: Character) -> list[str]:
    changes = []
    if hero.hit_points != was.hit_points:
        changes.append(f"HP {figure(was.hit_points)} → {figure(hero.hit_points)}")
    if hero.at_deaths_door and not was.at_deaths_door:
        changes.append("at Death's Door")
    for field in (*ABILITIES, *MANIAS, "madness"):
        before, after = getattr(was, field), getattr(hero, field)
        if before != after:
            changes.append(f"{label_of(field)} {before} → {after}")
    for field, noun in _HELD.items():
        if gain := getattr(hero, field) - getattr(was, field):
            changes.append(f"{_sign(gain)}{counted(abs(gain), noun)}")
    return [*changes, *_state_changes(was, hero), *_gear_changes(was, hero)]


def _state_changes(was: Character, hero: Character) -> list[str]:
    changes = []
    for state in ("berserker", "raging"):
        if getattr(hero, state) and not getattr(was, state):
            changes.append(f"now {state}")
        elif getattr(was, state) and not getattr(hero, state):
            changes.append(f"no longer {state}")
    if hero.doomed and not was.doomed:
        changes.append("now doomed to die at the next battle's end or nightfall")
    elif was.doomed and not hero.doomed:
        changes.append("no longer doomed")
    return changes


def _gear_changes(was: Character, hero: Character) -> list[str]:
    changes = [f"learns {skill}" for skill in hero.skills if skill not in was.skills]
    new_weapons = [weapon for weapon in hero.weapons if weapon not in was.weapons]
    changes += [f"gains {weapon.name} (damage {weapon.damage})" for weapon in new_weapons]
    if hero.armour and hero.armour != was.armour:
        changes.append(f"wears {hero.armour.name} (protection {hero.armour.protection})")
    held = {item.name: item.count for item in hero.items}
    gains = Counter(held)
    gains.subtract({item.name: item.count for item in was.items})
    for name, gain in gains.items():
        if not gain:
            continue
        verb = "gains" if gain > 0 else "loses"
        change = f"{verb} {abs(gain):,} {name}"
        if gain != held.get(name):
            change += f" (now {held.get(name, 0):,})"
        changes.append(change)
    return changes


def _allies(before: Situation, after: Situation) -> list[str]:
    def standing(now: Situation) -> Counter[str]:
        return Counter(ally.character.name for ally in now.allies if not ally.character.down)

    fallen = {ally.character.name for ally in after.allies if ally.character.down}
    lines = [f"{name} joins you." for name in (standing(after) - standing(before)).elements()]
    for name in (standing(before) - standing(after)).elements():
        if name in fallen:
            lines.append(f"{name} has fallen.")
        else:
            lines.append(f"{name} leaves you.")
    return lines
