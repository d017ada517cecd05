"""A match as it stands. It follows from the dice that stand, whatever was burned or undone."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from bot.play.core.context import GameContext
from bot.play.core.deadlines import deadline_of
from bot.play.core.policy import policy_of
from bot.play.rolls.actions import Action, action_of, burn_chain, load_origin
from bot.store.deadlines import Deadline
from bot.store.entry import EXISTS, Entry, EntryContent
from bot.store.kinds import MatchDetails
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.action import Attempt
from rules.battle.blows import foes_burns
from rules.beats import Fell, last_roll
from rules.dice import Roll
from rules.matches import Leads, count_leads

# So many matches are read at once, in the search for open ones.
_PAGE = 50
# An entry that puts a character out of a match changes one of these.
_VITAL_FIELDS = ("wounds", "rage", "dead", "retired", EXISTS)


@dataclass(frozen=True, slots=True)
class MatchOutcome:
    leads: Leads
    # The winner's id. None is a draw, if it is over.
    winner: int | None = None
    conceded_by: int | None = None
    # The side that fell, died or left play before it was decided.
    forfeited_by: int | None = None
    # Whether a GM has closed it, with no result.
    is_closed: bool = False

    @property
    def over(self) -> bool:
        return self.leads.over or self.winner is not None or self.is_closed


def puts_out(entry: EntryContent, character_id: int) -> bool:
    """Whether this entry felled, killed, retired or deleted the character."""
    fields = entry.fields_of(character_id)
    fell = any(Fell() in part.beats for part in entry.parts if part.character_id == character_id)
    gone = any(fields.get(name) == [False, True] for name in ("dead", "retired"))
    return fell or gone or fields.get(EXISTS) == [True, False]


def outcome_of(match: Entry, entries: Sequence[Entry], unfit: Collection[int] = ()) -> MatchOutcome:
    """Work out how a match stands.

    `entries` are live and oldest first: those that came of it, and any that put a side out.
    `unfit` are the sides that cannot fight now, since an erasure leaves no such entry.
    """
    details = match.details_as(MatchDetails)
    own = [entry for entry in entries if entry.parent == match.number]
    rolls = [_standing_rolls(side, own, entries) for side in details.sides]
    leads = count_leads(details.form, details.goal, zip(*rolls, strict=False))
    first, second = details.sides
    rival = {first: second, second: first}
    if leads.over and leads.lead == 0:
        return MatchOutcome(leads)
    if leads.over and leads.lead > 0:
        return MatchOutcome(leads, winner=first)
    if leads.over:
        return MatchOutcome(leads, winner=second)
    for entry in entries:
        if entry.kind == "close" and entry in own:
            return MatchOutcome(leads, is_closed=True)
        if entry.kind == "concede" and entry in own:
            loser = entry.character_ids[0]
            return MatchOutcome(leads, rival[loser], conceded_by=loser)
        if out := next((side for side in rival if puts_out(entry, side)), None):
            return MatchOutcome(leads, rival[out], forfeited_by=out)
    if out := next(iter(unfit), None):
        return MatchOutcome(leads, rival[out], forfeited_by=out)
    return MatchOutcome(leads)


def _standing_rolls(side: int, own: Sequence[Entry], entries: Sequence[Entry]) -> list[Roll]:
    """One side's die in each exchange, after any burns."""
    rolls = []
    for first in _actions_of(side, own):
        chain = burn_chain(first, [each for each in entries if each.parent == first.number])
        rolls.append(last_roll(chain[-1].beats))
    return rolls


def _actions_of(side: int, own: Sequence[Entry]) -> list[Entry]:
    return [each for each in own if policy_of(each).is_action and each.character_ids[0] == side]


@dataclass(frozen=True, slots=True)
class Match:
    entry: Entry
    # The challenger first, here and in `actions`.
    sides: list[Sheet]
    actions: list[list[Action]]
    outcome: MatchOutcome
    # The table's latest entry. Burn carries it, so that a double click can be told.
    as_of: int
    # The ids of the sides whose exchanges are rolled as they come.
    rolling_out: frozenset[int]
    deadline: Deadline | None

    @property
    def holding_up(self) -> list[Sheet]:
        """The heroes for whose players the exchange waits."""
        heroes = [sheet for sheet in self.waiting if not (sheet.character.is_foe or sheet.away)]
        return [sheet for sheet in heroes if sheet.id not in self.rolling_out] or heroes

    @property
    def details(self) -> MatchDetails:
        return self.entry.details_as(MatchDetails)

    @property
    def exchange(self) -> int:
        """The number of the one under way."""
        return len(self.outcome.leads.leads) + 1

    @property
    def waiting(self) -> list[Sheet]:
        if self.outcome.over:
            return []
        pairs = zip(self.sides, self.actions, strict=True)
        return [sheet for sheet, actions in pairs if len(actions) < self.exchange]

    @property
    def latest(self) -> list[Action]:
        """The actions of the last exchange in which anyone has rolled."""
        last = max(map(len, self.actions))
        return [actions[-1] for actions in self.actions if actions and len(actions) == last]

    @property
    def burns(self) -> list[Action]:
        """The failures that may still be burned, even if they have lost the match."""
        if self.outcome.conceded_by or self.outcome.forfeited_by or self.outcome.is_closed:
            return []
        return [each for each in self.latest if each.can_burn]

    def attempt(self, sheet: Sheet, *, prayer: bool = False) -> Attempt:
        score = self.details.scores[self.details.sides.index(sheet.id)]
        return Attempt(score, prayer=prayer, burns=foes_burns(sheet.character))


def open_matches(ctx: GameContext, character_ids: Collection[int]) -> list[Match]:
    """The matches in which any of these characters has a roll or a burn to make, latest first."""
    wanted, theirs = set(character_ids), []
    # A match that the dice have decided can be turned by a burn, so each one's latest is looked at.
    latest: dict[int, int] = {}
    for entry in ctx.store.journal.unclosed_matches():
        if sides := wanted.intersection(entry.details_as(MatchDetails).sides):
            theirs.append(entry)
            latest |= dict.fromkeys(sides, entry.number)
    numbers = {*latest.values(), *_undecided(ctx, theirs)}
    matches = (load_match(ctx, number) for number in sorted(numbers, reverse=True))
    return [match for match in matches if match.waiting or match.burns]


def _undecided(ctx: GameContext, matches: list[Entry]) -> Iterator[int]:
    """The numbers of those whose sides can both fight, and whose dice have not ended them."""
    journal = ctx.store.journal
    cast = ctx.store.sheets.get({who for match in matches for who in match.cast_ids})
    matches = [match for match in matches if all(cast[who].can_fight for who in match.cast_ids)]
    for first in range(0, len(matches), _PAGE):
        page = matches[first : first + _PAGE]
        own = journal.children(match.number for match in page)
        entries: defaultdict[int | None, list[Entry]] = defaultdict(list)
        for entry in (*own, *journal.children(each.number for each in own)):
            entries[entry.details.match].append(entry)
        for match in page:
            if not outcome_of(match, entries[match.number]).over:
                yield match.number


def load_match(ctx: GameContext, number: int) -> Match:
    """Rebuild a match from its entry and the rolls in it."""
    journal = ctx.store.journal
    entry = load_origin(ctx, number)
    sides = entry.details_as(MatchDetails).sides
    cast = ctx.store.sheets.get(sides)
    own = journal.children([number])
    followers = journal.children(each.number for each in own)
    actions = [
        [
            action_of(ctx, first, [each for each in followers if each.parent == first.number], cast)
            for first in _actions_of(side, own)
        ]
        for side in sides
    ]
    outcome = outcome_of(entry, [*own, *followers])
    if not outcome.over:
        harms = [each for side in sides for each in journal.changes_to(side, _VITAL_FIELDS, number)]
        entries = {each.number: each for each in (*own, *followers, *harms)}
        unfit = [side for side in sides if not cast[side].can_fight]
        outcome = outcome_of(entry, [entries[each] for each in sorted(entries)], unfit)
    return Match(
        entry,
        [cast[side] for side in sides],
        actions,
        outcome,
        ctx.store.last_entry,
        frozenset(each.character_ids[0] for each in own if each.kind == "roll_out"),
        deadline_of(ctx.store, SharedCard("match", number)),
    )
