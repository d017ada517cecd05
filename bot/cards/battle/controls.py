"""The controls under the board."""

from functools import partial
from typing import Literal

from bot.cards.battle.fighters import crowd_options
from bot.cards.core.card import Button, Control, Menu, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import menus
from bot.play.battle.fights import BattleView
from rules.battle.fighter import Side

# The pages of GM tools.
Job = Literal["menu", "numbers", "bring", "aim", "absent", "fled", "yielded"]


class TurnButton(ControlId, prefix="board.attack"):
    battle_id: int
    round: int


class TargetMenu(ControlId, prefix="board.target"):
    battle_id: int
    round: int
    part: int


class PassButton(ControlId, prefix="board.pass"):
    battle_id: int
    round: int


class BoardBurnButton(ControlId, prefix="board.burn"):
    battle_id: int
    as_of: int


class FoesActButton(ControlId, prefix="board.foes"):
    battle_id: int
    round: int


class NextRoundButton(ControlId, prefix="board.next"):
    battle_id: int
    round: int


class WholeRoundButton(ControlId, prefix="board.story"):
    battle_id: int
    # The entry that began the round.
    began: int


class HitsButton(ControlId, prefix="board.hits"):
    battle_id: int


class EndBattleButton(ControlId, prefix="battle.close"):
    battle_id: int


class JoinButton(ControlId, prefix="battle.join"):
    battle_id: int


class TacticMenu(ControlId, prefix="battle.act"):
    battle_id: int
    round: int | None = None


class ToolsButton(ControlId, prefix="tools"):
    battle_id: int
    job: Job
    page: int = 0


def board_controls(view: BattleView) -> list[Control]:
    fight, battle_id, number = view.fight, view.battle.id, view.battle.round
    join = Button("Join", JoinButton(battle_id))
    tools = Button("GM tools", ToolsButton(battle_id, "menu"))
    if view.ends_by_itself:
        return [tools]
    damage = Button("Damage", HitsButton(battle_id), "danger")
    if fight.is_decided:
        controls: list[Control] = [Button("End the battle", EndBattleButton(battle_id), "primary")]
        if fight.open_hits:
            controls.append(damage)
        return [*controls, join, tools]
    heroes = [sheet for sheet in view.standing if fight.duel and not sheet.character.is_foe]
    targets = crowd_options(view, [*view.sheets(fight.standing(Side.ENEMIES)), *heroes])
    offers = (
        (view.burns, Button("Burn", BoardBurnButton(battle_id, view.as_of), "primary")),
        (fight.open_hits, damage),
    )
    onward = Button("Foes act", FoesActButton(battle_id, number), "danger")
    if fight.is_round_over:
        onward = Button("Next round", NextRoundButton(battle_id, number), "primary")
    has_foes = not fight.duel or any(sheet.character.is_foe for sheet in view.fighters)
    needs_a_press = view.foes_are_due if view.battle.episode else has_foes
    return [
        Button("Attack", TurnButton(battle_id, number), "primary"),
        Button("Pass", PassButton(battle_id, number)),
        *(button for is_offered, button in offers if is_offered),
        *[join] * (not view.battle.episode),
        *menus("Attack whom?", partial(TargetMenu, battle_id, number), targets),
        _other_moves(view),
        *[onward] * (needs_a_press or fight.is_round_over),
        tools,
    ]


def _other_moves(view: BattleView) -> Menu:
    battle, has_enemies = view.battle, bool(view.fight.standing(Side.ENEMIES))
    moves = (
        (True, Option("Shield", "shield", "Take the attacks meant for a friend, and blunt them")),
        (
            has_enemies or not battle.duel,
            Option("Feat", "feat", "Use any ability to make an enemy lose its turn and its guard"),
        ),
        (
            (has_enemies or not battle.duel) and not battle.fearless,
            Option("Terrify", "terrify", "Once a battle, roll Rout to make the enemies run"),
        ),
        (True, Option("Flee", "flee", "Roll Agility to get away")),
    )
    cost = "Once a battle. With madness it brings a check that can doom."
    tactics = [
        *(option for is_offered, option in moves if is_offered and not battle.named),
        Option("Invoke Rout", "rout", f"Adds to the next damage that you deal. {cost}"),
        Option("Invoke Fear", "fear", f"Lessens the next damage that you take. {cost}"),
    ]
    if not (battle.contested or battle.episode):
        tactics += [
            Option("Invoke Discord", "discord", f"Helps you to lead in the contest. {cost}"),
            Option(
                "Seek a vision", "vision", "May help you to lead in the contest. It costs nothing."
            ),
        ]
    return Menu("Something else…", TacticMenu(battle.id, battle.round), tactics)
