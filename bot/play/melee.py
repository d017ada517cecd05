"""Trading blows from a battle's cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play import calls, wounds
from bot.play.battlefield import Field, field, find_battle
from bot.play.battles import Development
from bot.play.finding import active_hero, in_play, shown
from bot.play.game import reads, writes
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.store.sheets import Sheet


@dataclass(frozen=True, slots=True)
class Melee:
    """Whom the caller may wound, and in whose name."""

    battle_id: int
    targets: list[Sheet]
    attackers: list[Sheet]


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
) -> Development:
    find_battle(table, battle_id)
    if not amount.strip().isdecimal() or int(amount) > wounds.MOST:
        raise Refusal(
            f"“{shown(amount)}” is not a number from 0 to {wounds.MOST:,}: /roll any dice first, "
            "then press Damage again."
        )
    if len(targets) != 1 or len(attackers) > 1:
        raise Refusal("Pick one target, and one attacker at most: press Damage again.")
    account = wounds.deal(table, int(amount), targets[0], attackers[0] if attackers else None)
    return Development(account, field(table, battle_id))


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
