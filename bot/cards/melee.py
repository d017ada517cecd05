"""Trading blows: the cards of Attack and Damage, and the forms of Damage and Roll for foes."""

from dataclasses import replace
from typing import Literal

from bot.cards.battle_buttons import closing_buttons, in_battle
from bot.cards.battles import battle_card
from bot.cards.calls import call_card
from bot.cards.card import Box, Card, Form, Menu, Option, Piece, Redraw, control_id
from bot.cards.entries import entry_card
from bot.cards.menus import score_option
from bot.cards.questions import question_card
from bot.cards.rolls import roll_card
from bot.cards.sizes import menus
from bot.cards.words import felled, figure, holdings, name_of
from bot.formats.notation import LENGTH_LIMIT
from bot.play.account import Question
from bot.play.battlefield import Field
from bot.play.calls import Call
from bot.play.melee import Attack, Blow, Melee
from bot.play.wounds import Hit
from bot.store.sheets import Sheet
from rules.beats import Fell, dice_in
from rules.scores import Score

# What a button of the fight hangs under: the battle's own card, which it redraws, or another.
Under = Literal["battle", "aside"]


def _redraw(field: Field, under: Under) -> list[Piece]:
    return [Redraw(battle_card(field))] if under == "battle" else []


def attacked(result: Attack | Question, under: Under) -> list[Piece]:
    if isinstance(result, Question):
        return [question_card(result)]
    card, fury = roll_card(result.action), []
    if result.joined and result.joined.entry.beats:
        fury = [entry_card(result.joined)]
    elif result.joined:
        card = replace(card, lines=["Joins the battle.", *card.lines])
    return [*_redraw(result.field, under), *fury, card]


def damage_card(hit: Hit) -> Card:
    card, target = in_battle(hit.account), hit.account.sheet
    lines = [*card.lines]
    if target.character.at_deaths_door and Fell() not in hit.account.entry.beats:
        state = felled(target.character)
        lines.append(f"{name_of(target)} was {state} already: /undo if another was meant.")
    if hit.field_is_won:
        lines.append("No foe is standing: the GM may end the battle.")
        card = replace(card, controls=closing_buttons(hit.account.entry.asked["battle"]))
    return replace(card, lines=lines)


def struck(blow: Blow, under: Under) -> list[Piece]:
    card = damage_card(blow.hit)
    if blow.thrown:
        throw = blow.thrown.entry
        faces = ", ".join(str(die.face) for die in dice_in(throw.beats))
        total = figure(throw.asked["total"])
        rolled = "" if faces == total else f" (rolled {faces})"
        card = replace(card, lines=[f"`{throw.asked['dice']}` → **{total}**{rolled}", *card.lines])
    return [*_redraw(blow.field, under), card]


def foes_rolled(call: Call, field: Field, under: Under) -> list[Piece]:
    return [*_redraw(field, under), call_card(call)]


def damage_form(melee: Melee, under: Under) -> Form:
    def options(sheets: list[Sheet]) -> list[Option]:
        return [Option(sheet.name, str(sheet.id), holdings(sheet)[:100]) for sheet in sheets]

    targets = options(melee.targets)
    return Form(
        "Damage",
        control_id("damage.form", melee.battle_id, under),
        [
            *menus("Who is hit?", "target", targets, least=int(len(targets) <= 25)),
            Box(
                "How much, before rage, Rout and Fear?",
                "amount",
                LENGTH_LIMIT,
                hint="4, or d6+1",
                note="The GM names a number or dice. An ordinary fighter has 9 to 13 HP.",
            ),
            *menus("Who dealt it?", "by", options(melee.attackers), least=0),
        ],
    )


def foes_form(field: Field, under: Under) -> Form:
    foes = [Option(sheet.name, str(sheet.id), ticked=True) for sheet in field.fighters]
    scores = [score_option(each, None)._replace(ticked=each is Score.BODY) for each in Score]
    edges = [
        Option("Advantage", "advantage", "re-rolls a failure"),
        Option("Disadvantage", "disadvantage", "re-rolls a success"),
    ]
    return Form(
        "Roll for foes",
        control_id("foes.form", field.battle.id, under),
        [
            *menus("Which foes?", "foes", foes, least=0, many=True),
            Menu("Against which score? An attack is Body", "ability", scores),
            Menu("With an edge?", "edge", edges, least=0),
        ],
    )
