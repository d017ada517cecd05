"""Trading blows from a battle's cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.formats.notation import read_dice
from bot.formats.unreadable import Unreadable
from bot.play import calls, wounds
from bot.play.account import Account, Question
from bot.play.actions import Action, play
from bot.play.battlefield import Field, field, find_battle
from bot.play.battles import enlist
from bot.play.finding import active_hero, actor, in_play, shown
from bot.play.free_dice import record_throw
from bot.play.game import reads, writes
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.store.sheets import Sheet
from rules.action import Attempt
from rules.forbidden import require_able_to_fight
from rules.scores import Score

# Attack serves again and again, so only time tells a slip. Entries keep whole seconds.
DOUBLE_CLICK = timedelta(seconds=2)


@dataclass(frozen=True, slots=True)
class Melee:
    """Whom the caller may wound, and in whose name."""

    battle_id: int
    targets: list[Sheet]
    attackers: list[Sheet]


@dataclass(frozen=True, slots=True)
class Attack:
    # The joining, if this attack brought the hero into the battle.
    joined: Account | None
    action: Action
    field: Field


@dataclass(frozen=True, slots=True)
class Blow:
    # The dice that gave its amount, if any did.
    thrown: Account | None
    hit: wounds.Hit
    field: Field


@writes
def attack(table: Table, battle_id: int) -> Attack | Question:
    battle = find_battle(table, battle_id)
    if table.is_gm and active_hero(table) is None:
        raise Refusal(
            "Attack is for a hero of your own: press Roll for foes, "
            "or use /check Body for a player's hero."
        )
    sheet = actor(table, None)
    require_able_to_fight(sheet.character)
    last = table.store.journal.get(table.latest(sheet))
    if last and last.is_attack and table.now - last.at < DOUBLE_CLICK:
        raise Refusal(f"{sheet.name} attacked a moment ago: wait two seconds to attack again.")
    joined = None if sheet.id in battle.roster else enlist(table, battle, sheet, confirmed=False)
    if isinstance(joined, Question):
        return joined
    action = play(table, joined.sheet if joined else sheet, Attempt(Score.BODY), battle=battle_id)
    return Attack(joined, action, field(table, battle_id))


@reads
def choices(table: Table, battle_id: int) -> Melee:
    living = [sheet for sheet in field(table, battle_id).fighters if not sheet.character.dead]
    targets = [each for each in living if table.is_gm or table.owns(each) or each.character.is_foe]
    if not targets:
        raise Refusal("There is nobody here for you to wound: press Join, or wait for the foes.")
    targets.sort(key=lambda each: (not each.character.is_foe, each.character.at_deaths_door))
    standing = [sheet for sheet in living if not sheet.character.at_deaths_door]
    own = [sheet for sheet in standing if table.owns(sheet)]
    # A player's active hero strikes unasked, so there is nothing to pick.
    no_choice = own in ([], [active_hero(table)])
    return Melee(battle_id, targets, standing if table.is_gm else [] if no_choice else own)


@writes
def strike(
    table: Table, battle_id: int, amount: str, targets: Sequence[int], attackers: Sequence[int]
) -> Blow:
    find_battle(table, battle_id)
    if len(targets) != 1 or len(attackers) > 1:
        raise Refusal("Pick one target, and one attacker at most: press Damage again.")
    points, thrown = _reckon(table, amount)
    asked = {"dice": thrown.entry.asked["dice"], "throw": thrown.entry.number} if thrown else {}
    hit = wounds.deal(table, points, targets[0], attackers[0] if attackers else None, **asked)
    return Blow(thrown, hit, field(table, battle_id))


def _reckon(table: Table, typed: str) -> tuple[int, Account | None]:
    """A number, or free dice, which get an entry of their own."""
    if typed.strip().isdecimal() and int(typed) <= wounds.MOST:
        return int(typed), None
    try:
        throw, label = read_dice(typed)
    except Unreadable:
        raise Refusal(
            f"“{shown(typed)}” is not dice, or a number from 0 to {wounds.MOST:,}: "
            "press Damage again, and type such as 4 or d6+1."
        ) from None
    thrown = record_throw(table, throw, label)
    return max(0, min(wounds.MOST, thrown.entry.asked["total"])), thrown


@reads
def standing_foes(table: Table, battle_id: int) -> Field:
    table.require_gm("roll for foes")
    whole = field(table, battle_id)
    foes = [
        sheet for sheet in whole.fighters if sheet.character.is_foe and not sheet.character.down
    ]
    if not foes:
        raise Refusal("No foe is standing in this battle: bring some with /gm foe.")
    return Field(whole.battle, foes)


@writes
def roll_for_foes(
    table: Table, battle_id: int, foe_ids: Sequence[int], ability: str, edge: str | None
) -> tuple[calls.Call, Field]:
    """A call that the GM makes and answers in one go."""
    table.require_gm("roll for foes")
    find_battle(table, battle_id)
    if not foe_ids:
        raise Refusal("No foe was picked: press Roll for foes again, and pick some.")
    foes = [in_play(table, who) for who in foe_ids]
    call = calls.open_call(table, foes, ability, "", edge, battle=battle_id)
    return calls.answer_for(table, call, foe_ids), field(table, battle_id)
