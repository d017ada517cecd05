"""/gm adjust, mark, assign and deed."""

from dataclasses import replace

from bot.play.calls.call_targets import called_heroes
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step, step
from bot.play.core.game import writes
from bot.play.core.lookup import (
    CharacterRef,
    active_hero,
    find,
    find_in_play,
    keep_active,
    make_active,
)
from bot.play.core.refusal import Refusal
from bot.play.core.roster import battle_of, in_battle_of, require_out_of_battle, settings_in
from bot.play.rolls.actions import action_text
from rules import gm_overrides
from rules.beats import Adjustable, Mark


@writes
def adjust(ctx: GameContext, who: CharacterRef, what: Adjustable, amount: int) -> EntryView:
    """Give or take some of a number on a sheet."""
    ctx.require_gm("adjust a sheet")
    sheet = find_in_play(ctx, who)
    battle = battle_of(ctx, sheet)
    if battle:
        settings = settings_in(ctx, battle)
    else:
        settings = ctx.settings
    outcome = gm_overrides.adjust(sheet.character, what, amount, settings)
    if outcome.character == sheet.character:
        raise Refusal(f"That would change nothing for {sheet.name}: see /sheet, and try again.")
    return ctx.record("adjust", step(sheet, outcome), details=in_battle_of(ctx, sheet))


@writes
def mark(ctx: GameContext, who: CharacterRef, state: Mark) -> EntryView:
    """Mark a character dead, alive, retired or the like."""
    ctx.require_gm("mark a character")
    sheet = find(ctx, who)
    outcome = gm_overrides.mark(sheet.character, state)
    if outcome.character == sheet.character:
        raise Refusal(f"{sheet.name} is marked {state} already: choose another state.")
    if state == "retired":
        require_out_of_battle(ctx, sheet)
    battles = []
    if state == "ally" and (battle := battle_of(ctx, sheet)):
        turned = replace(battle.stance(sheet.id), turned=True)
        battles.append((battle, battle.with_stance(sheet.id, turned)))
    details = in_battle_of(ctx, sheet)
    return ctx.record("mark", step(sheet, outcome), battles=battles, details=details)


@writes
def assign(
    ctx: GameContext, who: CharacterRef, player_id: int, *, is_bot: bool = False
) -> EntryView:
    """Hand a hero to another player."""
    ctx.require_gm("hand a hero over")
    sheet = find(ctx, who)
    if sheet.character.is_foe:
        raise Refusal(f"{sheet.name} is a foe, and foes stay with the GM: name a hero.")
    if is_bot:
        raise Refusal("A bot cannot play a hero: name a person.")
    if sheet.owner_id == player_id:
        raise Refusal(f"{sheet.name} is theirs already: name another player.")
    handed, active = replace(sheet, owner_id=player_id), active_hero(ctx, player_id)
    if active and active.character.dead:
        make_active(ctx, handed)
    else:
        keep_active(ctx, player_id)
    return ctx.record("assign", Step(sheet, handed))


@writes
def award_deed(ctx: GameContext, text: str, players: str) -> EntryView:
    """Give each of these heroes a deed, by name."""
    ctx.require_gm("award a deed")
    if not (words := action_text(text)):
        raise Refusal("The deed has no name: say in a few words what was done.")
    heroes = called_heroes(ctx, players, "change its deeds with /gm adjust")
    steps = (step(sheet, gm_overrides.award_deed(sheet.character)) for sheet in heroes)
    return ctx.record("deed", *steps, text=words)
