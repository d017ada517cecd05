"""A battle's card, and the cards of joining and ending it."""

from dataclasses import replace
from functools import partial

from bot.cards.battle.buttons import (
    AttackButton,
    DamageButton,
    RollForFoesButton,
    battle_entry_card,
)
from bot.cards.core.card import Button, Card, Menu, Option, Redraw, ReplyPart, Tone
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.narration import LINES
from bot.cards.core.newcomers import with_fresh_start
from bot.cards.core.questions import DOOM_RULE, ask, doom_lines
from bot.cards.core.sizes import BODY_LIMIT, MENU_LIMIT, length, menus
from bot.cards.core.words import (
    condition,
    counted,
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
from bot.play.battle.battles import BattleUpdate, EndQuestion, JoinQuestion
from bot.play.battle.roster import BattleView
from bot.play.battle.tactics import ContestQuestion, InvokeQuestion
from bot.play.core.entry_view import EntryView
from bot.store.battles import Battle
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.berserk import awaits_nightfall
from rules.madness import is_due
from rules.scores import Score


class JoinButton(ControlId, prefix="battle.join"):
    battle_id: int


class ConfirmJoin(ControlId, prefix="join"):
    who: int
    stamp: str
    battle_id: int


class WaitingFoesMenu(ControlId, prefix="battle.bring"):
    battle_id: int
    part: int


class TacticMenu(ControlId, prefix="battle.act"):
    battle_id: int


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


class OtherBattleMenu(ControlId, prefix="battle.pick"):
    mania: Score | None = None


class ConfirmEnd(ControlId, prefix="battle.end"):
    battle_id: int
    stamp: str
    mania: Score | None = None


def battle_card(battle_view: BattleView) -> Card:
    battle = battle_view.battle
    if battle.over:
        return Card(dotted("Battle", escape(battle.name)), ["This battle is over."])
    lines = _sides(battle_view, full=True)
    if length(lines) > BODY_LIMIT:
        lines = _sides(battle_view, full=False)
    waiting = [Option(foe.name, str(foe.id)) for foe in battle_view.waiting]
    cost = "Once a battle. With madness it brings a check that can doom."
    tactics = [
        Option("Invoke Rout", "rout", f"Adds to the next damage that you deal. {cost}"),
        Option("Invoke Fear", "fear", f"Lessens the next damage that you take. {cost}"),
    ]
    if not battle.contested:
        tactics += [
            Option("Invoke Discord", "discord", f"Helps you to lead in the contest. {cost}"),
            Option(
                "Seek a vision", "vision", "May help you to lead in the contest. It costs nothing."
            ),
        ]
    contest = (
        "" if battle.contested else ", and may first hold a /battle contest for saved advantages"
    )
    prompt = "Invoke a mania" if battle.contested else "Invoke a mania, or seek a vision"
    return Card(
        dotted("Battle", escape(battle.name)),
        lines,
        f"Attack is a Body check: on a hit, press Damage. The GM closes with /battle end{contest}.",
        Tone.BAD,
        controls=[
            Button("Join", JoinButton(battle.id), "primary"),
            Button("Attack", AttackButton(battle.id, "battle"), "primary"),
            Button("Damage", DamageButton(battle.id, "battle"), "danger"),
            Button("Roll for foes", RollForFoesButton(battle.id, "battle")),
            Menu(prompt, TacticMenu(battle.id), tactics),
            *menus(
                "GM: bring in waiting foes",
                partial(WaitingFoesMenu, battle.id),
                waiting,
                many=True,
            ),
        ],
        shows=SharedCard("battle", battle.id),
    )


def battle_start_card(battle_view: BattleView) -> Card:
    card, lines = battle_card(battle_view), LINES["battle"]
    return replace(card, lines=[*card.lines, "", f"*{lines[battle_view.turn % len(lines)]}*"])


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
    way = "from the menu below, or with /gm foe" if battle_view.waiting else "with /gm foe"
    return [
        "**Heroes**",
        *indented(heroes or ["None yet: press Join."]),
        "",
        "**Foes**",
        *indented(foes or [f"None yet: the GM brings them {way}."]),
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
    fury = [entry_card(result.view)] if result.view.beats else []
    return [Redraw(battle_card(result.battle_view)), *fury]


def tactic_reply(result: BattleUpdate | InvokeQuestion) -> list[ReplyPart]:
    if isinstance(result, InvokeQuestion):
        return [invocation_card(result)]
    return [Redraw(battle_card(result.battle_view)), battle_entry_card(result.view)]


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
    card = battle_entry_card(view)
    peek = Button("Peek", SheetButton(view.sheet.id))
    numbers = Card("For the GM alone", score_lines(view.sheet.character), private=True)
    return [numbers, replace(card, controls=[*card.controls, peek])]


def end_question_card(question: EndQuestion) -> Card:
    battle, fighters = question.battle_view.battle, question.battle_view.fighters
    heroes = [s for s in fighters if not (s.character.is_foe or s.character.dead)]
    doomed = ", ".join(name_of(sheet, 30) for sheet in heroes if sheet.character.doomed)
    living = ", ".join(name_of(sheet, 30) for sheet in heroes if not sheet.character.doomed)
    mad = any(is_due(sheet.character) for sheet in heroes)
    at_risk = listed(name_of(sheet, 30) for sheet in question.at_risk)
    feeds = label_of(question.mania) if question.mania else "their highest mania"
    lines = [
        f"**{living or 'Nobody'}** will gain a deed and meet Death's Shadow, "
        f"which may raise {feeds}.{' It can deepen madness too.' if mad else ''}",
        *([f"**The doomed die:** {doomed}."] if doomed else []),
        *([f"**The Shadow can doom {at_risk}.**"] if at_risk else []),
        "If someone fought without joining, use /battle add first.",
        "The foes retire. Rage lasts until /gm night.",
    ]
    if question.elsewhere:
        lines.insert(0, f"**This battle is in another channel:** <#{battle.channel_id}>.")
    mania = question.mania
    others = [
        Option(
            other.name or "A battle with no name",
            str(other.id),
            counted(len(other.roster), "fighter"),
        )
        for other in question.others[:MENU_LIMIT]
    ]
    menu = Menu("End another channel's battle instead", OtherBattleMenu(mania), others)
    return ask(
        dotted("End the battle?", escape(battle.name) if question.elsewhere or others else ""),
        lines,
        ConfirmEnd(battle.id, question.stamp, mania),
        *([menu] if others else []),
    )


def battle_end_card(view: EntryView) -> Card:
    card = with_fresh_start(entry_card(view), view)
    if any(awaits_nightfall(sheet.character) for sheet in view.cast.values()):
        hint = "Nightfall is still to come: /heal what can be healed, then /gm night."
        return replace(card, lines=[*card.lines, hint])
    return card
