"""/chronicle: one HTML file. This is slow work, so it is called on another thread."""

import io
import re
from base64 import b64encode
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache
from typing import Literal, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from bot.cards.core.card import Card, File
from bot.cards.core.narration import LINES, pick
from bot.cards.core.words import counted, dotted, listed, so_many
from bot.cards.matches.matches import MATCH_LINES
from bot.cards.story import chart
from bot.cards.story.fallen import epitaph, record_of
from bot.cards.story.sentences import Sentence, best_blow, net_change, sentence
from bot.formats.codes import NameOf, readable
from bot.formats.labels import label_of
from bot.play.core.refusal import Refusal
from bot.play.story import events as e
from bot.play.story.chronicle import Chapter, Chronicle
from bot.play.story.events import BattleFought
from bot.play.story.sessions import Session, Span
from rules import Score
from rules.scores import MANIA_OF, PILLARS


def chronicle_card(whole: Chronicle, server: str, size_limit: int, name_of: NameOf) -> Card:
    """A card with the chronicle attached, cut down if need be to fit the upload limit."""
    for chronicle, left_out in _ever_shorter(whole):
        note = f"To fit the upload limit, it leaves out {listed(left_out)}." if left_out else ""
        page = _page(whole, chronicle, whole.name or server, note, name_of)
        if len(page) <= size_limit:
            lines = [
                f"{_sums(whole)}.",
                "Save the file, and open it in a browser to read or print it.",
            ]
            if note:
                lines.append(note)
            file = File("chronicle.html", io.BytesIO(page))
            return Card("The chronicle", lines, file=file, private=True)
    raise Refusal(
        "The heroes' sheets alone are over this server's upload limit: use /recap for each session."
    )


def _ever_shorter(whole: Chronicle) -> Iterator[tuple[Chronicle, list[str]]]:
    """The portraits go first, and then the oldest events, a quarter of what is left at a time."""
    yield whole, []
    bare, left_out = replace(whole, portraits={}), []
    if whole.portraits:
        left_out.append("the portraits")
        yield bare, left_out
    events = [event for chapter in whole.chapters for event in chapter.story.events]
    kept = len(events)
    while kept := kept * 3 // 4:
        since = Span(events[-kept].number, whole.span.last)
        chapters = [each._replace(story=each.story.within(since)) for each in whole.chapters]
        gone = f"what happened before {_date(events[-kept].source.at)} (entry #{since.first})"
        yield replace(bare, chapters=[c for c in chapters if c.story.events]), [*left_out, gone]


def _page(whole: Chronicle, shown: Chronicle, name: str, note: str, name_of: NameOf) -> bytes:
    sessions = _sessions(whole)
    dates = [event.source.at for chapter in whole.chapters for event in chapter.story.events]
    dates += [session.at for session in sessions]
    page = _template().render(
        name=name,
        name_of=name_of,
        sums=_sums(whole),
        dates=" to ".join(dict.fromkeys(map(_date, (min(dates), max(dates))))),
        note=note,
        written=shown.written,
        sessions=_sessions(shown),
        chapters=prose_of(shown.chapters),
        living=[life for life in shown.lives if not life.hero.character.dead],
        fallen=[life for life in shown.lives if life.hero.character.dead],
        portraits={who: b64encode(jpeg).decode() for who, jpeg in shown.portraits.items()},
        chart_of=lambda life: chart.chart_of(life, sessions, whole.span),
    )
    return page.encode()


def _sessions(chronicle: Chronicle) -> list[Session]:
    return [chapter.session for chapter in chronicle.chapters if chapter.session]


def _sums(chronicle: Chronicle) -> str:
    events = (event for chapter in chronicle.chapters for event in chapter.story.events)
    dead = sum(life.hero.character.dead for life in chronicle.lives)
    return dotted(
        counted(len(_sessions(chronicle)), "session"),
        counted(sum(isinstance(event, BattleFought) for event in events), "battle"),
        counted(len(chronicle.lives), "hero", "heroes"),
        f"{dead:,} fallen" if dead else "",
    )


def _date(at: datetime) -> str:
    return f"{at.day} {at:%B %Y}"


@pass_context
def _readable(context: Context, value: object) -> object:
    return readable(value, context["name_of"]) if type(value) is str else value


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("bot.cards.story", "templates"),
        autoescape=True,
        finalize=_readable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    words = (counted, epitaph, label_of, net_change, record_of, so_many)
    environment.filters |= {
        "date": _date,
        "emphasised": _emphasised,
        **{each.__name__: each for each in words},
    }
    constants = {"PILLARS": PILLARS, "MANIA_OF": MANIA_OF, "PATHOS": Score.PATHOS}
    plot = {"WIDTH": chart.WIDTH, "HEIGHT": chart.HEIGHT}
    return environment.get_template("chronicle.html", globals=constants | plot)


Style = Literal[
    "note", "speech", "episode", "choice", "scene", "tale", "battle", "outcome", "fate", "plain"
]

_STYLES: dict[type[e.Event], Style] = {
    e.Note: "note",
    e.Speech: "speech",
    e.BattleBegan: "battle",
    e.BattleFought: "outcome",
    e.EpisodeBegan: "episode",
    e.Chose: "choice",
    e.EpisodeEnded: "fate",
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
    """Each chapter with its paragraphs."""
    recent: deque[str] = deque(maxlen=_FRESH)
    for chapter in chapters:
        yield chapter, _paragraphs(chapter.story.events, recent)


def _paragraphs(events: Sequence[e.Event], recent: deque[str]) -> list[Paragraph]:
    """Lesser events run on together, until one has a line of narration."""
    made: list[Paragraph] = []
    latest_battle, latest_scene = None, None
    for event in events:
        if isinstance(event, e.SceneOpened):
            made += _scene(event.told)
            latest_scene = event.told.title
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
        made.append(Paragraph(style, told, "" if narration in recent else narration))
        if narration:
            recent.append(narration)
    return made


def _in_prose(event: e.Event, latest_battle: int | None, latest_scene: str | None) -> Sentence:
    """An event's sentence. A beginning is only a heading, which what follows does not repeat."""
    told = sentence(event)
    match event:
        case e.EpisodeBegan():
            return Sentence("", told.lead)
        case e.BattleBegan():
            return Sentence("", event.name or "A battle")
        case e.BattleFought():
            lead = "" if event.battle_id == latest_battle else told.lead
            return Sentence(f"{told.text} {best_blow(event)}", lead)
        case e.Chose():
            return Sentence(event.label)
        case e.Called() if event.scene == latest_scene:
            return Sentence(told.text)
    return told


def _scene(told: e.SceneText) -> list[Paragraph]:
    """A scene's title, and then each paragraph of its text."""
    parts: list[tuple[Style, str]] = [("scene", told.title)]
    parts += [("tale", each) for each in told.body.split("\n\n")]
    return [Paragraph(style, [Sentence(text)], "") for style, text in parts if text]


@pass_context
def _emphasised(context: Context, text: str) -> Markup:
    """An episode's bold and italics, as HTML."""
    html = str(Markup.escape(readable(text, context["name_of"])))
    html = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html)
    return Markup(re.sub(r"(?<!\w)([*_])([^*_]+)\1(?!\w)", r"<i>\2</i>", html))  # noqa: S704 - escaped above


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
