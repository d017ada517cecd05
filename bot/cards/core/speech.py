"""Speech, which is a character's or else under any name that a GM has typed."""

from bot.cards.core.words import dotted, escape, name_of, quoted
from bot.play.core.entry_view import EntryView
from bot.store.speech import SpeechText


def speaker(view: EntryView) -> str:
    if view.character_ids:
        return name_of(view.sheet)
    return escape(SpeechText.of(view.text).speaker)


def title(view: EntryView, _gm: bool) -> str:
    return dotted("Speech", speaker(view))


def lines(view: EntryView) -> list[str]:
    if view.character_ids:
        return quoted(view.text)
    return quoted(SpeechText.of(view.text).words)
