"""Setting deadlines as entries are written. `bot/play/pace` acts on them."""

from datetime import datetime

from bot.play.core.policy import policy_of
from bot.store.campaigns import TurnTime
from bot.store.deadlines import Deadline
from bot.store.entry import Entry
from bot.store.guild import GuildStore
from bot.store.shared_cards import SharedCard

SECONDS: dict[TurnTime, int] = {
    "off": 0, "2m": 120, "10m": 600, "1h": 3600, "12h": 43_200, "1d": 86_400, "2d": 172_800,
}  # fmt: skip


def deadline_of(store: GuildStore, card: SharedCard) -> Deadline | None:
    """The deadline of a battle's round, a call, a match's exchange or a scene."""
    if SECONDS[store.settings.turn_time]:
        return store.deadlines.find(card)
    return None


def follow(store: GuildStore, entry: Entry) -> None:
    """Start the time for what an entry opens or resumes, and stop it for what the entry ends."""
    if not SECONDS[store.settings.turn_time]:
        return
    for card in _concerned(entry):
        if policy_of(entry).deadline == "ends":
            store.deadlines.remove(card)
        elif policy_of(entry).deadline == "restarts":
            restart(store, card, entry.at)
        elif not entry.details.by_bot:
            resume(store, card, entry.at)


def _concerned(entry: Entry) -> list[SharedCard]:
    cards = [SharedCard("battle", battle_id) for battle_id in entry.battle_ids]
    if entry.details.episode and entry.kind in ("scene", "resume", "aside", "undo"):
        cards.append(SharedCard("episode", entry.details.episode))
    if entry.kind == "call":
        cards.append(SharedCard("call", entry.number))
    elif entry.details.call:
        cards.append(SharedCard("call", entry.details.call))
    if entry.kind == "match":
        cards.append(SharedCard("match", entry.number))
    elif entry.details.match:
        cards.append(SharedCard("match", entry.details.match))
    return cards


def restart(store: GuildStore, card: SharedCard, now: datetime, *, channel_id: int = 0) -> None:
    """Give everyone the whole of the table's time, from now."""
    seconds = SECONDS[store.settings.turn_time]
    if not seconds:
        return
    at, channel_id = int(now.timestamp()), channel_id or channel_of(store, card)
    store.deadlines.save(
        Deadline(card, channel_id, set_at=at, due_at=at + seconds, wake_at=at + seconds // 2)
    )


def resume(store: GuildStore, card: SharedCard, now: datetime) -> None:
    """Start the time afresh, unless it is running."""
    deadline = deadline_of(store, card)
    if deadline is None or deadline.due_at is None:
        restart(store, card, now)


def note_a_move(store: GuildStore, card: SharedCard, now: datetime) -> None:
    """A player has moved in a scene, so at its deadline the bot may play on for the others."""
    resume(store, card, now)
    deadline = deadline_of(store, card)
    if deadline and not deadline.has_moved:
        store.deadlines.save(deadline._replace(has_moved=True))


def channel_of(store: GuildStore, card: SharedCard) -> int:
    """Where a battle, a call, a match or an episode is played."""
    if card.kind == "episode" and (game := store.playthroughs.get(card.id)):
        return game.channel_id
    if card.kind == "battle" and (battle := store.battles.get(card.id)):
        return battle.channel_id
    found = store.shared_cards.find(card) or store.journal.get(card.id)
    if not found:
        return 0
    return found.channel_id
