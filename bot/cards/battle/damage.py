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
from bot.play.core.entry_view import EntryView
from bot.play.core.refusal import Refusal
from bot.store.kinds import FreeRollDetails
from bot.store.sheets import Sheet
from rules.battle.fight import Hit
from rules.beats import Fell

# A form holds five boxes.
_MOST_HITS = 5
_HOW_MUCH = "A number or dice, before rage, Rout and Fear. An ordinary fighter has 9 to 13 HP."


class DamageButton(ControlId, prefix="battle.damage"):
    battle_id: int


class DamageForm(ControlId, prefix="damage.form"):
    battle_id: int


class HitsForm(ControlId, prefix="hits.form"):
    battle_id: int


def hits_form(found: tuple[BattleView, list[Hit]]) -> Form:
    """A form with a box for each waiting hit. A hit whose box is left empty goes on waiting."""
    view, hits = found
    shown = list(dict.fromkeys(hits))[:_MOST_HITS]
    boxes = [_box_for(view, hit, required=len(hits) == 1) for hit in shown]
    boxes[0] = boxes[0]._replace(note=_HOW_MUCH)
    return Form("Damage", HitsForm(view.battle.id), boxes)


def _box_for(view: BattleView, hit: Hit, *, required: bool) -> TextField:
    """The box's id is the hit's three numbers, which `amounts_in` reads back."""
    prompt = " → ".join(shorten(sheet.name, 21) for sheet in view.sheets([hit.by, hit.target]))
    name = " ".join(map(str, hit))
    return TextField(prompt, name, LENGTH_LIMIT, hint="4, or d6+1", required=required)


def amounts_in(boxes: Mapping[str, str]) -> dict[Hit, str]:
    """What was typed for each hit, in the form that `hits_form` drew."""
    return {Hit(*map(int, name.split())): text for name, text in boxes.items() if text.strip()}


def damage_form(tools: Tools) -> Form:
    """The GM's form for wounding any fighter, with the standing foes listed first."""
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
    """The wounds, with any dice that gave them, and End the battle if they won it."""
    card, target = battle_entry_card(dealt.view), dealt.view.sheet
    lines, controls = [*card.lines], [*card.controls]
    if dealt.thrown:
        lines.insert(0, _throw_line(dealt.thrown))
    if target.character.at_deaths_door and Fell() not in dealt.view.beats:
        state = down_word(target.character)
        lines.append(f"{name_of(target)} was {state} already: /undo if another was meant.")
    if dealt.battle_is_won:
        lines.append("No foe is standing: the GM may end the battle.")
        end = EndBattleButton(dealt.view.battle_ids[0])
        controls.insert(0, Button("End the battle", end, "primary"))
    return replace(card, lines=lines, controls=controls)


def _throw_line(thrown: EntryView) -> str:
    """Such as "`d6+1` → **4** (rolled 3)"."""
    details = thrown.details_as(FreeRollDetails)
    faces, total = ", ".join(str(die.face) for die in thrown.dice), figure(details.total)
    line = f"`{details.dice}` → **{total}**"
    if faces != total:
        line += f" (rolled {faces})"
    return line
