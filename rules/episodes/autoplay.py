"""Playing an episode with no table, through the same story engine and the same fights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.action import Attempt, act
from rules.battle.fight import Fight, Result
from rules.battle.fighter import Fighter
from rules.battle.forecast import MOST_ROUNDS, play_out
from rules.battle.join_and_end import join
from rules.beats import Beat, Doomed
from rules.berserk import rite
from rules.character import MOST_RAGE, Character
from rules.dice import Dice, Roll
from rules.episodes import contests, way_on
from rules.episodes.choices import open_choices, verdict_of
from rules.episodes.effects import cast_member
from rules.episodes.episode import Ending, Episode, SceneBattle, SceneCheck, SceneMatch
from rules.episodes.moments import (
    Checked,
    Faced,
    Fought,
    Joined,
    Matched,
    Moment,
    Opened,
    TookOffer,
    TookTheRite,
    Voted,
)
from rules.episodes.offers import offers_for, take_offer
from rules.episodes.perils import face, stop
from rules.episodes.players import Players
from rules.episodes.story import HeroId, Situation, StoryStep
from rules.matches import FORMS, count_leads
from rules.scratchpad import Outcome
from rules.settings import DEFAULTS, Settings, not_deadly

# A play is given up as endless after this many scenes, or this much work. A scene is one unit of
# work for each hero, a round of a battle one for each fighter, and a look at four offers one.
MOST_SCENES = 3000
MOST_WORK = 25_000
# Where a scene sets no `picks`, each hero takes this many offers at most.
USUAL_PICKS = 3


class PlayedOut(NamedTuple):
    # None if it did not end.
    ending: Ending | None
    # How it stood before the first scene, and at the end.
    first: Situation
    last: Situation
    # The key of each scene that opened, in order.
    opened: list[str]
    moments: list[Moment]
    work: int

    @property
    def deaths(self) -> int:
        return sum(hero.dead for hero in self.last.heroes.values())


def autoplay(
    episode: Episode,
    heroes: Sequence[Character],
    dice: Dice,
    players: Players,
    settings: Settings = DEFAULTS,
) -> PlayedOut:
    """Play an episode once, from its start. The heroes only attack, and never burn."""
    party = dict(enumerate(heroes, 1))
    now = Situation(episode, way_on.new_story(episode), party, settings=settings)
    play = _Play(now, dice, players, party_size=len(heroes))
    play.open(way_on.open_scene(now, episode.start, dice))
    while len(play.opened) <= MOST_SCENES and play.work <= MOST_WORK:
        if ending := play.scene():
            return PlayedOut(ending, now, stop(play.now).now, play.opened, play.moments, play.work)
    return PlayedOut(None, now, play.now, play.opened, play.moments, play.work)


@dataclass
class _Play:
    now: Situation
    dice: Dice
    players: Players
    party_size: int
    opened: list[str] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    work: int = 0
    # Those of the check, match or battle that is being played.
    beats: dict[HeroId, list[Beat]] = field(default_factory=dict)

    def note(self, moment: Moment) -> None:
        self.now = moment.now
        self.moments.append(moment)

    def follow(self, who: HeroId, outcome: Outcome) -> None:
        self.now = self.now.with_hero(who, outcome.character)
        self.beats.setdefault(who, []).extend(outcome.beats)

    def open(self, step: StoryStep) -> None:
        self.note(Opened(step.now, step.opened, step.deeds, beats=step.beats))
        self.opened += step.opened
        self.work += len(step.opened) * self.party_size

    def scene(self) -> Ending | None:
        """Play the scene that is open, and open the next. Returns the ending, if it has come."""
        self._replace_the_dead()
        self._face_everything()
        self._take_offers()
        if self.now.living and not self.now.ending:
            if self.now.scene.choices:
                self._vote()
                return None
            result = self._contest()
            self._face_everything()
            if self.now.living:
                self.open(way_on.go_on(self.now, self.dice, result))
                return None
        if self.now.ending:
            return self.now.ending
        self.open(way_on.all_have_died(self.now, self.dice))
        return None

    def _replace_the_dead(self) -> None:
        """Only where the story goes on after all have died. Nobody joins during a battle."""
        episode, scene = self.now.episode, self.now.scene
        if episode.if_all_die is None or episode.scenes[episode.if_all_die].end:
            return
        if scene.battle or scene.end or not scene.text:
            return
        while len(self.now.living) < self.party_size:
            who, hero = len(self.now.heroes) + 1, self.players.newcomer()
            self.now = self.now.with_hero(who, hero)
            if self.now.story.needs_a_hero:
                self.now = way_on.welcome(self.now, self.dice).now
            self.note(Joined(self.now, who, hero))

    def _face_everything(self) -> None:
        while self.now.story.perils:
            peril = self.now.story.perils[0]
            step = face(self.now, peril.hero, self.dice)
            self.note(Faced(step.now, peril, beats=step.beats))

    def _take_offers(self) -> None:
        if not self.now.scene.offers:
            return
        for who in self.now.living:
            for _ in range(self.now.scene.picks or USUAL_PICKS):
                places = []
                if who in self.now.living:
                    places = offers_for(self.now, who)
                self.work += 1 + len(self.now.scene.offers) // 4
                place = None
                if places:
                    place = self.players.offer(self.now, who, places)
                if place is None:
                    break
                step, text = take_offer(self.now, who, place, self.dice)
                self.note(TookOffer(step.now, who, place, text, beats=step.beats))
                self._face_everything()

    def _take_the_rite(self) -> None:
        scene, settings = self.now.scene, self.now.settings
        if not scene.effects.rite:
            return
        if scene.battle and not scene.battle.deadly:
            settings = not_deadly(settings)
        for who in self.now.fit:
            hero = self.now.heroes[who]
            if hero.rage < MOST_RAGE and self.players.takes_the_rite(self.now, who):
                roused = rite(hero, settings).character
                self.note(TookTheRite(self.now.with_hero(who, roused), who))

    def _vote(self) -> None:
        self._take_the_rite()
        shown = open_choices(self.now)
        choices = [each for each in shown if each.is_affordable]
        votes = {who: self.players.vote(self.now, who, choices) for who in self.now.living}
        if verdict := verdict_of(self.now, votes):
            self.note(Voted(self.now, shown, verdict))
            voters = [who for who, choice in votes.items() if choice == verdict.choice]
            self.open(way_on.choose(self.now, verdict.choice, self.dice, voters))

    def _contest(self) -> Result:
        self.beats = {}
        scene = self.now.scene
        if scene.battle:
            return self._battle(scene.battle)
        self._take_the_rite()
        if scene.check:
            return self._check(scene.check)
        if scene.match:
            return self._match(scene.match)
        return "win"

    def _rolling(self) -> list[HeroId]:
        able = contests.may_roll(self.now)
        if contests.all_roll(self.now.scene) or not able:
            return able
        who = self.players.roller(self.now, able)
        self.now = self.now.with_lead(who)
        return [who]

    def _roll(self, who: HeroId) -> Roll:
        hero = self.now.heroes[who]
        attempt = contests.attempt_of(self.now.scene, hero)
        outcome = act(hero, attempt, self.dice, self.now.settings)
        self.follow(who, outcome)
        return outcome.roll

    def _check(self, check: SceneCheck) -> Result:
        rolls = {who: self._roll(who) for who in self._rolling()}
        for who, roll in rolls.items():
            if paid := contests.pay_overreach(self.now.heroes[who], roll, check):
                self.follow(who, paid)
        result = contests.check_result(list(rolls.values()))
        self.note(Checked(self.now, rolls, result, beats=self.beats))
        return result

    def _match(self, match: SceneMatch) -> Result:
        rolling = self._rolling()
        rival = cast_member(self.now, match.against)
        if not rolling:
            self.note(Matched(self.now, None, match.form, rival, "lose"))
            return "lose"
        leads = count_leads(match.form, FORMS[match.form].goal, self._exchanges(rolling[0], rival))
        result = contests.match_result(leads.lead)
        self.note(Matched(self.now, rolling[0], match.form, rival, result, beats=self.beats))
        return result

    def _exchanges(self, who: HeroId, rival: Character) -> Iterator[tuple[Roll, Roll]]:
        attempt: Attempt = contests.attempt_of(self.now.scene, rival)
        while True:
            yield self._roll(who), act(rival, attempt, self.dice, self.now.settings).roll

    def _battle(self, battle: SceneBattle) -> Result:
        if not self.now.fit:
            self.note(Fought(self.now, [], [], 0, "lose"))
            return "lose"
        if battle.deadly:
            settings = self.now.settings
        else:
            settings = not_deadly(self.now.settings)
        enemies = contests.enemies_of(self.now, battle)
        allies = contests.allies_in_battle(self.now, len(enemies))
        furies = {who: join(self.now.heroes[who], settings) for who in self.now.fit}
        # As at the table, a hero whom the fury dooms comes only with a first attack, and so last.
        late = [who for who, fury in furies.items() if Doomed() in fury.beats]
        early = [who for who in furies if who not in late]
        for who in early:
            self.follow(who, furies[who])
        self._take_the_rite()

        first_foe = len(self.now.heroes) + 1
        foes = dict(enumerate([*(ally.character for ally in allies), *enemies], first_foe))
        everyone = {who: self.now.heroes[who] for who in early} | foes
        everyone |= {who: self.now.heroes[who] for who in late}
        fighters = {who: Fighter(character) for who, character in everyone.items()}
        fight = play_out(Fight(fighters, settings, fearless=battle.fearless), self.dice)

        self._wound_the_allies(fight, first_foe, len(allies))
        result = fight.result or "lose"
        if fight.round == 1:
            late = [who for who in late if who in fight.acted]
        for who in (*early, *late):
            self._see_the_end(who, fight.fighters[who].character, battle, result)
        rounds = min(fight.round, MOST_ROUNDS)
        heroes, is_stalemate = early + late, fight.result is None
        self.note(Fought(self.now, heroes, enemies, rounds, result, is_stalemate, beats=self.beats))
        self.work += rounds * len(fighters)
        return result

    def _wound_the_allies(self, fight: Fight, first: int, count: int) -> None:
        """The first `count` standing allies have fought, under numbers that begin at `first`."""
        fought = [fight.fighters[who].character for who in range(first, first + count)]
        allies = []
        for ally in self.now.allies:
            if fought and not ally.character.down:
                allies.append(ally._replace(character=fought.pop(0)))
            else:
                allies.append(ally)
        self.now = replace(self.now, allies=tuple(allies))

    def _see_the_end(
        self, who: HeroId, hero: Character, battle: SceneBattle, result: Result
    ) -> None:
        now = self.now
        outcome, perils = contests.see_the_battle_end(
            who, hero, result, self.dice, now.settings, deadly=battle.deadly
        )
        self.follow(who, outcome)
        if perils:
            self.now = self.now.with_story(replace(now.story, perils=(*now.story.perils, *perils)))
