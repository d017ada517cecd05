"""Making heroes, choosing among them, and letting them go."""

from dataclasses import dataclass, replace

from bot.formats.text import fold
from bot.play.battle.roster import require_out_of_battle
from bot.play.core.context import Table
from bot.play.core.entry_view import Account, Step, step
from bot.play.core.game import writes
from bot.play.core.guard import Confirmed, Question, guard_sheet
from bot.play.core.limits import clean_name, enrol, free_names, require_room
from bot.play.core.lookup import (
    Who,
    active_hero,
    actor,
    find,
    find_score,
    in_play,
    keep_active,
    make_active,
    successor,
)
from bot.play.core.refusal import Refusal
from bot.store.entry import Kind
from bot.store.sheets import Sheet, Standing
from rules import creation
from rules.beats import Beat
from rules.character import Character
from rules.prelude import prelude as play_prelude
from rules.ready_made import READY_MADE
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class DeleteQuestion(Question):
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class Deleted:
    account: Account
    # The sheet as it was.
    sheet: Sheet
    # Who is its player's active hero in its place.
    now_active: Sheet | None


def admit(
    table: Table, kind: Kind, character: Character, beats: tuple[Beat, ...] = (), **asked: str
) -> Account:
    if character.dead:
        keep_active(table, table.caller.user_id)
    sheet = enrol(table.store, table.caller.user_id, character)
    if not character.dead:
        make_active(table, sheet)
    return table.record(kind, Step(None, sheet, beats), asked=asked)


@writes
def new(table: Table, name: str, pillar: str) -> Account:
    unborn = Character(name=clean_name(name))
    require_room(table.store, None, Sheet(0, table.caller.user_id, unborn))  # before any die falls
    outcome = creation.roll_hero(unborn.name, table.dice)
    return admit(table, "new", outcome.character, outcome.beats, pillar=Score(pillar))


@writes
def swap(table: Table, who: Who, first: str, second: str) -> Account:
    sheet = actor(table, who)
    pillar = open_swap(table, sheet)
    if pillar is None:
        raise Refusal(
            f"The one swap has passed for {sheet.name}: use /hero edit if the table agrees."
        )
    outcome = creation.swap(sheet.character, pillar, Score(first), Score(second))
    return table.record("swap", step(sheet, outcome))


def open_swap(table: Table, sheet: Sheet) -> Score | None:
    """The favoured pillar, while nothing has happened to a hero since the dice were rolled."""
    birth = table.store.journal.get(table.latest(sheet))
    return Score(birth.asked["pillar"]) if birth and birth.kind == "new" else None


@writes
def pregen(table: Table, template: str, name: str | None = None, *, once: bool = False) -> Account:
    """`once` is for a button, whose double click should not make twins."""
    hero = READY_MADE[template]
    if once:
        for sheet in table.store.sheets.owned_by(table.caller.user_id):
            same = fold(sheet.name).rstrip(" 0123456789") == fold(template)
            if same and sheet.standing is Standing.HERO and not sheet.character.dead:
                active = sheet == active_hero(table)
                way = "roll with /check" if active else "make that hero active with /hero switch"
                raise Refusal(
                    f"You have {sheet.name} already: {way}, or take another with /hero pregen."
                )
    name = next(free_names(table.store, clean_name(name or template)))
    return admit(table, "pregen", replace(hero, name=name))


@writes
def prelude(table: Table, who: Who, ability: str) -> Account:
    score = find_score(ability)
    sheet = actor(table, who)
    return table.record("prelude", step(sheet, play_prelude(sheet.character, score, table.dice)))


@writes
def switch(table: Table, who: Who) -> Sheet:
    sheet = in_play(table, who)
    if not table.owns(sheet):
        way = "name them in the character option" if table.is_gm else "pick one from /hero list"
        raise Refusal(f"{sheet.name} is not your hero, so cannot be your active one: {way}.")
    make_active(table, sheet)
    return sheet


@writes
def delete(table: Table, who: Who, confirmed: Confirmed = None) -> Deleted | DeleteQuestion:
    sheet = find(table, who)
    table.require_control(sheet)
    table.require_editor("delete a hero")
    stamp = guard_sheet(table, confirmed, sheet)
    require_out_of_battle(table, sheet)
    if confirmed is None:
        return DeleteQuestion(stamp, sheet)
    was_active = active_hero(table, sheet.owner_id)
    account = table.record("delete", Step(sheet, sheet.gone()))
    return Deleted(account, sheet, successor(table, was_active))
