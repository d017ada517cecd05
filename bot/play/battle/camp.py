"""Make camp: rest and then nightfall, for the whole party."""

from dataclasses import field

from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.core.game import writes
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.heroes.nightfall import faces_the_night
from bot.store.sheets import Sheet, Status
from rules.battle.damage import heal
from rules.berserk import nightfall


class MakeCamp(Question):
    hurt: list[Sheet]
    # Those who face the night, as they will be once they have rested.
    facing_the_night: list[Sheet]
    in_battle: bool = field(compare=False)


@may_ask
@writes
def make_camp(ctx: GameContext) -> list[EntryView]:
    """Heal the party and its allies, and then let night fall, under one question."""
    ctx.require_gm("make camp")
    party = party_and_allies(ctx)
    hurt = [sheet for sheet in party if sheet.character.wounds]
    rests = {sheet.id: step(sheet, heal(sheet.character, sheet.character.wounds)) for sheet in hurt}
    rested = [rests[sheet.id].after if sheet.id in rests else sheet for sheet in party]
    due = [sheet for sheet in rested if faces_the_night(ctx, sheet)]
    if not (hurt or due):
        raise Refusal("Nobody is hurt, raging or doomed, so camp changes nothing: just narrate it.")
    battles = [each for each in ctx.store.battles.under_way() if rests.keys() & each.roster]
    ctx.confirm(MakeCamp(hurt, due, in_battle=bool(battles)))

    entries = []
    if hurt:
        entries.append(ctx.record("rest", *rests.values(), battles=[(b, b) for b in battles]))
    if due:
        nights = [step(sheet, nightfall(sheet.character, ctx.dice)) for sheet in due]
        entries.append(ctx.record("night", *nights))
    return entries


def party_and_allies(ctx: GameContext) -> list[Sheet]:
    """The living heroes, and then the living allies whom the players have met."""
    heroes = ctx.store.sheets.with_status(Status.HERO)
    foes = ctx.store.sheets.with_status(Status.FOE)
    allies = [foe for foe in foes if foe.character.ally and not foe.hidden]
    return [sheet for sheet in (*heroes, *allies) if not sheet.character.dead]
