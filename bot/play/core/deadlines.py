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
    return store.deadlines.find(card) if SECONDS[store.settings.turn_time] else None


def follow(store: GuildStore, entry: Entry) -> None:
    """Start the time for what an entry opens, and note that a person has moved in it."""
    if not SECONDS[store.settings.turn_time]:
        return
    by_bot = entry.details.by_bot
    for card in _concerned(entry):
        if policy_of(entry).deadline == "ends":
            store.deadlines.remove(card)
        elif policy_of(entry).deadline == "restarts":
            restart(store, card, entry.at, by_bot=by_bot)
        elif not by_bot:
            note_a_move(store, card, entry.at)


def note_a_move(store: GuildStore, card: SharedCard, now: datetime) -> None:
    """A person has moved, which ends any pause."""
    old = deadline_of(store, card)
    if not (old and old.due_at):
        restart(store, card, now, by_bot=False)
        old = deadline_of(store, card)
    if old and not old.has_moved:
        store.deadlines.save(old._replace(has_moved=True))


def _concerned(entry: Entry) -> list[SharedCard]:
    cards = [SharedCard("battle", battle_id) for battle_id in entry.battle_ids]
    if entry.details.episode and entry.kind in ("scene", "undo"):
        cards.append(SharedCard("episode", entry.details.episode))
    if call := entry.number if entry.kind == "call" else entry.details.call:
        cards.append(SharedCard("call", call))
    if match := entry.number if entry.kind == "match" else entry.details.match:
        cards.append(SharedCard("match", match))
    return cards


def restart(
    store: GuildStore, card: SharedCard, now: datetime, *, by_bot: bool, channel_id: int = 0
) -> None:
    """Give everyone the whole of the table's time, from now."""
    if not (seconds := SECONDS[store.settings.turn_time]):
        return
    old, at = store.deadlines.find(card), int(now.timestamp())
    misses = old.misses if old and by_bot and not old.has_moved else 0
    channel_id = channel_id or channel_of(store, card)
    store.deadlines.save(Deadline(card, channel_id, at, at + seconds, at + seconds // 2, misses))


def channel_of(store: GuildStore, card: SharedCard) -> int:
    """Where a battle, a call, a match or an episode is played."""
    if card.kind == "episode" and (game := store.playthroughs.get(card.id)):
        return game.channel_id
    found = (
        store.battles.get(card.id)
        if card.kind == "battle"
        else store.shared_cards.find(card) or store.journal.get(card.id)
    )
    return found.channel_id if found else 0
