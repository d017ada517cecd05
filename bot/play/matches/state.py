"""A match as it stands. It follows from the dice that stand, whatever was burned or undone."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.core.context import GameContext
from bot.play.core.policy import policy_of
from bot.play.rolls.actions import Action, action_of, burn_chain, load_origin
from bot.store.entry import Entry
from bot.store.kinds import MatchDetails
from bot.store.sheets import Sheet
from rules.action import Attempt
from rules.battle.blows import foes_burns
from rules.beats import last_roll
from rules.matches import Leads, count_leads


@dataclass(frozen=True, slots=True)
class MatchOutcome:
    leads: Leads
    conceded_by: int | None
    # The winner's id. None is a draw, if it is over.
    winner: int | None

    @property
    def over(self) -> bool:
        return self.leads.over or self.conceded_by is not None


def outcome_of(match: Entry, entries: Sequence[Entry]) -> MatchOutcome:
    """`entries` holds at least the live ones that came of it, oldest first."""
    details = match.details_as(MatchDetails)
    own = [entry for entry in entries if entry.parent == match.number]
    rolls = [
        [
            last_roll(burn_chain(first, [e for e in entries if e.parent == first.number])[-1].beats)
            for first in own
            if policy_of(first).is_action and first.character_ids[0] == side
        ]
        for side in details.sides
    ]
    leads = count_leads(details.form, details.goal, zip(*rolls, strict=False))
    conceded_by = next((entry.character_ids[0] for entry in own if entry.kind == "concede"), None)
    first, second = details.sides
    winner = None
    if conceded_by:
        winner = second if conceded_by == first else first
    elif leads.over and leads.lead:
        winner = first if leads.lead > 0 else second
    return MatchOutcome(leads, conceded_by, winner)


@dataclass(frozen=True, slots=True)
class Match:
    entry: Entry
    # The challenger first, here and in `actions`.
    sides: list[Sheet]
    actions: list[list[Action]]
    outcome: MatchOutcome
    # The table's latest entry. A click on Burn carries it back, which shows up a double click.
    seen: int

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
        return [] if self.outcome.conceded_by else [each for each in self.latest if each.can_burn]

    def attempt(self, sheet: Sheet, *, prayer: bool = False) -> Attempt:
        score = self.details.scores[self.details.sides.index(sheet.id)]
        return Attempt(score, prayer=prayer, burns=foes_burns(sheet.character))


def load_match(ctx: GameContext, number: int) -> Match:
    journal = ctx.store.journal
    entry = load_origin(ctx, number)
    sides = entry.details_as(MatchDetails).sides
    cast = ctx.store.sheets.get(sides)
    own = journal.children([number])
    followers = journal.children(each.number for each in own)
    actions = [
        [
            action_of(ctx, first, [each for each in followers if each.parent == first.number], cast)
            for first in own
            if policy_of(first).is_action and first.character_ids[0] == side
        ]
        for side in sides
    ]
    outcome = outcome_of(entry, [*own, *followers])
    return Match(entry, [cast[side] for side in sides], actions, outcome, ctx.store.last_entry)
