"""Free dice in words."""

from collections.abc import Sequence
from itertools import groupby, islice

from bot.cards.core.words import dotted, figure, mention
from bot.play.core.entry_view import EntryView
from bot.store.kinds import FreeRollDetails
from rules.beats import Beat, Thrown

_VERDICTS = {None: "", True: "Success", False: "Failure"}
_MOST_TOTALS = 10


def title(view: EntryView, _gm: bool) -> str:
    return totals(view.details_as(FreeRollDetails))


def opening(view: EntryView) -> list[str]:
    return dice_lines(
        view.details_as(FreeRollDetails), view.beats, f"{mention(view.user_id)} rolls"
    )


def totals(details: FreeRollDetails) -> str:
    if not details.several:
        return dotted(_VERDICTS[details.success], f"Total {figure(details.total)}")
    if len(details.several) > _MOST_TOTALS:
        return f"{len(details.several)} rolls"
    return f"Totals {', '.join(figure(each.total) for each in details.several)}"


def dice_lines(details: FreeRollDetails, beats: Sequence[Beat], who_rolls: str) -> list[str]:
    """Who rolled what, and the faces: a line for each term or, of several rolls, each notation."""
    thrown = iter([beat for beat in beats if isinstance(beat, Thrown)])
    if not details.several:
        return [f"{who_rolls} `{details.dice}`", *_terms(list(thrown))]
    lines = [f"{who_rolls} {len(details.several)} times"]
    for dice, repeats in groupby(details.several, key=lambda each: each.dice):
        results = []
        for each in repeats:
            faces = [_face(beat) for beat in islice(thrown, each.count)]
            result = f"**{figure(each.total)}**"
            if faces != [str(each.total)]:
                result += f" ({', '.join(faces)})"
            if each.success is not None:
                result += f" {_VERDICTS[each.success].lower()}"
            results.append(result)
        lines.append(f"`{dice}` → {', '.join(results)}")
    return lines


def _face(beat: Thrown) -> str:
    if beat.kept:
        return str(beat.die.face)
    return f"~~{beat.die.face}~~"


def _terms(thrown: list[Thrown]) -> list[str]:
    lines = []
    for _, group in groupby(thrown, key=lambda beat: beat.term):
        term = list(group)
        kept = ", ".join(f"**{beat.die.face}**" for beat in term if beat.kept)
        dropped = ", ".join(str(beat.die.face) for beat in term if not beat.kept)
        line = f"{len(term)}d{term[0].die.sides} → {kept}"
        if dropped:
            line += f" (dropped {dropped})"
        lines.append(line)
    return lines
