"""/odds."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.play.core.context import GameContext
from bot.play.core.game import reads
from bot.play.core.lookup import CharacterRef, find_attempt, find_in_play, find_skill
from bot.play.core.refusal import Refusal
from bot.play.core.roster import battle_of, fighter, settings_for
from bot.store.sheets import Sheet
from rules.action import Attempt, Edge
from rules.battle import blows
from rules.battle.fighter import require_standing
from rules.folly import may_pray
from rules.gear import combined
from rules.odds import Odds, odds
from rules.scores import Score
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class Chances:
    sheet: Sheet
    attempt: Attempt
    checking: Odds
    praying: Odds | None
    settings: Settings
    # Set for an attack. Its mean damage would give the target's guard away, so it is for a GM.
    target: Sheet | None = None
    mean_damage: Fraction | None = None


@reads
def chances(
    ctx: GameContext,
    who: CharacterRef,
    ability: str,
    edge: str | None,
    skill: str | None = None,
    target: CharacterRef = None,
) -> Chances:
    """Work out the exact chances of a check or an attack, and roll nothing."""
    attempt = find_attempt(ability, edge)
    found = find_in_play(ctx, who)
    character = found.character
    if character.is_foe:
        ctx.require_gm("see a foe's odds")
    if skill:
        find_skill(character, skill)
        attempt = replace(attempt, edge=combined(attempt.edge, Edge.ADVANTAGE))
    if target:
        return _of_an_attack(ctx, found, attempt, find_in_play(ctx, target))
    prayer, settings = replace(attempt, prayer=True), settings_for(ctx, found)
    praying = None
    if may_pray(character, attempt.score):
        praying = odds(character, prayer, settings)
    return Chances(found, attempt, odds(character, attempt, settings), praying, settings)


def _of_an_attack(ctx: GameContext, sheet: Sheet, asked: Attempt, target: Sheet) -> Chances:
    if asked.score is not Score.BODY:
        raise Refusal("An attack is a check of Body: pick Body, or leave the target out.")
    if target.id == sheet.id:
        raise Refusal(f"{sheet.name} is both attacker and target: name another.")
    attacker, struck = (fighter(each, battle_of(ctx, each)) for each in (sheet, target))
    battle = battle_of(ctx, sheet) or battle_of(ctx, target)
    if battle:
        named = battle.named
    else:
        named = ctx.settings.damage == "named"
    attempt = blows.attack_attempt(sheet.character, asked.edge, struck, named=named)
    require_standing(attacker)
    require_standing(struck)
    mean = None
    if ctx.is_gm and not named:
        mean = blows.mean_damage(attacker, struck, attempt)
    settings = settings_for(ctx, sheet)
    found = odds(sheet.character, attempt, settings)
    return Chances(sheet, attempt, found, None, settings, target, mean)
