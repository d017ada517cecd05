"""What stands in the way of an undo, since entries are undone latest first."""

from collections import defaultdict
from collections.abc import Mapping

from bot.play.core.context import GameContext
from bot.play.core.policy import policy_of
from bot.play.core.refusal import Refusal
from bot.store.entry import REDACTED, Entry, Subject
from bot.store.journal import Journal
from bot.store.kinds import DamageDetails
from bot.store.sheets import Sheet
from rules.beats import Doomed, Roused

# What must be undone before a change to each subject.
_BLOCKED_BY: dict[Subject, tuple[Subject, ...]] = {
    "character": ("character",),
    "episode": ("episode",),
    "battle": ("battle",),
    "round": ("round", "turn"),
    "turn": ("round",),
    "stance": (),
}
_NAMED = 8
# Nobody undoes more than this by hand, and stopping here keeps a long journal cheap.
_MOST_BLOCKERS = 50


def needs_gm_to_undo(entry: Entry) -> bool:
    """Whether it has dice or grave results, which a player may not take back."""
    thrown = isinstance(entry.details, DamageDetails) and entry.details.throw is not None
    grave = any(isinstance(beat, Roused | Doomed) for beat in entry.beats)
    return policy_of(entry).undo == "gm" or bool(entry.dice) or thrown or grave


def is_an_edit_for_gm(ctx: GameContext, entry: Entry) -> bool:
    """Whether undoing it would edit, heal or delete a hero, where only a GM may."""
    if ctx.settings.sheet_edits != "gm" or policy_of(entry).undo != "editor":
        return False
    first = entry.character_ids[0]
    return not ctx.store.sheets.get([first])[first].character.is_foe


def is_deleted_or_erased(entries: list[Entry], sheets: Mapping[int, Sheet]) -> bool:
    """Whether something that an undo would restore is gone for good."""
    redacted = any(REDACTED in change.fields for each in entries for change in each.changes)
    return redacted or any(sheets[who].deleted for each in entries for who in each.character_ids)


def require_no_blockers(ctx: GameContext, number: int, entries: list[Entry]) -> None:
    """Refuse an undo while later entries concern the same character or battle."""
    in_play = [each for each in entries if not policy_of(each).is_quiet]
    later = _blockers(ctx.store.journal, in_play)
    if not later:
        return
    since = f"Since #{number}, more has happened to the same character or battle"
    fix = f"fix it with {'/gm adjust, ' if ctx.is_gm else ''}/heal or /hero edit"
    if not ctx.is_gm and ctx.settings.sheet_edits == "gm":
        fix = "ask a GM to fix it"
    if len(later) > _MOST_BLOCKERS:
        raise Refusal(f"{since}, in over {_MOST_BLOCKERS} entries that would go first: {fix}.")
    sheets = ctx.store.sheets.get({who for each in later for who in each.character_ids})
    if is_deleted_or_erased(later, sheets):
        raise Refusal(f"{since}, and a deletion or erasure bars the way back: {fix}.")
    own = all(
        each.user_id == ctx.caller.user_id
        and not (needs_gm_to_undo(each) or is_an_edit_for_gm(ctx, each))
        for each in later
    )
    first = "first undo" if own or ctx.is_gm else "ask a GM to first undo"
    named = ", then ".join(f"#{each.number}" for each in later[:_NAMED])
    if len(later) > _NAMED:
        raise Refusal(f"{since}: {fix}, or {first} {len(later)} entries: {named} and so on.")
    raise Refusal(f"{since}: {first} {named}, or {fix}.")


def _blockers(journal: Journal, entries: list[Entry]) -> list[Entry]:
    """What must be undone first, and what is in the way of that, latest first."""
    seen = {each.number for each in entries}
    most = len(seen) + _MOST_BLOCKERS + 1
    found: list[Entry] = []
    while entries and len(found) <= _MOST_BLOCKERS:
        # Searching after each subject's earliest change also finds what follows its later ones.
        earliest = {
            (blocker, change.id): each.number
            for each in reversed(entries)
            for change in each.changes
            for blocker in _BLOCKED_BY[change.subject]
        }
        together: defaultdict[tuple[Subject, int], list[int]] = defaultdict(list)
        for (subject, subject_id), at in earliest.items():
            together[subject, at].append(subject_id)
        later = {
            number
            for (subject, at), ids in together.items()
            for number in journal.any_live_after(subject, ids, at, most)
        }
        entries = journal.load(later - seen)
        seen |= later
        found += entries
    return sorted(found, key=lambda each: each.number, reverse=True)
