"""The text of /sheet, copied out of Discord, as the lines of a typed sheet."""

import re
from typing import NamedTuple

from bot.formats.gear import SKILL_WORDS, StatedWeapon
from bot.formats.text import paragraphs
from bot.formats.typed_sheet.pieces import quoted
from bot.formats.typed_sheet.writer import write_value
from rules.character import Armour
from rules.names import one_line

FOOTER = "Roll at or under a score: a d6 for an ability, a d20 for the rest."
# What the card says after a value. They are kept here so that the reader knows to skip them.
HINTS = {
    "manias": "to invoke in battle",
    "foes_manias": "which a foe cannot invoke",
    "prelude": "played, or skipped",
    "pathos": "to lead others",
    "gone": "until a GM marks them alive",
    "down": "cannot fight until healed above 0",
    "blessings": "each action uses one, to re-roll a failure",
    "saved": "burn one to re-roll a failure",
    "curses": "each re-rolls a success",
    "jinxed": "the next action re-rolls a success",
    "boost": "to the next action, if it is a d20",
    "madness": "doomed at 7",
    "doomed": "doomed: dies at the next battle's end or nightfall",
    "berserker": "rages on meeting a fight",
    "growth": "raises a Body or Spirit ability",
    "barbarian": "one re-roll against Death's Shadow",
}
_MANIAS_HEADINGS = [f"Manias · {HINTS[key]}" for key in ("manias", "foes_manias")]
_SKIPPED = {*HINTS.values(), "doomed", "Down", "At Death's Door", "Raging"}
_FLAGS = ("Dead", "Retired", "Jinxed", "Berserker", "Barbarian", "Prelude done")
_REWORDED = {
    **{flag: f"{flag}: yes" for flag in _FLAGS},
    "until nightfall": "Rage: 1",
    "until nightfall, roused twice": "Rage: 2",
}
_OWN_SUM = re.compile(r"(\w+) \d+ \((?:its sum of )?(\d+) (?:without the rage|is checked at 18)\)")
_WEAPON = re.compile(r"(?:In hand|Carried) · (.+) · damage (\d)(?: · (skilled|unskilled))?")
_ARMOUR = re.compile(r"Armour · (.+) · protection (\d)")


class CopiedCard(NamedTuple):
    lines: list[str]
    notes: str
    # Without the footer, there is no telling where the notes end.
    has_footer: bool


def read_copied_card(text: str) -> CopiedCard | None:
    """None if the text is no copy of a card, which its heading for the manias gives away."""
    raw = [one_line(line) for line in text.splitlines()]
    bare = [line.replace("*", "") for line in raw]
    manias = next((n for n, line in enumerate(bare) if line in _MANIAS_HEADINGS), None)
    if manias is None:
        return None
    has_markdown = raw[manias] != bare[manias]

    def as_typed(shown: str) -> str:
        if has_markdown:
            return re.sub(r"\\(.)|\*\*", r"\1", shown)
        return shown

    footer = max((n for n, line in enumerate(bare) if line.endswith(FOOTER)), default=len(raw))
    notes = next((n for n in range(manias, footer) if bare[n] == "Notes"), footer)
    lines = [_gear(as_typed(raw[n])) or _reword(bare[n]) for n in range(notes)]
    owners = [n for n in range(manias) if bare[n] == "A foe" or bare[n].startswith("Played by ")]
    if owners:
        owner = owners[-1]
        lines[owner] = "Kind: foe" if bare[owner] == "A foe" else ""
        if above := [n for n in range(owner) if raw[n]]:
            title = above[-1]
            name = as_typed(raw[title])
            if "Dead: yes" in lines[manias:]:
                name = name.removesuffix(" · Dead")
            lines[title] = f"Name: {quoted(name)}"
    written = paragraphs(as_typed("\n".join(raw[notes + 1 : footer])))
    return CopiedCard([*lines, *raw[footer + 1 :]], written, footer < len(raw))


def _gear(line: str) -> str | None:
    """A card's line of gear as a typed one, or None if it is another line."""
    label, _, rest = line.partition(" · ")
    if weapon := _WEAPON.fullmatch(line):
        skill = SKILL_WORDS[weapon[3] or "no edge"]
        return write_value("weapons", (StatedWeapon(weapon[1], int(weapon[2]), skill),))
    if armour := _ARMOUR.fullmatch(line):
        return write_value("armour", Armour(armour[1], int(armour[2])))
    lines = {
        "People": f"People: {quoted(rest)}",
        "Skills": f"Skills: {rest}",
        "Items": f"Items: {rest}",
    }
    if not rest:
        return None
    return lines.get(label)


def _reword(line: str) -> str:
    """Any other line of a card, without its hints and what is only worked out."""
    if line.startswith(("Mortally hurt · ", "To hit ")):
        return ""
    if own_sum := _OWN_SUM.fullmatch(line):
        return f"{own_sum[1]} {own_sum[2]}"
    pieces = line.replace("Boost +", "Boost ").lstrip("▰▱ ").split(" · ")
    kept = (piece for piece in pieces if piece not in _SKIPPED)
    return " · ".join(_REWORDED.get(piece, piece) for piece in kept)
