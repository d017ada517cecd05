"""From the store to the engine: loading a battle as a `Fight`.

What a fight remembers is read back from the live entries of the journal, so an undo needs no rules
of its own, and one fighter's turn blocks no other's.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from bot.play.core.context import GameContext
from bot.play.core.crowds import crowds, state_of
from bot.play.core.deadlines import deadline_of
from bot.play.core.entry_view import EntryView
from bot.play.core.policy import policy_of
from bot.play.core.refusal import Refusal
from bot.play.core.roster import (
    fighter,
    fighters,
    find_battle,
    in_battles,
    kept_by_episodes,
    settings_in,
)
from bot.store.battles import Battle
from bot.store.deadlines import Deadline
from bot.store.entry import Entry
from bot.store.kinds import DamageDetails
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.battle.fight import EventKind, Fight, FightEvent, Hit
from rules.beats import last_roll


@dataclass(frozen=True, slots=True)
class BattleView:
    battle: Battle
    # In the order of joining.
    fighters: list[Sheet]
    # The heroes who were called, and for whom round 1 still waits.
    awaited: list[Sheet]
    fight: Fight
    # What has happened in this round, oldest first.
    story: list[EntryView]
    # The same of each earlier round that shares its board, since it waited for no player.
    earlier: list[list[EntryView]]
    # A hero's id -> the entry of the failure that they may burn.
    burns: dict[int, int]
    # The table's latest entry.
    as_of: int
    campaign_id: int
    # Whether the foes' turn follows the heroes' with no GM.
    is_automatic: bool
    deadline: Deadline | None

    @property
    def first_round(self) -> int:
        """The first of the rounds that its board tells."""
        return self.battle.round - len(self.earlier)

    @property
    def standing(self) -> list[Sheet]:
        return self.sheets(self.fight.standing())

    @property
    def waiting(self) -> list[Sheet]:
        return self.sheets(self.fight.waiting)

    @property
    def fighting_it_out(self) -> list[Sheet]:
        return [s for s in self.standing if self.fight.fighters[s.id].is_fighting_it_out]

    @property
    def ends_by_itself(self) -> bool:
        """Whether it is an episode's, and has been won or lost."""
        return bool(self.battle.episode and self.fight.result)

    @property
    def heroes_to_act(self) -> list[Sheet]:
        """The heroes who have still to take their turn, those who are away included."""
        if self.fight.is_decided:
            return []
        return [sheet for sheet in (*self.waiting, *self.awaited) if not sheet.character.is_foe]

    @property
    def a_hero_has_acted(self) -> bool:
        return any(not s.character.is_foe for s in self.fighters if s.id in self.fight.acted)

    @property
    def foes_are_due(self) -> bool:
        """Whether a hero has acted, and only foes and heroes who are away have not."""
        foes_wait = any(sheet.character.is_foe for sheet in self.waiting)
        is_left_to_foes = foes_wait and all(hero.away for hero in self.heroes_to_act)
        return self.a_hero_has_acted and is_left_to_foes and not self.fight.is_decided

    @property
    def holding_up(self) -> list[Sheet]:
        """The heroes for whose players the round waits: to act, or else to say if they burn."""
        if self.foes_are_due and self.is_automatic:
            last = self._last_to_act()
            if last and last.id in self.burns and not self.fight.fighters[last.id].stance.resolve:
                return [last]
            return []
        return [hero for hero in self.heroes_to_act if not hero.away]

    def _last_to_act(self) -> Sheet | None:
        """The hero who took this round's latest turn, leaving out turns that the bot played."""
        for entry in reversed(self.story):
            is_a_persons_turn = policy_of(entry).is_turn and not entry.details.by_bot
            if is_a_persons_turn and not entry.sheet.character.is_foe:
                return entry.sheet
        return None

    def crowds(self, sheets: Iterable[Sheet]) -> list[list[Sheet]]:
        """These fighters, with like foes in the same state together."""
        return crowds(sheets, lambda sheet: state_of(self.fight.fighters[sheet.id]))

    def sheets(self, ids: Sequence[int]) -> list[Sheet]:
        by_id = {sheet.id: sheet for sheet in (*self.fighters, *self.awaited)}
        return [by_id[who] for who in ids]


@dataclass(frozen=True, slots=True)
class BattleUpdate:
    """What a move wrote, and the battle after it."""

    entries: list[EntryView]
    now: BattleView
    # The round that it brought to an end, if the next has a board of its own.
    ended: BattleView | None = None
    # Whether the foes' turn was due already, as it is before a burn or a latecomer's attack.
    foes_were_due: bool = False
    # The GM who must be told that the heroes are done.
    gm_to_ping: int | None = None

    def then(self, later: "BattleUpdate") -> "BattleUpdate":
        """This update and a later one, as one."""
        entries = [*self.entries, *later.entries]
        return replace(
            self,
            entries=entries,
            now=later.now,
            ended=later.ended or self.ended,
            gm_to_ping=later.gm_to_ping or self.gm_to_ping,
        )


def battle_view(ctx: GameContext, battle_id: int | None, in_round: int | None = None) -> BattleView:
    """A battle under way. A control gives its round as `in_round`, and is refused in any other."""
    battle = find_battle(ctx, battle_id)
    if in_round not in (None, battle.round):
        raise Refusal(
            f"That was for round {in_round}, and this is round {battle.round}: "
            "use the latest board, or post it again with /battle status."
        )
    return view_of(ctx, battle)


def view_of(ctx: GameContext, battle: Battle) -> BattleView:
    """A battle as its board shows it."""
    view = view_of_the_round(ctx, battle)
    if battle.board_entry is None:
        return view
    entries = ctx.store.journal.in_battle(battle.id, after=battle.board_entry)
    before = [entry for entry in entries if entry.number < battle.round_entry]
    earlier: list[list[EntryView]] = [[]]
    for entry in _story(ctx, before, view.fighters):
        if entry.kind == "round":
            earlier.append([])
        else:
            earlier[-1].append(entry)
    return replace(view, earlier=earlier)


def view_of_the_round(ctx: GameContext, battle: Battle) -> BattleView:
    """Rebuild a battle's fight from its sheets and the live entries of its round."""
    sheets, called = fighters(ctx, battle), _called_and_free(ctx, battle)
    # A named hit can wait through the round after its own.
    if battle.named:
        since = previous_round_entry(ctx, battle)
    else:
        since = battle.round_entry
    entries = ctx.store.journal.in_battle(battle.id, after=since)
    fight = Fight(
        {sheet.id: fighter(sheet, battle) for sheet in sheets},
        settings_in(ctx, battle),
        duel=battle.duel,
        named=battle.named,
        fearless=battle.fearless,
        called=tuple(sheet.id for sheet in called),
        contested=battle.contested,
        nerve_tested=battle.nerve_tested,
        round=battle.round - sum(entry.kind == "round" for entry in entries),
    ).after_attacks(ctx.store.journal.attacks_in(battle.id))
    for entry in entries:
        fight = fight.remembering(_event_of(entry))

    this_round = [entry for entry in entries if entry.number > battle.round_entry]
    foes_act_alone = ctx.settings.foes_act == "auto" and not battle.named
    return BattleView(
        battle=battle,
        fighters=sheets,
        awaited=[sheet for sheet in called if sheet.id in fight.awaited],
        fight=fight,
        story=_story(ctx, this_round, sheets),
        earlier=[],
        burns=_burns(ctx, battle, fight, sheets),
        as_of=ctx.store.last_entry,
        campaign_id=ctx.store.scope.campaign_id,
        is_automatic=bool(battle.episode) or foes_act_alone,
        deadline=deadline_of(ctx.store, SharedCard("battle", battle.id)),
    )


def _called_and_free(ctx: GameContext, battle: Battle) -> list[Sheet]:
    """In round 1, the heroes who were called, have not joined, and still could."""
    absent = [who for who in battle.called if who not in battle.roster]
    if battle.round > 1 or not absent:
        return []
    free = free_to_fight(ctx, ctx.store.sheets.get(absent).values(), battle)
    return sorted(free, key=lambda sheet: sheet.id)


def _story(ctx: GameContext, entries: list[Entry], sheets: list[Sheet]) -> list[EntryView]:
    """These entries as the caller sees them. They may name some who are not among the fighters."""
    cast = {sheet.id: sheet for sheet in sheets}
    if others := {who for entry in entries for who in entry.cast_ids} - cast.keys():
        cast |= ctx.store.sheets.get(others)
    return [EntryView.of(entry, cast, for_gm=ctx.is_gm) for entry in entries]


def free_to_fight(
    ctx: GameContext, heroes: Iterable[Sheet], battle: Battle | None = None
) -> list[Sheet]:
    """Those of these heroes who can fight, are not away, and are in no other battle or episode."""
    engaged = in_battles(ctx) | kept_by_episodes(ctx, battle)
    return [hero for hero in heroes if hero.can_fight and not (hero.away or hero.id in engaged)]


def previous_round_entry(ctx: GameContext, battle: Battle) -> int:
    """The entry that began the round before this one or, in round 1, this one."""
    began = ctx.store.journal.get(battle.round_entry)
    if began is None:
        return battle.round_entry
    for change in began.changes:
        if change.subject == "round":
            return int(change.before()["round_entry"])
    return battle.round_entry


def _event_of(entry: Entry) -> FightEvent:
    """What the fight is to remember of an entry."""
    hit, parts = None, tuple((part.character_id or 0, part.beats) for part in entry.parts)
    if isinstance(entry.details, DamageDetails) and entry.details.hit_round:
        hit = Hit(by=parts[1][0], target=parts[0][0], round=entry.details.hit_round)
    # Entries of other kinds pass too, since any of them may fell someone.
    return FightEvent(cast("EventKind", entry.kind), parts, entry.details.target, hit=hit)


def _burns(ctx: GameContext, battle: Battle, fight: Fight, sheets: list[Sheet]) -> dict[int, int]:
    """Each hero's failure that is on offer: it is, until something else touches that hero."""
    by_latest_entry = {}
    for sheet in sheets:
        hero = sheet.character
        if not hero.is_foe and fight.fighters[sheet.id].standing and (hero.blessings or hero.saved):
            by_latest_entry[ctx.latest(sheet)] = sheet.id
    burns = {}
    for entry in ctx.store.journal.load(by_latest_entry):
        who, move = by_latest_entry[entry.number], entry.rolled_move
        if entry.details.battle != battle.id or not move or last_roll(entry.beats).success:
            continue
        if fight.may_burn(who, move, entry.details.target):
            burns[who] = entry.number
    return burns
