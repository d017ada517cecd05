"""Asking before what is hard to take back, and telling what came of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Control, Piece, Redraw, Tone, control_id
from bot.cards.entries import entry_card
from bot.cards.help import with_fresh_start
from bot.cards.menus import growth_menu
from bot.cards.rolls import rolled
from bot.cards.words import name_of, peril
from bot.formats.labels import label_of
from bot.play.account import Account, Question
from rules.madness import BRINK
from rules.scores import Score

_DOOM = "At madness 7 a hero is **doomed**, and dies at the next battle's end or nightfall."
DONE = Redraw(Card(content="Done."))
CANCELLED = Redraw(Card(content="Cancelled: nothing has changed."))


def ask(title: str, lines: Sequence[str], confirm_id: str, *more: Control) -> Card:
    buttons = [Button("Confirm", confirm_id, "danger"), Button("Cancel", "cancel")]
    return Card(title, lines, tone=Tone.OMEN, controls=[*buttons, *more], private=True)


def question_card(question: Question) -> Card:
    hero, name = question.sheet.character, name_of(question.sheet)
    raging = replace(hero, rage=1)
    rite = [
        *([] if hero.berserker else ["**A berserker for good**, unless a GM grants a cure."]),
        f"Raging until nightfall: Body {hero.score(Score.BODY)} → {raging.score(Score.BODY)}, "
        f"HP {hero.hit_points} → {raging.hit_points}, and madness adds to damage dealt.",
        f"At nightfall the extra HP go, and wounds above Body {hero.total(Score.BODY)} kill.",
        "It costs 1 madness now, and 1 more on every later day that brings a fight.",
        "Then Pathos, a mania, Hubris or a battle's end can each bring a madness check, "
        "which adds 1 or **leaps as high as 6**.",
        ("This rite brings the seventh point. " if hero.madness == BRINK else "") + _DOOM,
    ]
    if hero.raging:
        rite[:-1] = [
            "**Raging already.** A second rite adds 1 madness, and so 1 damage: nothing else."
        ]
    cause = "is doomed" if hero.doomed else peril(hero)
    fury = [f"The fury raises madness from 6 to 7. {_DOOM}"]
    odds = "any roll brings 7" if question.certain else "a rolled 6 brings 7"
    mania = label_of(question.mania)
    idle = [
        f"{name} has **{mania} 0**, so invoking it counts for nothing. /sheet shows the others.",
        f"It still brings a madness check, at madness {hero.madness}. {_DOOM}",
    ]
    title, lines = {
        "madness": (f"A madness check for {name}?", [f"Madness is 6: {odds}. {_DOOM}"]),
        "rite": (f"Put {name} through the rite?", rite),
        "fury": (f"Let the fury take {name}?", fury),
        "join": (f"Take {name} into battle?", fury),
        "invoke": (f"Invoke {mania} 0?", idle),
        "night": (f"Let night fall on {name}?", [f"**This kills.** {name} {cause}."]),
        "delete": (f"Delete {name}?", ["This cannot be undone. /hero export first keeps a copy."]),
    }[question.move]
    extras: dict[str, list[int | str]] = {
        "madness": [question.secret],
        "join": [question.battle_id],
        "invoke": [question.battle_id, question.mania],
    }
    extra = extras.get(question.move, [])
    return ask(title, lines, control_id(question.move, question.sheet.id, question.seen, *extra))


def asked_or_told(result: Account | Question) -> list[Piece]:
    if isinstance(result, Question):
        return [question_card(result)]
    if result.entry.kind == "madness":
        return rolled(result)
    return [night_card(result) if result.entry.kind == "night" else entry_card(result)]


def confirmed(result: Account | Question) -> list[Piece]:
    return [DONE, *asked_or_told(result)]


def night_card(account: Account) -> Card:
    offers = [menu for sheet in account.cast.values() for menu in growth_menu(sheet, "card")]
    if offers and len(account.cast) > 1:
        offers = [Button("Spend growth", "growth", "primary")]
    return with_fresh_start(replace(entry_card(account), controls=offers), account)
