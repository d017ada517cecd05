"""The chronicle's events as paragraphs."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.cards.core.narration import LINES, pick
from bot.cards.matches.matches import MATCH_LINES
from bot.cards.story.sentences import best_blow, sentence
from bot.cards.story.wording import Sentence
from bot.play.story import episode_events as episode
from bot.play.story import events as e
from bot.play.story.chronicle import Chapter

Style = Literal[
    "note",
    "speech",
    "episode",
    "part",
    "pause",
    "choice",
    "offer",
    "scene",
    "tale",
    "battle",
    "outcome",
    "fate",
    "plain",
]

_STYLES: dict[type[e.Event], Style] = {
    e.Note: "note",
    e.Speech: "speech",
    e.BattleBegan: "battle",
    e.BattleFought: "outcome",
    episode.EpisodeBegan: "episode",
    episode.Chose: "choice",
    episode.EpisodeEnded: "fate",
    episode.ChapterBegan: "part",
    episode.PutAside: "pause",
    episode.TakenUp: "pause",
    episode.TookOffer: "offer",
    e.Doom: "fate",
    e.Death: "fate",
}
_MOST_SENTENCES = 4
# A line of narration is left out if it is among this many before it.
_FRESH = 12


class Paragraph(NamedTuple):
    style: Style
    sentences: list[Sentence]
    narration: str = ""
    # An author's words, which stand in place of any sentences.
    tale: episode.Tale | None = None
    # The entry of a heading that the contents link to.
    number: int = 0


def prose_of(chapters: Sequence[Chapter]) -> Iterator[tuple[Chapter, list[Paragraph]]]:
    """Each chapter with its paragraphs."""
    recent: deque[str] = deque(maxlen=_FRESH)
    for chapter in chapters:
        yield chapter, _paragraphs(chapter.story.events, recent)


def _paragraphs(events: Sequence[e.Event], recent: deque[str]) -> list[Paragraph]:
    """Lesser events run on together, until one has a line of narration."""
    made: list[Paragraph] = []
    latest_battle, latest_scene = None, None
    for event in events:
        if isinstance(event, episode.SceneOpened):
            if event.title:
                made.append(Paragraph("scene", [Sentence(event.title)]))
            made += _tales(event.tales)
            latest_scene = event.title
            continue
        if isinstance(event, e.BattleBegan):
            latest_battle = event.battle_id
            if event.name == latest_scene:
                continue  # its scene has the heading
        style = _STYLES.get(type(event), "plain")
        told = [_in_prose(event, latest_battle, latest_scene)]
        if style == "plain" and made and _runs_on(made[-1]):
            told = [*made.pop().sentences, *told]
        narration = narration_for(event)
        paragraph = Paragraph(style, told, number=event.number)
        if narration not in recent:
            paragraph = paragraph._replace(narration=narration)
        made.append(paragraph)
        if narration:
            recent.append(narration)
        if isinstance(event, episode.TookOffer):
            made += _tales(event.tales)
    return made


def _in_prose(event: e.Event, latest_battle: int | None, latest_scene: str | None) -> Sentence:
    """An event's sentence. A beginning is only a heading, which what follows does not repeat."""
    told = sentence(event)
    match event:
        case episode.EpisodeBegan():
            return Sentence("", told.lead)
        case e.BattleBegan():
            return Sentence("", event.name or "A battle")
        case e.BattleFought():
            lead = "" if event.battle_id == latest_battle else told.lead
            return Sentence(f"{told.text} {best_blow(event)}", lead)
        case episode.ChapterBegan():
            return Sentence(event.title)
        case episode.Chose() if event.scene == latest_scene:
            return Sentence(event.label)
        case episode.Chose():
            return Sentence(event.label, told.lead)
        case e.Called() if event.scene == latest_scene:
            return Sentence(told.text)
    return told


def _tales(tales: Sequence[episode.Tale]) -> list[Paragraph]:
    return [Paragraph("tale", [], tale=tale) for tale in tales]


def _runs_on(paragraph: Paragraph) -> bool:
    has_room = len(paragraph.sentences) < _MOST_SENTENCES
    return paragraph.style == "plain" and has_room and not paragraph.narration


def narration_for(event: e.Event) -> str:
    """The line of narration that the event's own card had, if it had one."""
    number = event.number
    match event:
        case e.BattleBegan():
            return pick(LINES["battle"], number)
        case e.BattleFought(is_over=True):
            return pick(LINES["battle_end"], number)
        case e.Doom(amok=True):
            return pick(LINES["amok"], number)
        case e.Doom():
            return pick(LINES["doomed"], number)
        case e.Death(cause=cause, place=place) if cause != "ruled":
            return pick(LINES[f"died_of_{cause}"], number + place)
        case e.Madness(how="rite"):
            return pick(LINES["rite"], number)
        case e.MatchEnded(opened=opened):
            moment = "draw" if event.how == "drawn" else "win"
            lines = MATCH_LINES[event.form][moment]
            return pick(lines, opened.number + event.exchanges + 1)
    return ""
