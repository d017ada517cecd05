"""What autocomplete offers."""

from contextlib import suppress
from typing import Literal

from bot.formats.text import fold
from bot.play.core.context import GameContext
from bot.play.core.game import reads
from bot.play.core.lookup import CharacterRef, find
from bot.play.core.names import fits, labels
from bot.play.core.refusal import Refusal
from bot.play.core.roster import open_to_attack
from bot.store.sheets import LISTED, Status
from rules.character import Character

Among = Literal["anyone", "controlled", "own", "woundable", "targets", "heroes", "foes"]


@reads
def names(ctx: GameContext, typed: str, among: Among) -> list[tuple[str, bool]]:
    """Each name, and whether it is a felled foe's, which a list for wounding puts last."""
    key = fold(typed)
    found = []
    foes = ctx.store.sheets.with_status(Status.FOE) if among == "woundable" else []
    down = {sheet.id for sheet in foes if sheet.character.down}
    targets = open_to_attack(ctx) if among == "targets" else set()
    visible = filter(ctx.can_see, ctx.store.sheets.listings(*LISTED))
    for label, each in labels(visible).items():
        foe = each.status == Status.FOE
        own = each.owner_id == ctx.caller.user_id and not foe
        offered = {
            "anyone": True,
            "controlled": own or ctx.is_gm,
            "own": own,
            "woundable": own or foe or ctx.is_gm,
            "targets": each.id in targets,
            "heroes": not foe,
            "foes": foe,
        }[among]
        if offered and (key in each.key or fits(key, each.key)):
            found.append((each.id in down, not each.key.startswith(key), not own, each.key, label))
    return [(name, is_down) for is_down, *_, name in sorted(found)]


@reads
def visible_character(ctx: GameContext, who: CharacterRef) -> Character | None:
    """The character whose scores may be shown beside their names."""
    with suppress(Refusal):
        character = find(ctx, who).character
        if ctx.is_gm or not character.is_foe:
            return character
    return None
