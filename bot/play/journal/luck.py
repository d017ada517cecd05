"""Luck: how often each face has come up lately."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game, Move
from bot.play.core.lookup import CharacterRef, find
from bot.play.rolls.secrets import still_secret
from bot.store.entry import Entry
from bot.store.journal import LAST_NUMBER
from bot.store.sheets import Sheet
from rules.beats import dice_in

# Enough to show a bent die. They are read a page at a time, so that nobody waits on them.
LUCK_ENTRIES = 2000
_PAGE = 200


@dataclass(frozen=True, slots=True)
class Luck:
    sheet: Sheet | None
    # Sides -> face -> how often.
    faces: dict[int, Counter[int]]
    entries: int


def luck(who: CharacterRef = None) -> Move[Luck]:
    """Count the faces of the latest dice."""

    async def move(game: Game, caller: Caller) -> Luck:
        sheet, numbers = await game.read(caller, partial(_latest, who=who))
        faces: dict[int, Counter[int]] = {6: Counter(), 20: Counter()}
        counted = 0
        for at in range(0, len(numbers), _PAGE):
            entries = await game.read(caller, partial(_public, numbers=numbers[at : at + _PAGE]))
            counted += len(entries)
            parts = [part for entry in entries for part in entry.parts]
            if sheet:
                parts = [part for part in parts if part.character_id == sheet.id]
            for die in dice_in(beat for part in parts for beat in part.beats):
                if die.sides in faces:
                    faces[die.sides][die.face] += 1
        return Luck(sheet, faces, counted)

    return move


def _latest(ctx: GameContext, who: CharacterRef) -> tuple[Sheet | None, list[int]]:
    sheet = find(ctx, who) if who else None
    character_id = sheet.id if sheet else None
    return sheet, ctx.store.journal.page(
        LAST_NUMBER, LUCK_ENTRIES, older=True, character_id=character_id
    )


def _public(ctx: GameContext, numbers: list[int]) -> list[Entry]:
    entries = ctx.store.journal.load(numbers)
    hidden = still_secret(ctx, entries)
    return [each for each in entries if each.number not in hidden]
