"""A move in a round, in words: who, the dice, and what came of it.

Of a foe's attack, players learn the die and the wounds. Of a blow on a foe, all but its guard.
"""

from collections.abc import Iterable, Sequence

from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.words import escape, listed, name_of, quoted
from bot.formats.labels import label_of
from bot.formats.text import shorten
from bot.play.core.crowds import crowds, unnumbered
from bot.play.core.entry_view import EntryView, TakenBack
from bot.store.kinds import ActionDetails
from bot.store.sheets import Sheet
from rules import beats as b

_CAUSES = {"burned_blessing": "burned", "burned_saved": "burned"}
_BY_WEAPON = {"advantage": "skilled", "disadvantage": "unskilled"}
_MOST_DICE = 6
# Beats that the move's first line covers, and that need no line of their own.
_TOLD = (
    b.Tried, b.Rerolled, b.Struck, b.Wounded, b.Fell, b.Faded, b.Boosted, TakenBack,
    b.Shielded, b.Reeled, b.HeldBack, b.NerveTested, b.Withdrew,
)  # fmt: skip


def move_lines(view: EntryView, *, gm: bool, name_limit: int = 50) -> list[str]:
    """The move on one line, then its player's words and its side effects."""
    tell = _FIRST_LINES[view.rolled_move or view.kind]
    words = view.text
    if view.kind == "attack":
        _weapon, _, words = view.text.partition("\n")
    lines = [tell(view, gm, name_limit), *quoted(words), *side_effects(view, gm=gm)]
    if gm:
        lines += _tests_of_nerve(view, name_limit)
    return lines


def _tests_of_nerve(view: EntryView, name_limit: int) -> list[str]:
    return [
        f"{name_of(view.sheet_of(part), name_limit)}: {beat_lines([beat])[0]}"
        for part in view.parts
        for beat in part.beats
        if isinstance(beat, b.NerveTested)
    ]


def side_effects(view: EntryView, *, gm: bool) -> list[str]:
    """All that the move's first line leaves out, such as Hubris."""
    lines = []
    for part in view.parts:
        rest = [beat for beat in part.beats if not isinstance(beat, _TOLD)]
        lines += beat_lines(rest, foe=view.sheet_of(part).character.is_foe, gm=gm)
    return lines


def crowd_of(crowd: list[Sheet], name_limit: int = 50) -> str:
    """Such as "Spearman ×12"."""
    if len(crowd) == 1:
        return name_of(crowd[0], name_limit)
    return f"{escape(shorten(unnumbered(crowd[0].name), name_limit))}\xa0×{len(crowd)}"


def crowd_names(sheets: Iterable[Sheet], name_limit: int) -> str:
    """Such as "Spearman ×12 and Wolf"."""
    return listed(crowd_of(crowd, name_limit) for crowd in crowds(sheets))


def _who(view: EntryView, name_limit: int) -> str:
    return f"**{name_of(view.sheet, name_limit)}**"


def _target(view: EntryView, name_limit: int) -> str:
    return name_of(view.cast[view.details.target or 0], name_limit)


def _attack(view: EntryView, gm: bool, name_limit: int) -> str:
    dice = _dice(view, secret=view.sheet.character.is_foe and not gm)
    weapon = escape(shorten(view.text.partition("\n")[0], name_limit))
    whom = _target(view, name_limit)
    if weapon:
        whom += f", {weapon}"
    return f"{_who(view, name_limit)} → {whom}: {dice}. {_result(view, gm=gm)}"


def _shield(view: EntryView, _gm: bool, name_limit: int) -> str:
    if view.details.target == view.sheet.id:
        return f"{_who(view, name_limit)} stands behind the shield."
    return f"{_who(view, name_limit)} shields {_target(view, name_limit)}."


def _feat(view: EntryView, _gm: bool, name_limit: int) -> str:
    roll, whom = b.last_roll(view.beats), _target(view, name_limit)
    result = "**It reels.**" if roll.success else "It fails."
    what = f"a feat of {label_of(roll.score)}"
    return f"{_who(view, name_limit)} → {whom}, {what}: {_dice(view)}. {result}"


def _terrify(view: EntryView, _gm: bool, name_limit: int) -> str:
    result = "Nobody flinches."
    if len(view.parts) > 1:
        result = _broken(view, name_limit)
    return f"{_who(view, name_limit)} tries to terrify: {_dice(view)}. {result}"


def _flee(view: EntryView, _gm: bool, name_limit: int) -> str:
    result = "**Gets away.**" if b.last_roll(view.beats).success else "No way out."
    return f"{_who(view, name_limit)} tries to flee: {_dice(view)}. {result}"


def _nerve(view: EntryView, _gm: bool, name_limit: int) -> str:
    tests = "Half the enemies are gone, and the rest test their nerve."
    if _tests_in(view) == 1:
        tests = "The last enemy standing has a test of nerve."
    return f"{tests} {_broken(view, name_limit)}"


def _tests_in(view: EntryView) -> int:
    return sum(isinstance(beat, b.NerveTested) for beat in view.beats)


def _broken(view: EntryView, name_limit: int) -> str:
    fled = _those_with(view, b.Withdrew("fled"), name_limit)
    if fled:
        return f"**{fled} fled.**"
    return "It holds." if _tests_in(view) == 1 else "They all hold."


def _hold(view: EntryView, _gm: bool, name_limit: int) -> str:
    reeling = _those_with(view, b.HeldBack("reeling"), name_limit)
    pressed = _those_with(view, b.HeldBack("press"), name_limit)
    told = []
    if reeling:
        told.append(f"{reeling} lost a turn, reeling.")
    if pressed:
        told.append(f"{pressed} held back, with no room to strike.")
    return " ".join(told)


def _those_with(view: EntryView, beat: b.Beat, name_limit: int) -> str:
    sheets = (view.sheet_of(part) for part in view.parts if beat in part.beats)
    return crowd_names(sheets, name_limit)


_FIRST_LINES = {
    "attack": _attack,
    "shield": _shield,
    "feat": _feat,
    "terrify": _terrify,
    "flee": _flee,
    "nerve": _nerve,
    "hold": _hold,
}


def _dice(view: EntryView, *, secret: bool = False) -> str:
    """Such as "d20 17, skilled: **8** against 13"."""
    roll = b.last_roll(view.beats)
    line = f"d{roll.sides} {_earlier_dice(view)}**{roll.face}**"
    if isinstance(view.details, ActionDetails) and view.details.prayer:
        line += " in prayer"
    elif not secret:
        line += f" against {roll.target}"
    if roll.miracle:
        line += ", a miracle"
    elif roll.disaster:
        line += ", a disaster"
    return line


def _earlier_dice(view: EntryView) -> str:
    """Each die that was re-rolled, and why, such as "17, skilled: "."""
    causes = dict(_CAUSES)
    if isinstance(view.details, ActionDetails) and view.details.skilled:
        causes |= _BY_WEAPON
    words: list[str] = []
    for beat in view.parts[0].beats:
        if isinstance(beat, b.Tried):
            words.append(str(beat.die.face))
        elif isinstance(beat, b.Rerolled):
            comma = ""
            if words:
                comma = ", "
            words.append(f"{comma}{causes.get(beat.cause, beat.cause)}: ")
    if len(words) > 2 * _MOST_DICE:
        words = [words[0], ", …", *words[-2:]]
    return "".join(words[:-1])


def _result(view: EntryView, *, gm: bool) -> str:
    """Whether an attack hit and, where damage is worked out, for how much."""
    if len(view.parts) == 1:
        if b.last_roll(view.beats).success:
            return "A hit."
        return "A miss."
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
    """How a blow's wounds add up, such as "margin 4 + weapon 3"."""
    blow = next(beat for beat in beats if isinstance(beat, b.Struck))
    terms = [f"margin {blow.margin}"]
    if blow.weapon:
        terms.append(f"+ weapon {blow.weapon}")
    if wounded.rage:
        terms.append(f"+ madness {wounded.rage}")
    if wounded.rout:
        terms.append(f"+ Rout {wounded.rout}")
    if blow.guard and hide_guard:
        terms.append("− guard")
    elif blow.guard:
        terms.append(f"− guard {blow.guard}")
    if wounded.fear:
        terms.append(f"− Fear {wounded.fear}")
    return " ".join(terms)
