"""The cards of a battle's end."""

from dataclasses import replace
from typing import get_args

from bot.cards.battle.fighters import hits_listed
from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.card import Button, Card, Menu, Option, Redraw, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card, narration_of
from bot.cards.core.move_lines import crowd_of
from bot.cards.core.newcomers import with_fresh_start
from bot.cards.core.questions import ask, question_card
from bot.cards.core.sizes import MENU_LIMIT
from bot.cards.core.titles import fates
from bot.cards.core.words import counted, dotted, escape, indented, listed, name_of
from bot.formats.labels import label_of
from bot.formats.text import shorten
from bot.play.battle.ending import DeathsDoor, EndBattle, Ended, Verdict, left_at_deaths_door
from bot.play.core.crowds import crowds
from bot.play.core.entry_view import EntryView
from bot.store.entry import Part
from bot.store.kinds import EndDetails
from bot.store.sheets import Sheet
from rules.battle.damage import spare
from rules.battle.fight import Result
from rules.battle.fighter import Withdrawal
from rules.beats import Died, DuelWon, Healed, LeftTheField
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
    battle, heroes = question.battle, [s for s in question.heroes if not s.character.dead]
    doomed = ", ".join(name_of(sheet, 30) for sheet in heroes if sheet.character.doomed)
    living = ", ".join(name_of(sheet, 30) for sheet in heroes if not sheet.character.doomed)
    mad = any(is_due(sheet.character) for sheet in heroes)
    at_risk = listed(name_of(sheet, 30) for sheet in question.at_risk)
    retired = listed(escape(shorten(name, 24)) for name in question.retired)
    feeds = label_of(question.mania) if question.mania else "their highest mania"
    lines = [
        f"**{living or 'Nobody'}** will gain a deed and meet Death's Shadow, "
        f"which may raise {feeds}.{' It can deepen madness too.' if mad else ''}",
        *([f"**The doomed die:** {doomed}."] if doomed and battle.deadly else []),
        *([f"**The Shadow can doom {at_risk}.**"] if at_risk else []),
        *([f"{retired} will be retired."] if retired else []),
        "It counts as a win if any hero stands, and the episode goes on."
        if battle.episode
        else "If someone fought without joining, use /battle add first.",
    ]
    if question.waiting_hits:
        lines.insert(0, f"**Hits still wait for Damage:** {hits_listed(question.waiting_hits)}.")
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
        draft_id,
        dotted("End the battle?", escape(battle.name) if question.elsewhere or others else ""),
        lines,
        *([menu] if others else []),
    )


def battle_end_reply(ended: Ended) -> list[ReplyPart]:
    view, door = ended.view, left_at_deaths_door(ended.view)
    lines = [
        _hero_line(view, part) for part in view.parts if not view.sheet_of(part).character.is_foe
    ]
    lines += _foes_who_left(view)
    if result := view.details_as(EndDetails).result:
        return [_end_in_an_episode(ended, result, lines)]
    if any(awaits_nightfall(sheet.character) for sheet in view.cast.values()):
        lines += ["", "Nightfall is still to come: /gm rest or /heal first, then /gm night."]
    buttons = [Button("Details", DetailsButton(view.number))]
    if door.heroes:
        buttons.append(Button("Death's Door", DeathsDoorButton(view.number), "danger"))
    card = replace(entry_card(view), lines=[*lines, "", *narration_of(view)], controls=buttons)
    for part in view.parts:
        if DuelWon() in part.beats:
            won = f"{name_of(view.sheet_of(part))} wins the duel"
            card = replace(card, title=dotted(won, fates(view.beats)))
    verdicts = [deaths_door_card(door)] if door.heroes else []
    return [with_fresh_start(card, view), *verdicts]


def _foes_who_left(view: EntryView) -> list[str]:
    """A line for the foes who fled, and one for those who yielded."""
    lines = []
    for how in get_args(Withdrawal):
        foes = [view.sheet_of(part) for part in view.parts if LeftTheField(how) in part.beats]
        if foes:
            lines.append(f"{how.capitalize()}: {listed(crowd_of(c, 30) for c in crowds(foes))}")
    return lines


def _end_in_an_episode(ended: Ended, result: Result, lines: list[str]) -> Card:
    view, fate = ended
    title = {"win": "The battle is won", "lose": "The battle is lost", "fled": "The party flees"}
    for part in fate.parts if fate else ():
        hero = view.sheet_of(part)
        lives = [] if Died("fate") in part.beats else ["**Lives.**"]
        told = beat_lines([beat for beat in part.beats if not isinstance(beat, Healed)])
        lines += ["", f"**{name_of(hero, 30)}** at Death's Door", *indented([*told, *lives])]
    return replace(
        entry_card(view),
        title=dotted(title[result], fates([*view.beats, *(fate.beats if fate else ())])),
        lines=lines or ["Nobody fought."],
        controls=[Button("Details", DetailsButton(view.number))],
    )


def _hero_line(view: EntryView, part: Part) -> str:
    sheet, fields = view.sheet_of(part), view.fields_of(part.character_id or 0)
    hero = sheet.character
    told = []
    for tally in view.details_as(EndDetails).tallies:
        if tally.character == sheet.id:
            target = view.cast.get(tally.best_target)
            on = f" on {name_of(target, 20)}" if target else ""
            told += [
                counted(tally.kills, "kill") if tally.kills else "",
                f"best blow {tally.best}{on}",
            ]
    if hero.dead:
        return dotted(f"**{name_of(sheet, 30)}**", *told, "**dead**")
    told += ["+1 deed", pathos_shift(view, sheet.id)]
    told += [
        f"{label_of(name)} {fields[name][0]} → {fields[name][1]}"
        for name in (*MANIAS, "madness")
        if name in fields
    ]
    told += [
        "**doomed**" if hero.doomed else "",
        "**at Death's Door**" if hero.at_deaths_door else "",
    ]
    return dotted(
        f"**{name_of(sheet, 30)}**", f"HP {hero.hit_points}/{hero.full_hit_points}", *told
    )


def pathos_shift(view: EntryView, character_id: int) -> str:
    """The deed may have been one that counts."""
    now = view.cast[character_id]
    before = now.with_fields(view.change_to(character_id).before()).character.score(Score.PATHOS)
    after = now.character.score(Score.PATHOS)
    return f"Pathos {before} → {after}" if after != before else ""


def deaths_door_card(door: DeathsDoor) -> Card:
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
    again = ", with one re-roll since the field is held" if door.field_is_held else ""
    lines = [
        f"It is your call. **Roll for it** is a d6 against Stamina{again}.",
        *map(_if_spared, heroes),
    ]
    return Card("At Death's Door", lines, controls=controls, private=True)


def _if_spared(sheet: Sheet) -> str:
    left = counted(spare(sheet.character).character.hit_points, "hit point")
    rage = " while the rage lasts, and 1 after it" if sheet.character.raging else ""
    return f"**{name_of(sheet, 20)}** would live with {left}{rage}."


def verdict_reply(result: tuple[EntryView, DeathsDoor]) -> list[ReplyPart]:
    view, door = result
    return [Redraw(deaths_door_card(door)), with_fresh_start(entry_card(view), view)]
