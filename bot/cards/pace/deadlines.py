"""What the bot says of deadlines, and of a hero who goes away."""

from dataclasses import replace

from bot.cards.battle.board import board_reply, next_board
from bot.cards.calls.calls import redraw_call
from bot.cards.core.aftermath import aftermath_reply
from bot.cards.core.card import Card, ReplyPart
from bot.cards.core.deadlines import when
from bot.cards.core.words import dotted, few_names, mention, name_of, players_of
from bot.cards.episodes.scenes import episode_reply
from bot.cards.matches.matches import match_reply
from bot.formats.labels import label_of
from bot.play.battle.fights import BattleUpdate, BattleView
from bot.play.calls.calls import Call
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.state import SceneView
from bot.play.matches.state import Match
from bot.play.pace.away import GoneAway
from bot.play.pace.deadlines import Reminder, TimeIsUp
from bot.play.pace.open_things import Open, card_of
from bot.store.sheets import Order

_PAUSES = {
    "all away": "Everyone is away, so this is paused until a player moves.",
    "no votes": "Nobody has voted, so this is paused until a player does.",
    "no moves": "Nobody has moved for two turns, so this is paused until a player does.",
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


def wake_reply(result: Reminder | TimeIsUp | None) -> list[ReplyPart]:
    if isinstance(result, Reminder):
        return [_reminder(result)]
    return time_is_up_reply(result) if result else []


def _reminder(reminder: Reminder) -> Card:
    thing = reminder.thing
    players, what = players_of(thing.holding_up), what_is_open(thing)
    words = [
        *map(mention, players),
        "The bot lost track of the time, so you have more." * reminder.is_anew,
        f"{what[0].upper()}{what[1:]} waits for {few_names(thing.holding_up)}.",
        f"Time is up {when(reminder.due_at)}.",
    ]
    outdates = [card_of(thing)] if reminder.is_anew else []
    return Card(content=" ".join(filter(None, words)), pings=players, outdates=outdates)


def time_is_up_reply(up: TimeIsUp) -> list[ReplyPart]:
    """The card is redrawn first, and a new board comes last, so that it is the latest message."""
    redrawn, *posted = _redrawn(up.result)
    words = [
        "" if up.paused == "all away" else "Time is up.",
        f"The bot played on for {few_names(up.played_for)}." if up.played_for else "",
        f"It did not roll for {few_names(up.left)}, as that can doom." if up.left else "",
        _PAUSES[up.paused] if up.paused else "",
    ]
    notice = Card(content=" ".join(filter(None, words)))
    if up.paused:
        posted = [replace(each, pings=()) if isinstance(each, Card) else each for each in posted]
    return [redrawn, notice, *posted]


def _redrawn(result: BattleUpdate | Call | Match | EpisodeUpdate) -> list[ReplyPart]:
    if isinstance(result, EpisodeUpdate):
        return episode_reply(result)
    if isinstance(result, BattleUpdate):
        return board_reply(result)
    return [redraw_call(result)] if isinstance(result, Call) else match_reply(result)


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
