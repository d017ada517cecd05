"""Which character, and which score, is meant."""

from collections import defaultdict

from bot.formats.labels import label_of, nearest_score, score_named
from bot.formats.likeness import likest
from bot.formats.text import NAME_LIMIT, shorten
from bot.play.core.context import GameContext
from bot.play.core.names import best_matches, labels
from bot.play.core.refusal import NoHero, Refusal
from bot.store.sheets import COUNTED, LISTED, Listing, Sheet, Status
from rules.action import Attempt, Edge
from rules.character import Character
from rules.names import fold, one_line
from rules.scores import Score

# A typed name, an id from a control, or nothing for the caller's active hero.
CharacterRef = str | int | None

_MOST_NAMES_LISTED = 8


class UnknownName(Refusal):
    """What was typed fits no character, or several."""


def find(ctx: GameContext, who: CharacterRef) -> Sheet:
    """Any character, whoever it belongs to."""
    if who is None:
        if sheet := active_hero(ctx):
            return sheet
        raise _no_hero(ctx)
    if isinstance(who, int):
        sheet = ctx.store.sheets.get([who]).get(who)
        if sheet is None or sheet.deleted or not ctx.can_see(sheet):
            raise Refusal("That character has been deleted: see /party for who is left.")
        return sheet
    return _named(ctx, who)


def _no_hero(ctx: GameContext) -> NoHero:
    way = "roll one or take a ready-made one below."
    owned = ctx.store.sheets.owned_by(ctx.caller.user_id)
    if retired := [sheet for sheet in owned if sheet.status is Status.RETIRED_HERO]:
        return NoHero(
            f"{retired[-1].name} is retired, until a GM uses /gm mark alive. For a new hero, {way}"
        )
    return NoHero(f"You have no hero yet: {way}")


def find_in_play(ctx: GameContext, who: CharacterRef) -> Sheet:
    """Any character that is not retired."""
    sheet = find(ctx, who)
    if sheet.character.retired:
        raise Refusal(f"{sheet.name} is retired: a GM can bring them back with /gm mark alive.")
    return sheet


def find_controlled(ctx: GameContext, who: CharacterRef) -> Sheet:
    """A character in play that the caller may act for."""
    sheet = find_in_play(ctx, who)
    ctx.require_control(sheet)
    return sheet


def active_hero(ctx: GameContext, user_id: int | None = None) -> Sheet | None:
    """The hero that a user's commands act for in this channel."""
    caller = ctx.caller
    return ctx.store.sheets.active(user_id or caller.user_id, caller.channel_id, caller.parent_id)


def make_active(ctx: GameContext, sheet: Sheet) -> None:
    """Have its player's commands act for this hero."""
    if sheet.owner_id and sheet.status is Status.HERO:
        caller = ctx.caller
        ctx.store.sheets.choose(sheet.owner_id, caller.channel_id, caller.parent_id, sheet)


def keep_active(ctx: GameContext, user_id: int) -> None:
    """Pin a player's active hero, so that one they are about to gain does not take over."""
    if active := active_hero(ctx, user_id):
        make_active(ctx, active)


def successor(ctx: GameContext, was_active: Sheet | None) -> Sheet | None:
    """The hero who has become active in this one's place, if another has."""
    if was_active is None:
        return None
    now_active = active_hero(ctx, was_active.owner_id)
    if now_active is None or now_active.id == was_active.id:
        return None
    return now_active


def without_far_namesakes(ctx: GameContext, listings: list[Listing]) -> list[Listing]:
    """Of a GM's foe and one of an episode's cast who share a name, keep the one that is meant."""
    by_name = defaultdict(list)
    for each in listings:
        by_name[each.key].append(each)
    return [each for namesakes in by_name.values() for each in _meant(ctx, namesakes)]


def _meant(ctx: GameContext, fitting: list[Listing]) -> list[Listing]:
    """Where a name fits both a GM's foes and a cast, it means those at hand, or else the GM's."""
    foes = [each for each in fitting if each.kind == "foe"]
    gms_foes = [each for each in foes if not each.is_cast]
    if not gms_foes or gms_foes == foes:
        return fitting
    at_hand = _at_hand(ctx)
    meant = [each for each in foes if each.id in at_hand] or gms_foes
    return [each for each in fitting if each.kind == "hero" or each in meant]


def _at_hand(ctx: GameContext) -> set[int]:
    """The ids of those in this channel's battle or episode or, failing that, a player's own."""
    channel, battles = ctx.caller.channel_id, ctx.store.battles.under_way()
    here = {who for battle in battles if battle.channel_id == channel for who in battle.roster}
    for game in ctx.store.playthroughs.under_way():
        if game.channel_id == channel:
            here.update(game.allies)
    if not (here or ctx.is_gm) and (hero := active_hero(ctx)):
        here = {who for battle in battles if hero.id in battle.roster for who in battle.roster}
    return here


def _named(ctx: GameContext, typed: str) -> Sheet:
    key = fold(typed)
    namesakes = [
        sheet for sheet in ctx.store.sheets.named(key) if not sheet.deleted and ctx.can_see(sheet)
    ]
    if not namesakes and " · " in typed:
        # Some clients send a suggestion's label, such as "Rat · down", in place of its value.
        return _named(ctx, typed.rpartition(" · ")[0][:NAME_LIMIT])
    holders = [sheet for sheet in namesakes if sheet.status in COUNTED]
    if namesakes and len(holders) < 2:
        # The name's holder or, if it is free, the latest foe to have borne it.
        return max(holders or namesakes, key=lambda sheet: sheet.id)
    listings = [each for each in ctx.store.sheets.listings(*COUNTED) if ctx.can_see(each)]
    labelled = []
    for label, each in labels(without_far_namesakes(ctx, listings)).items():
        if label == each.name:
            labelled.append(each)
        else:
            labelled.append(each._replace(name=label, key=fold(label)))
    ids = {sheet.id for sheet in holders}
    matches = [each for each in labelled if each.id in ids] or best_matches(labelled, key)
    matches = _meant(ctx, matches)
    if len(matches) == 1:
        return find(ctx, matches[0].id)
    if matches:
        raise _fits_several(typed, matches)
    raise _fits_nobody(typed, labelled)


def _fits_several(typed: str, matches: list[Listing]) -> UnknownName:
    names = sorted(match.name for match in matches)
    shown = ", ".join(names[:_MOST_NAMES_LISTED])
    if len(names) > _MOST_NAMES_LISTED:
        shown += f" and {len(names) - _MOST_NAMES_LISTED} more"
    return UnknownName(f"“{quote_input(typed)}” could be {shown}: type more of the name.")


def _fits_nobody(typed: str, listings: list[Listing]) -> UnknownName:
    key = fold(typed)[: 2 * NAME_LIMIT]
    names = {each.key: each.name for each in listings if each.status in LISTED}
    way = "see /party for the names."
    if near := likest(key, names, 60):
        way = f"did you mean {names[near[0]]}?"
    return UnknownName(f"Nobody here is called “{quote_input(typed)}”: {way}")


def find_score(typed: str) -> Score:
    """The score with this name, or a refusal that suggests the nearest."""
    if score := score_named(typed):
        return score
    near = nearest_score(typed)
    if near:
        way = f"did you mean {label_of(near)}?"
    else:
        way = "pick one from the list, such as Body."
    raise Refusal(f"There is no score called “{quote_input(typed)}”: {way}")


def find_attempt(score: str, edge: str | None, *, prayer: bool = False) -> Attempt:
    """The roll that a typed score and edge ask for."""
    return Attempt(find_score(score), Edge(edge) if edge else None, prayer)


def quote_input(typed: str) -> str:
    """What was typed, made short enough to repeat in a refusal."""
    return shorten(one_line(typed), 50)


def find_skill(character: Character, typed: str) -> str:
    """The one skill of this character that fits what was typed."""
    skills = character.skills
    fits = [each for each in skills if fold(each) == fold(typed)]
    fits = fits or [each for each in skills if fold(typed) and fold(each).startswith(fold(typed))]
    if len(fits) == 1:
        return fits[0]
    if skills:
        way = f"pick one of {', '.join(skills)}"
    else:
        way = "add one with /gear skill"
    raise Refusal(f"“{quote_input(typed)}” is not one skill of {character.name}: {way}.")
