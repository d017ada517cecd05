"""An episode as it stands: its scene, whom that waits for, and how it has come out."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from bot.formats.gear import name_among
from bot.play.battle.fights import BattleView, view_of
from bot.play.calls.calls import Call, load_call
from bot.play.core.context import GameContext
from bot.play.core.deadlines import deadline_of
from bot.play.core.entry_view import EntryView
from bot.play.core.refusal import Refusal
from bot.play.core.roster import episode_here
from bot.play.episodes.files import episode_of
from bot.play.matches.state import Match, load_match
from bot.play.rolls.actions import Action
from bot.store.deadlines import Deadline
from bot.store.entry import Entry
from bot.store.kinds import EndDetails
from bot.store.playthroughs import Playthrough
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.action import Attempt, Edge
from rules.battle.fight import Result
from rules.character import Character
from rules.episodes import scenes as rule
from rules.episodes.episode import Episode, Scene
from rules.gear import combined
from rules.matches import FORMS
from rules.scores import Score


@dataclass(frozen=True)
class SceneView:
    game: Playthrough
    episode: Episode
    # The entry that opened this scene, or else the game, or that stopped it.
    opening: EntryView
    # The dead included.
    members: list[Sheet]
    call: Call | None
    match: Match | None
    # The scene's battle while it is under way, and afterwards its end.
    battle: BattleView | None
    battle_end: Entry | None
    # After an undo it waits for Go on, or it would do the same again at once.
    is_held: bool
    deadline: Deadline | None
    # The table's latest entry. Buttons carry it, so that a double click can be told.
    as_of: int

    @cached_property
    def scenes(self) -> list[Scene]:
        return list(self.episode.scenes.values())

    @property
    def scene(self) -> Scene | None:
        return None if self.game.scene is None else self.scenes[self.game.scene]

    @property
    def party(self) -> list[Sheet]:
        return [hero for hero in self.members if hero.can_roll]

    @property
    def fit(self) -> list[Sheet]:
        return [hero for hero in self.members if hero.can_fight]

    @property
    def choices(self) -> list[int]:
        visited = (self.scenes[place] for place in self.game.visited)
        return rule.open_choices(self.scene, visited) if self.scene else []

    @property
    def voters(self) -> list[Sheet]:
        """One hero for each player."""
        return list({hero.owner_id: hero for hero in self.party}.values())

    @property
    def votes(self) -> list[tuple[Sheet, int]]:
        cast = {vote.character: vote.choice for vote in self.game.votes}
        return [(hero, cast[hero.id]) for hero in self.voters if hero.id in cast]

    @property
    def yet_to_act(self) -> list[Sheet]:
        """Those whose vote or roll the scene still takes, the away included."""
        if self.scene and self.scene.choices:
            return [hero for hero in self.voters if hero not in (each for each, _ in self.votes)]
        if rolled := self.call or self.match:
            return [hero for hero in rolled.waiting if hero in self.party]
        if self.scene and self.scene.check:
            return self.party
        return self.fit if self.scene and self.scene.match else []

    @property
    def awaited(self) -> list[Sheet]:
        return [hero for hero in self.yet_to_act if not hero.away]

    @property
    def result(self) -> Result | int | None:
        """How it has come out by itself, if it has: for choices, the place of the one chosen."""
        scene = self.scene
        if scene is None or self.game.over or scene.next or self.battle:
            return None
        if scene.choices:
            return rule.winning_choice([(h.character, c) for h, c in self.votes], len(self.awaited))
        is_open = (self.awaited or not self.call) if scene.check else self.yet_to_act
        return None if is_open else self.result_so_far

    @property
    def result_so_far(self) -> Result | int | None:
        """How it comes out if nobody more is waited for. A vote needs one vote."""
        if self.choices:
            return rule.winning_choice([(hero.character, c) for hero, c in self.votes], awaited=0)
        if self.call:
            return rule.check_result([answer.roll for answer in self.call.answers])
        if self.match:
            return "win" if self.match.outcome.winner == self.match.sides[0].id else "lose"
        if self.battle_end:
            return self.battle_end.details_as(EndDetails).result
        return "win" if self.scene and self.scene.next else "lose"

    @property
    def burns(self) -> list[Action]:
        rolls = self.call.answers if self.call else self.match.burns if self.match else []
        heroes = [hero for hero in self.party if not hero.away]
        return [each for each in rolls if each.can_burn and each.view.sheet in heroes]

    @property
    def is_ready(self) -> bool:
        """Whether nothing is left but to go on."""
        return self.result is not None or bool(
            self.scene and self.scene.next and not self.game.over
        )

    @property
    def holding_up(self) -> list[Sheet]:
        """The heroes for whose players it waits: to act, to burn or to go on."""
        if not self.is_ready:
            return self.awaited
        burning = [each.view.sheet for each in self.burns]
        return [] if self.game.guided else burning or [h for h in self.party if not h.away]

    @property
    def waiting_since(self) -> datetime:
        """When the scene opened or, in a match, its last exchange was rolled."""
        rolled = self.match.latest if self.match else []
        return max([self.opening.at, *(each.view.at for each in rolled)])

    def attempt(self, hero: Character, *, prayer: bool = False) -> Attempt:
        """What this hero rolls in the scene's check or match."""
        if self.scene and (check := self.scene.check):
            is_skilled = check.skill and name_among(check.skill, hero.skills)
            edge = combined(check.edge, Edge.ADVANTAGE if is_skilled else None)
            return Attempt(check.ability, edge, prayer)
        form = self.scene.match.form if self.scene and self.scene.match else "test"
        return Attempt(FORMS[form].score or Score.BODY, prayer=prayer)


def find_playthrough(ctx: GameContext, number: int | None) -> Playthrough:
    """The game that a control names, or else this channel's."""
    game = ctx.store.playthroughs.get(number) if number else episode_here(ctx)
    if game is None or game.over:
        cause = "That episode is over" if number else "There is no episode in this channel"
        raise Refusal(f"{cause}: start one with Play now, in /help.")
    return game


def current_scene(ctx: GameContext, number: int | None, scene_entry: int = 0) -> SceneView:
    """A game under way. `scene_entry` is a control's, which must never reach into another scene."""
    game = find_playthrough(ctx, number)
    if scene_entry not in (0, game.scene_entry or game.id):
        raise Refusal("That scene has passed: use the latest, or post it with /episode status.")
    return scene_of(ctx, game)


def scene_of(ctx: GameContext, game: Playthrough) -> SceneView:
    """Load a game's scene, with the call, match or battle that it is played by."""
    store, journal = ctx.store, ctx.store.journal
    number, last = game.scene_entry or game.id, journal.last_touch(game.id, "episode")
    entries = {entry.number: entry for entry in journal.load({number, last})}
    cast = store.sheets.get({*game.party, *entries[number].character_ids})
    battle = store.battles.get(game.battle) if game.battle else None
    has_ended = battle is not None and battle.over
    ends = journal.load(journal.live_after("battle", game.battle or 0, 0, 1)) if has_ended else []
    return SceneView(
        game,
        episode_of(ctx, game.file),
        EntryView.of(entries[number], cast, for_gm=False),
        [cast[who] for who in game.party if not cast[who].deleted],
        replace(load_call(ctx, game.call), deadline=None) if game.call else None,
        replace(load_match(ctx, game.match), deadline=None) if game.match else None,
        view_of(ctx, battle) if battle and not has_ended else None,
        next((each for each in ends if each.kind == "end"), None),
        is_held=last in entries and entries[last].kind == "undo",
        deadline=deadline_of(store, SharedCard("episode", game.id)),
        as_of=store.last_entry,
    )


def reloaded(ctx: GameContext, game: Playthrough) -> SceneView:
    """The scene after more has been recorded of this game."""
    return scene_of(ctx, ctx.store.playthroughs.get(game.id) or game)


def own_heroes_in(ctx: GameContext, view: SceneView) -> list[Sheet]:
    """The caller's living heroes in the party, of whom there must be one."""
    if own := list(filter(ctx.owns, view.party)):
        return own
    raise Refusal("No living hero of yours is in this episode: press Join first.")
