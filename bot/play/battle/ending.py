"""A battle's end, and those whom it leaves at Death's Door."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from bot.play.battle.fights import BattleView, battle_view
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.deadlines import restart
from bot.play.core.entry_view import EntryView, Step, step
from bot.play.core.game import reads, writes
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import battle_here, fighter, game_of
from bot.play.matches.state import open_matches
from bot.play.rolls.actions import load_origin
from bot.store.battles import Battle
from bot.store.entry import Entry
from bot.store.kinds import EndDetails, Tally
from bot.store.playthroughs import Playthrough
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet, Status
from rules.battle import join_and_end as rule
from rules.battle.blows import blow_in, kills
from rules.battle.damage import spare
from rules.battle.fight import Result
from rules.battle.fighter import Side, side_of
from rules.beats import DuelWon, LeftTheField
from rules.episodes.contests import see_the_battle_end
from rules.episodes.story import Peril
from rules.gm_overrides import mark
from rules.odds import can_doom
from rules.scores import Score


class EndBattle(Question):
    heroes: list[Sheet]
    mania: Score | None
    # The names of the foes who will be retired.
    retired: list[str]
    # The battle's latest entry. It makes the question stale if the battle was ended and reopened.
    last_change: int
    battle: Battle = field(compare=False)
    # Those whom Death's Shadow can doom.
    at_risk: list[Sheet] = field(compare=False)
    elsewhere: bool = field(compare=False)
    # The attacker and the target of each hit whose damage has not been named.
    waiting_hits: list[list[Sheet]] = field(compare=False)
    # The server's other battles, since one in a deleted thread must be ended from somewhere.
    others: list[Battle] = field(compare=False)


@may_ask
@writes
def end(ctx: GameContext, battle_id: int | None = None, mania: str | None = None) -> EntryView:
    """End a battle, asking first: with none named, this channel's or else the latest."""
    ctx.require_gm("end a battle")
    under_way = sorted(ctx.store.battles.under_way(), key=lambda battle: battle.id)
    if battle_id is None and under_way:
        battle_id = (battle_here(ctx) or under_way[-1]).id
    last = battle_view(ctx, battle_id)
    named = Score(mania) if mania else None
    battle, retired = last.battle, _foes_to_retire(ctx, last)
    heroes = [sheet for sheet in last.fighters if not sheet.character.is_foe]
    see_the_end = partial(rule.see_the_end, settings=last.fight.settings, mania=named)
    ctx.confirm(
        EndBattle(
            heroes,
            named,
            [foe.name for foe in retired],
            ctx.store.journal.last_touch(battle.id, "battle"),
            battle,
            [s for s in heroes if can_doom(s.character, partial(see_the_end, s.character))],
            elsewhere=battle.channel_id != ctx.caller.channel_id,
            waiting_hits=[last.sheets([hit.by, hit.target]) for hit in last.fight.open_hits],
            others=[each for each in under_way if each.id != battle.id],
        )
    )
    result = None
    if battle.episode:
        result = last.fight.result or "win"
    return finish(ctx, last, result, named)


def finish(
    ctx: GameContext, last: BattleView, result: Result | None, mania: Score | None = None
) -> EntryView:
    """End a battle. An episode's has a `result`, and leaves what can kill to be faced."""
    battle, retired = last.battle, _foes_to_retire(ctx, last)
    ends: list[Step] = []
    perils: list[Peril] = []
    for sheet in last.fighters:
        c = sheet.character
        if sheet in retired:
            ends.append(Step(sheet, sheet.with_fields({"retired": True})))
        elif result and not (c.is_foe or c.dead):
            outcome, left = see_the_battle_end(
                sheet.id, c, result, ctx.dice, ctx.settings, deadly=battle.deadly, mania=mania
            )
            ends.append(step(sheet, outcome))
            perils += left
        else:
            ends.append(step(sheet, rule.see_the_end(c, ctx.dice, last.fight.settings, mania)))

    heroes = [sheet for sheet in last.fighters if not sheet.character.is_foe]
    if result:
        field_is_held = result == "win"
    else:
        field_is_held = last.fight.winner is Side.HEROES
    details = EndDetails(
        mania=mania,
        tallies=_tallies(ctx, ctx.store.journal.in_battle(battle.id), heroes),
        field_is_held=field_is_held,
        result=result,
    )
    view = ctx.record(
        "end",
        *(_with_its_part(last, each) for each in ends),
        battles=[(battle, replace(battle, over=True))],
        playthrough=_left_to_face(ctx, battle, perils),
        details=details,
    )
    if battle.episode:
        restart(ctx.store, SharedCard("episode", battle.episode), ctx.now)
    return view


def _left_to_face(
    ctx: GameContext, battle: Battle, perils: list[Peril]
) -> tuple[Playthrough, Playthrough] | None:
    """The battle's episode, before and after its end. The party's time starts afresh."""
    game = game_of(ctx, battle)
    if game is None:
        return None
    story = replace(game.story, perils=tuple(perils))
    return game, replace(game, story=story, since=ctx.next_entry)


def _with_its_part(last: BattleView, end: Step) -> Step:
    """Add to a fighter's end that it won the duel or, if it is a foe, that it fled or yielded."""
    fighting = last.fight.fighters[end.after.id]
    if end.after.id == last.fight.champion:
        return end._replace(beats=(DuelWon(), *end.beats))
    if fighting.character.is_foe and fighting.withdrawn:
        return end._replace(beats=(LeftTheField(fighting.withdrawn), *end.beats))
    return end


def _foes_to_retire(ctx: GameContext, last: BattleView) -> list[Sheet]:
    """All enemies but those who got away, and those who have a match to finish."""
    foes = [sheet for sheet in last.fighters if side_of(sheet.character) is Side.ENEMIES]
    if last.battle.episode:
        return foes
    matches = open_matches(ctx, [foe.id for foe in foes])
    kept = {side.id for match in matches if match.waiting for side in match.sides}
    kept |= {foe.id for foe in foes if fighter(foe, last.battle).withdrawn}
    return [foe for foe in foes if foe.id not in kept]


def _tallies(ctx: GameContext, entries: list[Entry], heroes: list[Sheet]) -> tuple[Tally, ...]:
    """The kills and the best blow of each hero who dealt a wound."""
    blows = [blow for entry in entries if (blow := blow_in(entry.parts))]
    struck = ctx.store.sheets.get({blow.target for blow in blows})
    killed = kills(blows, {who: sheet.character for who, sheet in struck.items()})
    tallies = []
    for hero in heroes:
        if own := [blow for blow in blows if blow.by == hero.id and blow.wounds]:
            best = max(own, key=lambda blow: blow.wounds)
            tallies.append(Tally(hero.id, killed[hero.id], best.wounds, best.target))
    return tuple(tallies)


@dataclass(frozen=True, slots=True)
class DeathsDoor:
    """The heroes of a battle that has ended who are still there."""

    end: int
    heroes: list[Sheet]
    field_is_held: bool


Verdict = Literal["lives", "dies", "roll"]


@reads
def at_deaths_door(ctx: GameContext, end_number: int) -> DeathsDoor:
    """List the heroes whom a battle's end has left at Death's Door."""
    return _at_deaths_door(ctx, end_number)


def _at_deaths_door(ctx: GameContext, end_number: int) -> DeathsDoor:
    ctx.require_gm("say who lives and who dies")
    end = load_origin(ctx, end_number)
    return left_at_deaths_door(EntryView.of(end, ctx.store.sheets.get(end.cast_ids), for_gm=True))


def left_at_deaths_door(end: EntryView) -> DeathsDoor:
    """The heroes of a battle's end who are at Death's Door now."""
    heroes = [end.cast[who] for who in end.character_ids if _awaits_a_verdict(end.cast[who])]
    return DeathsDoor(end.number, heroes, end.details_as(EndDetails).field_is_held)


def _awaits_a_verdict(sheet: Sheet) -> bool:
    """Whether the GM has still to say if this hero lives."""
    hero = sheet.character
    return sheet.status is Status.HERO and hero.at_deaths_door and not hero.dead


@writes
def decide(
    ctx: GameContext, end_number: int, ids: Collection[int], verdict: Verdict
) -> tuple[EntryView, DeathsDoor]:
    """Let heroes at Death's Door live, have them die, or leave it to the dice."""
    door = _at_deaths_door(ctx, end_number)
    heroes = [sheet for sheet in door.heroes if sheet.id in ids]
    if not heroes:
        raise Refusal("They are no longer at Death's Door: see /party, and /undo if need be.")
    if verdict == "lives":
        view = ctx.record("heal", *(step(s, spare(s.character)) for s in heroes))
    elif verdict == "dies":
        view = ctx.record("mark", *(step(s, mark(s.character, "dead")) for s in heroes))
    else:
        fate = partial(rule.leave_to_fate, dice=ctx.dice, field_is_held=door.field_is_held)
        view = ctx.record("fate", *(step(s, fate(s.character)) for s in heroes))
    return view, _at_deaths_door(ctx, end_number)
