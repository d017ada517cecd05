"""Choosing who does what next."""

import asyncio
from collections import defaultdict
from random import Random

from tools.loopback.channels import Message
from tools.loopback.payloads import Json
from tools.soak import controls
from tools.soak.client import Client
from tools.soak.commands import type_command
from tools.soak.coverage import Coverage
from tools.soak.errands.choosing import Errand, choose_errand
from tools.soak.moves import Move, prefix_of
from tools.soak.people import CHANNELS, EVERYONE, TROUPE, Person

# Weights, where most have 1. These lead to many controls.
_COMMON = {
    **dict.fromkeys(["/check", "/hero import", "/battle status", "/battle start", "tools"], 8),
    **dict.fromkeys(["/battle add", "/gm foe", "/gm call", "/versus", "/undo", "/sheet"], 4),
    **dict.fromkeys(["/table settings", "/log", "/damage", "/heal"], 3),
    **dict.fromkeys(["episode.join", "scene.vote", "scene.roll", "scene.face"], 2),
    **dict.fromkeys(["move", "move.shield", "board.foes"], 4),
    **dict.fromkeys(["battle.join", "battle.act", "board.attack", "call.roll", "match.roll"], 4),
}
# These upset a game or are slow, so once they have been played they are rare, and games grow long.
_RARE = {
    **dict.fromkeys(["/campaign start", "/campaign link", "/campaign unlink"], 0.1),
    **dict.fromkeys(["/campaign delete", "/privacy erase", "gm.clear", "gmrole.clear"], 0.2),
    **dict.fromkeys(["/episode start", "episode.start", "episode.pick", "episode.leave"], 0.3),
    **dict.fromkeys(["episode.take_up", "episode.aside", "episode.end"], 0.3),
    **dict.fromkeys(["erase.ask", "tools.forecast", "foe.forecast"], 0.05),
    **dict.fromkeys(["/episode test", "episode.test"], 0.02),
}
_IN_A_ROW = 6
_RECENT = 4


class Play:
    """It outlasts the bot's lives, as the cards in a channel do."""

    def __init__(self, random: Random, coverage: Coverage) -> None:
        self._random, self._coverage = random, coverage
        # Messages with controls, oldest first: each channel's, and each person's private ones.
        self._cards: defaultdict[int | Person, list[Message]] = defaultdict(list)
        # The latest of those to offer each kind of control.
        self._latest: defaultdict[int | Person, dict[str, Message]] = defaultdict(dict)
        # Forms that are still open, and the moves that opened them.
        self._forms: dict[Person, tuple[Move, Json]] = {}
        self._busy: set[Person] = set()

    async def keep_playing(self, client: Client) -> None:
        """Several of these run at once, and each takes anyone who is free."""
        while True:
            free = [each for each in EVERYONE if each not in self._busy]
            free = [each for each in free if client.commands_left(each) > _IN_A_ROW]
            if not free:
                await asyncio.sleep(0.05)
                continue
            self._busy.add(person := self._random.choice(free))
            try:
                await self._take_a_turn(client, person)
            finally:
                self._busy.remove(person)

    async def _take_a_turn(self, client: Client, person: Person) -> None:
        random = self._random
        if errand := choose_errand(random, self._coverage, person):
            return await self._run(errand, client, person)
        move = await self._begin(client, person)
        for _ in range(_IN_A_ROW - 1):
            self._keep(move)
            if person in self._forms and random.random() < 0.9:
                move = await controls.fill_in(client, random, *self._forms.pop(person))
            elif random.random() < 0.85 and (chosen := self._choose_control(person, move.cards)):
                move = await controls.use(client, random, person, *chosen)
            else:
                return None
        return self._keep(move)

    async def _run(self, errand: Errand, client: Client, person: Person) -> None:
        """Anyone may use the cards that it leaves."""
        first = len(client.moves)
        await errand.run(client, self._random)
        for move in client.moves[first:]:
            if move.person in (person, *TROUPE):
                self._keep_cards(move)

    async def _begin(self, client: Client, person: Person) -> Move:
        random = self._random
        channel_id = random.choice(person.haunts if random.random() < 0.95 else CHANNELS)
        public, private = self._cards[channel_id], self._cards[person]
        old = [random.choice(cards) for cards in (public, private) if cards]
        latest = [*self._latest[channel_id].values(), *self._latest[person].values()]
        choices = [[], public[-_RECENT:], list(dict.fromkeys(latest)), old]
        [cards] = random.choices(choices, [8, 3, 6, 1])
        if chosen := self._choose_control(person, cards):
            return await controls.use(client, random, person, *chosen)
        names = list(client.commands)
        [name] = random.choices(names, [self._weight(f"/{each}", person) for each in names])
        return await type_command(client, random, person, channel_id, name)

    def _choose_control(self, person: Person, cards: list[Message]) -> tuple[Message, Json] | None:
        """Or none, if all that is on offer should be rare."""
        offered = [(card, control) for card in cards for control in card.controls]
        weights = [self._weight(prefix_of(control), person) for _, control in offered]
        return self._random.choices([*offered, None], [*weights, max(0, 1 - sum(weights))])[0]

    def _weight(self, name: str, person: Person) -> float:
        if name in _RARE and self._coverage.played[name]:
            return _RARE[name]
        return _COMMON.get(name, 1) * self._coverage.need(name, person)

    def _keep(self, move: Move) -> None:
        if move.answer.form:
            self._forms[move.person] = move, move.answer.form
        self._keep_cards(move)

    def _keep_cards(self, move: Move) -> None:
        for card in move.cards:
            seen_by = move.person if card.private else card.channel_id
            self._latest[seen_by] |= {prefix_of(control): card for control in card.controls}
            if card in move.answer.posted:
                self._cards[seen_by].append(card)
