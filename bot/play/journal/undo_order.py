"""What stands in the way of an undo, since entries are undone latest first."""

from collections import defaultdict
from collections.abc import Mapping

from bot.play.core.context import GameContext
from bot.play.core.policy import policy_of
from bot.play.core.refusal import Refusal
from bot.play.rolls.secrets import listed_views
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
    """Refuse an undo while later entries concern the same character or battle.

    The refusal tells only of those that the caller's /log would list.
    """
    in_play = [each for each in entries if not policy_of(each).is_quiet]
    if _directly_after(ctx.store.journal, in_play, most=len(entries) + 1) <= _numbers(entries):
        return
    later = known_blockers(ctx, in_play)
    since = f"Since #{number}, more has happened to the same character or battle"
    fix = _way_to_fix(ctx)
    if not later:
        raise Refusal(f"{since}: ask a GM to undo it, or {fix}.")
    if len(later) > _MOST_BLOCKERS:
        raise Refusal(f"{since}, in over {_MOST_BLOCKERS} entries that would go first: {fix}.")
    sheets = ctx.store.sheets.get({who for each in later for who in each.character_ids})
    if is_deleted_or_erased(later, sheets):
        raise Refusal(f"{since}, and a deletion or erasure bars the way back: {fix}.")
    may_undo_all = ctx.is_gm or all(_is_a_players_to_undo(ctx, each) for each in later)
    if may_undo_all:
        first = "first undo"
    else:
        first = "ask a GM to first undo"
    named = ", then ".join(f"#{each.number}" for each in later[:_NAMED])
    if len(later) > _NAMED:
        raise Refusal(f"{since}: {fix}, or {first} {len(later)} entries: {named} and so on.")
    raise Refusal(f"{since}: {first} {named}, or {fix}.")


def _way_to_fix(ctx: GameContext) -> str:
    if ctx.is_gm:
        return "fix it with /gm adjust, /heal or /hero edit"
    if ctx.settings.sheet_edits == "gm":
        return "ask a GM to fix it"
    return "fix it with /heal or /hero edit"


def _is_a_players_to_undo(ctx: GameContext, entry: Entry) -> bool:
    if entry.user_id != ctx.caller.user_id:
        return False
    return not (needs_gm_to_undo(entry) or is_an_edit_for_gm(ctx, entry))


def known_blockers(ctx: GameContext, entries: list[Entry]) -> list[Entry]:
    """What must be undone first, and what is in the way of that, latest first.

    An entry that the caller may not know of is left out, and so is what only it leads to.
    """
    seen = _numbers(entries)
    most = len(seen) + _MOST_BLOCKERS + 1
    found: list[Entry] = []
    while entries and len(found) <= _MOST_BLOCKERS:
        later = _directly_after(ctx.store.journal, entries, most) - seen
        seen |= later
        entries = ctx.store.journal.load(later)
        known = {view.number for view in listed_views(ctx, entries)}
        entries = [each for each in entries if each.number in known]
        found += entries
    return sorted(found, key=lambda each: each.number, reverse=True)


def _directly_after(journal: Journal, entries: list[Entry], most: int) -> set[int]:
    """The numbers of live entries that have since touched what these did, up to `most` of each."""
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
    return {
        number
        for (subject, at), ids in together.items()
        for number in journal.any_live_after(subject, ids, at, most)
    }


def _numbers(entries: list[Entry]) -> set[int]:
    return {each.number for each in entries}
