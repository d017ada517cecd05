"""Behind the buttons of the GM's screen. Each does its work by the use cases of the commands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.play.battle import battles, foes, gm_tools
from bot.play.battle.fights import BattleView, battle_view, free_to_fight
from bot.play.calls.call_targets import the_party
from bot.play.core.context import GameContext
from bot.play.core.crowds import condition, crowds, unnumbered
from bot.play.core.entry_view import EntryView
from bot.play.core.game import reads, writes
from bot.play.core.lookup import quote_input
from bot.play.core.refusal import Refusal
from bot.play.core.roster import waiting_foes
from bot.play.heroes import gm_overrides, sharing
from bot.store.sheets import Sheet
from rules.battle.fight import MOST_FIGHTERS
from rules.character import Character
from rules.names import fold

Job = Literal["call", "battle", "note", "award"]


@dataclass(frozen=True, slots=True)
class Choices:
    """What the menus of a job's form can offer."""

    job: Job
    party: list[Sheet]
    # Only for a battle: crowds of prepared foes, the latest first, and kinds that can be made.
    prepared: Sequence[list[Sheet]] = ()
    kinds: Sequence[Character] = ()


@dataclass(frozen=True, slots=True)
class Opposition:
    """The foes that the Battle form asks for."""

    # The name of an earlier or stock foe, and how many of it, as typed.
    kind: str = ""
    number: str = ""
    # One of each of these is made too.
    others: Sequence[str] = ()
    # The first foe of each prepared crowd that is brought in.
    prepared: Sequence[int] = ()


@reads
def choices(ctx: GameContext, job: Job) -> Choices:
    """Gather what a form offers, or refuse before anything is typed if it could not be used."""
    ctx.require_gm("use the GM's screen")
    party = [hero for hero in the_party(ctx) if hero.can_roll]
    if job in ("call", "award") and not party:
        raise Refusal("Nobody has a hero in play yet: /help gets players started.")
    if job != "battle":
        return Choices(job, party)
    standing = [foe for foe in waiting_foes(ctx) if not foe.character.down]
    prepared = crowds(standing, lambda foe: condition(foe.character))[::-1]
    # To make one more of a prepared foe would leave the prepared one unused.
    taken = {fold(unnumbered(foe.name)) for foe in standing}
    kinds = [foe for foe in foes.known_foes("").within(ctx) if fold(foe.name) not in taken]
    return Choices(job, free_to_fight(ctx, party), prepared, kinds)


@writes
def start_battle(ctx: GameContext, name: str, players: str, against: Opposition) -> BattleView:
    """Start a battle with its foes in it, or else do none of it."""
    battle_id = battles.start(name, players).within(ctx).battle.id
    if against.kind:
        foes.make(against.kind, foes.FoeNumbers(), _count(against.number)).within(ctx)
    elif fold(against.number):
        raise Refusal("How many is for a kind of foe: pick one under Foes, or leave both empty.")
    for kind in against.others:
        foes.make(kind, foes.FoeNumbers()).within(ctx)
    if against.prepared:
        gm_tools.bring_foes(battle_id, against.prepared).within(ctx)
    return battle_view(ctx, battle_id)


def _count(typed: str) -> int:
    number = fold(typed) or "1"
    if not (number.isdecimal() and 1 <= int(number) <= MOST_FIGHTERS):
        raise Refusal(
            f"“{quote_input(typed)}” is not a number of foes: give one from 1 to {MOST_FIGHTERS}."
        )
    return int(number)


@writes
def award(ctx: GameContext, deed: str, items: str, players: str) -> list[EntryView]:
    """Award a deed, share out items, or both."""
    ctx.require_gm("make an award")
    entries = []
    if fold(deed):
        entries.append(gm_overrides.award_deed(deed, players).within(ctx))
    if fold(items):
        entries.append(sharing.award_items(items, players).within(ctx))
    if not entries:
        raise Refusal("The award is empty: name a deed, or list some items.")
    return entries
