"""An entry's heading in the log. A card's title may lean on the card; a heading stands alone."""

from collections.abc import Callable

from bot.cards.core.entries import title
from bot.cards.core.words import dotted, escape, few_names, listed, mention, name_of
from bot.formats.labels import label_of
from bot.formats.text import shorten
from bot.play.core.entry_view import EntryView
from bot.store.kinds import EntryKind, FreeRollDetails
from rules import beats as b


def heading(view: EntryView) -> str:
    """The title, and whatever it leaves out of who did what, and what came of it."""
    more = _MORE[view.kind](view) if view.kind in _MORE else ""
    return dotted(title(view, gm=view.for_gm), more)


def _who(view: EntryView) -> str:
    sheets = (view.cast[who] for who in view.character_ids)
    return few_names((sheet for sheet in sheets if not sheet.character.is_foe), most=3)


def _if_several(view: EntryView) -> str:
    """The title names one who is alone."""
    return _who(view) if len(view.parts) > 1 else ""


def _free_roll(view: EntryView) -> str:
    dice = shorten(view.details_as(FreeRollDetails).dice, 30)
    return f"{mention(view.user_id)} rolls {escape(dice)}"


def _dealer(view: EntryView) -> str:
    dealt = f"by {name_of(view.sheet_of(view.parts[1]))}" if len(view.parts) > 1 else ""
    return dotted(dealt, _fall(view))


def _fall(view: EntryView) -> str:
    return "struck down" if b.Fell() in view.beats else ""


def _rise(view: EntryView) -> str:
    rises = (beat for beat in view.beats if isinstance(beat, b.AbilityRaised))
    return listed(f"{label_of(rise.ability)} {rise.to}" for rise in rises)


def _madness(view: EntryView) -> str:
    _, madness = view.fields_of(view.sheet.id).get("madness", (None, None))
    return "" if madness is None else f"madness {madness}"


def _hubris(view: EntryView) -> str:
    return "Hubris" if any(isinstance(beat, b.HubrisTested) for beat in view.beats) else _fall(view)


_MORE: dict[EntryKind, Callable[[EntryView], str]] = {
    "roll": _free_roll,
    "damage": _dealer,
    "attack": _fall,
    "check": _hubris,
    "burn": _hubris,
    "grow": _rise,
    "rite": _madness,
    "fury": _madness,
    "madness": _madness,
    "night": _if_several,
    "heal": _if_several,
    "mark": _if_several,
    "undo": _who,
    "rest": _who,
    "deed": _who,
    "end": _who,
}
