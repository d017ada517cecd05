"""What matters in the entries of episodes."""

from collections.abc import Iterator

from bot.play.story import events as e
from bot.play.story.passages import Passage
from bot.store.entry import Entry
from bot.store.kinds import SceneDetails
from bot.store.scene_words import SceneWords


class EpisodesSoFar:
    def __init__(self) -> None:
        # By each playthrough's id: its title, and that of its latest scene once it has begun.
        self._titles: dict[int | None, str] = {}
        self._scenes: dict[int | None, str] = {}

    def scene_of(self, entry: Entry) -> str:
        """The title of the scene in which an entry was made, if it was in one."""
        return self._scenes.get(entry.details.episode, "")

    def opened_by(self, source: e.Source, entry: Entry, passage: Passage) -> Iterator[e.Event]:
        """What is told before an entry's effects on the heroes."""
        game = entry.details.episode
        if entry.kind == "episode":
            self._titles[game] = entry.text
        if entry.kind != "scene":
            return
        if game in self._titles and game not in self._scenes:
            yield e.EpisodeBegan(source, self._titles[game])
        told = _as_text(entry, passage)
        # A scene's entry holds the choice that was made in the scene before it.
        if told.choice:
            yield e.Chose(source, self.scene_of(entry), told.choice)
        self._scenes[game] = told.title or self.scene_of(entry)
        if entry.text:
            yield e.SceneOpened(source, told)
        cast = [passage.cast[who] for who in entry.character_ids]
        heroes = [sheet for sheet in cast if not sheet.character.is_foe]
        doers = [hero for hero in heroes if "deeds" in entry.fields_of(hero.id)]
        if told.deed and doers:
            yield e.Deed(source, doers, told.deed)

    def ended_by(self, source: e.Source, entry: Entry, passage: Passage) -> Iterator[e.Event]:
        """What is told after them."""
        details = entry.details
        if isinstance(details, SceneDetails) and details.ending and details.episode in self._scenes:
            scene = _as_text(entry, passage).title
            title = self._titles.get(details.episode, "")
            yield e.EpisodeEnded(source, title, details.ending, scene)


def _as_text(entry: Entry, passage: Passage) -> e.SceneText:
    """An entry's words, with its heroes named."""
    words = SceneWords.of(entry)

    def name_of(who: int) -> str:
        return passage.cast[who].name or "Someone erased"

    title, choice, body = (each.naming(name_of) for each in (words.title, words.choice, words.body))
    return e.SceneText(title, choice, words.deed, body)
