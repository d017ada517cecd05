"""The board: one round of a battle, on one card that every click redraws."""

from dataclasses import replace

from bot.cards.battle.controls import WholeRoundButton, board_controls
from bot.cards.battle.earlier_rounds import rounds_in_brief
from bot.cards.battle.fighters import FEW, fighter_lines, hits_listed
from bot.cards.battle.story import short_story
from bot.cards.core.aftermath import aftermath_reply
from bot.cards.core.card import Button, Card, Control, Redraw, ReplyPart, Supersede, Tone
from bot.cards.core.deadlines import GoOnButton, deadline_lines, go_on_buttons
from bot.cards.core.entries import ShowBattleButton
from bot.cards.core.narration import LINES, narrated
from bot.cards.core.sizes import BODY_LIMIT, length, rows_on_a_phone
from bot.cards.core.words import dotted, escape, listed, mention, mentions, name_of, players_of
from bot.play.battle.decided import FightDecided
from bot.play.battle.fights import BattleUpdate, BattleView
from bot.store.deadlines import Deadline
from bot.store.shared_cards import SharedCard
from rules.battle.fighter import Side, Stop

# The rows of a phone's screen, less the controls. The story gets what the fighters leave.
_ROWS = 25
_LEAST_STORY_ROWS = 8
# A round that is over has no controls and no list of fighters, so its story gets more.
_PAST_ROWS = 34
# Characters that are kept free for lines that are added after the story.
_SPARE_ROOM = 200
_STOPS: dict[Stop, str] = {
    "hurt": "half the hit points are gone",
    "rounds": "ten rounds have gone",
    "doom": "an attack can now doom",
}


def board_card(view: BattleView) -> Card:
    """The round under way: who is awaited, the fighters, the story so far, and the controls."""
    if view.battle.over:
        last = _past_board(view)
        return replace(last, footer="This battle is over.", shows=shared_board(view))

    deadline = None
    if view.holding_up:
        deadline = view.deadline
    lines = [_state_of_play(view), *deadline_lines(deadline), *_hit_lines(view), *_stops(view)]
    lines += ["", *fighter_lines(view)]
    rows = max(_LEAST_STORY_ROWS, _ROWS - rows_on_a_phone(lines))
    story, whole_round = _story(view, BODY_LIMIT - length(lines) - _SPARE_ROOM, rows)
    hint = ""
    if story:
        lines += ["", *story]
    elif view.battle.round == 1:
        hint = _first_hint(view)

    players = _players_to_ping(view)
    return Card(
        _title(view),
        lines,
        hint,
        Tone.BAD,
        controls=[*board_controls(view), *_go_on(view, deadline), *whole_round],
        content=mentions(players),
        pings=players,
        shows=shared_board(view),
    )


def _first_hint(view: BattleView) -> str:
    hint = "Each fighter takes one turn, in any order."
    if view.fight.named:
        hint += " After a hit, press Damage."
    return hint


def _players_to_ping(view: BattleView) -> list[int]:
    """Those who are awaited, but not one who plays an episode alone, and has just pressed."""
    players = players_of((*view.fighters, *view.awaited))
    if view.battle.episode and len(players) < 2:
        return []
    return players_of(view.holding_up)


def _go_on(view: BattleView, deadline: Deadline | None) -> list[Button]:
    """The button that ends a round without those who are silent, where there is need of one."""
    if not view.battle.episode:
        return go_on_buttons(deadline)
    heroes = [each for each in (*view.fighters, *view.awaited) if not each.character.is_foe]
    is_alone = len({hero.owner_id for hero in heroes}) <= 1
    if is_alone and view.holding_up and not deadline:
        return []
    return [Button("Go on", GoOnButton("episode", 0, view.battle.episode))]


def shared_board(view: BattleView) -> SharedCard:
    return SharedCard("battle", view.battle.id)


def first_board(view: BattleView) -> Card:
    """The board as a battle starts, with a line of narration."""
    card = board_card(view)
    return replace(card, lines=[*card.lines, "", *narrated(LINES["battle"], view.as_of)])


def reposted_board(view: BattleView) -> Card:
    """The board once more, with no ping: those who are to act have had theirs."""
    return replace(board_card(view), pings=())


def board_reply(update: BattleUpdate) -> list[ReplyPart]:
    """The board is redrawn or, if its round has ended, keeps its story and a new one is posted."""
    if update.now.ends_by_itself and not update.ended:
        return [Redraw(replace(_past_board(update.now), shows=shared_board(update.now)))]
    if update.ended:
        return next_board(update)
    return [Redraw(board_card(update.now)), *next_board(update)]


def board_reply_unasked(update: BattleUpdate) -> list[ReplyPart]:
    """After a deadline nobody is looking at the board, so one that gained rounds is posted anew."""
    has_gained_rounds = any(entry.kind == "round" for entry in update.entries)
    if has_gained_rounds and not (update.ended or update.now.ends_by_itself):
        return [*board_reply(update), board_card(update.now)]
    return board_reply(update)


def next_board(update: BattleUpdate) -> list[ReplyPart]:
    """What is posted after a move: the next round's board, and any word to the GM."""
    parts: list[ReplyPart] = []
    if update.ended:
        parts.append(Supersede(shared_board(update.now), _past_board(update.ended)))
        parts.append(board_card(update.now))
    if gm := update.gm_to_ping:
        words = f"{mention(gm)} The heroes are done, and the foes' turn is yours to play."
        button = Button("Show the battle", ShowBattleButton(update.now.battle.id))
        parts.append(Card(content=words, controls=[button], pings=[gm]))
    return parts


@aftermath_reply.register
def _call_the_gm_back(decided: FightDecided) -> list[ReplyPart]:
    result = "The fight is lost"
    if decided.fight.champion:
        result = "The duel is won"
    elif decided.fight.winner is Side.HEROES:
        result = "The fight is won"
    words = f"{mention(decided.gm_to_ping)} {result}, and the battle is yours to end."
    button = Button("Show the battle", ShowBattleButton(decided.battle.id))
    return [Card(content=words, controls=[button], pings=[decided.gm_to_ping])]


def _past_board(view: BattleView) -> Card:
    """A round that is over keeps its story, and no control but the way to the rest of it."""
    story, whole = _story(view, BODY_LIMIT - _SPARE_ROOM, _PAST_ROWS)
    shows = SharedCard("round", view.battle.round_entry)
    return Card(_title(view), story or ["Nobody acted."], controls=whole, shows=shows)


def _title(view: BattleView) -> str:
    rounds = f"Round {view.battle.round}"
    if view.earlier:
        rounds = f"Rounds {view.first_round} to {view.battle.round}"
    if view.battle.duel:
        rounds = dotted("Duel", rounds)
    return dotted(rounds, escape(view.battle.name))


def _state_of_play(view: BattleView) -> str:
    """The board's first line: how the fight has ended, or what it waits for."""
    fight = view.fight
    if fight.champion:
        [champion] = view.sheets([fight.champion])
        return f"**The fighting is over, and {name_of(champion, 30)} has won the duel.**"
    if view.ends_by_itself:
        return "**The fighting is over:** press **Go on**."
    if fight.is_decided:
        result = "the heroes hold the field" if fight.winner is Side.HEROES else "no hero stands"
        return f"**The fighting is over:** {result}. The GM may end the battle."
    if fight.is_round_over:
        return "Everyone has acted: press **Next round**."
    heroes = [name_of(sheet, 20) for sheet in view.holding_up]
    if view.foes_are_due and view.is_automatic and heroes:
        return f"**{heroes[0]}** may **Burn**. Or press **Foes act**, to go on without."
    if view.heroes_to_act and not (heroes or view.foes_are_due):
        return "Everyone is away, so the fight is paused until a player moves."
    if fight.duel and len(view.fighters) < 2:
        return "The last one standing wins. Press **Join** to take part."
    if not heroes and all(sheet.character.is_foe for sheet in view.fighters):
        return "Press **Attack** to join the fight and strike."
    return _waiting_on(view, heroes)


def _waiting_on(view: BattleView, heroes: list[str]) -> str:
    names = list(heroes)
    if len(heroes) > 4:
        names = [f"{len(heroes)} heroes"]
    if any(sheet.character.is_foe for sheet in view.waiting):
        names.append("the foes")
    line = f"Waiting on **{listed(names)}**."
    if view.awaited:
        line += " **Attack** joins the fight, and **Pass** sits it out."
    return line


def _stops(view: BattleView) -> list[str]:
    """Why each hero who was fighting it out has stopped, until their player moves."""
    lines = []
    for hero in view.standing:
        resolve = view.battle.stance(hero.id).resolve
        if resolve and resolve.stopped:
            lines.append(
                f"**{name_of(hero, 20)}** stops fighting it out: {_STOPS[resolve.stopped]}."
            )
    return lines


def _hit_lines(view: BattleView) -> list[str]:
    hits = view.fight.open_hits
    if not hits:
        return []
    pairs = [view.sheets([hit.by, hit.target]) for hit in hits]
    return [f"Hits waiting for **Damage**: {hits_listed(pairs)}."]


def _story(view: BattleView, room: int, rows: float) -> tuple[list[str], list[Control]]:
    """As much of the board's rounds as fits, and the button for all of it if some is left out."""
    battle = view.battle
    name_limit = 30 if len(view.fighters) <= FEW else 14
    earlier = rounds_in_brief(view.earlier, view.first_round, name_limit, room // 2)
    lines, is_whole = short_story(view.story, name_limit, room - length(earlier), rows)
    if earlier:
        lines = [*earlier, "", f"**Round {battle.round}**", *lines]
    elif is_whole:
        return lines, []
    button = WholeRoundButton(
        battle.id, battle.board_entry or battle.round_entry, len(view.earlier) + 1
    )
    return lines, [Button("Whole round", button)]
