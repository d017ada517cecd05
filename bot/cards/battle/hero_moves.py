"""The private step of Shield, Feat, Terrify and Flee: what it does, its chance, and its picks."""

from functools import partial
from typing import Literal

from bot.cards.battle.board import board_card, board_reply
from bot.cards.battle.fighters import crowd_options
from bot.cards.core.card import (
    Button,
    Card,
    Control,
    Form,
    Menu,
    Option,
    Redraw,
    ReplyPart,
    TextField,
)
from bot.cards.core.control_id import ControlId
from bot.cards.core.questions import FURY_DOOMS, ask, doom_lines, question_card
from bot.cards.core.sizes import menus
from bot.cards.core.words import SCORE_HINTS, dotted, name_of, percent, status_line
from bot.formats.labels import label_of
from bot.formats.text import ACTION_LIMIT, shorten
from bot.play.battle.fights import BattleUpdate, BattleView
from bot.play.battle.hero_moves import Choice, HeroMove, MoveCanDoom, MoveStep
from bot.store.sheets import Sheet
from rules.folly import may_pray
from rules.scores import Score

_WHAT_IT_DOES: dict[HeroMove, str] = {
    "shield": "Until your next turn, foes who go for your friend meet you instead, and every "
    "attack on you has a disadvantage. There is no roll.",
    "feat": "On a success the enemy loses its next turn, and has no guard against the next blow. "
    "Each ability serves once a battle.",
    "terrify": "Roll Rout. On a success every enemy tests its nerve, and those who fail run. "
    "You may try once a battle.",
    "flee": "Roll Agility. On a success you are out of this fight.",
}
# The buttons that a row has room for, beside the move's own.
_MOST_OTHERS = 3


class MoveId(ControlId, prefix="move"):
    """Makes the move. Each of its subclasses carries the same picks."""

    battle_id: int
    round: int
    who: int
    move: HeroMove
    target: int
    ability: Score | None = None
    skill: int = 0

    @property
    def choice(self) -> Choice:
        return Choice(self.move, self.target, self.ability, self.skill)


class StepButton(MoveId, prefix="move.step"):
    pass


class PickMenu(MoveId, prefix="move.pick"):
    what: Literal["target", "ability", "skill"] = "target"
    part: int = 0


class ShieldMenu(MoveId, prefix="move.shield"):
    part: int = 0


class DescribeButton(MoveId, prefix="move.describe"):
    pass


class FeatForm(MoveId, prefix="move.form"):
    pass


def first_step_reply(step: MoveStep | BattleUpdate) -> list[ReplyPart]:
    """A move's private step. The board is redrawn too, or its menu would not take the same pick."""
    if isinstance(step, BattleUpdate):
        return board_reply(step)
    return [Redraw(board_card(step.view)), _step_card(step)]


def step_reply(step: MoveStep) -> Redraw:
    return Redraw(_step_card(step))


def _step_card(step: MoveStep) -> Card:
    """What a move does, its chance, its menus, and the button that makes it."""
    battle, move = step.view.battle, step.choice.move
    picks = (battle.id, battle.round, step.sheet.id, *step.choice)
    lines, controls = [_WHAT_IT_DOES[move]], _controls(step)
    if score := step.choice.ability or next(iter(step.chances), None):
        lines.append(f"**{_chance(step, score)}**")
    if move == "shield":
        lines += _cover_lost(step)
    else:
        verb = "Try the feat" if move == "feat" else move.capitalize()
        controls.append(Button(verb, MoveId(*picks), "primary"))
    if move == "feat":
        controls.append(Button("Describe it…", DescribeButton(*picks)))
    for other in step.others[:_MOST_OTHERS]:
        for_other = StepButton(battle.id, battle.round, other.id, move, 0)
        controls.append(Button(f"For {shorten(other.name, 20)}", for_other))
    title = dotted(move.capitalize(), name_of(step.sheet))
    return Card(title, lines, "This is your turn in this round.", controls=controls, private=True)


def _chance(step: MoveStep, score: Score) -> str:
    """Such as "Kit 6 · 100% · a 6 draws the Furies"."""
    chances = step.chances[score]
    success = percent(chances.success)
    if step.choice.move == "feat" and may_pray(step.sheet.character, score):
        success += ", as a prayer"
    told = [f"{label_of(score)} {chances.target}", success]
    if chances.hubris:
        told.append("a 6 draws the Furies")
    if chances.doom:
        told.append("can doom")
    return dotted(*told)


def _controls(step: MoveStep) -> list[Control]:
    """The menus from which a shield or a feat is set up. The other moves have nothing to pick."""
    battle, choice = step.view.battle, step.choice
    picks = (battle.id, battle.round, step.sheet.id, *choice)
    if choice.move == "shield":
        friends = [_friend(step, crowd) for crowd in step.view.crowds(step.targets)]
        myself = Option("Myself", str(step.sheet.id))
        return [*menus("Shield whom?", partial(ShieldMenu, *picks), [*friends, myself])]
    if choice.move != "feat":
        return []

    abilities = [
        Option(_chance(step, score), score, SCORE_HINTS[score], ticked=score is choice.ability)
        for score in step.chances
    ]
    controls: list[Control] = [Menu("Ability", PickMenu(*picks, "ability"), abilities)]
    # The enemy who is picked goes first, so that it is the one who stands for its crowd.
    enemies = crowd_options(step.view, sorted(step.targets, key=lambda s: s.id != choice.target))
    enemies[0] = enemies[0]._replace(ticked=True)
    controls += menus("Enemy", partial(PickMenu, *picks, "target"), enemies)
    if step.sheet.character.skills:
        names = ["No skill", *step.sheet.character.skills]
        skills = [Option(name, str(at), ticked=at == choice.skill) for at, name in enumerate(names)]
        controls.append(Menu("Skill", PickMenu(*picks, "skill"), skills))
    return controls


def _friend(step: MoveStep, crowd: list[Sheet]) -> Option:
    """A friend's entry in the menu, which warns if the shield would not cover them."""
    [option], friend = crowd_options(step.view, crowd), crowd[0]
    others = [each for each in _shields_over(step.view, friend) if each.id != step.sheet.id]
    warning = ""
    if step.view.battle.stance(friend.id).shielding:
        warning = "Not covered while shielding"
    elif others:
        warning = f"Covered by {shorten(others[0].name, 20)} already"
    return option._replace(note=shorten(dotted(warning, status_line(friend)), 100))


def _cover_lost(step: MoveStep) -> list[str]:
    """The warning to a hero whom a friend shields, that shielding gives that cover up."""
    shields = _shields_over(step.view, step.sheet)
    if not shields:
        return []
    friend, hero = name_of(shields[0], 20), name_of(step.sheet, 20)
    return [f"**{friend} covers {hero} now, but one who shields is not covered.**"]


def _shields_over(view: BattleView, ward: Sheet) -> list[Sheet]:
    """The friends who shield this fighter, in the order of joining."""
    friends = (each for each in view.standing if each.id != ward.id)
    return [each for each in friends if view.battle.stance(each.id).shielding == ward.id]


def feat_form(button: DescribeButton) -> Form:
    """A form for the player's own words, whose Submit tries the feat."""
    words = TextField(
        "What do you do?", "words", ACTION_LIMIT, hint="I kick sand in its eyes", required=False
    )
    return Form("Try the feat", FeatForm(*vars(button).values()), [words])


@question_card.register
def _ask_to_move(question: MoveCanDoom, draft_id: int) -> Card:
    title = dotted(f"{question.choice.move.capitalize()}?", name_of(question.sheet))
    if question.doom:
        return ask(draft_id, title, doom_lines(question.doom))
    return ask(draft_id, title, [FURY_DOOMS])
