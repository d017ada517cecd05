"""A table with no Discord, for tests that make thousands of presses.

A press goes through the real router and its Cog. Only `answer` is replaced: here it plays the move,
checks each card against Discord's limits, and keeps the shared cards as the publisher would.
"""

import sys
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from types import SimpleNamespace

import discord

from bot.cards.battle.board import board_card
from bot.cards.core.card import Card, Form, Redraw, parts_of
from bot.cards.core.questions import ConfirmButton, question_card
from bot.cards.core.refusals import refusal_card
from bot.cards.core.sizes import split
from bot.cards.episodes.controls import BeginButton, EnlistButton
from bot.cards.episodes.files import OpenButton, added_card
from bot.cards.episodes.scenes import scene_card
from bot.cards.pace.deadlines import wake_reply
from bot.cogs import COGS
from bot.play.battle import battles
from bot.play.core.caller import Caller
from bot.play.core.confirming import Asked
from bot.play.core.game import Game, drawn, just, reads, writes
from bot.play.core.refusal import Refusal
from bot.play.episodes import party, scenes, uploads
from bot.play.episodes.going_on import after_any_move
from bot.play.heroes.heroes import record_new_character
from bot.play.pace import deadlines, unshown
from bot.reply import render
from bot.reply.publisher import with_aftermath
from bot.reply.router import Router
from bot.reply.sent import Sent
from bot.store.shared_cards import SharedCard
from rules import Forbidden
from tools.loopback.limits import message_faults

GUILD, GM, BOT = 1, 100, 200

_DRAWERS = {
    "episode": lambda number: drawn(scenes.load(number), scene_card),
    "battle": lambda number: drawn(battles.load(number), board_card),
}


def controls_of(cards, kind=object):
    """The controls of these cards that can be used, and whose id is exactly of this class."""
    controls = [control for card in cards for control in card.controls]
    enabled = [control for control in controls if not getattr(control, "is_disabled", False)]
    return [control for control in enabled if kind in (object, type(control.id))]


def _require_within_limits(card):
    embed, view = render.embed(card), render.view(card.controls)
    message = {
        "content": card.content,
        "embeds": [embed.to_dict()] if embed else [],
        "components": view.to_components() if view else [],
        "attachments": [card.file] if card.file else [],
    }
    assert list(message_faults(message)) == [], card


class QuickTable:
    def __init__(self, database, dice, monkeypatch):
        self.time = 1_800_000_000
        self.game = Game(database, dice, self._now, after_any_move=after_any_move)
        # What the channels now show of each episode and battle.
        self.live = {}
        # Every card that has had a control: its channel, who alone sees it if anyone, and itself.
        self.cards = []
        # Why the last move was refused, if it was.
        self.refusal = None
        self._scenes = {}
        self._interactions = count(1)
        self._router = Router(cog() for cog in COGS)
        for module in [each for name, each in sys.modules.items() if name.startswith("bot.cogs.")]:
            if hasattr(module, "answer"):
                monkeypatch.setattr(module, "answer", _answer)
            if hasattr(module, "show"):
                monkeypatch.setattr(module, "show", _show)

    def _now(self):
        return datetime.fromtimestamp(self.time, UTC)

    def _caller(self, user, channel):
        return Caller(
            interaction_id=None if user == BOT else next(self._interactions),
            guild_id=GUILD,
            channel_id=channel,
            user_id=user,
            bot_id=BOT,
            manages_server=user == GM,
        )

    async def look(self, work):
        """What `work(ctx)` reads."""
        return await reads(work)()(self.game, self._caller(BOT, 1))

    async def play(self, user, move, draw, channel=1):
        """Play a move, and return the cards of its reply."""
        caller, self.refusal = self._caller(user, channel), None
        self._scenes.clear()
        try:
            reply = with_aftermath(draw(await move(self.game, caller)), caller)
        except Asked as asked:
            reply = question_card(asked.question, asked.draft_id)
        except (Refusal, Forbidden) as refused:
            reply, self.refusal = refusal_card(refused), refused
        if isinstance(reply, Form):
            return []
        return await self._deliver(parts_of(reply), user, channel)

    async def _deliver(self, parts, user, channel):
        sent, cards = Sent(GUILD, channel, discord.Permissions.all()), []
        sent.expect(parts)
        for part in parts:
            if isinstance(part, Card):
                cards += split(part)
            elif isinstance(part, Redraw):
                cards.append(part.card)
        stale = sent.outdated - {card.shows for card in cards}
        for shared in sorted(stale & self.live.keys()):
            try:
                cards.append(await _DRAWERS[shared.kind](shared.id)(self.game, self._bot()))
            except Refusal:
                del self.live[shared]
        for card in [*cards, *sent.last_looks.values()]:
            _require_within_limits(card)
        for card in cards:
            if card.shows and card.shows.kind in _DRAWERS and not card.private:
                self.live[card.shows] = card
            if card.controls:
                self.cards.append((channel, user if card.private else None, card))
        return cards

    def _bot(self):
        return self._caller(BOT, 1)

    async def press(self, user, control, value=None, channel=1, *, confirms=True):
        """Use a button or a menu, confirm any question, and return the cards of the reply."""
        cards = []

        async def answer(move, draw):
            cards.extend(await self.play(user, move, draw, channel))

        is_private = not any(control in card.controls for card in self.live.values())
        data = {"custom_id": str(control.id), "values": [] if value is None else [str(value)]}
        message = SimpleNamespace(flags=SimpleNamespace(ephemeral=is_private))
        await self._router.route(
            SimpleNamespace(data=data, extras={}, message=message, answer=answer)
        )
        if confirms and (asked := controls_of(cards, ConfirmButton)):
            return await self.press(user, asked[0], channel=channel)
        return cards

    async def wait(self, seconds):
        """Let time pass, and meet each deadline as it comes. Returns what the bot posts."""
        until, cards = self.time + seconds, []
        while True:
            waiting = await self.look(lambda ctx: ctx.store.deadlines.all())
            due = [each for each in waiting if each.wake_at and each.wake_at <= until]
            if not due:
                break
            deadline = min(due, key=lambda each: each.wake_at)
            self.time = max(self.time, deadline.wake_at)
            waking = deadlines.wake(deadline.card, self.time, running_since=0)
            cards += await self.play(BOT, waking, wake_reply, deadline.channel_id)
            assert self.refusal is None
            await unshown.mark_shown(deadline.card)(self.game, self._bot())
        self.time = until
        return cards

    async def add_hero(self, user, hero):
        """Give a player this hero as their active one, and return its id."""
        making = writes(lambda ctx: record_new_character(ctx, "pregen", hero))()
        return (await making(self.game, self._caller(user, 1))).sheet.id

    async def add_file(self, text):
        async def download(_url):
            return text.encode()

        self.game = replace(self.game, download=download)
        added = await self.play(GM, uploads.add("episode.toml", len(text)), added_card)
        await self.press(GM, *controls_of(added, OpenButton))
        assert self.refusal is None

    async def begin(self, title, players, *, guided=False):
        """A GM opens an episode, and these players join it. Returns its number."""
        [lobby] = await self.play(GM, party.start(title, guided=guided), scene_card)
        number = lobby.shows.id
        for player in players:
            await self.use(player, number, EnlistButton)
        await self.use(GM, number, BeginButton)
        assert self.refusal is None
        return number

    def controls(self, number, kind=object):
        """Those of an episode's live card."""
        return controls_of([self.live[SharedCard("episode", number)]], kind)

    async def use(self, user, number, kind, value=None, channel=1):
        """Use the first control of this kind on an episode's live card."""
        return await self.press(user, self.controls(number, kind)[0], value, channel)

    async def scene(self, number):
        if number not in self._scenes:
            self._scenes[number] = await scenes.load(number)(self.game, self._bot())
        return self._scenes[number]


async def _answer(interaction, move, draw, **_how):
    await interaction.answer(move, draw)


async def _show(interaction, reply):
    await interaction.answer(just(reply), lambda same: same)
