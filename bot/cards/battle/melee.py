"""Trading blows: the cards of Attack and Damage, and the forms of Damage and Roll for foes."""

from dataclasses import replace

from bot.cards.battle.battles import ask_to_join, battle_card
from bot.cards.battle.buttons import CardAbove, battle_entry_card, closing_buttons
from bot.cards.calls.calls import call_card
from bot.cards.core.card import Card, Form, MenuField, Option, Redraw, ReplyPart, TextField
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.questions import DOOM_RULE, ask
from bot.cards.core.sizes import menu_fields
from bot.cards.core.words import down_word, figure, name_of, status_line
from bot.cards.heroes.berserk import FURY_DOOMS
from bot.cards.heroes.menus import score_option
from bot.cards.rolls.rolls import shared_roll_card
from bot.formats.notation import LENGTH_LIMIT
from bot.play.battle.battles import JoinQuestion
from bot.play.battle.melee import Attack, AttackQuestion, DamageChoices, NamedBlow
from bot.play.battle.views import BattleView
from bot.play.battle.wounds import DealtDamage
from bot.play.calls.calls import Call
from bot.play.rolls.actions import Action
from bot.store.kinds import FreeRollDetails
from bot.store.sheets import Sheet
from rules.action import Edge
from rules.beats import Fell
from rules.scores import Score


class ConfirmAttack(ControlId, prefix="attack.confirm"):
    who: int
    stamp: str
    battle_id: int
    edge: Edge | None = None


class DamageForm(ControlId, prefix="damage.form"):
    battle_id: int
    under: CardAbove


class HitForm(ControlId, prefix="hit.form"):
    number: int


class FoesForm(ControlId, prefix="foes.form"):
    battle_id: int
    under: CardAbove


def _redraw(battle_view: BattleView, under: CardAbove) -> list[ReplyPart]:
    return [Redraw(battle_card(battle_view))] if under == "battle" else []


def attack_reply(
    result: Attack | AttackQuestion | JoinQuestion, under: CardAbove
) -> list[ReplyPart]:
    if isinstance(result, JoinQuestion):
        return [ask_to_join(result)]
    if isinstance(result, AttackQuestion):
        return [_ask_to_attack(result)]
    card, fury = shared_roll_card(result.action), []
    if result.opening and result.opening.beats:
        fury = [entry_card(result.opening)]
    elif result.opening:
        card = replace(card, lines=["Joins the battle.", *card.lines])
    return [*_redraw(result.battle_view, under), *fury, card]


def attack_risk(*, by_fury: bool) -> str:
    if by_fury:
        return FURY_DOOMS
    return f"At madness 6, **a 20 dooms**, since Discord is at its limit. {DOOM_RULE}"


def _ask_to_attack(question: AttackQuestion) -> Card:
    return ask(
        f"Attack with {name_of(question.sheet)}?",
        [attack_risk(by_fury=question.by_fury)],
        ConfirmAttack(question.sheet.id, question.stamp, question.battle_id, question.edge),
    )


def damage_card(hit: DealtDamage) -> Card:
    card, target = battle_entry_card(hit.view), hit.view.sheet
    lines = [*card.lines]
    if target.character.at_deaths_door and Fell() not in hit.view.beats:
        state = down_word(target.character)
        lines.append(f"{name_of(target)} was {state} already: /undo if another was meant.")
    if hit.battle_is_won:
        lines.append("No foe is standing: the GM may end the battle.")
        card = replace(card, controls=closing_buttons(hit.view.battle_ids[0]))
    return replace(card, lines=lines)


def damage_reply(blow: NamedBlow, under: CardAbove) -> list[ReplyPart]:
    card = damage_card(blow.hit)
    if blow.thrown:
        details = blow.thrown.details_as(FreeRollDetails)
        faces, total = ", ".join(str(die.face) for die in blow.thrown.dice), figure(details.total)
        rolled = "" if faces == total else f" (rolled {faces})"
        card = replace(card, lines=[f"`{details.dice}` → **{total}**{rolled}", *card.lines])
    return [*_redraw(blow.battle_view, under), card]


def hit_dealt_reply(result: tuple[Action | Call, NamedBlow]) -> list[ReplyPart]:
    """The card of the hit loses its Damage button."""
    source, blow = result
    card = call_card(source) if isinstance(source, Call) else shared_roll_card(source)
    return [Redraw(card), *damage_reply(blow, "aside")]


def foes_rolled_reply(call: Call, battle_view: BattleView, under: CardAbove) -> list[ReplyPart]:
    return [*_redraw(battle_view, under), call_card(call)]


def damage_form(melee: DamageChoices, under: CardAbove) -> Form:
    dealers = menu_fields("Who dealt it?", "by", _options(melee.attackers))
    return _damage_form(DamageForm(melee.battle_id, under), melee, dealers)


def hit_form(melee: DamageChoices, number: int) -> Form:
    """The one who hit is the dealer, so only the foes' rolls can leave a choice."""
    hitters = _options(melee.attackers) if len(melee.attackers) > 1 else []
    dealers = menu_fields("Whose hit?", "by", hitters, required=True)
    return _damage_form(HitForm(number), melee, dealers)


def _options(sheets: list[Sheet]) -> list[Option]:
    return [Option(sheet.name, str(sheet.id), status_line(sheet)[:100]) for sheet in sheets]


def _damage_form(form_id: ControlId, melee: DamageChoices, dealers: list[MenuField]) -> Form:
    targets = _options(melee.targets)
    amount = TextField(
        "How much, before rage, Rout and Fear?",
        "amount",
        LENGTH_LIMIT,
        hint="4, or d6+1",
        note="The GM names a number or dice. An ordinary fighter has 9 to 13 HP.",
    )
    who = menu_fields("Who is hit?", "target", targets, required=True)
    return Form("Damage", form_id, [*who, amount, *dealers])


def foes_form(battle_view: BattleView, under: CardAbove) -> Form:
    foes = [Option(sheet.name, str(sheet.id), ticked=True) for sheet in battle_view.fighters]
    scores = [score_option(each, None)._replace(ticked=each is Score.BODY) for each in Score]
    edges = [
        Option("Advantage", "advantage", "re-rolls a failure"),
        Option("Disadvantage", "disadvantage", "re-rolls a success"),
    ]
    return Form(
        "Roll for foes",
        FoesForm(battle_view.battle.id, under),
        [
            *menu_fields("Which foes?", "foes", foes, many=True),
            MenuField("Against which score? An attack is Body", "ability", scores),
            MenuField("With an edge?", "edge", edges, least=0),
        ],
    )
