"""Whether a character from a table file is one that play could have made."""

from bot.formats.gear import GEAR_NAME_LIMIT, MOST_SKILLS, MOST_WEAPONS, PEOPLE_LIMIT
from bot.formats.text import NAME_LIMIT, NOTES_LIMIT, name_fault
from rules.character import BOUNDS, Character
from rules.gear import MOST_POINTS


def check_limits(c: Character) -> None:
    """Raises ValueError, with the field's name."""
    for field, (low, high) in BOUNDS[c.kind].items():
        if not low <= getattr(c, field) <= high:
            raise ValueError(f"{field} must be {low:,} to {high:,}")
    gear = [(each.name, each.damage) for each in c.weapons]
    gear += [(c.armour.name, c.armour.protection)] if c.armour else []
    gear += [(skill, 0) for skill in c.skills]
    fits = {
        "name": is_one_line(c.name, NAME_LIMIT) and not name_fault(c.name),
        "notes": len(c.notes) <= NOTES_LIMIT and "\0" not in c.notes,
        "ally": c.is_foe or not c.ally,
        "people": is_one_line(c.people, PEOPLE_LIMIT),
        "weapons": len(c.weapons) <= MOST_WEAPONS,
        "skills": len(c.skills) <= MOST_SKILLS,
        "gear": all(is_one_line(n, GEAR_NAME_LIMIT) and 0 <= p <= MOST_POINTS for n, p in gear),
    }
    for field, holds in fits.items():
        if not holds:
            raise ValueError(f"{field} is past its limit")


def is_one_line(text: str, limit: int) -> bool:
    return len(text) <= limit and min(text, default=" ") >= " "
