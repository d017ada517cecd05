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

# The entries of Something else…
_COST = "Once a battle. With madness it brings a check that can doom."
_FIGHT_IT_OUT = Option(
    "Fight it out", "fight_out", "Attack each round, until half your HP or ten rounds are gone"
)
_STOP = Option("Stop fighting it out", "fight_out_end", "Choose your own move from the next round")
_SHIELD = Option("Shield", "shield", "Take the attacks meant for a friend, and blunt them")
_FEAT = Option("Feat", "feat", "Use any ability to make an enemy lose its turn and its guard")
_TERRIFY = Option("Terrify", "terrify", "Once a battle, roll Rout to make the enemies run")
_FLEE = Option("Flee", "flee", "Roll Agility to get away")
_ROUT = Option("Invoke Rout", "rout", f"Adds to the next damage that you deal. {_COST}")
_FEAR = Option("Invoke Fear", "fear", f"Lessens the next damage that you take. {_COST}")
_DISCORD = Option("Invoke Discord", "discord", f"Helps you to lead in the contest. {_COST}")
_VISION = Option(
    "Seek a vision", "vision", "May help you to lead in the contest. It costs nothing."
)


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
    # The entry that began the board's first round, and how many rounds it tells.
    began: int
    rounds: int = 1


class HitsButton(ControlId, prefix="board.hits"):
    battle_id: int


class EndBattleButton(ControlId, prefix="battle.close"):
    battle_id: int


class JoinButton(ControlId, prefix="battle.join"):
    battle_id: int


class TacticMenu(ControlId, prefix="battle.act"):
    battle_id: int
    round: int


class ToolsButton(ControlId, prefix="tools"):
    battle_id: int
    job: Job
    page: int = 0


def board_controls(view: BattleView) -> list[Control]:
    """The buttons and menus under a round that is under way."""
    battle_id, number = view.battle.id, view.battle.round
    join = Button("Join", JoinButton(battle_id))
    tools = Button("GM tools", ToolsButton(battle_id, "menu"))
    if view.ends_by_itself:
        return [tools]
    if view.fight.is_decided:
        end = Button("End the battle", EndBattleButton(battle_id), "primary")
        return [end, *_damage(view), join, tools]

    controls: list[Control] = [
        Button("Attack", TurnButton(battle_id, number), "primary"),
        Button("Pass", PassButton(battle_id, number)),
    ]
    if view.burns:
        controls.append(Button("Burn", BoardBurnButton(battle_id, view.as_of), "primary"))
    controls += _damage(view)
    if not view.battle.episode:
        controls.append(join)
    return [*controls, *_target_menus(view), _other_moves(view), *_onward(view), tools]


def _damage(view: BattleView) -> list[Button]:
    if not view.fight.open_hits:
        return []
    return [Button("Damage", HitsButton(view.battle.id), "danger")]


def _target_menus(view: BattleView) -> list[Menu]:
    """Attack whom?, with the enemies and, in a duel, the heroes."""
    targets = view.sheets(view.fight.standing(Side.ENEMIES))
    if view.battle.duel:
        targets += [sheet for sheet in view.standing if not sheet.character.is_foe]
    menu = partial(TargetMenu, view.battle.id, view.battle.round)
    return menus("Attack whom?", menu, crowd_options(view, targets))


def _onward(view: BattleView) -> list[Button]:
    """Next round or Foes act, where the round may need a press to go on."""
    battle = view.battle
    if view.fight.is_round_over:
        return [Button("Next round", NextRoundButton(battle.id, battle.round), "primary")]
    if battle.episode and not view.foes_are_due:
        return []
    if battle.duel and not any(sheet.character.is_foe for sheet in view.fighters):
        return []
    return [Button("Foes act", FoesActButton(battle.id, battle.round), "danger")]


def _other_moves(view: BattleView) -> Menu:
    """Something else…, with each move that this battle allows."""
    battle, options = view.battle, []
    if not (battle.named or battle.duel):
        options.append(_FIGHT_IT_OUT)
    if view.fighting_it_out:
        options.append(_STOP)
    if not battle.named:
        options.append(_SHIELD)
        if view.fight.standing(Side.ENEMIES) or not battle.duel:
            options.append(_FEAT)
            if not battle.fearless:
                options.append(_TERRIFY)
        options.append(_FLEE)
    options += [_ROUT, _FEAR]
    if not (battle.contested or battle.episode):
        options += [_DISCORD, _VISION]
    return Menu("Something else…", TacticMenu(battle.id, battle.round), options)
