"""What a heading in the log adds to a title. A title may lean on its card, and a heading cannot."""

from bot.cards.core.words import dotted, escape, few_names, listed, mention, name_of
from bot.formats.labels import label_of
from bot.formats.text import shorten
from bot.play.core.entry_view import EntryView
from bot.store.kinds import FreeRollDetails
from rules import beats as b


def nothing(_view: EntryView) -> str:
    return ""


def heroes(view: EntryView) -> str:
    sheets = (view.cast[who] for who in view.character_ids)
    return few_names((sheet for sheet in sheets if not sheet.character.is_foe), most=3)


def heroes_if_several(view: EntryView) -> str:
    """The title names one who is alone."""
    if len(view.parts) > 1:
        return heroes(view)
    return ""


def roller(view: EntryView) -> str:
    dice = shorten(view.details_as(FreeRollDetails).dice, 30)
    return f"{mention(view.user_id)} rolls {escape(dice)}"


def dealer(view: EntryView) -> str:
    if len(view.parts) == 1:
        return fall(view)
    return dotted(f"by {name_of(view.sheet_of(view.parts[1]))}", fall(view))


def fall(view: EntryView) -> str:
    if b.Fell() in view.beats:
        return "struck down"
    return ""


def rise(view: EntryView) -> str:
    rises = (beat for beat in view.beats if isinstance(beat, b.AbilityRaised))
    return listed(f"{label_of(each.ability)} {each.to}" for each in rises)


def madness(view: EntryView) -> str:
    _, now = view.fields_of(view.sheet.id).get("madness", (None, None))
    if now is None:
        return ""
    return f"madness {now}"


def hubris(view: EntryView) -> str:
    if any(isinstance(beat, b.HubrisTested) for beat in view.beats):
        return "Hubris"
    return fall(view)
