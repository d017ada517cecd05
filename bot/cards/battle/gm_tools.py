"""GM tools: a private panel, with a page for each job."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.cards.battle.board import board_card, next_board, shared_board
from bot.cards.battle.controls import EndBattleButton, Job, NextRoundButton, ToolsButton
from bot.cards.battle.damage import DamageButton
from bot.cards.battle.fighters import foe_state, foe_summary
from bot.cards.battle.forecast import ForecastButton
from bot.cards.battle.moves import FighterMenu
from bot.cards.battle.story import story_blocks
from bot.cards.calls.calls import FailureMenu
from bot.cards.core.card import Button, Card, Control, Option, Redraw, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import MENU_LIMIT, menus, page_slice
from bot.cards.core.words import dotted, name_of, status_line
from bot.play.battle.fights import BattleUpdate, BattleView
from bot.play.battle.gm_tools import Tools
from bot.play.core.crowds import crowd_name, state_of
from bot.play.core.roster import fighter
from bot.play.rolls.actions import Action
from bot.store.sheets import Sheet
from rules.battle.fighter import Side, Withdrawal

_PAGE = 2 * MENU_LIMIT


class BringMenu(ControlId, prefix="tools.bring"):
    battle_id: int
    part: int


class AimAtMenu(ControlId, prefix="tools.aim_at"):
    battle_id: int
    part: int


class AimMenu(ControlId, prefix="tools.aim"):
    battle_id: int
    # With 0, the foes choose their own targets.
    hero: int
    part: int


class PassForMenu(ControlId, prefix="tools.pass"):
    battle_id: int
    round: int
    part: int


class WithdrawMenu(ControlId, prefix="tools.withdraw"):
    battle_id: int
    how: Withdrawal
    part: int


class UndoFoesTurnButton(ControlId, prefix="tools.undo"):
    battle_id: int


class MissesButton(ControlId, prefix="tools.misses"):
    battle_id: int


def open_tools_reply(tools: Tools, job: Job, page: int, *, on_board: bool) -> list[ReplyPart]:
    """A page of GM tools: a new private card from the board, or else in the panel's place."""
    if job == "numbers":
        return [numbers_card(tools.view)]
    if on_board:
        # Redrawing it now lets this click's token redraw it again, even in a hidden channel.
        return [Redraw(board_card(tools.view)), _tools_card(tools, job, page)]
    return [Redraw(_tools_card(tools, job, page))]


def _tools_card(tools: Tools, job: Job, page: int) -> Card:
    view = tools.view
    if job == "bring":
        return _bring(tools, page)
    if job == "aim":
        return _aim_at(view)
    if job == "absent":
        return _absent(view)
    if job in ("fled", "yielded"):
        verb = "flee" if job == "fled" else "yield"
        pick = menus(
            f"Who {verb}s?", partial(WithdrawMenu, view.battle.id, job), _foes(view), many=True
        )
        return _page(
            view.battle.id, f"Foes who {verb}", "They are not retired, and can come back.", pick
        )
    return main_panel(view)


def main_panel(view: BattleView, news: str = "") -> Card:
    """The first page of GM tools, with a button for each job."""
    battle_id = view.battle.id
    jobs: tuple[tuple[str, Job], ...] = (
        ("Numbers", "numbers"),
        ("Bring in foes", "bring"),
        ("Aim foes", "aim"),
        ("Act for the absent", "absent"),
        ("Foes flee", "fled"),
        ("Foes yield", "yielded"),
    )
    controls = []
    if not (view.battle.named or view.battle.duel):
        controls.append(Button("Forecast", ForecastButton(battle_id, view.campaign_id)))
    controls += [
        *(Button(label, ToolsButton(battle_id, job)) for label, job in jobs),
        Button("Overreach", MissesButton(battle_id)),
        Button("Damage", DamageButton(battle_id)),
        Button("Undo the foes' turn", UndoFoesTurnButton(battle_id)),
        Button("Next round", NextRoundButton(battle_id, view.battle.round), "primary"),
        Button("End the battle", EndBattleButton(battle_id), "danger"),
    ]
    title = dotted("GM tools", f"round {view.battle.round}")
    return Card(
        title,
        [news or "Only you see this. The board follows what you do here."],
        controls=controls,
        private=True,
    )


def tools_reply(update: BattleUpdate) -> list[ReplyPart]:
    """After a job is done: the first page again, and the board brought up to date."""
    panel = replace(main_panel(update.now, "Done."), outdates=[shared_board(update.now)])
    return [Redraw(panel), *next_board(update)]


def numbers_card(view: BattleView) -> Card:
    """Every fighter's numbers, and then the round with its full sums."""
    lines = []
    for sheet in view.fighters:
        lines.append(f"**{name_of(sheet)}** · {foe_summary(sheet.character)}")
        lines.append(f"> {_whole_state(view, sheet)}")
    for block in story_blocks(view.story, gm=True):
        lines += ["", *block]
    return Card("Every number", lines or ["Nobody has joined yet."], private=True)


def _whole_state(view: BattleView, sheet: Sheet) -> str:
    fighting = view.fight.fighters[sheet.id]
    told = [status_line(sheet, gm=True)]
    if sheet.character.ally:
        told.append("an ally")
    if fighting.withdrawn:
        told.append(fighting.withdrawn)
    if fighting.stance.reeling:
        told.append("reeling")
    told += [f"aimed at {name_of(s)}" for s in view.fighters if s.id == fighting.stance.aim]
    return dotted(*told)


def _page(battle_id: int, title: str, about: str, pick: Sequence[Control]) -> Card:
    """A page of GM tools: what it is for, its menus, and Back."""
    back = Button("Back", ToolsButton(battle_id, "menu"))
    if not pick:
        about = "There is nobody to pick."
    return Card(dotted("GM tools", title), [about], controls=[*pick, back], private=True)


def _foes(view: BattleView) -> list[Option]:
    return [_option(view, sheet) for sheet in view.standing if sheet.character.is_foe]


def _option(view: BattleView, sheet: Sheet) -> Option:
    if sheet.character.is_foe:
        return Option(sheet.name, str(sheet.id), foe_state(view, sheet))
    return Option(sheet.name, str(sheet.id))


def _bring(tools: Tools, page: int) -> Card:
    """The page that lists the foes who can be brought in, fifty at a time."""
    view = tools.view
    options = [Option(crowd_name(c), str(c[0].id), _reserve(view, c[0])) for c in tools.reserves]
    pages = max(1, math.ceil(len(options) / _PAGE))
    page %= pages
    shown = options[page_slice(page, _PAGE)]
    pick: list[Control] = [*menus("Bring in", partial(BringMenu, view.battle.id), shown, many=True)]
    if pages > 1:
        more = f"More (page {page + 1} of {pages})"
        pick.append(Button(more, ToolsButton(view.battle.id, "bring", page + 1)))
    about = "Foes made beforehand, and any who fled or yielded. /gm foe makes more."
    return _page(view.battle.id, "Bring in foes", about, pick)


def _reserve(view: BattleView, sheet: Sheet) -> str:
    """The note under a foe who can be brought in, such as "fled" or "unhurt · an ally"."""
    battle = None
    if sheet in view.fighters:
        battle = view.battle
    state = state_of(fighter(sheet, battle))
    if sheet.character.ally:
        return dotted(state, "an ally")
    return state


def _aim_at(view: BattleView) -> Card:
    """The first step of aiming: at whom. Enemies are listed only if there are allies to aim."""
    targets = view.fight.standing(Side.HEROES)
    if any(sheet.character.ally for sheet in view.standing):
        targets += view.fight.standing(Side.ENEMIES)
    options = [_option(view, sheet) for sheet in view.sheets(targets)]
    options.append(Option("Nobody", "0", "They choose for themselves"))
    pick = menus("Aim at whom?", partial(AimAtMenu, view.battle.id), options)
    return _page(view.battle.id, "Aim foes", "An aim lasts until you change it.", pick)


def aim_card(view: BattleView, hero_id: int) -> Card:
    """The second step of aiming: which foes."""
    whom = next((name_of(sheet) for sheet in view.fighters if sheet.id == hero_id), "nobody")
    pick = menus("Which foes?", partial(AimMenu, view.battle.id, hero_id), _foes(view), many=True)
    return _page(view.battle.id, "Aim foes", f"At **{whom}**.", pick)


def _absent(view: BattleView) -> Card:
    """The page from which a GM attacks or passes for anyone who has not acted."""
    battle_id, number = view.battle.id, view.battle.round
    waiting = [_option(view, sheet) for sheet in (*view.awaited, *view.waiting)][: 2 * MENU_LIMIT]
    attack = partial(FighterMenu, battle_id, number, "attack", view.as_of, 0)
    pick = [
        *menus("Attack for", attack, waiting),
        *menus("Pass for", partial(PassForMenu, battle_id, number), waiting, many=True),
    ]
    return _page(
        battle_id, "Act for the absent", "To choose a target or an edge, use /attack.", pick
    )


def misses_card(misses: list[Action], battle_id: int) -> Card:
    """The page that lists the failures whose overreach is still to be used."""
    options = [
        Option(
            miss.view.sheet.name,
            str(miss.view.number),
            f"round {miss.view.details.round}, overreach {miss.roll.overreach}",
        )
        for miss in misses
    ]
    pick = menus("Pick a miss", FailureMenu, options)
    return _page(battle_id, "Overreach", "The misses of this round and the last.", pick)
