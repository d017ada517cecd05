"""Rolling an exchange, and the rolls that then follow by themselves."""

from bot.play.core.context import GameContext
from bot.play.core.deadlines import restart
from bot.play.core.lookup import find_in_play
from bot.play.matches.state import Match, load_match
from bot.play.rolls import actions
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.odds import action_can_doom


def roll_for(
    ctx: GameContext, match: Match, rolling: list[Sheet], *, prayer: bool = False
) -> Match:
    """Roll the exchange for these sides. A foe rolls by itself with its rival."""
    number = match.entry.number
    for sheet in match.waiting:
        if sheet in rolling or sheet.character.is_foe:
            attempt = match.attempt(sheet, prayer=prayer and sheet in rolling)
            actions.play(ctx, find_in_play(ctx, sheet.id), attempt, match=number)
    if load_match(ctx, number).exchange != match.exchange:
        restart(ctx.store, SharedCard("match", number), ctx.now)
    return load_match(ctx, number)


def is_safe(ctx: GameContext, match: Match, sheet: Sheet) -> bool:
    """Whether this side's roll cannot doom, and so may be made unasked."""
    return not action_can_doom(sheet.character, match.attempt(sheet), ctx.settings)


def carry_on(ctx: GameContext, match: Match) -> Match:
    """Roll for sides that roll it out or are away, for as long as no player is waited for.

    They roll after their rival, so that they never take away the rival's chance to burn.
    """
    while heroes := [sheet for sheet in match.waiting if not sheet.character.is_foe]:
        has_begun = len(match.waiting) == 1 or any(s.id in match.rolling_out for s in heroes)
        are_unasked = all(sheet.away or sheet.id in match.rolling_out for sheet in heroes)
        if not (has_begun and are_unasked and all(is_safe(ctx, match, s) for s in heroes)):
            break
        roll_for(ctx.as_the_bot(), match, heroes)
        match = load_match(ctx, match.entry.number)
    return match
