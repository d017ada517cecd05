"""From entries to a story. It is pure: no store, no clock and no dice."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from bot.play.core.policy import policy_of
from bot.play.matches.state import MatchOutcome, outcome_of, puts_out
from bot.play.story import events as e
from bot.play.story.battles import BattleSoFar, told_blow
from bot.play.story.episodes import EpisodesSoFar
from bot.play.story.events import Progress, Story
from bot.play.story.moments import moments_of
from bot.play.story.passages import Passage
from bot.store.entry import EXISTS, Entry, Part
from bot.store.kinds import CallDetails, MatchDetails
from bot.store.sheets import Sheet
from bot.store.skill_note import split_skill
from bot.store.speech import SpeechText
from rules import Character, Score
from rules import beats as b
from rules.battle.blows import Blow, blow_in, kills
from rules.copying import amended
from rules.scores import ABILITIES, MANIAS

# The fields whose net change is told. Pathos is worked out from some of them.
FOLLOWED = ("deeds", "madness", *ABILITIES, *MANIAS, "wounds", "blessings", "curses")
# These move a hero's record, and with the rest they say who is down, and on which side.
_SCORED = (*FOLLOWED, "pathos_earned")
_TRACKED = (*_SCORED, "rage", "dead", "ally")


def tell(passages: Iterable[Passage]) -> Story:
    """Turn pages of the journal into a story."""
    teller = Teller()
    for passage in passages:
        teller.read(passage)
    return teller.finish()


class Teller:
    """`tell`, a passage at a time, so that a whole journal need never be in memory."""

    def __init__(self) -> None:
        self.story = Story()
        self._battles: dict[int, BattleSoFar] = {}
        # By the number of each match under way: its entries, the opening first, and its sides.
        self._matches: dict[int, list[Entry]] = {}
        self._rivals: dict[int, list[Sheet]] = {}
        # Each character as the entries so far have left them.
        self._then: dict[int, Character] = {}
        # For each hero who has not been healed since: the blow that felled them, or the latest.
        self._blows: dict[int, e.ToldBlow] = {}
        # For each who is down: the blow that felled them, and whoever has it as a kill.
        self._fellings: dict[int, tuple[Blow, Sheet]] = {}
        self._killed: set[int] = set()
        self._episodes = EpisodesSoFar()
        # By the number of each call that is told.
        self._calls: dict[int, e.Called] = {}

    def read(self, passage: Passage) -> None:
        """Add what matters in each entry to the story."""
        for entry in passage.entries:
            source = e.Source(entry.number, entry.at)
            for who in entry.character_ids:
                self._follow(entry, passage.cast[who])
            self._read_wounds(source, entry, passage)
            self._read_a_battle(source, entry, passage)
            self._read_the_table(source, entry, passage)
            self._read_matches(source, entry, passage)
            self._read_calls(source, entry, passage)
            self.story.events.extend(self._episodes.opened_by(source, entry, passage))
            for part in entry.parts:
                sheet = passage.cast.get(part.character_id or 0)
                if sheet and not sheet.character.is_foe:
                    self.story.events.extend(moments_of(source, entry, part, sheet))
                    self._read_a_death(source, entry, part, sheet)
            self.story.events.extend(self._episodes.ended_by(source, entry, passage))

    def finish(self) -> Story:
        """The story, with each call and each unfinished battle told as far as it has come."""
        so_far = (each.event(self._then, is_over=False) for each in self._battles.values())
        self.story.events.extend(each for each in so_far if each.foes or each.felled)
        self.story.events.extend(self._calls.values())
        self.story.events.sort(key=lambda event: event.number)
        return self.story

    def _read_a_battle(self, source: e.Source, entry: Entry, passage: Passage) -> None:
        battle = passage.battles.get(next(iter(entry.battle_ids), 0))
        # An overreach can be used after its battle has ended.
        if battle is None or (entry.kind == "overreach" and battle.id not in self._battles):
            return
        so_far = self._battles.setdefault(battle.id, BattleSoFar(battle, source))
        so_far.latest, so_far.round = source, entry.details.round
        so_far.cast |= {who: passage.cast[who] for who in entry.character_ids}
        so_far.is_called_off = battle.id in passage.called_off
        so_far.read(entry)
        if entry.kind == "battle":
            self.story.events.append(e.BattleBegan(source, battle.id, battle.name))
        elif entry.kind == "end":
            self.story.events.append(self._battles.pop(battle.id).event(self._then, is_over=True))
        elif entry.details.episode and policy_of(entry).closes:
            self.story.events.append(self._battles.pop(battle.id).event(self._then, is_over=False))

    def _read_the_table(self, source: e.Source, entry: Entry, passage: Passage) -> None:
        events, cast = self.story.events, [passage.cast[who] for who in entry.character_ids]
        if entry.kind == "note" and entry.text:
            events.append(e.Note(source, entry.text))
        elif entry.kind == "say" and entry.text:
            if cast:
                events.append(e.Speech(source, cast[0], entry.text))
            else:
                events.append(e.Speech(source, *SpeechText.of(entry.text)))
        elif entry.kind == "give":
            events.append(e.Gift(source, cast[0], cast[1], entry.gear_gained_by(cast[1].id)))
        elif entry.kind == "share":
            events.append(_shared(source, entry, cast))
        elif entry.kind == "deed":
            events.append(e.Deed(source, cast, entry.text))
        elif _is_a_roll(entry, cast):
            self.story.rolls.append(entry.number)

    def _read_calls(self, source: e.Source, entry: Entry, passage: Passage) -> None:
        if entry.kind == "call":
            action, _ = split_skill(entry.text)
            if action or entry.details.episode:
                score, scene = entry.details_as(CallDetails).score, self._episodes.scene_of(entry)
                self._calls[entry.number] = e.Called(source, score, action, scene)
        elif entry.details.call in self._calls and policy_of(entry).is_action:
            call, hero = self._calls[entry.details.call], passage.cast[entry.character_ids[0]]
            if b.last_roll(entry.beats).success:
                call = replace(call, succeeded=[*call.succeeded, hero])
            else:
                call = replace(call, failed=[*call.failed, hero])
            self._calls[call.number] = call

    def _read_wounds(self, source: e.Source, entry: Entry, passage: Passage) -> None:
        if blow := blow_in(entry.parts):
            told = told_blow(blow, passage.cast, passage.battles.get(entry.details.battle or 0))
            if blow.felled and told.by and not told.by.character.is_foe:
                self._fellings[blow.target] = blow, told.by
            if not told.target.character.is_foe:
                earlier = self._blows.get(blow.target)
                if not (earlier and earlier.felled):
                    self._blows[blow.target] = told
                if blow.felled:
                    self.story.events.append(e.Felled(source, told, entry.details.battle))
        for who in entry.character_ids:
            self._count_a_kill(entry, who)
            before, after = entry.fields_of(who).get("wounds", (0, 0))
            if after < (before or 0) and not self._then[who].down:
                self._blows.pop(who, None)
                self._fellings.pop(who, None)

    def _count_a_kill(self, entry: Entry, who: int) -> None:
        """A hero who was felled is a kill only once dead, and a foe no longer once healed."""
        if who not in self._fellings:
            return
        blow, killer = self._fellings[who]
        is_a_kill = kills([blow], self._then).total() > 0
        if is_a_kill and who not in self._killed:
            self._killed.add(who)
            self._note_progress(entry, killer, {"kills": 1})
        elif not is_a_kill and who in self._killed:
            self._killed.remove(who)
            self._note_progress(entry, killer, {"kills": -1})

    def _read_matches(self, source: e.Source, entry: Entry, passage: Passage) -> None:
        if entry.kind == "match":
            sides = entry.details_as(MatchDetails).sides
            self._matches[entry.number] = [entry]
            self._rivals[entry.number] = [passage.cast[who] for who in sides]
        for number, so_far in list(self._matches.items()):
            sides = so_far[0].details_as(MatchDetails).sides
            is_out = any(puts_out(entry, who) for who in sides if who in entry.character_ids)
            if entry.details.match != number and not is_out:
                continue
            so_far.append(entry)
            opening, *since = so_far
            outcome = outcome_of(opening, since)
            if outcome.over:
                del self._matches[number]
                rivals = self._rivals.pop(number)
                if not outcome.is_closed:
                    self.story.events.append(_match_ended(source, opening, rivals, outcome))

    def _read_a_death(self, source: e.Source, entry: Entry, part: Part, hero: Sheet) -> None:
        if entry.fields_of(hero.id).get("dead") != [False, True]:
            return
        died = [beat for beat in part.beats if isinstance(beat, b.Died)]
        cause: Literal["doom", "wounds", "ruled"] = "ruled"
        if died and died[0].cause != "fate":
            cause = died[0].cause
        blow = self._blows.pop(hero.id, None)
        was_felled = blow is not None and blow.felled
        is_fatal = cause == "wounds" or (cause == "ruled" and was_felled)
        fatal = blow if is_fatal else None
        self.story.events.append(e.Death(source, hero, cause, fatal, entry.parts.index(part)))

    def _follow(self, entry: Entry, sheet: Sheet) -> None:
        """Keep a character as this entry left them, and note how far it moved a hero."""
        fields = entry.fields_of(sheet.id)
        pairs = {name: fields[name] for name in _TRACKED if name in fields}
        known = self._then.get(sheet.id) or _before_the_story(sheet.character)
        after = known
        if pairs:
            after = amended(known, {name: new for name, (_, new) in pairs.items()})
        # An erased character's changes are gone, and only its beats tell that it fell.
        own_parts = (part for part in entry.parts if part.character_id == sheet.id)
        if sheet.deleted and any(b.Fell() in part.beats for part in own_parts):
            after = amended(after, {"wounds": max(after.wounds, after.full_hit_points)})
        self._then[sheet.id] = after
        if sheet.character.is_foe or pairs.keys().isdisjoint(_SCORED):
            return
        moved = {}
        if EXISTS not in fields:
            before = amended(known, {name: old for name, (old, _) in pairs.items()})
            moved = {name: new - old for name, (old, new) in pairs.items() if name in FOLLOWED}
            moved["pathos"] = after.score(Score.PATHOS) - before.score(Score.PATHOS)
        self._note_progress(entry, sheet, moved)

    def _note_progress(self, entry: Entry, hero: Sheet, moved: dict[str, int]) -> None:
        if not hero.deleted:
            now = self._then[hero.id]
            progress = Progress(entry.number, hero, moved, now.score(Score.PATHOS), now.madness)
            self.story.progress.append(progress)


def _before_the_story(now: Character) -> Character:
    """What no entry has told yet is taken to be as it now is, but for being down."""
    return amended(now, {"wounds": 0, "dead": False})


def _is_a_roll(entry: Entry, cast: list[Sheet]) -> bool:
    """Whether it counts among the table's rolls: free dice, or a hero's check or the like."""
    if entry.kind == "offer":
        return any(isinstance(beat, b.Tried) for beat in entry.beats)
    if entry.kind == "face":
        return bool(entry.dice)
    return entry.kind == "roll" or (policy_of(entry).is_action and not cast[0].character.is_foe)


def _shared(source: e.Source, entry: Entry, cast: list[Sheet]) -> e.Shared:
    heroes = [sheet for sheet in cast if not sheet.character.is_foe]
    gained: Counter[str] = Counter()
    for hero in heroes:
        gained.update(entry.gear_gained_by(hero.id))
    return e.Shared(source, heroes, +gained)


def _match_ended(
    source: e.Source, opening: Entry, rivals: list[Sheet], outcome: MatchOutcome
) -> e.MatchEnded:
    first, second = rivals
    if outcome.winner == second.id:
        first, second = second, first
    how: Literal["won", "conceded", "forfeited", "drawn"] = "drawn"
    if outcome.conceded_by:
        how = "conceded"
    elif outcome.forfeited_by:
        how = "forfeited"
    elif outcome.winner:
        how = "won"
    return e.MatchEnded(
        source,
        e.Source(opening.number, opening.at),
        opening.details_as(MatchDetails).form,
        (first, second),
        how,
        len(outcome.leads.leads),
        opening.text,
    )
