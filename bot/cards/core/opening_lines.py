"""The lines that some kinds of entry open with, before any character's part."""

from collections.abc import Callable
from itertools import groupby

from bot.cards.core.words import mention, name_of
from bot.play.core.entry_view import EntryView
from bot.store.kinds import EraseDetails, FreeRollDetails, OverreachDetails
from rules.beats import Thrown

Opening = Callable[[EntryView], list[str]]


def fixed(*lines: str) -> Opening:
    return lambda _view: list(lines)


def free_dice(view: EntryView) -> list[str]:
    lines = [f"{mention(view.user_id)} rolls `{view.details_as(FreeRollDetails).dice}`"]
    thrown = (beat for beat in view.beats if isinstance(beat, Thrown))
    for _, group in groupby(thrown, key=lambda beat: beat.term):
        term = list(group)
        kept = ", ".join(f"**{beat.die.face}**" for beat in term if beat.kept)
        dropped = ", ".join(str(beat.die.face) for beat in term if not beat.kept)
        aside = f" (dropped {dropped})" if dropped else ""
        lines.append(f"{len(term)}d{term[0].die.sides} → {kept}{aside}")
    return lines


def birth_dice(view: EntryView) -> list[str]:
    return [f"9d6 → {', '.join(str(die.face) for die in view.dice)}"]


def overreach(view: EntryView) -> list[str]:
    # The card of the foes' rolls shows no number for each.
    shown = view.details_as(OverreachDetails).shown or view.parent
    where = "" if view.sheet.character.is_foe else f" in #{shown}"
    return [f"The price of {name_of(view.sheet)}'s failure{where}:"]


def erasure(view: EntryView) -> list[str]:
    whose = "All of this server's" if view.details_as(EraseDetails).server else "One player's"
    return [f"{whose} characters, words and ids are gone from the bot."]
