"""A battle's end, and those whom it leaves at Death's Door."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

from bot.play.battle.roster import battle_here, fighter
from bot.play.battle.views import BattleView, battle_view
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step, step
from bot.play.core.game import reads, writes
from bot.play.core.guard import Confirmed, Question, Stale, guard, is_stamp
from bot.play.core.refusal import Refusal
from bot.play.matches.state import open_matches
from bot.play.rolls.actions import load_origin
from bot.store.battles import Battle
from bot.store.kinds import EndDetails, Tally
from bot.store.sheets import Sheet, Status
from rules.battle import join_and_end as rule
from rules.battle.damage import spare
from rules.beats import Fell, Wounded
from rules.doom import can_doom
from rules.gm_overrides import mark
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class EndQuestion(Question):
    battle_view: BattleView
    mania: Score | None
    # Those whom Death's Shadow can doom.
    at_risk: list[Sheet]
    # The foes who will be retired.
    retired: list[Sheet]
    elsewhere: bool
    # The server's other battles, since one in a deleted thread must be ended from somewhere.
    others: list[Battle]


@reads
def ask_to_end(
    ctx: GameContext, battle_id: int | None = None, mania: str | None = None
) -> EndQuestion:
    """With no battle named: this channel's, or else the server's latest."""
    ctx.require_gm("end a battle")
    under_way = sorted(ctx.store.battles.under_way(), key=lambda battle: battle.id)
    if battle_id is None and under_way:
        battle_id = (battle_here(ctx) or under_way[-1]).id
    last, named = battle_view(ctx, battle_id), Score(mania) if mania else None
    see_the_end = partial(rule.see_the_end, settings=ctx.settings, mania=named)
    return EndQuestion(
        _guard_the_end(ctx, None, last),
        last,
        named,
        [s for s in last.fighters if can_doom(s.character, partial(see_the_end, s.character))],
        _foes_to_retire(ctx, last),
        elsewhere=last.battle.channel_id != ctx.caller.channel_id,
        others=[battle for battle in under_way if battle.id != last.battle.id],
    )


def _guard_the_end(ctx: GameContext, confirmed: Confirmed, last: BattleView) -> str:
    heroes = [sheet for sheet in last.fighters if not sheet.character.is_foe]
    if confirmed and not is_stamp(confirmed):
        doomed = (sheet for sheet in heroes if sheet.character.doomed)
        if any(ctx.latest(sheet) > int(confirmed) for sheet in doomed):
            raise Stale
    # An end that was undone leaves the same roster, and may have had no hero in it.
    last_touch = ctx.store.journal.last_touch(last.battle.id, "battle")
    retired = (foe.id for foe in _foes_to_retire(ctx, last))
    return guard(ctx, confirmed, heroes, last_touch, ctx.settings.seventh_point, *retired)


def _foes_to_retire(ctx: GameContext, last: BattleView) -> list[Sheet]:
    """All but those who got away, and those who have a match to finish."""
    foes = [sheet for sheet in last.fighters if sheet.character.is_foe]
    matches = open_matches(ctx, [foe.id for foe in foes])
    kept = {side.id for match in matches if match.waiting for side in match.sides}
    kept |= {foe.id for foe in foes if fighter(foe, last.battle).withdrawn}
    return [foe for foe in foes if foe.id not in kept]


@writes
def end(ctx: GameContext, battle_id: int, confirmed: str, mania: str | None = None) -> EntryView:
    ctx.require_gm("end a battle")
    last = battle_view(ctx, battle_id)
    _guard_the_end(ctx, confirmed, last)
    named = Score(mania) if mania else None
    steps, retired = [], _foes_to_retire(ctx, last)
    for sheet in last.fighters:
        if not sheet.character.is_foe:
            steps.append(
                step(sheet, rule.see_the_end(sheet.character, ctx.dice, ctx.settings, named))
            )
        elif sheet not in retired:
            steps.append(Step(sheet, sheet))
        else:
            steps.append(Step(sheet, sheet.with_fields({"retired": True})))
    details = EndDetails(mania=named, tallies=_tallies(ctx, last))
    over = replace(last.battle, over=True)
    return ctx.record("end", *steps, battles=[(last.battle, over)], details=details)


def _tallies(ctx: GameContext, last: BattleView) -> tuple[Tally, ...]:
    heroes = [sheet.id for sheet in last.fighters if not sheet.character.is_foe]
    kills: Counter[int] = Counter()
    best: dict[int, tuple[int, int]] = {}
    for entry in ctx.store.journal.in_battle(last.battle.id):
        for part in entry.parts:
            wounds = sum(beat.total for beat in part.beats if isinstance(beat, Wounded))
            dealer = next((who for who in entry.character_ids if who != part.character_id), 0)
            if wounds and part.character_id and dealer in heroes:
                kills[dealer] += part.beats.count(Fell())
                if wounds > best.get(dealer, (0, 0))[0]:
                    best[dealer] = wounds, part.character_id
    return tuple(Tally(hero, kills[hero], *best[hero]) for hero in heroes if hero in best)


@dataclass(frozen=True, slots=True)
class DeathsDoor:
    """The heroes of a battle that has ended who are still there."""

    end: int
    heroes: list[Sheet]


@reads
def at_deaths_door(ctx: GameContext, end_number: int) -> DeathsDoor:
    return _at_deaths_door(ctx, end_number)


def _at_deaths_door(ctx: GameContext, end_number: int) -> DeathsDoor:
    ctx.require_gm("say who lives and who dies")
    ids = load_origin(ctx, end_number).character_ids
    sheets = ctx.store.sheets.get(ids)
    return DeathsDoor(end_number, [sheets[who] for who in ids if awaits_a_verdict(sheets[who])])


def awaits_a_verdict(sheet: Sheet) -> bool:
    hero = sheet.character
    return sheet.status is Status.HERO and hero.at_deaths_door and not hero.dead


@writes
def decide(
    ctx: GameContext, end_number: int, ids: Collection[int], *, lives: bool
) -> tuple[EntryView, DeathsDoor]:
    heroes = [sheet for sheet in _at_deaths_door(ctx, end_number).heroes if sheet.id in ids]
    if not heroes:
        raise Refusal("They are no longer at Death's Door: see /party, and /undo if need be.")
    if lives:
        view = ctx.record("heal", *(step(s, spare(s.character)) for s in heroes))
    else:
        view = ctx.record("mark", *(step(s, mark(s.character, "dead")) for s in heroes))
    return view, _at_deaths_door(ctx, end_number)
