"""/chronicle: one HTML file. This is slow work, so it is called on another thread."""

import io
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import cache

from jinja2 import Template, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from bot.cards.core.card import Card, File
from bot.cards.core.pages import templates_of, with_emphasis
from bot.cards.core.words import counted, dotted, listed, plain_name, so_many
from bot.cards.story import chart
from bot.cards.story.fallen import epitaph, record_of
from bot.cards.story.prose import prose_of
from bot.cards.story.sentences import net_change
from bot.formats.codes import NameOf, readable
from bot.formats.labels import label_of
from bot.play.core.refusal import Refusal
from bot.play.story.chronicle import Chronicle
from bot.play.story.episode_events import ChapterBegan, Tale
from bot.play.story.events import BattleFought
from bot.play.story.sessions import Session, Span
from rules import Score
from rules.episodes.words import HERO
from rules.scores import MANIA_OF, PILLARS

# It keeps the place of a hero's name, and no stored text has one.
_NAME = "\0"


def chronicle_card(whole: Chronicle, server: str, size_limit: int, name_of: NameOf) -> Card:
    """A card with the chronicle attached, cut down if need be to fit the upload limit."""
    for chronicle, left_out in _ever_shorter(whole):
        note = ""
        if left_out:
            note = f"To fit the upload limit, it leaves out {listed(left_out)}."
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


def _page(whole: Chronicle, shown: Chronicle, title: str, note: str, name_of: NameOf) -> bytes:
    sessions = _sessions(whole)
    dates = [event.source.at for chapter in whole.chapters for event in chapter.story.events]
    dates += [session.at for session in sessions]
    page = _template().render(
        name=title,
        name_of=name_of,
        sums=_sums(whole),
        dates=" to ".join(dict.fromkeys(map(_date, (min(dates), max(dates))))),
        note=note,
        written=shown.written,
        contents=_contents(shown),
        chapters=prose_of(shown.chapters),
        living=[life for life in shown.lives if not life.hero.character.dead],
        fallen=[life for life in shown.lives if life.hero.character.dead],
        portraits={who: b64encode(jpeg).decode() for who, jpeg in shown.portraits.items()},
        chart_of=lambda life: chart.chart_of(life, sessions, whole.span),
    )
    return page.encode()


def _sessions(chronicle: Chronicle) -> list[Session]:
    return [chapter.session for chapter in chronicle.chapters if chapter.session]


def _contents(chronicle: Chronicle) -> list[tuple[Session, list[ChapterBegan]]]:
    """Each session, with the chapters of episodes that began in it."""
    return [
        (session, [event for event in story.events if isinstance(event, ChapterBegan)])
        for session, story in chronicle.chapters
        if session
    ]


def _sums(chronicle: Chronicle) -> str:
    events = (event for chapter in chronicle.chapters for event in chapter.story.events)
    dead = sum(life.hero.character.dead for life in chronicle.lives)
    sums = [
        counted(len(_sessions(chronicle)), "session"),
        counted(sum(isinstance(event, BattleFought) for event in events), "battle"),
        counted(len(chronicle.lives), "hero", "heroes"),
    ]
    if dead:
        sums.append(f"{dead:,} fallen")
    return dotted(*sums)


def _date(at: datetime) -> str:
    return f"{at.day} {at:%B %Y}"


@pass_context
def _readable(context: Context, value: object) -> object:
    if type(value) is str:
        return readable(value, context["name_of"])
    return value


@cache
def _template() -> Template:
    environment = templates_of("bot.cards.story")
    environment.finalize = _readable
    words = (counted, epitaph, label_of, net_change, record_of, so_many)
    environment.filters |= {
        "date": _date,
        "emphasised": _emphasised,
        **{each.__name__: each for each in words},
    }
    constants = {"PILLARS": PILLARS, "MANIA_OF": MANIA_OF, "PATHOS": Score.PATHOS}
    plot = {"WIDTH": chart.WIDTH, "HEIGHT": chart.HEIGHT}
    return environment.get_template("chronicle.html", globals=constants | plot)


@pass_context
def _emphasised(context: Context, tale: Tale) -> Markup:
    """An author's bold, italics and line breaks, as HTML. The names go in last, as plain text."""

    def as_html(text: str) -> str:
        return str(Markup.escape(readable(text, context["name_of"])))

    html = as_html(tale.text.replace(HERO, _NAME, len(tale.heroes)))
    html = with_emphasis(html).replace("\n", "<br>")
    for hero in tale.heroes:
        html = html.replace(_NAME, as_html(plain_name(hero)), 1)
    return Markup(html)  # noqa: S704 - escaped above
