"""The card of a battle whose damage is named, and the cards of joining any battle."""

from dataclasses import replace

from bot.cards.battle.board import board_card
from bot.cards.battle.buttons import (
    AttackButton,
    DamageButton,
    JoinButton,
    RollForFoesButton,
    ToolsButton,
    battle_entry_card,
    tactics_menu,
)
from bot.cards.core.card import Button, Card, Redraw, ReplyPart, Tone
from bot.cards.core.control_id import ControlId
from bot.cards.core.editions import narrated
from bot.cards.core.entries import entry_card
from bot.cards.core.narration import LINES
from bot.cards.core.questions import DOOM_RULE, ask, doom_lines
from bot.cards.core.sizes import BODY_LIMIT, length
from bot.cards.core.words import (
    condition,
    dotted,
    escape,
    indented,
    listed,
    name_of,
    status_line,
)
from bot.cards.heroes.berserk import FURY_DOOMS
from bot.cards.heroes.sheets import SheetButton, score_lines
from bot.cards.rolls.rolls import roll_card
from bot.formats.labels import label_of
from bot.play.battle.battles import BattleUpdate, JoinQuestion
from bot.play.battle.tactics import ContestQuestion, InvokeQuestion
from bot.play.battle.views import BattleView
from bot.play.core.entry_view import EntryView
from bot.store.battles import Battle
from bot.store.kinds import NARRATION_EDITION
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.battle.blows import guard_of
from rules.character import Character
from rules.scores import Score


class ConfirmJoin(ControlId, prefix="join"):
    who: int
    stamp: str
    battle_id: int


class WaitingFoesMenu(ControlId, prefix="battle.bring"):
    """Only release 1.0.0 posted it: it names foes in public."""

    battle_id: int
    part: int


class ConfirmInvoke(ControlId, prefix="invoke"):
    who: int
    stamp: str
    battle_id: int
    mania: Score


class ConfirmContest(ControlId, prefix="contest"):
    leader: int
    stamp: str
    foe: int
    battle_id: int


def battle_card(battle_view: BattleView) -> Card:
    battle = battle_view.battle
    if battle.over:
        return Card(dotted("Battle", escape(battle.name)), ["This battle is over."])
    if battle_view.round:
        return board_card(battle_view, battle_view.round)
    lines = _sides(battle_view, full=True)
    if length(lines) > BODY_LIMIT:
        lines = _sides(battle_view, full=False)
    return Card(
        dotted("Battle", escape(battle.name)),
        lines,
        "Attack is a Body check: on a hit, press Damage.",
        Tone.BAD,
        controls=[
            Button("Join", JoinButton(battle.id), "primary"),
            Button("Attack", AttackButton(battle.id, "battle"), "primary"),
            Button("Damage", DamageButton(battle.id, "battle"), "danger"),
            Button("Roll for foes", RollForFoesButton(battle.id, "battle")),
            Button("Waiting foes", ToolsButton(battle.id, "bring")),
            tactics_menu(battle),
        ],
        shows=SharedCard("battle", battle.id),
    )


def battle_start_card(view: BattleView) -> Card:
    card, told = battle_card(view), narrated(LINES["battle"], view.seen, NARRATION_EDITION)
    switch = (
        []
        if view.round
        else ["To have damage worked out in rounds, use /table settings damage:reckoned."]
    )
    return replace(card, lines=[*card.lines, "", *switch, *told])


def reposted_card(view: BattleView) -> Card:
    """Those who are to act have been pinged already."""
    return replace(battle_card(view), pings=())


def _sides(battle_view: BattleView, *, full: bool) -> list[str]:
    heroes = [
        _hero(s, battle_view.battle, full=full)
        for s in battle_view.fighters
        if not s.character.is_foe
    ]
    foes = [
        dotted(name_of(sheet, 50 if full else 20), condition(sheet.character))
        for sheet in battle_view.fighters
        if sheet.character.is_foe
    ]
    return [
        "**Heroes**",
        *indented(heroes or ["None yet: press Join."]),
        "",
        "**Foes**",
        *indented(foes or ["None yet: the GM brings them with /gm foe."]),
    ]


def _hero(sheet: Sheet, battle: Battle, *, full: bool) -> str:
    hero, stance = sheet.character, battle.stance(sheet.id)
    invoked = ""
    if stance.invoked:
        invoked = f"{label_of(stance.invoked)} {'spent' if stance.spent else 'invoked'}"
    vision = f"vision +{stance.vision}" if stance.vision and not battle.contested else ""
    if full:
        return dotted(f"**{name_of(sheet)}**", status_line(sheet), invoked, vision)
    health = "Dead" if hero.dead else f"HP {hero.hit_points}/{hero.full_hit_points}"
    return dotted(name_of(sheet, 16), health, "raging" if hero.raging else "", invoked, vision)


def ask_to_join(question: JoinQuestion) -> Card:
    confirm = ConfirmJoin(question.sheet.id, question.stamp, question.battle_id)
    return ask(f"Take {name_of(question.sheet)} into battle?", [FURY_DOOMS], confirm)


def join_reply(result: BattleUpdate | JoinQuestion) -> list[ReplyPart]:
    """After a click on the battle's own card, which shows who has come. A fury gets its own."""
    if isinstance(result, JoinQuestion):
        return [ask_to_join(result)]
    fury = [entry_card(result.view)] if result.view.beats and not result.battle_view.round else []
    return [Redraw(battle_card(result.battle_view)), *fury]


def tactic_reply(result: BattleUpdate | InvokeQuestion) -> list[ReplyPart]:
    if isinstance(result, InvokeQuestion):
        return [invocation_card(result)]
    told = [] if result.battle_view.round else [battle_entry_card(result.view)]
    return [Redraw(battle_card(result.battle_view)), *told]


def invocation_card(result: EntryView | InvokeQuestion) -> Card:
    if isinstance(result, EntryView):
        return battle_entry_card(result)
    sheet, mania = result.sheet, label_of(result.mania)
    hero, points = sheet.character, sheet.character.score(result.mania)
    lines = [f"It brings a madness check, at madness {hero.madness}. {DOOM_RULE}"]
    if result.doom:
        lines = doom_lines(result.doom)
    if not points:
        lines.insert(0, f"{name_of(sheet)} has **{mania} 0**, so invoking it counts for nothing.")
    confirm = ConfirmInvoke(sheet.id, result.stamp, result.battle_id, result.mania)
    return ask(f"Invoke {mania} {points}?", lines, confirm)


def contest_card(result: EntryView | ContestQuestion) -> Card:
    if isinstance(result, EntryView):
        return roll_card(result)
    name = name_of(result.leader)
    return ask(
        f"Let {name} lead in the contest?",
        [f"At madness 6, **rolling Pathos can doom {name}**.", DOOM_RULE],
        ConfirmContest(result.leader.id, result.stamp, result.foe.id, result.battle_id),
    )


def added_card(result: BattleUpdate | JoinQuestion) -> Card:
    return (
        ask_to_join(result) if isinstance(result, JoinQuestion) else battle_entry_card(result.view)
    )


def new_foes_reply(view: EntryView) -> list[ReplyPart]:
    """In private first, since anyone can read the options of a command that answers in public."""
    foe = view.sheet.character
    lines = [
        listed(name_of(sheet) for sheet in view.cast.values()),
        foe_summary(foe),
        *score_lines(foe),
    ]
    if view.sheet.hidden:
        lines.append("Hidden from players, until brought into a battle or used in public.")
    numbers = Card("For the GM alone", lines, f"#{view.number}", private=True)
    if view.sheet.hidden:
        return [numbers]
    card = battle_entry_card(view)
    return [
        numbers,
        replace(card, controls=[*card.controls, Button("Peek", SheetButton(view.sheet.id))]),
    ]


def foe_summary(foe: Character) -> str:
    weapon = foe.weapon
    skill = weapon.skill if weapon and weapon.skill else ""
    # A foe's sum may pass 18, and a rage lifts a hero above theirs.
    body = max(foe.total(Score.BODY), foe.score(Score.BODY))
    numbers = f"Body {body}, weapon {weapon.damage if weapon else 0}"
    return ", ".join(filter(None, [numbers, f"guard {guard_of(foe)}", skill]))
