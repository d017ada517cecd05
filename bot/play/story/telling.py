"""From entries to a story. It is pure: no store, no clock and no dice."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from bot.play.core.policy import policy_of
from bot.play.matches.state import outcome_of
from bot.play.story import events as e
from bot.play.story.fights import Fight
from bot.play.story.moments import moments_of
from bot.play.story.passages import Passage
from bot.play.story.story import Shift, Story
from bot.store.entry import EXISTS, Entry, Part
from bot.store.kinds import MatchDetails
from bot.store.sheets import Sheet
from rules import Character, Score
from rules import beats as b
from rules.character import amended
from rules.scores import ABILITIES, MANIAS

# The fields whose net change is told. Pathos is worked out from some of them.
FOLLOWED = ("deeds", "madness", *ABILITIES, *MANIAS, "wounds", "blessings", "curses")


def tell(passages: Iterable[Passage]) -> Story:
    teller = Teller()
    for passage in passages:
        teller.hear(passage)
    return teller.story


class Teller:
    """`tell`, a passage at a time, so that a whole journal need never be in memory."""

    def __init__(self) -> None:
        self.story = Story()
        self._fights: defaultdict[int, Fight] = defaultdict(Fight)
        # By the number of each match under way: its entries, the opening first, and its sides.
        self._matches: dict[int, list[Entry]] = {}
        self._rivals: dict[int, list[Sheet]] = {}
        self._down: set[int] = set()
        # For each hero not healed since: the blow that felled them, or else the latest.
        self._blows: dict[int, e.Blow] = {}
        self._heroes: dict[int, Character] = {}

    def hear(self, passage: Passage) -> None:
        for entry in passage.entries:
            source = e.Source(entry.number, entry.at)
            blow = self._hear_wounds(source, entry, passage)
            self._hear_the_table(source, entry, passage)
            self._hear_a_match(source, entry, passage)
            for part in entry.parts:
                sheet = passage.cast.get(part.character_id or 0)
                if sheet and not sheet.character.is_foe:
                    self.story.events.extend(moments_of(source, entry, part, sheet))
                    self._hear_a_death(source, entry, part, sheet)
                    self._follow(
                        entry, sheet, kills=bool(blow and blow.felled and blow.by == sheet)
                    )

    def _hear_the_table(self, source: e.Source, entry: Entry, passage: Passage) -> None:
        events, cast = self.story.events, [passage.cast[who] for who in entry.character_ids]
        if entry.kind == "note" and entry.text:
            events.append(e.Note(source, entry.text))
        elif entry.kind == "deed":
            events.append(e.Deed(source, cast, entry.text))
        elif entry.kind == "battle":
            battle = passage.battles[entry.battle_ids[0]]
            events.append(e.BattleBegan(source, battle.id, battle.name))
        elif entry.kind == "end":
            battle = passage.battles[entry.battle_ids[0]]
            events.append(
                self._fights.pop(battle.id, Fight()).end(source, battle, cast, self._down)
            )
        elif entry.kind == "roll" or (policy_of(entry).is_action and not cast[0].character.is_foe):
            self.story.rolls.append(entry.number)

    def _hear_wounds(self, source: e.Source, entry: Entry, passage: Passage) -> e.Blow | None:
        blow = _blow_in(entry, passage)
        for part in entry.parts:
            who = part.character_id or 0
            fields = entry.fields_of(who)
            before, after = fields.get("wounds", (0, 0))
            if b.Fell() in part.beats or fields.get("dead") == [False, True]:
                self._down.add(who)
            elif after < (before or 0) or fields.get("dead") == [True, False]:
                self._down.discard(who)
                self._blows.pop(who, None)
        if blow and entry.details.battle:
            self._fights[entry.details.battle].hear(blow)
        if blow and not blow.target.character.is_foe:
            earlier = self._blows.get(blow.target.id)
            self._blows[blow.target.id] = earlier if earlier and earlier.felled else blow
            if blow.felled:
                self.story.events.append(e.Felled(source, blow, entry.details.battle))
        return blow

    def _hear_a_match(self, source: e.Source, entry: Entry, passage: Passage) -> None:
        if entry.kind == "match":
            self._matches[entry.number] = [entry]
            self._rivals[entry.number] = [
                passage.cast[who] for who in entry.details_as(MatchDetails).sides
            ]
        if (heard := self._matches.get(entry.details.match or 0)) is None:
            return
        heard.append(entry)
        opening, outcome = heard[0], outcome_of(heard[0], heard[1:])
        if outcome.over:
            del self._matches[opening.number]
            first, second = self._rivals.pop(opening.number)
            how: Literal["won", "conceded", "drawn"] = "won" if outcome.winner else "drawn"
            self.story.events.append(
                e.MatchEnded(
                    source,
                    e.Source(opening.number, opening.at),
                    opening.details_as(MatchDetails).form,
                    (second, first) if outcome.winner == second.id else (first, second),
                    "conceded" if outcome.conceded_by else how,
                    len(outcome.leads.leads),
                    opening.text,
                )
            )

    def _hear_a_death(self, source: e.Source, entry: Entry, part: Part, hero: Sheet) -> None:
        if entry.fields_of(hero.id).get("dead") != [False, True]:
            return
        died = [beat for beat in part.beats if isinstance(beat, b.Died)]
        cause: Literal["doom", "wounds", "ruled"] = died[0].cause if died else "ruled"
        blow = self._blows.pop(hero.id, None)
        fatal = blow if blow and (cause == "wounds" or (cause == "ruled" and blow.felled)) else None
        self.story.events.append(e.Death(source, hero, cause, fatal, entry.parts.index(part)))

    def _follow(self, entry: Entry, hero: Sheet, *, kills: bool) -> None:
        fields = entry.fields_of(hero.id)
        pairs = {name: fields[name] for name in (*FOLLOWED, "pathos_earned") if name in fields}
        if hero.deleted or not (pairs or kills):
            return
        known = self._heroes.get(hero.id, hero.character)
        after = self._heroes[hero.id] = amended(known, {name: x[1] for name, x in pairs.items()})
        pathos, moved = after.score(Score.PATHOS), {}
        if EXISTS not in fields:
            before = amended(known, {name: pair[0] for name, pair in pairs.items()})
            moved = {name: new - old for name, (old, new) in pairs.items() if name in FOLLOWED}
            moved |= {"pathos": pathos - before.score(Score.PATHOS), "kills": int(kills)}
        self.story.shifts.append(Shift(entry.number, hero, moved, pathos, after.madness))


def _blow_in(entry: Entry, passage: Passage) -> e.Blow | None:
    """An attack names its dealer first, and named damage its target. Either has just one blow."""
    for part in entry.parts:
        wounds = [beat.total for beat in part.beats if isinstance(beat, b.Wounded)]
        if part.character_id and (wounds or b.Fell() in part.beats):
            others = [who for who in entry.character_ids if who != part.character_id]
            battle = passage.battles.get(entry.details.battle or 0)
            return e.Blow(
                passage.cast[others[0]] if wounds and others else None,
                passage.cast[part.character_id],
                sum(wounds),
                b.Fell() in part.beats,
                battle.name if battle else None,
            )
    return None
