"""Damage that the table names: its two forms, and its card."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards.battle.controls import EndBattleButton
from bot.cards.battle.moves import battle_entry_card
from bot.cards.core.card import Button, Card, Form, MenuField, Option, TextField
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import menu_fields
from bot.cards.core.words import down_word, figure, name_of, status_line
from bot.formats.notation import LENGTH_LIMIT
from bot.formats.text import shorten
from bot.play.battle.fights import BattleView
from bot.play.battle.gm_tools import Tools
from bot.play.battle.wounds import DealtDamage
from bot.play.core.refusal import Refusal
from bot.store.kinds import FreeRollDetails
from bot.store.sheets import Sheet
from rules.battle.fight import Hit
from rules.beats import Fell

# The boxes that a form holds.
_MOST_HITS = 5
_HOW_MUCH = "A number or dice, before rage, Rout and Fear. An ordinary fighter has 9 to 13 HP."


class DamageButton(ControlId, prefix="battle.damage"):
    battle_id: int


class DamageForm(ControlId, prefix="damage.form"):
    battle_id: int


class HitsForm(ControlId, prefix="hits.form"):
    battle_id: int


def hits_form(found: tuple[BattleView, list[Hit]]) -> Form:
    """A box for each hit, which is named for it. One that is left empty goes on waiting."""
    view, hits = found
    boxes = [
        TextField(
            " → ".join(shorten(sheet.name, 21) for sheet in view.sheets([hit.by, hit.target])),
            " ".join(map(str, hit)),
            LENGTH_LIMIT,
            hint="4, or d6+1",
            required=len(hits) == 1,
            note=None if place else _HOW_MUCH,
        )
        for place, hit in enumerate(list(dict.fromkeys(hits))[:_MOST_HITS])
    ]
    return Form("Damage", HitsForm(view.battle.id), boxes)


def amounts_in(boxes: Mapping[str, str]) -> dict[Hit, str]:
    return {Hit(*map(int, name.split())): text for name, text in boxes.items() if text.strip()}


def damage_form(tools: Tools) -> Form:
    view = tools.view
    living = [sheet for sheet in view.fighters if not sheet.character.dead]
    if not living:
        raise Refusal("There is nobody here to wound: bring in foes, or wait for the heroes.")
    targets = sorted(living, key=lambda s: (not s.character.is_foe, s.character.at_deaths_door))
    fields: list[TextField | MenuField] = [
        *menu_fields("Who is hit?", "target", _options(targets), required=True),
        TextField("How much?", "amount", LENGTH_LIMIT, hint="4, or d6+1", note=_HOW_MUCH),
        *menu_fields("Who dealt it?", "by", _options([s for s in living if s.can_fight])),
    ]
    return Form("Damage", DamageForm(view.battle.id), fields)


def _options(sheets: list[Sheet]) -> list[Option]:
    return [Option(sheet.name, str(sheet.id), status_line(sheet)[:100]) for sheet in sheets]


def damage_card(dealt: DealtDamage) -> Card:
    card, target = battle_entry_card(dealt.view), dealt.view.sheet
    lines, controls = [*card.lines], [*card.controls]
    if dealt.thrown:
        details = dealt.thrown.details_as(FreeRollDetails)
        faces, total = ", ".join(str(die.face) for die in dealt.thrown.dice), figure(details.total)
        rolled = "" if faces == total else f" (rolled {faces})"
        lines.insert(0, f"`{details.dice}` → **{total}**{rolled}")
    if target.character.at_deaths_door and Fell() not in dealt.view.beats:
        state = down_word(target.character)
        lines.append(f"{name_of(target)} was {state} already: /undo if another was meant.")
    if dealt.battle_is_won:
        lines.append("No foe is standing: the GM may end the battle.")
        end = EndBattleButton(dealt.view.battle_ids[0])
        controls.insert(0, Button("End the battle", end, "primary"))
    return replace(card, lines=lines, controls=controls)
