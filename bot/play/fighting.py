"""What is done inside a battle: visions, invocations, the contest, and the card's own forms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.play import calls, wounds
from bot.play.account import Account, step
from bot.play.actions import Action, play
from bot.play.battlefield import Field, battle_of, field, fighter, find_battle
from bot.play.finding import Who, active_hero, actor, in_play, shown
from bot.play.game import reads, writes
from bot.play.muster import Development
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.store.battles import Battle
from bot.store.sheets import Sheet
from rules import contest as contest_rule
from rules import invocation
from rules.action import Attempt
from rules.forbidden import Forbidden, Why
from rules.scores import Score
from rules.vision import seek_vision


@dataclass(frozen=True, slots=True)
class Melee:
    """Whom the caller may wound, and in whose name."""

    battle_id: int
    targets: list[Sheet]
    attackers: list[Sheet]


@writes
def vision(table: Table, who: Who) -> Account:
    return _vision(table, *_in_battle(table, who))


@writes
def invoke(table: Table, who: Who, mania: str) -> Account:
    return _invoke(table, *_in_battle(table, who), Score(mania))


@writes
def act(table: Table, battle_id: int, deed: str) -> tuple[Action | Account, Field]:
    """A pick from the battle card's menu: "attack", "vision" or a mania."""
    sheet, battle = _in_battle(table, None, find_battle(table, battle_id))
    done: Action | Account
    if deed == "attack":
        if sheet.character.at_deaths_door and not sheet.character.dead:
            raise Forbidden(Why.DEATHS_DOOR, sheet.character)
        done = play(table, sheet, Attempt(Score.BODY), battle=battle_id)
    elif deed == "vision":
        done = _vision(table, sheet, battle)
    else:
        done = _invoke(table, sheet, battle, Score(deed))
    return done, field(table, battle_id)


def _in_battle(table: Table, who: Who, named: Battle | None = None) -> tuple[Sheet, Battle]:
    sheet = actor(table, who)
    battle = named or battle_of(table, sheet) or find_battle(table, None)
    if sheet.id not in battle.roster:
        raise Refusal(f"{sheet.name} is not in the battle: press Join on its card first.")
    return sheet, battle


def _vision(table: Table, sheet: Sheet, battle: Battle) -> Account:
    outcome = seek_vision(fighter(sheet, battle), table.dice, contested=battle.contested)
    after = battle.with_stance(sheet.id, outcome.stance)
    return table.record("vision", step(sheet, outcome), battles=[(battle, after)])


def _invoke(table: Table, sheet: Sheet, battle: Battle, mania: Score) -> Account:
    outcome = invocation.invoke(
        fighter(sheet, battle), mania, table.dice, table.settings, contested=battle.contested
    )
    after = battle.with_stance(sheet.id, outcome.stance)
    return table.record("invoke", step(sheet, outcome), battles=[(battle, after)])


@writes
def contest(table: Table, leader: Who, foe: Who) -> Account:
    table.require_gm("hold the contest")
    battle = find_battle(table, None)
    if battle.contested:
        raise Refusal("This battle has had its one contest: fight on, or /undo it.")
    sheets = in_play(table, leader), in_play(table, foe)
    if [sheet.character.kind for sheet in sheets] != ["hero", "foe"]:
        raise Refusal("The contest sets a hero against a foe: name a hero as leader, and a foe.")
    for sheet in sheets:
        if sheet.id not in battle.roster:
            raise Refusal(f"{sheet.name} is not in this battle: use /battle add first.")
    ours, theirs = (fighter(sheet, battle) for sheet in sheets)
    outcomes = contest_rule.contest(ours, theirs, table.dice, table.settings)
    after = replace(battle.with_stance(sheets[0].id, outcomes[0].stance), contested=True)
    return table.record("contest", *map(step, sheets, outcomes), battles=[(battle, after)])


@reads
def melee(table: Table, battle_id: int) -> Melee:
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
