"""An attack in a round, in words: who, the dice, and the sum of the blow.

Of a foe's attack, players learn the die and the wounds. Of a blow on a foe, all but its guard.
"""

from collections.abc import Sequence

from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.words import escape, name_of
from bot.formats.text import shorten
from bot.play.core.entry_view import EntryView, TakenBack
from bot.store.kinds import ActionDetails
from rules import beats as b

_CAUSES = {"burned_blessing": "burned", "burned_saved": "burned"}
_BY_WEAPON = {"advantage": "skilled", "disadvantage": "unskilled"}
_MOST_DICE = 6
# Beats that the attack's first line covers, and that need no line of their own.
_TOLD = (b.Tried, b.Rerolled, b.Struck, b.Wounded, b.Fell, b.Faded, b.Boosted, TakenBack)


def blow_lines(view: EntryView, *, gm: bool, name_limit: int = 50) -> list[str]:
    attacker, target = view.sheet, view.cast[view.details.target or 0]
    secret = attacker.character.is_foe and not gm
    weapon = f", {escape(shorten(view.text, name_limit))}" if view.text else ""
    who = f"**{name_of(attacker, name_limit)}** → {name_of(target, name_limit)}{weapon}"
    lines = [f"{who}: {_dice(view, secret=secret)}. {_result(view, gm=gm)}"]
    for part in view.parts:
        rest = [beat for beat in part.beats if not isinstance(beat, _TOLD)]
        lines += beat_lines(rest, foe=view.sheet_of(part).character.is_foe, gm=gm)
    return lines


def _dice(view: EntryView, *, secret: bool) -> str:
    """Such as "d20 17, skilled: **8** against 13"."""
    skilled = isinstance(view.details, ActionDetails) and view.details.skilled
    causes = {**_CAUSES, **_BY_WEAPON} if skilled else _CAUSES
    words, roll = [], b.last_roll(view.beats)
    for beat in view.parts[0].beats:
        if isinstance(beat, b.Tried):
            words.append(str(beat.die.face))
        elif isinstance(beat, b.Rerolled):
            words.append(f"{', ' if words else ''}{causes.get(beat.cause, beat.cause)}: ")
    if len(words) > 2 * _MOST_DICE:
        words = [words[0], ", …", *words[-2:]]
    omen = ", a miracle" if roll.miracle else ", a disaster" if roll.disaster else ""
    against = "" if secret else f" against {roll.target}"
    return f"d20 {''.join(words[:-1])}**{roll.face}**{against}{omen}"


def _result(view: EntryView, *, gm: bool) -> str:
    if len(view.parts) == 1:
        return "A hit." if b.last_roll(view.beats).success else "A miss."
    beats, target = view.parts[1].beats, view.sheet_of(view.parts[1]).character
    wounded = next(beat for beat in beats if isinstance(beat, b.Wounded))
    fell = ""
    if b.Fell() in beats:
        fell = " **Down.**" if target.is_foe else " **At Death's Door.**"
    if view.sheet.character.is_foe and not gm:
        return f"A hit for **{wounded.total}**.{fell}"
    terms = _sum(beats, wounded, hide_guard=target.is_foe and not gm)
    return f"A hit for **{wounded.total}** ({terms}).{fell}"


def _sum(beats: Sequence[b.Beat], wounded: b.Wounded, *, hide_guard: bool) -> str:
    blow = next(beat for beat in beats if isinstance(beat, b.Struck))
    added = (("weapon", blow.weapon), ("madness", wounded.rage), ("Rout", wounded.rout))
    terms = [f"margin {blow.margin}", *(f"+ {what} {number}" for what, number in added if number)]
    if blow.guard:
        terms.append("− guard" if hide_guard else f"− guard {blow.guard}")
    if wounded.fear:
        terms.append(f"− Fear {wounded.fear}")
    return " ".join(terms)
