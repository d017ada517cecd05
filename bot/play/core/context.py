"""A guild's game as one caller meets it: what they may do, and the one way to change it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from bot.play.core import deadlines
from bot.play.core.caller import Aftermath, Caller
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.limits import require_room
from bot.play.core.questions import Question, Stale, Unconfirmed, stamp_of
from bot.play.core.refusal import Refusal
from bot.store.battles import STANCE, Battle
from bot.store.campaigns import TableSettings
from bot.store.entry import EXISTS, OF_A_BATTLE, Change, Entry, Part
from bot.store.guild import GuildStore
from bot.store.kinds import Details, EntryKind
from bot.store.playthroughs import Playthrough
from bot.store.policies import POLICIES
from bot.store.sheets import Listing, Sheet
from rules.beats import Beat
from rules.dice import Dice

Tracked = Sheet | Battle | Playthrough


class SlowWork(Exception):
    """Rolls a transaction back. `Game` does the work on a thread, and then runs it again."""

    def __init__(self, work: Callable[[], object]) -> None:
        self.work = work


@dataclass(slots=True)
class GameContext:
    store: GuildStore
    caller: Caller
    dice: Dice
    now: datetime
    is_confirmed: bool = False
    # The entries of this transaction that episodes have not yet been told of.
    written: list[Entry] = field(default_factory=list)
    # What the move has set off so far, to be shown after its own result.
    aftermath: list[Aftermath] = field(default_factory=list)
    # Whether it may raise `SlowWork`, so as not to keep every other server waiting.
    may_start_again: bool = False
    _recorded: bool = False

    @property
    def settings(self) -> TableSettings:
        return self.store.settings

    @property
    def is_gm(self) -> bool:
        return self.caller.is_gm_of(self.store.campaign)

    @property
    def next_entry(self) -> int:
        """The number that the next entry to be recorded will have."""
        return self.store.last_entry + 1

    def skip_follow_up(self) -> None:
        """Keep episodes from going on, after this move, because of what it has written so far."""
        self.written.clear()

    def as_the_bot(self) -> "GameContext":
        """The same transaction, for what the bot plays by itself after a person's move."""
        bot = replace(self.caller, interaction_id=None, user_id=self.caller.bot_id)
        return GameContext(
            self.store,
            bot,
            self.dice,
            self.now,
            written=self.written,
            aftermath=self.aftermath,
            may_start_again=self.may_start_again,
        )

    def require_gm(self, action: str) -> None:
        if self.is_gm:
            return
        if self.caller.manages_server and self.settings.gm_role:
            way = "take the GM role, or change it with /table settings"
        elif self.caller.manages_server:
            way = "ask this campaign's GM, or change who that is with /table settings"
        elif self.settings.gm_role or self.settings.gm:
            way = "ask your GM"
        else:
            way = "ask your GM, who needs Manage Server or a role set in /table settings"
        raise Refusal(f"Only a GM may {action}: {way}.")

    def require_editor(self, action: str) -> None:
        if self.settings.sheet_edits == "gm":
            self.require_gm(f"{action} at this table")

    def owns(self, sheet: Sheet) -> bool:
        return sheet.owner_id == self.caller.user_id and not sheet.character.is_foe

    def can_see(self, character: Sheet | Listing) -> bool:
        return self.is_gm or not character.hidden

    def require_control(self, sheet: Sheet) -> None:
        if sheet.character.is_foe:
            self.require_gm(f"do that for {sheet.name}, a foe")
        elif not (self.is_gm or self.owns(sheet)):
            raise Refusal(f"{sheet.name} is not your hero: ask their player, or a GM, to do it.")

    def confirm(self, question: Question) -> None:
        """Go on only if the caller has confirmed this very question: see confirming.py."""
        stamp, given = stamp_of(self.store, question), self.caller.confirmation
        if given is None:
            raise Unconfirmed(question, stamp)
        if given.stamp != stamp or not self.store.drafts.discard(given.draft_id):
            raise Stale
        self.is_confirmed = True

    def latest(self, sheet: Sheet) -> int:
        """The last entry in which something happened to a character. A gift or a name is none."""
        return self.store.journal.last_to_happen(sheet.id)

    def record(
        self,
        kind: EntryKind,
        *steps: Step,
        battles: Sequence[tuple[Battle | None, Battle]] = (),
        playthrough: tuple[Playthrough | None, Playthrough] | None = None,
        free_beats: tuple[Beat, ...] = (),
        text: str = "",
        details: Details = Details(),
        parent: int | None = None,
        secret: bool = False,
        anonymous: bool = False,
    ) -> EntryView:
        """Save what changed and write its entry. Every change to a game comes through here."""
        if secret and parent is None:
            details = replace(details, by_gm=self.is_gm)
        if self.caller.is_the_bot:
            details = replace(details, by_bot=True)
        if any(each.after.away for each in steps):
            steps = tuple(each._replace(after=self._back_if_own(each.after)) for each in steps)
        if POLICIES[kind].reveals_foes and not secret:
            steps = tuple(each._replace(after=replace(each.after, hidden=False)) for each in steps)
        if battles and details.round is None:
            details = replace(details, round=battles[0][1].round)
        if playthrough:
            game = playthrough[1]
            details = replace(
                details, episode=game.id, named_in=game.file if game.uploaded else None
            )
        self._save_sheets(steps)
        changes = [_sheet_change(each.before, each.after) for each in steps]
        for before, after in battles:
            changes += self._save_battle(before, after)
        if playthrough:
            changes += self._save_playthrough(*playthrough)
        changes += _links(kind, details, changes)
        parts = [Part(each.after.id, each.beats) for each in steps]
        if free_beats:
            parts.append(Part(None, free_beats))
        entry = Entry(
            number=self.store.next_number(),
            kind=kind,
            at=self.now,
            user_id=None if anonymous else self.caller.user_id,
            channel_id=self.caller.channel_id,
            parent=parent,
            secret=secret,
            text=text,
            details=details,
            parts=tuple(parts),
            changes=tuple(changes),
        )
        # The interaction's id is unique, so only the first of a move's entries has it.
        self.store.journal.add([entry], None if self._recorded else self.caller.interaction_id)
        self._recorded = True
        self.written.append(entry)
        deadlines.follow(self.store, entry)
        cast = {each.after.id: each.after for each in steps}
        return EntryView.of(entry, cast, for_gm=self.is_gm, hidden=secret)

    def _back_if_own(self, sheet: Sheet) -> Sheet:
        """A player's own move ends their hero's being away."""
        if not (sheet.away and self.owns(sheet)):
            return sheet
        self.store.sheets.set_away(sheet.id, None)
        return replace(sheet, away=None)

    def _save_sheets(self, steps: Sequence[Step]) -> None:
        in_place = []
        for before, after, _ in steps:
            if before and before.listing != after.listing:
                require_room(self.store, before, after)
                self.store.sheets.save(after)
            elif before and before != after:
                in_place.append(after)
        self.store.sheets.save_characters(in_place)

    def _save_battle(self, before: Battle | None, after: Battle) -> list[Change]:
        if before is not None and before != after:
            self.store.battles.save(after)
        fields = _changes(before, after)
        if all(name.startswith(STANCE) for name in fields):
            return [Change("stance", after.id, fields)]
        if before and "round" in fields:
            return [Change("round", after.id, fields)]
        changes = [Change("battle", after.id, fields)]
        if after.over:  # which ends its last round too
            changes.append(Change("round", after.id, {}))
        return changes

    def _save_playthrough(self, before: Playthrough | None, after: Playthrough) -> list[Change]:
        if before is None:
            self.store.playthroughs.add(after)
        elif before != after:
            self.store.playthroughs.save(after)
        return [Change("episode", after.id, _changes(before, after))]


def _links(kind: EntryKind, details: Details, changes: list[Change]) -> Iterator[Change]:
    """Empty changes, by which an entry is found from its battle or its episode."""
    subjects = {change.subject for change in changes}
    if details.battle and POLICIES[kind].is_turn:
        yield Change("turn", details.battle, {})
    elif details.battle and subjects.isdisjoint(OF_A_BATTLE):
        yield Change("stance", details.battle, {})
    if details.episode and "episode" not in subjects:
        yield Change("episode", details.episode, {})


def _sheet_change(before: Sheet | None, after: Sheet) -> Change:
    fields = {EXISTS: [True, False]} if after.deleted else _changes(before, after)
    return Change("character", after.id, fields)


def _changes(before: Tracked | None, after: Tracked) -> dict[str, Any]:
    if before is None:
        return {
            EXISTS: [False, True],
            **{name: [None, new] for name, new in after.fields().items()},
        }
    old, new = before.fields(), after.fields()
    return {
        name: [old.get(name), new.get(name)] for name in old | new if old.get(name) != new.get(name)
    }
