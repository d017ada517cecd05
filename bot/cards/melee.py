"""The forms of Damage and Roll for foes, and the card of a blow."""

from typing import Literal

from bot.cards.battle_buttons import in_battle
from bot.cards.battles import battle_card
from bot.cards.card import Box, Form, Menu, Option, Piece, Redraw, control_id
from bot.cards.menus import score_option
from bot.cards.sizes import menus
from bot.cards.words import holdings
from bot.play.battlefield import Field
from bot.play.battles import Development
from bot.play.melee import Melee
from bot.store.sheets import Sheet
from rules.scores import Score

# What a Damage button hangs under: the battle's own card, which it redraws, or another.
Under = Literal["battle", "aside"]


def struck(result: Development, under: Under) -> list[Piece]:
    card = in_battle(result.account)
    return [Redraw(battle_card(result.field)), card] if under == "battle" else [card]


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
                4,
                hint="The GM says how much",
            ),
            *menus("Who dealt it?", "by", options(melee.attackers), least=0),
        ],
    )


def foes_form(field: Field) -> Form:
    foes = [Option(sheet.name, str(sheet.id), ticked=True) for sheet in field.fighters]
    scores = [score_option(each, None)._replace(ticked=each is Score.BODY) for each in Score]
    edges = [
        Option("Advantage", "advantage", "re-rolls a failure"),
        Option("Disadvantage", "disadvantage", "re-rolls a success"),
    ]
    return Form(
        "Roll for foes",
        control_id("foes.form", field.battle.id),
        [
            *menus("Which foes?", "foes", foes, least=0, many=True),
            Menu("Against which score? An attack is Body", "ability", scores),
            Menu("With an edge?", "edge", edges, least=0),
        ],
    )
