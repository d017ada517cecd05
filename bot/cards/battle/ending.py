"""The cards of a battle's end."""

from dataclasses import replace
from typing import get_args

from bot.cards.battle.camp import EndCampButton
from bot.cards.battle.fighters import hits_listed
from bot.cards.battle.loot import LootButton
from bot.cards.core.card import Button, Card, Menu, Option, Redraw, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card, narration_of
from bot.cards.core.move_lines import crowd_names
from bot.cards.core.newcomers import with_fresh_start
from bot.cards.core.questions import ask, question_card
from bot.cards.core.sizes import MENU_LIMIT
from bot.cards.core.titles import fates
from bot.cards.core.words import counted, dotted, escape, listed, name_of
from bot.formats.labels import label_of
from bot.formats.text import shorten
from bot.play.battle.ending import DeathsDoor, EndBattle, Verdict, left_at_deaths_door
from bot.play.core.entry_view import EntryView
from bot.store.battles import Battle
from bot.store.entry import Part
from bot.store.kinds import EndDetails
from bot.store.sheets import Sheet
from rules.battle.damage import spare
from rules.battle.fight import Result
from rules.battle.fighter import Withdrawal
from rules.beats import Died, DuelWon, LeftTheField
from rules.berserk import awaits_nightfall
from rules.madness import is_due
from rules.scores import MANIAS, Score


class OtherBattleMenu(ControlId, prefix="battle.pick", picks="battle"):
    mania: Score | None = None


class DetailsButton(ControlId, prefix="end.details"):
    number: int


class DeathsDoorButton(ControlId, prefix="end.door"):
    number: int


class VerdictMenu(ControlId, prefix="end.fate"):
    number: int
    verdict: Verdict


@question_card.register
def _ask_to_end(question: EndBattle, draft_id: int) -> Card:
    battle = question.battle
    others = [_other_battle(each) for each in question.others[:MENU_LIMIT]]
    title, lines, controls = "End the battle?", [], []
    if question.elsewhere or others:
        title = dotted(title, escape(battle.name))
    if question.elsewhere:
        lines.append(f"**This battle is in another channel:** <#{battle.channel_id}>.")
    if question.waiting_hits:
        lines.append(f"**Hits still wait for Damage:** {hits_listed(question.waiting_hits)}.")
    if others:
        menu = OtherBattleMenu(question.mania)
        controls.append(Menu("End another channel's battle instead", menu, others))
    return ask(draft_id, title, [*lines, *_what_the_end_brings(question)], *controls)


def _other_battle(battle: Battle) -> Option:
    name = battle.name or "A battle with no name"
    return Option(name, str(battle.id), counted(len(battle.roster), "fighter"))


def _what_the_end_brings(question: EndBattle) -> list[str]:
    """Who gains a deed, who dies, who may be doomed, and which foes are retired."""
    heroes = [sheet for sheet in question.heroes if not sheet.character.dead]
    doomed = ", ".join(name_of(sheet, 30) for sheet in heroes if sheet.character.doomed)
    living = ", ".join(name_of(sheet, 30) for sheet in heroes if not sheet.character.doomed)
    feeds = "their highest mania"
    if question.mania:
        feeds = label_of(question.mania)
    shadow = f"meet Death's Shadow, which may raise {feeds}."
    if any(is_due(sheet.character) for sheet in heroes):
        shadow += " It can deepen madness too."

    lines = [f"**{living or 'Nobody'}** will gain a deed and {shadow}"]
    if doomed and question.battle.deadly:
        lines.append(f"**The doomed die:** {doomed}.")
    if question.at_risk:
        at_risk = listed(name_of(sheet, 30) for sheet in question.at_risk)
        lines.append(f"**The Shadow can doom {at_risk}.**")
    if question.retired:
        retired = listed(escape(shorten(name, 24)) for name in question.retired)
        lines.append(f"{retired} will be retired.")
    if question.battle.episode:
        lines.append("It counts as a win if any hero stands, and the episode goes on.")
    else:
        lines.append("If someone fought without joining, use /battle add first.")
    return lines


def battle_end_reply(view: EntryView) -> list[ReplyPart]:
    """The end's card for everyone and, if any hero is at Death's Door, the GM's verdicts."""
    door = left_at_deaths_door(view)
    lines = [
        _hero_line(view, part) for part in view.parts if not view.sheet_of(part).character.is_foe
    ]
    lines += _foes_who_left(view)
    if result := view.details_as(EndDetails).result:
        return [_end_in_an_episode(view, result, lines)]
    if any(awaits_nightfall(sheet.character) for sheet in view.cast.values()):
        lines += ["", "Nightfall is still to come: **Make camp** heals first, and then brings it."]
    buttons = [Button("Details", DetailsButton(view.number))]
    if door.heroes:
        buttons.append(Button("Death's Door", DeathsDoorButton(view.number), "danger"))
    buttons.append(Button("Loot", LootButton(view.number)))
    buttons.append(Button("Make camp", EndCampButton(view.number)))
    card = replace(entry_card(view), lines=[*lines, "", *narration_of(view)], controls=buttons)
    for part in view.parts:
        if DuelWon() in part.beats:
            won = f"{name_of(view.sheet_of(part))} wins the duel"
            card = replace(card, title=dotted(won, fates(view.beats)))
    cards: list[ReplyPart] = [with_fresh_start(card, view)]
    if door.heroes:
        cards.append(deaths_door_card(door))
    return cards


def _foes_who_left(view: EntryView) -> list[str]:
    """A line for the foes who fled, and one for those who yielded."""
    lines = []
    for how in get_args(Withdrawal):
        foes = [view.sheet_of(part) for part in view.parts if LeftTheField(how) in part.beats]
        if foes:
            lines.append(f"{how.capitalize()}: {crowd_names(foes, 30)}")
    return lines


def _end_in_an_episode(view: EntryView, result: Result, lines: list[str]) -> Card:
    """The end's card with its result as the title, and none of the GM's buttons."""
    title = {"win": "The battle is won", "lose": "The battle is lost", "fled": "The party flees"}
    return replace(
        entry_card(view),
        title=title[result],
        lines=lines or ["Nobody fought."],
        controls=[Button("Details", DetailsButton(view.number))],
    )


def _hero_line(view: EntryView, part: Part) -> str:
    """What one hero did in the battle, and what its end did to them."""
    sheet = view.sheet_of(part)
    hero, name = sheet.character, f"**{name_of(sheet, 30)}**"
    told = _kills_and_best_blow(view, sheet)
    if hero.dead:
        why = ""
        if Died("doom") in part.beats:
            why = ", as the doom of madness 7 has come due"
        return dotted(name, *told, f"**dead**{why}")
    changes = view.fields_of(sheet.id)
    if "deeds" in changes:
        told += ["+1 deed", pathos_shift(view, sheet.id)]
    for number in (*MANIAS, "madness"):
        if number in changes:
            before, after = changes[number]
            told.append(f"{label_of(number)} {before} → {after}, from Death's Shadow")
    if hero.doomed:
        told.append("**doomed**")
    if hero.at_deaths_door:
        told.append("**at Death's Door**")
    return dotted(name, f"HP {hero.hit_points}/{hero.full_hit_points}", *told)


def _kills_and_best_blow(view: EntryView, hero: Sheet) -> list[str]:
    tallies = {each.character: each for each in view.details_as(EndDetails).tallies}
    tally = tallies.get(hero.id)
    if tally is None:
        return []
    best = f"best blow {tally.best}"
    if target := view.cast.get(tally.best_target):
        best += f" on {name_of(target, 20)}"
    if tally.kills:
        return [counted(tally.kills, "kill"), best]
    return [best]


def pathos_shift(view: EntryView, character_id: int) -> str:
    """Such as "Pathos 8 → 9", if the entry's deed was one of those that raise it."""
    now = view.cast[character_id]
    before = now.with_fields(view.change_to(character_id).before()).character.score(Score.PATHOS)
    after = now.character.score(Score.PATHOS)
    if after != before:
        return f"Pathos {before} → {after}"
    return ""


def deaths_door_card(door: DeathsDoor) -> Card:
    """The GM's menus for those at Death's Door: Lives, Dies and Roll for it."""
    if not door.heroes:
        return Card(content="Nobody is left at Death's Door.", private=True)
    # Three verdicts leave room for one menu each. The rest come up as these are decided.
    heroes = door.heroes[:MENU_LIMIT]
    options = [Option(sheet.name, str(sheet.id)) for sheet in heroes]
    prompts: dict[Verdict, str] = {"lives": "Lives", "dies": "Dies", "roll": "Roll for it"}
    controls = [
        Menu(prompt, VerdictMenu(door.end, verdict), options, most=len(options))
        for verdict, prompt in prompts.items()
    ]
    again = ""
    if door.field_is_held:
        again = ", with one re-roll since the field is held"
    lines = [
        f"It is your call. **Roll for it** is a d6 against Stamina{again}.",
        *map(_if_spared, heroes),
    ]
    return Card("At Death's Door", lines, controls=controls, private=True)


def _if_spared(sheet: Sheet) -> str:
    left = counted(spare(sheet.character).character.hit_points, "hit point")
    rage = ""
    if sheet.character.raging:
        rage = " while the rage lasts, and 1 after it"
    return f"**{name_of(sheet, 20)}** would live with {left}{rage}."


def verdict_reply(result: tuple[EntryView, DeathsDoor]) -> list[ReplyPart]:
    """The GM's menus without those who were decided, and what came of them for all to see."""
    view, door = result
    return [Redraw(deaths_door_card(door)), with_fresh_start(entry_card(view), view)]
