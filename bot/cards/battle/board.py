"""The board: one round of a battle, on one card that every click redraws."""

import math
from dataclasses import replace

from bot.cards.battle.controls import WholeRoundButton, board_controls
from bot.cards.battle.fighters import FEW, fighter_lines
from bot.cards.battle.story import story_blocks
from bot.cards.core.card import Button, Card, Control, Redraw, ReplyPart, Supersede, Tone
from bot.cards.core.narration import LINES, narrated
from bot.cards.core.sizes import BODY_LIMIT, length, rows_on_a_phone
from bot.cards.core.words import dotted, escape, listed, mention, name_of
from bot.play.battle.fights import BattleUpdate, BattleView
from bot.store.shared_cards import SharedCard

# A phone's screen, less the controls. The story gets what the fighters leave, for its latest
# blows, and Whole round has the rest.
_ROWS = 25
_LEAST_STORY_ROWS = 8
_MOST_HITS_NAMED = 4


def board_card(view: BattleView) -> Card:
    if view.battle.over:
        last = _past_board(view)
        return replace(last, footer="This battle is over.", shows=shared_board(view))
    head = [_standing_line(view), *_hit_lines(view), "", *fighter_lines(view)]
    rows = max(_LEAST_STORY_ROWS, _ROWS - rows_on_a_phone(head))
    story, whole = _story(view, BODY_LIMIT - length(head) - 200, rows)
    heroes = [] if view.fight.is_decided else [s for s in view.waiting if not s.character.is_foe]
    players = sorted({sheet.owner_id for sheet in heroes if sheet.owner_id})
    hint = "Each fighter attacks or passes once, in any order."
    if view.fight.named:
        hint += " After a hit, press Damage."
    return Card(
        _title(view),
        [*head, *(["", *story] if story else [])],
        hint if view.battle.round == 1 and not story else "",
        Tone.BAD,
        controls=[*board_controls(view), *whole],
        content=" ".join(map(mention, players)),
        pings=players,
        shows=shared_board(view),
    )


def shared_board(view: BattleView) -> SharedCard:
    return SharedCard("battle", view.battle.id)


def first_board(view: BattleView) -> Card:
    card = board_card(view)
    return replace(card, lines=[*card.lines, "", *narrated(LINES["battle"], view.as_of)])


def reposted_board(view: BattleView) -> Card:
    """Those who are to act have been pinged already."""
    return replace(board_card(view), pings=())


def board_reply(update: BattleUpdate) -> list[ReplyPart]:
    """The board is redrawn or, if its round has ended, keeps its story and a new one is posted."""
    return next_board(update) or [Redraw(board_card(update.now))]


def next_board(update: BattleUpdate) -> list[ReplyPart]:
    if update.ended is None:
        return []
    return [Supersede(shared_board(update.now), _past_board(update.ended)), board_card(update.now)]


def _past_board(view: BattleView) -> Card:
    """A round that is over keeps its story, and no control but the way to the rest of it."""
    story, whole = _story(view, BODY_LIMIT - 200)
    shows = SharedCard("round", view.battle.round_entry)
    return Card(_title(view), story or ["Nobody acted."], controls=whole, shows=shows)


def _title(view: BattleView) -> str:
    return dotted(f"Round {view.battle.round}", escape(view.battle.name))


def _standing_line(view: BattleView) -> str:
    if view.fight.is_decided:
        return "**The fighting is over:** the GM may end the battle."
    if view.fight.is_round_over:
        return "Everyone has acted: press **Next round**."
    if all(sheet.character.is_foe for sheet in view.fighters):
        return "Press **Attack** to join the fight and strike."
    heroes = [name_of(sheet, 20) for sheet in view.waiting if not sheet.character.is_foe]
    names = heroes if len(heroes) <= 4 else [f"{len(heroes)} heroes"]
    foes = ["the foes"] if len(heroes) < len(view.waiting) else []
    return f"Waiting on **{listed([*names, *foes])}**."


def _hit_lines(view: BattleView) -> list[str]:
    hits = view.fight.open_hits
    if not hits or view.fight.is_decided:
        return []
    pairs = (view.sheets([hit.by, hit.target]) for hit in hits[:_MOST_HITS_NAMED])
    named = [f"{name_of(by, 20)} → {name_of(target, 20)}" for by, target in pairs]
    more = [f"{len(hits) - len(named)} more"] if len(hits) > len(named) else []
    return [f"Hits waiting for **Damage**: {listed([*named, *more])}."]


def _story(view: BattleView, room: int, rows: float = math.inf) -> tuple[list[str], list[Control]]:
    blocks = story_blocks(view.story, gm=False, name_limit=30 if len(view.fighters) <= FEW else 14)
    kept: list[str] = []
    for shown, block in enumerate(reversed(blocks)):
        if length([*block, *kept]) > room or (kept and rows_on_a_phone([*block, *kept]) > rows):
            whole = WholeRoundButton(view.battle.id, view.battle.round_entry)
            rest = f"…and {len(blocks) - shown} before these: press **Whole round**."
            return [rest, *kept], [Button("Whole round", whole)]
        kept[:0] = block
    return kept, []
