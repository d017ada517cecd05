"""A table file's games. Each field must fit the game's episode, its characters and its journal."""

import json
from collections.abc import Collection, Iterable, Mapping

from bot.play.table.file.record_readers import require_keys
from bot.play.table.file.records import Json, StateRecord
from bot.play.table.file.renumbering import Renumbering
from bot.store.entry import EXISTS, Entry
from bot.store.kinds import EntryKind
from bot.store.playthroughs import Playthrough
from bot.store.sheets import Sheet
from rules.episodes.episode import Episode, Scene
from rules.episodes.story import Story
from rules.scores import MANIAS

_HAPPENINGS: tuple[EntryKind, ...] = ("offer", "face", "spare", "welcome")
_MOST_VISITS = 10**9
_FIELDS = Playthrough(0, 0, 0).fields()


def read_playthrough(record: StateRecord, new: Renumbering) -> Playthrough:
    """A game of an episode, with its references renumbered."""
    require_keys(dict.fromkeys(_FIELDS), record.state)
    state = new.fields(Playthrough, {name: record.state[name] for name in _FIELDS})
    return _with_fields(Playthrough(new.entry(record.id), record.channel_id, file=0), state)


def _with_fields(game: Playthrough, fields: Json) -> Playthrough:
    """Changes are stored as they come, so a "2" must be refused and not read as 2."""
    changed = game.with_fields(fields)
    written = changed.fields()
    for name, value in fields.items():
        if json.dumps(written[name], sort_keys=True) != json.dumps(value, sort_keys=True):
            require_keys(written[name], value)
            raise ValueError(f"{name} is not written as the bot writes it")
    return changed


def _require(**fits: bool) -> None:
    for field, holds in fits.items():
        if not holds:
            raise ValueError(f"{field} does not fit its game")


def _are_places(places: Iterable[int | None], among: Collection[object]) -> bool:
    return all(place is None or 0 <= place < len(among) for place in places)


class GameChecker:
    """Show it each entry first. Its checks raise ValueError, with the name of the field."""

    def __init__(
        self,
        cast: Mapping[int, Sheet],
        battles: Mapping[int, int | None],
        episodes: Mapping[int, Episode],
    ) -> None:
        """`battles` has the game that each is part of, and `episodes` is by the files' numbers."""
        self._cast, self._battles, self._episodes = cast, battles, episodes
        # The kind of each entry that is part of a game, and that game.
        self._entries: dict[int, tuple[EntryKind, int]] = {}

    def note(self, entry: Entry) -> None:
        if entry.details.episode is None:
            return
        self._entries[entry.number] = entry.kind, entry.details.episode
        if entry.kind in ("offer", "face"):
            _require(parts=bool(entry.character_ids) and self._are_heroes(entry.character_ids[:1]))
        for change in entry.changes:
            # A scene's card reads from its entries how far each counter has moved.
            if change.subject == "episode" and "story" in change.fields and entry.kind != "episode":
                sides = [
                    _with_fields(Playthrough(0, 0, 0), {"story": side}).story
                    for side in change.fields["story"]
                ]
                _require(counters=len(sides[0].counters) == len(sides[1].counters))

    def before(self, game: Playthrough, changes: Json) -> Playthrough:
        """The game as undoing these changes would leave it, which must be playable too."""
        if EXISTS in changes:
            return game
        earlier = _with_fields(game, {name: pair[0] for name, pair in changes.items()})
        _require(file=earlier.file == game.file)
        self.check(earlier)
        return earlier

    def check(self, game: Playthrough) -> None:
        _require(file=game.file in self._episodes)
        episode = self._episodes[game.file]
        self._check_story(game.story, episode)
        self._check_company(game, episode)
        self._check_entries(game)
        if game.story.scene is None:
            scene = Scene()
        else:
            scene = episode.scene_at(game.story.scene)
        _require(
            aside=game.has_begun or not game.aside,
            ending=game.ending is None or (game.over and game.ending == scene.end),
            # Go on is a vote too, for the first place.
            votes=_are_places((vote.choice for vote in game.votes), scene.choices or [None]),
            call=game.call is None or scene.check is not None,
            match=game.match is None or scene.match is not None,
            battle=game.battle is None
            or (scene.battle is not None and self._battles[game.battle] == game.id),
        )

    def _check_story(self, story: Story, episode: Episode) -> None:
        scenes, most = episode.scenes, [counter.most for counter in episode.counters.values()]
        picks = (*story.picks, *story.used_up)
        _require(
            visits=_are_places(story.visits, scenes)
            and all(0 < count <= _MOST_VISITS for count in story.visits.values())
        )
        _require(
            scene=story.scene in story.visits or (story.scene is None and not story.visits),
            flags=_are_places(story.flags, episode.flag_places),
            counters=len(story.counters) == len(most)
            and all(0 <= count <= top for count, top in zip(story.counters, most, strict=True)),
            lead=self._has_its_lead(story, episode),
            perils=self._are_heroes(peril.hero for peril in story.perils)
            and all(peril.mania in (None, *MANIAS) for peril in story.perils)
            and (story.scene is not None or not story.perils),
            picks=all(
                pick.scene in story.visits
                and _are_places([pick.offer], episode.scene_at(pick.scene).offers)
                for pick in picks
            ),
            fatal_scene=story.fatal_scene is None
            or (story.fatal_scene in story.visits and episode.if_all_die is not None),
            needs_a_hero=story.fatal_scene is not None or not story.needs_a_hero,
        )

    def _has_its_lead(self, story: Story, episode: Episode) -> bool:
        """The scene of `if_all_die` may name the last who led. Release 2.0.0 had neither."""
        if story.lead is None:
            return story.scene is None or episode.if_all_die is None
        return self._are_heroes([story.lead])

    def _check_company(self, game: Playthrough, episode: Episode) -> None:
        _require(
            party=self._are_heroes(game.party) and _are_distinct(game.party),
            earlier_party=self._are_heroes(game.earlier_party)
            and _are_distinct(game.earlier_party),
            allies=all(self._cast[who].character.is_foe for who in game.allies)
            and _are_distinct(game.allies),
            ally_roles=len(game.ally_roles) == len(game.allies)
            and _are_places(game.ally_roles, episode.cast),
        )

    def _check_entries(self, game: Playthrough) -> None:
        def is_its(number: int | None, *kinds: EntryKind) -> bool:
            return number is None or self._entries.get(number) in [(k, game.id) for k in kinds]

        _require(
            id=is_its(game.id, "episode"),
            scene_entry=is_its(game.scene_entry, "scene")
            and game.has_begun == (game.scene_entry is not None),
            since=game.since is not None or not game.has_begun,
            taken_up=is_its(game.taken_up, "take_up"),
            told=all(is_its(number, *_HAPPENINGS) for number in game.told),
            call=is_its(game.call, "call"),
            match=is_its(game.match, "match"),
        )

    def _are_heroes(self, ids: Iterable[int]) -> bool:
        return not any(self._cast[who].character.is_foe for who in ids)


def _are_distinct(ids: Collection[int]) -> bool:
    return len(set(ids)) == len(ids)
