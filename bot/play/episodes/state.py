"""An episode as it stands: its scene, whom that waits for, and how it has come out."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from bot.play.battle.fights import BattleView
from bot.play.calls.calls import Call
from bot.play.core.entry_view import EntryView
from bot.play.episodes.takeaways import Takeaway
from bot.play.matches.state import Match
from bot.play.rolls.actions import Action
from bot.store.deadlines import Deadline
from bot.store.entry import Entry
from bot.store.kinds import EndDetails
from bot.store.playthroughs import Playthrough
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.battle.fight import Result
from rules.episodes import contests
from rules.episodes.choices import OpenChoice, Verdict, open_choices, verdict_of
from rules.episodes.episode import Episode, Scene
from rules.episodes.story import Situation

# In a scene that waits for all and has no choices, Go on is a vote for this.
GO_ON = 0


@dataclass(frozen=True)
class SceneView:
    game: Playthrough
    # What the story engine sees.
    now: Situation
    # The entry that opened this scene, or else the game.
    opening: EntryView
    # What has happened in the scene since, such as offers taken and perils faced.
    happenings: list[EntryView]
    # The dead included.
    members: list[Sheet]
    # Every character that the scene knows of, by id.
    cast: dict[int, Sheet]
    call: Call | None
    match: Match | None
    # The scene's battle while it is under way, and afterwards its end.
    battle: BattleView | None
    battle_end: Entry | None
    # Whether a GM's own battle is under way in its channel. The scene waits for that.
    waits_for_a_gms_battle: bool
    # After an undo it waits for Go on, or it would do the same again at once.
    is_held: bool
    # When the present wait began, unless that is a match's.
    since: datetime
    deadline: Deadline | None
    # The table's latest entry. Buttons carry it, so that a double click can be told.
    as_of: int
    # Once it has ended: what each hero takes away.
    takeaways: Mapping[int, Takeaway]

    @property
    def card(self) -> SharedCard:
        return SharedCard("episode", self.game.id)

    @property
    def episode(self) -> Episode:
        return self.now.episode

    @property
    def scene(self) -> Scene:
        return self.now.scene

    @cached_property
    def party(self) -> list[Sheet]:
        return [hero for hero in self.members if hero.can_roll]

    @property
    def fit(self) -> list[Sheet]:
        return [hero for hero in self.members if hero.can_fight]

    @property
    def in_peril(self) -> list[Sheet]:
        """The heroes who have something to face."""
        perils = {peril.hero for peril in self.now.story.perils}
        return [hero for hero in self.party if hero.id in perils]

    @property
    def is_in_play(self) -> bool:
        """Whether a scene is open, and no battle has the party's attention."""
        if self.game.over or self.game.is_gathering:
            return False
        return not (self.battle or self.waits_for_a_gms_battle)

    @property
    def takes_moves(self) -> bool:
        """Whether the party may now vote, roll or go on."""
        return self.is_in_play and bool(self.party) and not self.in_peril

    @cached_property
    def choices(self) -> list[OpenChoice]:
        if not self.takes_moves:
            return []
        return open_choices(self.now)

    @property
    def is_by_vote(self) -> bool:
        return bool(self.scene.choices) or self.scene.waits_for_all

    @property
    def voters(self) -> list[Sheet]:
        """One hero for each player."""
        return list({hero.owner_id: hero for hero in self.party}.values())

    @cached_property
    def votes(self) -> dict[int, int]:
        """Each voter's choice. A vote for what has since closed, or grown too dear, has lapsed."""
        possible = [each.place for each in self.choices if each.is_affordable] or [GO_ON]
        voters = [hero.id for hero in self.voters]
        return {
            vote.character: vote.choice
            for vote in self.game.votes
            if vote.character in voters and vote.choice in possible
        }

    @property
    def yet_to_act(self) -> list[Sheet]:
        """Those whose Face it, vote or roll the scene still takes, the away included."""
        if not self.is_in_play:
            return []
        if not self.takes_moves:
            return self.in_peril
        if self.is_by_vote:
            return [hero for hero in self.voters if hero.id not in self.votes]
        if rolled := self.call or self.match:
            return [hero for hero in rolled.waiting if hero in self.party]
        return [self.cast[who] for who in contests.may_roll(self.now)]

    @property
    def awaited(self) -> list[Sheet]:
        return [hero for hero in self.yet_to_act if not hero.away]

    @property
    def is_settled(self) -> bool:
        """Whether it has come out by itself, and needs no Go on."""
        if not self.takes_moves:
            return False
        if self.is_by_vote:
            return verdict_of(self.now, self.votes, len(self.awaited)) is not None
        if self.scene.check:
            return self.call is not None and not self.awaited
        if self.scene.match:
            return not self.yet_to_act
        return self.scene.battle is not None

    @property
    def is_ready(self) -> bool:
        """Whether nothing is left but to go on."""
        return self.is_settled or (self.takes_moves and not (self.is_by_vote or self.yet_to_act))

    @property
    def verdict(self) -> Verdict | None:
        """How the vote comes out if nobody more is waited for. It needs one vote."""
        return verdict_of(self.now, self.votes)

    @property
    def result(self) -> Result:
        """How its check, match or battle comes out if nobody more is waited for."""
        if self.call:
            return contests.check_result([answer.roll for answer in self.call.answers])
        if self.match:
            if self.match.outcome.winner == self.match.sides[0].id:
                return "win"
            return "lose"
        if self.battle_end:
            return self.battle_end.details_as(EndDetails).result or "lose"
        return "lose"

    @property
    def lacks_a_vote(self) -> bool:
        """Whether it cannot go on without the silent, since nobody has chosen."""
        return self.takes_moves and bool(self.scene.choices) and not self.votes

    @property
    def burns(self) -> list[Action]:
        rolls: list[Action] = []
        if self.call:
            rolls = self.call.answers
        elif self.match:
            rolls = self.match.burns
        heroes = [hero for hero in self.party if not hero.away]
        return [each for each in rolls if each.can_burn and each.view.sheet in heroes]

    @property
    def holding_up(self) -> list[Sheet]:
        """The heroes for whose players it waits: to act, to burn or to go on."""
        if not self.is_ready:
            return self.awaited
        if self.game.guided:
            return []
        burning = [each.view.sheet for each in self.burns]
        return burning or [hero for hero in self.party if not hero.away]

    @property
    def waiting_since(self) -> datetime:
        """When the wait began or, in a match, its last exchange was rolled."""
        rolled = self.match.latest if self.match else []
        return max([self.since, *(each.view.at for each in rolled)])
