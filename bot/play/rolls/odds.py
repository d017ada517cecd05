"""/odds."""

from dataclasses import dataclass

from bot.play.core.context import GameContext
from bot.play.core.game import reads
from bot.play.core.lookup import CharacterRef, find_attempt, find_in_play
from bot.store.sheets import Sheet
from rules.action import Attempt
from rules.folly import may_pray
from rules.odds import Odds, odds
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class Chances:
    sheet: Sheet
    attempt: Attempt
    checking: Odds
    praying: Odds | None
    settings: Settings


@reads
def chances(ctx: GameContext, who: CharacterRef, ability: str, edge: str | None) -> Chances:
    attempt = find_attempt(ability, edge)
    found = find_in_play(ctx, who)
    character = found.character
    if character.is_foe:
        ctx.require_gm("see a foe's odds")
    prayer = find_attempt(ability, edge, prayer=True)
    praying = odds(character, prayer, ctx.settings) if may_pray(character, attempt.score) else None
    return Chances(found, attempt, odds(character, attempt, ctx.settings), praying, ctx.settings)
