"""A chapter's events as paragraphs, with narration for the great ones."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.cards.core.narration import LINES, pick
from bot.cards.matches.matches import MATCH_LINES
from bot.cards.story.sentences import Sentence, best_blow, sentence
from bot.play.story import events as e
from bot.play.story.chronicle import Chapter

Style = Literal["note", "battle", "outcome", "fate", "plain"]

_STYLES: dict[type[e.Event], Style] = {
    e.Note: "note",
    e.BattleBegan: "battle",
    e.BattleFought: "outcome",
    e.Doom: "fate",
    e.Death: "fate",
}
_MOST_SENTENCES = 4
# A line of narration is left out if it is among this many before it.
_FRESH = 12


class Paragraph(NamedTuple):
    style: Style
    sentences: list[Sentence]
    narration: str


def prose_of(chapters: Sequence[Chapter]) -> Iterator[tuple[Chapter, list[Paragraph]]]:
    recent: deque[str] = deque(maxlen=_FRESH)
    for chapter in chapters:
        yield chapter, _paragraphs(chapter.story.events, recent)


def _paragraphs(events: Sequence[e.Event], recent: deque[str]) -> list[Paragraph]:
    """Lesser events run on together, until one has a line of narration."""
    made: list[Paragraph] = []
    latest_battle = None
    for event in events:
        style, told = _STYLES.get(type(event), "plain"), [sentence(event)]
        if isinstance(event, e.BattleBegan):
            latest_battle, told = event.battle_id, [Sentence("", event.name or "A battle")]
        elif isinstance(event, e.BattleFought):
            lead = "" if event.battle_id == latest_battle else told[0].lead
            told = [Sentence(f"{told[0].text} {best_blow(event)}", lead)]
        elif style == "plain" and made and _runs_on(made[-1]):
            told = [*made.pop().sentences, *told]
        narration = narration_for(event)
        made.append(Paragraph(style, told, "" if narration in recent else narration))
        if narration:
            recent.append(narration)
    return made


def _runs_on(paragraph: Paragraph) -> bool:
    has_room = len(paragraph.sentences) < _MOST_SENTENCES
    return paragraph.style == "plain" and has_room and not paragraph.narration


def narration_for(event: e.Event) -> str:
    number = event.number
    match event:
        case e.BattleBegan():
            return pick(LINES["battle"], number)
        case e.BattleFought(is_over=True):
            return pick(LINES["battle_end"], number)
        case e.Doom(amok=amok):
            return pick(LINES["amok" if amok else "doomed"], number)
        case e.Death(cause=cause, place=place) if cause != "ruled":
            return pick(LINES[f"died_of_{cause}"], number + place)
        case e.Madness(how="rite"):
            return pick(LINES["rite"], number)
        case e.MatchEnded(opened=opened):
            lines = MATCH_LINES[event.form]["draw" if event.how == "drawn" else "win"]
            return pick(lines, opened.number + event.exchanges + 1)
    return ""
