"""The cards of a campaign's own episode files."""

from bot.cards.core.card import Button, Card
from bot.cards.core.control_id import ControlId
from bot.cards.core.words import counted, dotted, escape
from bot.cards.episodes.words import danger_line, party_size
from bot.play.core.entry_view import EntryView
from rules.episodes.episode import Episode


class TryOutButton(ControlId, prefix="episode.test"):
    # The entry that added the file.
    number: int


def added_card(added: tuple[EntryView, Episode]) -> Card:
    """In private, since anyone can open the upload of a command that answers in public."""
    view, episode = added
    lines = [
        f"{counted(len(episode.scenes), 'scene')}, for {party_size(episode)}.",
        danger_line(episode),
        "It is now under **Play now**, and in /episode start.",
    ]
    title = dotted("Added", escape(episode.title))
    controls = [Button("Test it", TryOutButton(view.number))]
    return Card(title, lines, f"#{view.number}", controls=controls, private=True)
