"""What the bot says of deadlines, and of a hero who goes away."""

from bot.cards.battle.board import board_reply_unasked, next_board
from bot.cards.calls.calls import redraw_call
from bot.cards.core.aftermath import aftermath_reply
from bot.cards.core.card import Card, ReplyPart
from bot.cards.core.deadlines import when
from bot.cards.core.entries import body, title
from bot.cards.core.words import (
    dotted,
    escape,
    few_names,
    mention,
    message_link,
    name_of,
    players_of,
)
from bot.cards.episodes.scenes import episode_reply
from bot.cards.matches.matches import match_reply
from bot.formats.labels import label_of
from bot.play.battle.fights import BattleUpdate, BattleView
from bot.play.calls.calls import Call
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.state import SceneView
from bot.play.matches.state import Match
from bot.play.pace.away import GoneAway
from bot.play.pace.deadlines import Reminder
from bot.play.pace.open_things import Open, card_of
from bot.play.pace.playing_on import Pause, Subject, TimeIsUp
from bot.play.pace.unshown import MissedPlay
from bot.store.sheets import Order

_PAUSES: dict[Pause, str] = {
    "all away": "Everyone is away, so this is paused until a player moves.",
    "no votes": "Nobody has voted, so this is paused until a player does.",
    "no moves": "No player has moved, so this is paused until one does.",
}
_ORDERS: dict[Order, str] = {
    "attack": "attacks",
    "defend": "stands behind the shield",
    "flee": "tries to flee",
}


def what_is_open(thing: Open) -> str:
    if isinstance(thing, BattleView):
        return f"round {thing.battle.round}"
    if isinstance(thing, SceneView):
        return "the scene"
    if isinstance(thing, Call):
        return f"the call for {label_of(thing.score)}"
    return f"exchange {thing.exchange} of a match"


def _linked(subject: Subject) -> str:
    """What a notice is about, told apart from all else that is open, as a link to its card."""
    thing = subject.thing
    name = what_is_open(thing)
    if isinstance(thing, BattleView):
        name += f" of {escape(thing.battle.name) or 'the battle'}"
    elif isinstance(thing, SceneView):
        name += f" in {escape(thing.episode.title)}"
    else:
        name += f" #{thing.entry.number}"
    if subject.posted is None:
        return name
    return f"{name} ({message_link(subject.guild_id, subject.posted)})"


def wake_reply(result: Reminder | TimeIsUp | None) -> list[ReplyPart]:
    """What the bot posts unasked, halfway to a deadline or when it has come."""
    if result is None:
        return []
    if isinstance(result, Reminder):
        return [_reminder(result)]
    return time_is_up_reply(result)


def _reminder(reminder: Reminder) -> Card:
    thing = reminder.subject.thing
    players, name = players_of(thing.holding_up), _linked(reminder.subject)
    words = [mention(player) for player in players]
    outdates = []
    if reminder.is_anew:
        words.append("The bot lost track of the time, so you have more.")
        outdates.append(card_of(thing))
    words.append(f"{name[0].upper()}{name[1:]} waits for {few_names(thing.holding_up)}.")
    words.append(f"Time is up {when(reminder.due_at)}.")
    return Card(content=" ".join(words), pings=players, outdates=outdates)


def time_is_up_reply(up: TimeIsUp) -> list[ReplyPart]:
    """The card is redrawn first, and a new board comes last, so that it is the latest message."""
    redrawn, *posted = _redrawn(up.result)
    return [redrawn, _notice(up), *posted]


def _notice(up: TimeIsUp) -> Card:
    name = _linked(up.subject)
    if up.paused:
        return Card(content=f"Time is up for {name}. {_PAUSES[up.paused]}")
    words = []
    if up.played_for or up.left or up.first_entry is None:
        words.append(f"Time is up for {name}.")
    else:
        words.append(f"The bot played the rest of {name}.")
    if up.played_for:
        words.append(f"The bot played on for {few_names(up.played_for)}.")
    if up.left:
        words.append(f"It did not roll for {few_names(up.left)}, as that can doom.")
    if up.first_entry:
        words.append(_from_entry(up.first_entry))
    return Card(content=" ".join(words))


def _from_entry(number: int) -> str:
    return f"/log has it from #{number}."


def catch_up_card(missed: MissedPlay) -> Card:
    """All that the bot played at a deadline whose cards did not reach the channel."""
    lines = []
    for view in missed.entries:
        lines += [f"**{title(view, gm=False)}**", *body(view, gm=False), ""]
    words = "The bot played this at a deadline, and could not show it then."
    return Card(
        "What you missed",
        lines[:-1],
        content=f"{words} {_from_entry(missed.first_entry)}",
        outdates=missed.finished,
    )


def mention_the_bot_card(bot_id: int) -> Card:
    """For a private thread, where the bot user can post only once it has been added."""
    return Card(
        content=f"This thread is private, so mention {mention(bot_id)} here once to let the bot "
        "in. Until then it sends no reminder and plays nothing at a deadline: press **Go on**."
    )


def _redrawn(result: BattleUpdate | Call | Match | EpisodeUpdate) -> list[ReplyPart]:
    if isinstance(result, EpisodeUpdate):
        return episode_reply(result)
    if isinstance(result, BattleUpdate):
        return board_reply_unasked(result)
    if isinstance(result, Call):
        return [redraw_call(result)]
    return match_reply(result)


def away_reply(gone: GoneAway) -> list[ReplyPart]:
    order = _ORDERS[gone.sheet.away or "attack"]
    lines = [
        "Nobody pings or waits for this hero. Once the others have acted, the bot rolls for them, "
        f"and in a fight {order}. It never joins a battle, burns, or risks doom."
    ]
    footer = "The player's next move with this hero ends it."
    card = Card(dotted("Away", name_of(gone.sheet)), lines, footer, outdates=gone.cards)
    parts: list[ReplyPart] = [card]
    if gone.battle:
        parts += next_board(gone.battle)
    if gone.episode:
        parts += aftermath_reply(gone.episode)
    return parts
