"""Whom a call is for."""

import re
from functools import cache, partial

from bot.play.core.context import GameContext
from bot.play.core.lookup import active_hero, find_in_play
from bot.play.core.names import best_matches, fits
from bot.play.core.refusal import Refusal
from bot.store.sheets import COUNTED, Listing, Sheet, Status
from rules.forbidden import require_living
from rules.names import fold

MOST_CALLED = 40

_MENTION = re.compile(r"(<@[!&]?\d{1,19}>)")
_JOINING_WORDS = ("and", "&")
_EVERYONE = ("", "@everyone", "@here")


def called_heroes(ctx: GameContext, players: str, for_a_foe: str) -> list[Sheet]:
    """The heroes that a `players` option names. `for_a_foe` says what to do if it names a foe."""
    if fold(players) in _EVERYONE:
        called = the_party(ctx)
    else:
        called = _named(ctx, players)
    if foe := next((sheet for sheet in called if sheet.character.is_foe), None):
        raise Refusal(f"{foe.name} is a foe, and this is for heroes: {for_a_foe}.")
    if not called:
        raise Refusal("Nobody has a hero in play to call on: /help gets players started.")
    if len(called) > MOST_CALLED:
        raise Refusal(f"That is for {MOST_CALLED} heroes at most: name some in the players option.")
    return called


def the_party(ctx: GameContext) -> list[Sheet]:
    """Each player's active hero."""
    heroes = ctx.store.sheets.with_status(Status.HERO)
    players = dict.fromkeys(s.owner_id for s in heroes if s.owner_id and not s.character.dead)
    # One more than the limit is enough to know that there are too many.
    active = (hero_of(ctx, player) for player in list(players)[: MOST_CALLED + 1])
    return [hero for hero in active if hero]


def hero_of(ctx: GameContext, user_id: int) -> Sheet | None:
    """Their active hero or, if that one is dead, their newest living one."""
    active = active_hero(ctx, user_id)
    if active is None or not active.character.dead:
        return active
    owned = reversed(ctx.store.sheets.owned_by(user_id))
    return next((s for s in owned if s.status is Status.HERO and not s.character.dead), active)


def _named(ctx: GameContext, players: str) -> list[Sheet]:
    listings = [each for each in ctx.store.sheets.listings(*COUNTED) if ctx.can_see(each)]
    called: list[Sheet] = []
    for piece in dict.fromkeys(_MENTION.split(players)):
        if _MENTION.fullmatch(piece):
            called.append(_mentioned(ctx, piece))
        else:
            called += [find_in_play(ctx, who) for who in dict.fromkeys(_names(listings, piece))]
    for sheet in called:
        require_living(sheet.character)
    return list({sheet.id: sheet for sheet in called}.values())


def _mentioned(ctx: GameContext, mention: str) -> Sheet:
    if "&" in mention:
        raise Refusal("The bot cannot see who has a role: mention players, or name their heroes.")
    user_id = int(mention.strip("<@!>"))
    hero = None
    if 0 < user_id < 2**63:
        hero = hero_of(ctx, user_id)
    if hero is None:
        raise Refusal("Someone you mentioned has no hero: leave them out, or show them /help.")
    return hero


def _names(listings: list[Listing], text: str) -> list[int | str]:
    """Split at commas or spaces, the longest name first. What fits no hero comes back as typed."""
    words = re.findall(r"[^\s,;]+[,;]?", text)
    found: list[int | str] = []
    # A word that comes again is not compared with every name again.
    fitting = cache(partial(_fitting, listings))
    while words and len(set(found)) <= MOST_CALLED:
        key = fold(words[0].rstrip(",;"))
        who, length = _longest_name(fitting(key), words)
        if who:
            found.append(who)
        elif key not in _JOINING_WORDS:
            return [*found, _unfit(listings, words[0].rstrip(",;"))]
        del words[:length]
    return found


def _unfit(listings: list[Listing], word: str) -> int | str:
    """What to refuse: the foe or retired hero that a word fits, or else the word itself."""
    key = fold(word)
    others = best_matches(listings, key)
    if others and not best_matches(_heroes(listings), key):
        return others[0].id
    return word


def _fitting(listings: list[Listing], key: str) -> list[Listing]:
    return [each for each in listings if key in each.key or fits(key, each.key)]


def _longest_name(listings: list[Listing], words: list[str]) -> tuple[int | None, int]:
    """Whom the first words name, and how many of them do. Each word narrows the search."""
    longest: tuple[int | None, int] = None, 1
    for length in range(1, len(words) + 1):
        key = fold(" ".join(words[:length]).rstrip(",;"))
        if not key or not (listings := _fitting(listings, key)):
            break
        matches = [each for each in listings if each.key == key]
        if not matches and key not in _JOINING_WORDS:
            matches = best_matches(_heroes(listings), key)
        matches = _heroes(matches) or matches
        if len(matches) == 1:
            longest = matches[0].id, length
    return longest


def _heroes(listings: list[Listing]) -> list[Listing]:
    return [each for each in listings if each.status == Status.HERO]
