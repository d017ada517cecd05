"""The controls under the board."""

from functools import partial
from typing import Literal

from bot.cards.battle.fighters import foe_state
from bot.cards.core.card import Button, Control, Menu, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import menus
from bot.play.battle.fights import BattleView
from bot.store.battles import Battle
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


class ToolsButton(ControlId, prefix="tools"):
    battle_id: int
    job: Job
    page: int = 0


def board_controls(view: BattleView) -> list[Control]:
    fight, battle_id, number = view.fight, view.battle.id, view.battle.round
    join = Button("Join", JoinButton(battle_id))
    tools = Button("GM tools", ToolsButton(battle_id, "menu"))
    if fight.is_decided:
        return [Button("End the battle", EndBattleButton(battle_id), "primary"), join, tools]
    targets = [
        Option(s.name, str(s.id), foe_state(view, s) if s.character.is_foe else "a hero")
        for s in view.standing
        if fight.duel or fight.fighters[s.id].side is Side.ENEMIES
    ]
    offers = (
        (view.burns, Button("Burn", BoardBurnButton(battle_id, view.as_of), "primary")),
        (fight.open_hits, Button("Damage", HitsButton(battle_id), "danger")),
    )
    onward = Button("Foes act", FoesActButton(battle_id, number), "danger")
    if fight.is_round_over:
        onward = Button("Next round", NextRoundButton(battle_id, number), "primary")
    return [
        Button("Attack", TurnButton(battle_id, number), "primary"),
        Button("Pass", PassButton(battle_id, number)),
        *(button for is_offered, button in offers if is_offered),
        join,
        *menus("Attack whom?", partial(TargetMenu, battle_id, number), targets),
        _tactics_menu(view.battle),
        onward,
        tools,
    ]


def _tactics_menu(battle: Battle) -> Menu:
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
    prompt = "Invoke a mania" if battle.contested else "Invoke a mania, or seek a vision"
    return Menu(prompt, TacticMenu(battle.id), tactics)
