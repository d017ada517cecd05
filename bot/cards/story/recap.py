"""The cards of /recap and /session. A recap is one screen, so it tells the weightiest events."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.core.card import Button, Card, ReplaceControls, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import rows_on_a_phone
from bot.cards.core.words import counted, dotted, escape, name_of
from bot.cards.story.sentences import net_change, sentence
from bot.formats.labels import label_of
from bot.formats.text import one_line, shorten
from bot.play.story import events as e
from bot.play.story.recap import MOST_ENTRIES, Recap
from bot.play.story.sessions import Session
from bot.play.story.waiting import Wait

# A phone's screen.
ROWS = 35
_MOST_HEROES = 6
_MOST_WAITS = 4
_MOST_HEADINGS = 3
# So that no kind crowds out the rest, its first event has a bonus, and each after it weighs less.
_FIRST_OF_ITS_KIND = 4
_WEIGHTS: dict[type[e.Event], int] = {
    e.Death: 30,
    e.EpisodeEnded: 20,
    e.EpisodeBegan: 18,
    e.BattleFought: 17,
    e.Note: 15,
    e.Doom: 13,
    e.BattleBegan: 12,
    e.StatusChanged: 11,
    e.Arrival: 10,
    e.Deed: 10,
    e.MatchEnded: 10,
    e.Growth: 9,
    e.SceneOpened: 14,
    e.Hubris: 10,
    e.Madness: 9,
    e.Felled: 8,
    e.Speech: 7,
    e.Omen: 6,
    e.Gift: 5,
}


class ShareButton(ControlId, prefix="recap.share"):
    first: int
    last: int


def session_card(session: Session) -> Card:
    line = "/gm note adds a line to its story, and /session end posts the recap."
    return Card(
        dotted(f"Session {session.number} begins", escape(session.title)),
        [line],
        f"#{session.span.first}",
    )


def recap_card(recap: Recap) -> Card:
    share = [] if recap.story.is_empty else [Button("Share", ShareButton(*recap.span))]
    card = shared_recap_card(recap)
    title = "Since you last took part" if recap.is_missed else card.title
    return replace(card, title=title, controls=share, private=True)


def share_reply(recap: Recap) -> list[ReplyPart]:
    return [ReplaceControls([]), shared_recap_card(recap)]


def shared_recap_card(recap: Recap) -> Card:
    closing = [*_heroes(recap), *_waiting(recap.waiting)]
    sessions = recap.sessions
    headed = sessions if not _is_one_session(recap) and len(sessions) <= _MOST_HEADINGS else []
    events = _worth_telling(recap.story.events)
    headings = [line for each in headed for line in ("", each.name)]
    told = _weightiest(events, ROWS - rows_on_a_phone([*headings, *closing]))

    lines: list[str] = []
    for event in told:
        if begun := [each for each in headed if each.span.first <= event.number]:
            lines += [*([""] if lines else []), f"**{escape(begun[-1].name)}**"]
            headed = headed[len(begun) :]
        lines.append(_line(event))
    rest = len(events) - len(told)
    footer = dotted(
        counted(len(recap.story.rolls), "roll"),
        f"only the latest {MOST_ENTRIES:,} entries" if recap.is_cut else "",
        f"{rest:,} more in /chronicle" if rest else "",
    )
    return Card(
        dotted("Recap", _scope(recap)),
        [
            *(
                lines
                or [
                    "Too much to tell here: see /chronicle."
                    if rest
                    else "Nothing of note happened."
                ]
            ),
            *closing,
        ],
        footer,
    )


def _scope(recap: Recap) -> str:
    if len(recap.sessions) > 1:
        return f"Sessions {recap.sessions[0].number} to {recap.sessions[-1].number}"
    return escape(recap.sessions[0].name) if _is_one_session(recap) else ""


def _is_one_session(recap: Recap) -> bool:
    from_its_start = [each.span.first for each in recap.sessions] == [recap.span.first]
    return from_its_start and not recap.is_missed


def _worth_telling(events: Sequence[e.Event]) -> list[e.Event]:
    """A battle's story stands for its start, and for those who fell in it."""
    ended = {event.battle_id for event in events if isinstance(event, e.BattleFought)}
    fought = {event.name for event in events if isinstance(event, e.BattleFought)}
    events = [x for x in events if not (isinstance(x, e.SceneOpened) and x.told.title in fought)]
    return [
        event
        for event in events
        if not (isinstance(event, e.BattleBegan | e.Felled) and event.battle_id in ended)
    ]


def _weightiest(events: Sequence[e.Event], rows: int) -> list[e.Event]:
    """Those that fit, in their order. Of each kind, the later come first."""
    met: Counter[type[e.Event]] = Counter()
    ranked = []
    for place, event in sorted(
        enumerate(events), key=lambda x: (_stands_out(x[1]), x[0]), reverse=True
    ):
        repeats = met[type(event)]
        ranked.append((_WEIGHTS[type(event)] + (-repeats or _FIRST_OF_ITS_KIND), place))
        met[type(event)] += 1
    kept = []
    for _, place in sorted(ranked, reverse=True)[: 2 * ROWS]:
        if (needed := rows_on_a_phone([_line(events[place])])) <= rows:
            kept.append(place)
            rows -= needed
    return [events[place] for place in sorted(kept)]


def _stands_out(event: e.Event) -> bool:
    """Among its kind. A roll that a player put into words is the better story."""
    if isinstance(event, e.Madness):
        return event.how in ("rite", "lashed_out")
    if isinstance(event, e.SceneOpened):
        return bool(event.told.deed or event.told.choice)
    return isinstance(event, e.Hubris) and bool(event.action)


def _line(event: e.Event) -> str:
    if isinstance(event, e.Speech):
        event = replace(event, text=shorten(one_line(event.text), 120))
    told = sentence(event)
    text = escape(told.text)
    if isinstance(event, e.Note):
        return f"- *{text}*"
    return f"- **{escape(told.lead)}** {text}".rstrip() if told.lead else f"- {text}"


def _heroes(recap: Recap) -> list[str]:
    """The survivors. Of a large company, those who changed most."""
    dead = {event.hero.id for event in recap.story.events if isinstance(event, e.Death)}
    changes = [each for each in recap.story.net_changes() if each[0].id not in dead]
    most = sorted(changes, key=lambda each: -len(each[1]))[:_MOST_HEROES]
    lines = [
        f"**{name_of(hero, 20)}:** {net_change(moved, most=5)}"
        for hero, moved in sorted(most, key=lambda each: each[0].id)
    ]
    if rest := len(changes) - len(most):
        lines.append(f"And {counted(rest, 'other')}: see /party.")
    return ["", *lines] if lines else []


def _waiting(waits: Sequence[Wait]) -> list[str]:
    lines = [f"- {_wait(wait)}" for wait in waits[:_MOST_WAITS]]
    if rest := len(waits) - len(lines):
        lines[-1] += f" And {rest} more."
    return ["", "**Waiting on you**", *lines] if lines else []


def _wait(wait: Wait) -> str:
    who, where = name_of(wait.hero, 20) if wait.hero else "", f"<#{wait.channel_id}>"
    return {
        "turn": f"{who}'s turn in round {wait.number}, in {where}.",
        "foes": f"The foes' turn in round {wait.number}, in {where}.",
        "call": f"{who} is called to roll {label_of(wait.about)}, in {where}.",
        "match": f"{who}'s roll in a match ({wait.about}), in {where}.",
        "scene": f"{who}'s move in an episode, in {where}.",
        "burn": f"{who} may burn #{wait.number}, in {where}.",
        "growth": f"{who} has growth to spend, on /sheet.",
    }[wait.what]
