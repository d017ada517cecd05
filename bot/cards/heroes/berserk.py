"""The cards of the rite, the fury, one hero's nightfall, and growth."""

from dataclasses import replace

from bot.cards.core.card import Button, Card
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.newcomers import with_fresh_start
from bot.cards.core.questions import DOOM_RULE, ask
from bot.cards.core.words import death_warning, name_of
from bot.cards.heroes.menus import growth_menu
from bot.formats.labels import label_of
from bot.play.core.entry_view import EntryView
from bot.play.heroes.berserk import FuryQuestion, GrowthQuestion, NightQuestion, RiteQuestion
from rules.beats import Doomed
from rules.berserk import death_at_nightfall, rite
from rules.scores import MANIA_OF, Score

FURY_DOOMS = f"The fury raises madness from 6 to 7. {DOOM_RULE}"


class ConfirmRite(ControlId, prefix="rite"):
    who: int
    stamp: str


class ConfirmFury(ControlId, prefix="fury"):
    who: int
    stamp: str


class ConfirmNight(ControlId, prefix="night"):
    who: int
    stamp: str


class ConfirmGrowth(ControlId, prefix="grow.confirm"):
    who: int
    stamp: str
    ability: Score
    held: int


class SpendGrowthButton(ControlId, prefix="growth"):
    pass


def rite_card(result: EntryView | RiteQuestion) -> Card:
    if isinstance(result, EntryView):
        return entry_card(result)
    hero = result.sheet.character
    roused = rite(hero)
    raging = roused.character
    lines = [
        *([] if hero.berserker else ["**A berserker for good**, unless a GM grants a cure."]),
        f"Until nightfall: Body {hero.score(Score.BODY)} → {raging.score(Score.BODY)}, "
        f"HP {hero.hit_points} → {raging.hit_points}, and madness adds to damage. "
        f"Then wounds above {hero.total(Score.BODY)} kill.",
        "It costs 1 madness now, and 1 on each later day of fighting: see /rules Berserkers.",
    ]
    if hero.raging:
        lines = ["**Raging already.** A second rite adds 1 madness, and so 1 damage: nothing else."]
    dooms = "This rite brings the seventh point. " if Doomed() in roused.beats else ""
    return ask(
        f"Put {name_of(result.sheet)} through the rite?",
        [*lines, dooms + DOOM_RULE],
        ConfirmRite(result.sheet.id, result.stamp),
    )


def fury_card(result: EntryView | FuryQuestion) -> Card:
    if isinstance(result, EntryView):
        return entry_card(result)
    confirm = ConfirmFury(result.sheet.id, result.stamp)
    return ask(f"Let the fury take {name_of(result.sheet)}?", [FURY_DOOMS], confirm)


def night_card(result: EntryView | NightQuestion) -> Card:
    if isinstance(result, NightQuestion):
        return _ask_for_night(result)
    offers = [menu for sheet in result.cast.values() for menu in growth_menu(sheet, "card")]
    if offers and len(result.cast) > 1:
        offers = [Button("Spend growth", SpendGrowthButton(), "primary")]
    return with_fresh_start(replace(entry_card(result), controls=offers), result)


def _ask_for_night(question: NightQuestion) -> Card:
    hero, name = question.sheet.character, name_of(question.sheet)
    lines = ["Madness is 6: **a rolled 6 dooms**, and all else is growth.", DOOM_RULE]
    if death_at_nightfall(hero):
        lines = [f"**This kills.** {name} {'is doomed' if hero.doomed else death_warning(hero)}."]
    confirm = ConfirmNight(question.sheet.id, question.stamp)
    return ask(f"Let night fall on {name}?", lines, confirm)


def growth_card(result: EntryView | GrowthQuestion) -> Card:
    if isinstance(result, EntryView):
        return entry_card(result)
    sheet, ability = result.sheet, result.ability
    cause = f"That pushes {label_of(MANIA_OF[ability])} past 18, and so **madness from 6 to 7**."
    return ask(
        f"Raise {name_of(sheet)}'s {label_of(ability)}?",
        [cause, DOOM_RULE],
        ConfirmGrowth(sheet.id, result.stamp, ability, sheet.character.growth),
    )
