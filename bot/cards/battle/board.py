"""The board: one round of a battle, on one card that every click redraws."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import groupby

from bot.cards.battle.buttons import EndBattleButton, JoinButton, ToolsButton, tactics_menu
from bot.cards.battle.story import story_blocks
from bot.cards.core.card import Button, Card, Control, Option, Redraw, ReplyPart, Supersede, Tone
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import BODY_LIMIT, length, menus, rows_on_a_phone
from bot.cards.core.words import bar, condition, dotted, escape, listed, mention, name_of
from bot.formats.labels import label_of
from bot.play.battle.roster import fighter
from bot.play.battle.rounds import BoardUpdate
from bot.play.battle.views import BattleView, RoundView
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.berserk import death_at_nightfall

# With more fighters than this, names are cut shorter.
_FEW = 12
# A phone's screen, less the controls. The story gets what the fighters leave, for its latest
# blows, and Whole round has the rest.
_ROWS = 25
_LEAST_STORY_ROWS = 8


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
    seen: int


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


def board_card(view: BattleView, under_way: RoundView) -> Card:
    head = [_standing_line(view, under_way), "", *_fighter_lines(view, under_way)]
    rows = max(_LEAST_STORY_ROWS, _ROWS - rows_on_a_phone(head))
    story, whole = _story(view, under_way, BODY_LIMIT - length(head) - 200, rows)
    players = [] if under_way.decided else _players(under_way)
    return Card(
        round_title(view, under_way),
        [*head, *(["", *story] if story else [])],
        "Each fighter attacks or passes once, in any order."
        if under_way.number == 1 and not story
        else "",
        Tone.BAD,
        controls=[*_controls(view, under_way), *whole],
        content=" ".join(map(mention, players)),
        pings=players,
        shows=SharedCard("battle", view.battle.id),
    )


def past_board_card(view: BattleView, ended: RoundView) -> Card:
    """A round that is over keeps its story, and no control but the way to the rest of it."""
    story, whole = _story(view, ended, BODY_LIMIT - 200)
    shows = SharedCard("round", view.battle.round_entry)
    return Card(round_title(view, ended), story or ["Nobody acted."], controls=whole, shows=shows)


def round_title(view: BattleView, under_way: RoundView) -> str:
    return dotted(f"Round {under_way.number}", escape(view.battle.name))


def board_reply(update: BoardUpdate) -> list[ReplyPart]:
    """After a click on the board itself."""
    ended = update.ended
    if ended and ended.round:
        return [Redraw(past_board_card(ended, ended.round)), *next_board(update)]
    return [Redraw(current_board(update.now))]


def elsewhere_reply(news: Card, update: BoardUpdate, *, redraws: bool = False) -> list[ReplyPart]:
    """After a move that was made away from the board, and is told by `news`."""
    board = SharedCard("battle", update.now.battle.id)
    news = replace(news, outdates=[*news.outdates, board], reposts=news.private)
    return [Redraw(news) if redraws else news, *next_board(update)]


def next_board(update: BoardUpdate) -> list[ReplyPart]:
    ended = update.ended
    if ended is None or ended.round is None:
        return []
    past = Supersede(SharedCard("battle", ended.battle.id), past_board_card(ended, ended.round))
    return [past, current_board(update.now)]


def current_board(view: BattleView) -> Card:
    if view.round is None:
        raise ValueError(f"battle {view.battle.id} has no rounds")
    return board_card(view, view.round)


def _players(under_way: RoundView) -> list[int]:
    heroes = (sheet for sheet in under_way.waiting if not sheet.character.is_foe)
    return sorted({sheet.owner_id for sheet in heroes if sheet.owner_id})


def _standing_line(view: BattleView, under_way: RoundView) -> str:
    if under_way.decided:
        return "**The fighting is over:** the GM may end the battle."
    if under_way.is_finished:
        return "Everyone has acted: press **Next round**."
    if all(sheet.character.is_foe for sheet in view.fighters):
        return "Press **Attack** to join the fight and strike."
    heroes = [name_of(sheet, 20) for sheet in under_way.waiting if not sheet.character.is_foe]
    names = heroes if len(heroes) <= 4 else [f"{len(heroes)} heroes"]
    foes = ["the foes"] if len(heroes) < len(under_way.waiting) else []
    return f"Waiting on **{listed([*names, *foes])}**."


def _fighter_lines(view: BattleView, under_way: RoundView) -> list[str]:
    few = len(view.fighters) <= _FEW
    heroes = [_hero(s, view, under_way, few=few) for s in view.fighters if not s.character.is_foe]
    foes = [sheet for sheet in view.fighters if sheet.character.is_foe]
    order = ("unhurt", "wounded", "badly wounded", "down", "fled", "yielded")
    foes.sort(key=lambda foe: order.index(foe_state(view, foe)))
    groups = [
        f"{state.capitalize()}: {', '.join(map(name_of, group) if few else _in_runs(group))}"
        for state, group in groupby(foes, key=partial(foe_state, view))
    ]
    if not groups and not view.battle.duel:
        groups = ["No foes yet: the GM brings them with /gm foe, or from GM tools."]
    return [*heroes, *(f"> {line}" for line in groups)]


def _in_runs(foes: Iterable[Sheet]) -> list[str]:
    """Wolf 1, Wolf 2 and Wolf 3 come out as "Wolf 1 to 3"."""
    runs: list[tuple[Sheet, str, int]] = []
    for foe in foes:
        stem, _, digits = foe.name.rpartition(" ")
        number = int(digits) if stem and digits.isdecimal() else 0
        if runs and runs[-1][1:] == (stem, number - 1) and number > 1:
            runs[-1] = runs[-1][0], stem, number
        else:
            runs.append((foe, stem, number))
    return [
        name_of(first, 20) + (f" to {last}" if last and first.name != f"{stem} {last}" else "")
        for first, stem, last in runs
    ]


def foe_state(view: BattleView, foe: Sheet) -> str:
    return fighter(foe, view.battle).withdrawn or condition(foe.character)


def _hero(sheet: Sheet, view: BattleView, under_way: RoundView, *, few: bool) -> str:
    hero, stance = sheet.character, view.battle.stance(sheet.id)
    name = f"**{name_of(sheet, 30 if few else 12)}**"
    if hero.dead:
        return dotted(name, "dead")
    health = f"{hero.hit_points}/{hero.full_hit_points}"
    invoked = label_of(stance.invoked) if stance.invoked and not stance.spent else ""
    marks = (
        (hero.at_deaths_door, "at Death's Door"),
        (sheet.id in under_way.acted and not hero.at_deaths_door, "done"),
        (sheet.id in under_way.burns, "may Burn"),
        (hero.raging, "raging"),
        (invoked, f"{invoked} invoked" if few else invoked),
        (
            few and death_at_nightfall(hero),
            "doomed" if hero.doomed else "dies at nightfall unless healed",
        ),
    )
    health = f"{bar(hero.hit_points, hero.full_hit_points, 8 if few else 4)} {health}"
    return dotted(f"{health} {name}", *(words for holds, words in marks if holds))


def _story(
    view: BattleView, under_way: RoundView, room: int, rows: float = math.inf
) -> tuple[list[str], list[Control]]:
    blocks = story_blocks(
        under_way.story, gm=False, name_limit=30 if len(view.fighters) <= _FEW else 14
    )
    kept: list[str] = []
    for shown, block in enumerate(reversed(blocks)):
        if length([*block, *kept]) > room or (kept and rows_on_a_phone([*block, *kept]) > rows):
            button = Button(
                "Whole round", WholeRoundButton(view.battle.id, view.battle.round_entry)
            )
            return [f"…and {len(blocks) - shown} before these: press **Whole round**.", *kept], [
                button
            ]
        kept[:0] = block
    return kept, []


def _controls(view: BattleView, under_way: RoundView) -> list[Control]:
    battle_id, number = view.battle.id, under_way.number
    join, tools = (
        Button("Join", JoinButton(battle_id)),
        Button("GM tools", ToolsButton(battle_id, "menu")),
    )
    if under_way.decided:
        return [Button("End the battle", EndBattleButton(battle_id), "primary"), join, tools]
    targets = [
        Option(s.name, str(s.id), foe_state(view, s) if s.character.is_foe else "a hero")
        for s in view.standing
        if s.character.is_foe or view.battle.duel
    ]
    burn = (
        [Button("Burn", BoardBurnButton(battle_id, view.seen), "primary")]
        if under_way.burns
        else []
    )
    onward = Button("Foes act", FoesActButton(battle_id, number), "danger")
    if under_way.is_finished:
        onward = Button("Next round", NextRoundButton(battle_id, number), "primary")
    return [
        Button("Attack", TurnButton(battle_id, number), "primary"),
        Button("Pass", PassButton(battle_id, number)),
        *burn,
        join,
        *menus("Attack whom?", partial(TargetMenu, battle_id, number), targets),
        tactics_menu(view.battle),
        onward,
        tools,
    ]
