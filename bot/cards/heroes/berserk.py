"""The cards of the rite, the fury, one hero's nightfall, and growth."""

from dataclasses import replace

from bot.cards.core.card import Button, Card, ReplaceControls, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.newcomers import with_fresh_start
from bot.cards.core.questions import DOOM_RULE, FURY_DOOMS, ask, question_card
from bot.cards.core.words import death_warning, name_of, percent
from bot.cards.heroes.menus import growth_menu
from bot.formats.labels import label_of
from bot.play.core.entry_view import EntryView
from bot.play.heroes.berserk import FuryDooms, GrowthDooms, NightCanKill, TakeTheRite
from rules.berserk import death_at_nightfall, rite
from rules.character import Character
from rules.scores import MANIA_OF, Score


class SpendGrowthButton(ControlId, prefix="growth"):
    pass


@question_card.register
def _ask_for_rite(question: TakeTheRite, draft_id: int) -> Card:
    hero = question.sheet.character
    lines = _what_the_rite_does(hero)
    if question.dooms_at_once:
        lines.append(f"This rite brings the seventh point. {DOOM_RULE}")
    else:
        one, _, three = map(percent, question.doom)
        lines.append(
            f"**Chance of doom: {one} within one day of battle, and {three} within three.** "
            "A battle's end and nightfall can each add to madness too. "
            "That counts one battle a day, and no other madness check."
        )
        lines.append(DOOM_RULE)
    title = f"Put {name_of(question.sheet)} through the rite?"
    return ask(draft_id, title, lines)


def _what_the_rite_does(hero: Character) -> list[str]:
    if hero.raging:
        return ["**Raging already.** A second rite adds 1 madness, and so 1 damage: nothing else."]
    lines = []
    if not hero.berserker:
        lines.append("**A berserker for good**, unless cured by a GM or in an episode.")
    raging = rite(hero).character
    return [
        *lines,
        f"Until nightfall: Body {hero.score(Score.BODY)} → {raging.score(Score.BODY)}, "
        f"HP {hero.hit_points} → {raging.hit_points}, and madness adds to damage. "
        f"Then wounds above {hero.total(Score.BODY)} kill.",
        "It costs 1 madness now, and 1 on each later day of fighting: see /rules Berserkers.",
    ]


@question_card.register
def _ask_for_fury(question: FuryDooms, draft_id: int) -> Card:
    return ask(draft_id, f"Let the fury take {name_of(question.sheet)}?", [FURY_DOOMS])


def night_card(result: EntryView) -> Card:
    """What a nightfall did, with a way to spend growth, and a fresh start for the dead."""
    offers = [menu for sheet in result.cast.values() for menu in growth_menu(sheet, "card")]
    if offers and len(result.cast) > 1:
        offers = [Button("Spend growth", SpendGrowthButton(), "primary")]
    return with_fresh_start(replace(entry_card(result), controls=offers), result)


@question_card.register
def _ask_for_night(question: NightCanKill, draft_id: int) -> Card:
    hero, name = question.sheet.character, name_of(question.sheet)
    lines = ["Madness is 6: **a rolled 6 dooms**, and all else is growth.", DOOM_RULE]
    if death_at_nightfall(hero):
        cause = "is doomed" if hero.doomed else death_warning(hero)
        lines = [f"**This kills.** {name} {cause}."]
    return ask(draft_id, f"Let night fall on {name}?", lines)


def growth_reply(view: EntryView) -> list[ReplyPart]:
    """The raised ability. The nightfall's card keeps its menu while any growth is left."""
    return [ReplaceControls(growth_menu(view.sheet, "card")), entry_card(view)]


@question_card.register
def _ask_to_grow(question: GrowthDooms, draft_id: int) -> Card:
    sheet, ability = question.sheet, question.ability
    cause = f"That pushes {label_of(MANIA_OF[ability])} past 18, and so **madness from 6 to 7**."
    return ask(draft_id, f"Raise {name_of(sheet)}'s {label_of(ability)}?", [cause, DOOM_RULE])
