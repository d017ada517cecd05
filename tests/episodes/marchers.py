"""Members who play The Ten Thousand through the bot, at random, and count what they press."""

import random
from collections import Counter

from tests.episodes.table import buttons_of, game, latest, more, press

# Of the buttons on a card, they use the first of these that it has, or else vote.
USUAL = ("Face it", "Roll it out", "Roll", "Foes act", "Attack", "Go on")


def offers_on(message):
    """The card's menu of offers, if it has one."""
    parts = (part for row in message.components for part in row["components"])
    return next((p for p in parts if p.get("placeholder", "").startswith("For your hero")), None)


class Marchers:
    def __init__(self, room, players, seed):
        self.room, self.players, self.draw = room, players, random.Random(seed)
        self.chapter = 1
        # By chapter. A decision is a vote or a pick.
        self.presses, self.decisions = Counter(), Counter()
        self.have_picked = set()

    async def begin(self):
        first = self.players[0]
        await first("episode start", name="The Ten Thousand")
        for player in self.players:
            await self._choose_a_hero(player, await press(player, "Join"))
        await press(first, "Begin")

    async def play_a_chapter(self):
        """Play until the next chapter opens, or the march is over."""
        has_left_the_opening = False
        for _ in range(300):
            message = self._live_card()
            buttons = buttons_of(message)
            if "Play now" in buttons or (has_left_the_opening and "Put it aside" in buttons):
                return
            has_left_the_opening |= "Put it aside" not in buttons
            if not await self._replace_the_dead(message):
                await self._move(message)
        raise AssertionError(f"it is stuck at: {latest(self.room)}")

    async def meet_again(self):
        """Put the march aside, and take it up on another evening."""
        first = self.players[0]
        await press(first, "Put it aside")
        assert (await game(self.room)).is_put_aside
        await self.room.wait(days=7)
        menu = await first.click(await first("help"), "Play now")
        await first.pick(menu, "Go on with", "")
        for player in self.players:
            await self._choose_a_hero(player, await press(player, "Join"))
        await press(first, "Begin")
        self.chapter += 1

    def _live_card(self):
        wanted = {*USUAL, "More", "Play now"}
        return next(m for m in reversed(self.room.public_cards()) if wanted & set(buttons_of(m)))

    async def _choose_a_hero(self, player, offer):
        """Join asks a member with no hero to choose one, and a new hero to choose a skill."""
        for label in ("Eteus", "Private Ed")[self.players.index(player) % 2 :]:
            if label in offer.controls:
                await player.click(offer, label)
                return

    async def _replace_the_dead(self, message):
        """Have one whose hero has died join again. Returns whether anyone did."""
        buttons = buttons_of(message)
        if "More" not in buttons or "Face it" in buttons:
            return False
        party = (await game(self.room)).party
        sheets = await self.room.database.read_guild(
            self.room.guild.id, lambda s: s.sheets.get(party)
        )
        playing = {sheet.owner_id for sheet in sheets.values() if sheet.can_roll}
        for player in self.players:
            if player.id not in playing:
                joining = press if "Join" in buttons else more
                await self._choose_a_hero(player, await joining(player, "Join"))
                self.presses[self.chapter] += 3
                return True
        return False

    async def _move(self, message):
        buttons = buttons_of(message)
        awaited = [each for each in self.players if str(each.id) in message.content]
        player = self.draw.choice(awaited or self.players)
        self.presses[self.chapter] += 1
        menu = offers_on(message)
        if menu and (player, menu["custom_id"]) not in self.have_picked:
            self.have_picked.add((player, menu["custom_id"]))
            self.decisions[self.chapter] += 1
            value = self.draw.choice(menu["options"])["value"]
            await player.actor.select(message, [value], custom_id=menu["custom_id"])
            return
        votes = [each for each in buttons.values() if each.startswith("scene.vote")]
        usual = [buttons[label] for label in USUAL if label in buttons]
        if not usual:
            self.decisions[self.chapter] += 1
        custom_id = usual[0] if usual else self.draw.choice(votes)
        seen = await player.click((message, {"custom_id": custom_id}), "")
        if "Confirm" in seen.controls:
            self.presses[self.chapter] += 1
            await player.click(seen, "Confirm")
