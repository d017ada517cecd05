"""The cards of /recap and /session. A recap is one screen, so it tells the weightiest events."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.core.card import Button, Card, ReplaceControls, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import rows_on_a_phone
from bot.cards.core.words import counted, dotted, escape, listed, name_of
from bot.cards.story.sentences import net_change, sentence
from bot.formats.labels import label_of
from bot.play.story import episode_events as episode
from bot.play.story import events as e
from bot.play.story.recap import MOST_ENTRIES, Recap
from bot.play.story.sessions import Session
from bot.play.story.waiting import Wait
from rules.names import one_line

# A phone's screen.
ROWS = 35
_MOST_HEROES = 6
_MOST_WAITS = 4
_MOST_RUNS = 5
# So that no kind crowds out the rest, its first event has a bonus, and each after it weighs less.
_FIRST_OF_ITS_KIND = 4
_WEIGHTS: dict[type[e.Event], int] = {
    e.Death: 30,
    episode.EpisodeEnded: 20,
    # A deed is what an author or a GM thought worth remembering.
    e.Deed: 19,
    episode.PutAside: 15,
    episode.EpisodeBegan: 12,
    episode.TakenUp: 9,
    episode.ChapterBegan: 18,
    e.BattleFought: 17,
    e.Note: 15,
    e.Doom: 13,
    e.BattleBegan: 12,
    e.StatusChanged: 11,
    e.Arrival: 10,
    e.MatchEnded: 10,
    e.Growth: 9,
    e.Decline: 9,
    episode.Faced: 16,
    episode.Chose: 14,
    episode.TookOffer: 11,
    episode.WereSpared: 8,
    e.Called: 12,
    e.Hubris: 10,
    e.Madness: 9,
    e.Felled: 8,
    e.Shared: 8,
    e.Speech: 7,
    e.Omen: 6,
    e.Gift: 5,
}


class ShareButton(ControlId, prefix="recap.share"):
    first: int
    last: int


class RecapPage(ControlId, prefix="recap.page"):
    # An entry of the session, since an undo can change a session's own number.
    number: int


def session_card(session: Session) -> Card:
    line = "/gm note adds a line to its story, and /session end posts the recap."
    return Card(
        dotted(f"Session {session.number} begins", escape(session.title)),
        [line],
        f"#{session.span.first}",
    )


def recap_card(recap: Recap) -> Card:
    """The caller's own recap, with the ways to other sessions, and Share."""
    controls = _page_buttons(recap.earlier, recap.later)
    if not recap.story.is_empty:
        controls.append(Button("Share", ShareButton(*recap.span)))
    return replace(shared_recap_card(recap), controls=controls, private=True)


def _page_buttons(earlier: Session | None, later: Session | None) -> list[Button]:
    buttons = []
    if earlier:
        buttons.append(Button("Earlier", RecapPage(earlier.span.first)))
    if later:
        buttons.append(Button("Later", RecapPage(later.span.first)))
    return buttons


def share_reply(recap: Recap) -> list[ReplyPart]:
    """The recap for the channel. The private one loses Share, so that it is posted once."""
    pages = _page_buttons(recap.earlier, recap.later)
    return [ReplaceControls(pages), shared_recap_card(recap)]


def shared_recap_card(recap: Recap) -> Card:
    """The events that fit on one screen, each hero's net change, and a count of the rest."""
    closing = [*_heroes(recap), *_missed(recap.missed), *_waiting(recap.waiting)]
    events = _worth_telling(recap.story.events)
    told = _weightiest(events, ROWS - rows_on_a_phone(closing))
    lines = [_line(event) for event in told]
    if not events:
        lines = ["Nothing of note happened."]
    elif not told:
        lines = ["Too much to tell here: see /chronicle."]
    footer = [counted(len(recap.story.rolls), "roll")]
    if recap.is_cut:
        footer.append(f"only the latest {MOST_ENTRIES:,} entries")
    if rest := len(events) - len(told):
        footer.append(f"{rest:,} more in /chronicle")
    title = "Recap"
    if recap.session:
        title = dotted(title, escape(recap.session.name))
    return Card(title, [*lines, *closing], dotted(*footer))


def _worth_telling(events: Sequence[e.Event]) -> list[e.Event]:
    """A battle's story stands for its start and its fallen, and a death for its Face it.

    A scene's opening, and an offer that left no mark, are for the chronicle alone.
    """
    fought = {event.battle_id for event in events if isinstance(event, e.BattleFought)}

    def is_told_otherwise(event: e.Event) -> bool:
        if isinstance(event, e.BattleBegan | e.Felled):
            return event.battle_id in fought
        if isinstance(event, episode.TookOffer):
            return not event.matters
        if isinstance(event, episode.Faced):
            return not event.came_through
        return isinstance(event, episode.SceneOpened)

    return [event for event in events if not is_told_otherwise(event)]


def _weightiest(events: Sequence[e.Event], rows: int) -> list[e.Event]:
    """The events that matter most and fit in so many rows, in their order."""
    places = range(len(events))
    # Within a kind, those that stand out come first, and then the later.
    favoured = sorted(places, key=lambda place: (_stands_out(events[place]), place), reverse=True)
    met: Counter[type[e.Event]] = Counter()
    ranked = []
    for place in favoured:
        kind = type(events[place])
        weight = _WEIGHTS[kind] - met[kind]
        if not met[kind]:
            weight += _FIRST_OF_ITS_KIND
        ranked.append((weight, place))
        met[kind] += 1
    kept = []
    for _, place in sorted(ranked, reverse=True)[: 2 * ROWS]:
        needed = rows_on_a_phone([_line(events[place])])
        if needed <= rows:
            kept.append(place)
            rows -= needed
    return [events[place] for place in sorted(kept)]


def _stands_out(event: e.Event) -> bool:
    """Whether it is a better story than others of its kind, as a roll put into words is."""
    if isinstance(event, e.Madness):
        return event.how in ("rite", "lashed_out")
    return isinstance(event, e.Hubris) and bool(event.action)


def _line(event: e.Event) -> str:
    told = sentence(event)
    text = escape(one_line(told.text))
    if isinstance(event, e.Note):
        return f"- *{text}*"
    if told.lead:
        return f"- **{escape(told.lead)}** {text}".rstrip()
    return f"- {text}"


def _heroes(recap: Recap) -> list[str]:
    """A line of net changes for each survivor or, of a large company, those who changed most."""
    dead = {event.hero.id for event in recap.story.events if isinstance(event, e.Death)}
    changes = [each for each in recap.story.net_changes() if each[0].id not in dead]
    most = sorted(changes, key=lambda each: -len(each[1]))[:_MOST_HEROES]
    lines = [
        f"**{name_of(hero, 20)}:** {net_change(moved, most=5)}"
        for hero, moved in sorted(most, key=lambda each: each[0].id)
    ]
    if rest := len(changes) - len(most):
        lines.append(f"And {counted(rest, 'other')}: see /party.")
    if not lines:
        return []
    return ["", *lines]


def _missed(numbers: Sequence[int]) -> list[str]:
    """Such as "Before this, you missed sessions 2 to 4 and 6."."""
    if not numbers:
        return []
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    named = []
    for run in runs[-_MOST_RUNS:]:
        if len(run) > 2:
            named.append(f"{run[0]} to {run[-1]}")
        else:
            named.extend(map(str, run))
    if older := sum(map(len, runs[:-_MOST_RUNS])):
        named.append(counted(older, "older one"))
    noun = "session" if len(numbers) == 1 else "sessions"
    return ["", f"Before this, you missed {noun} {listed(named)}."]


def _waiting(waits: Sequence[Wait]) -> list[str]:
    lines = [f"- {_wait(wait)}" for wait in waits[:_MOST_WAITS]]
    if rest := len(waits) - len(lines):
        lines[-1] += f" And {rest} more."
    if not lines:
        return []
    return ["", "**Waiting on you**", *lines]


def _wait(wait: Wait) -> str:
    who, where = "", f"<#{wait.channel_id}>"
    if wait.hero:
        who = name_of(wait.hero, 20)
    return {
        "turn": f"{who}'s turn in round {wait.number}, in {where}.",
        "foes": f"The foes' turn in round {wait.number}, in {where}.",
        "end": f"A battle to end, in {where}.",
        "call": f"{who} is called to roll {label_of(wait.about)}, in {where}.",
        "match": f"{who}'s roll in a match ({wait.about}), in {where}.",
        "scene": f"{who}'s move in an episode, in {where}.",
        "burn": f"{who} may burn #{wait.number}, in {where}.",
        "growth": f"{who} has growth to spend, on /sheet.",
    }[wait.what]
