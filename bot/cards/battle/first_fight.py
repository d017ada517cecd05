"""The card that opens a first fight, where each player takes a hero."""

from dataclasses import replace

from bot.cards.battle.board import board_card
from bot.cards.core.card import Button, Card, Redraw, ReplyPart, Tone
from bot.cards.core.control_id import ControlId
from bot.cards.core.words import mention, name_of
from bot.play.battle.fights import BattleView
from bot.store.shared_cards import SharedCard

_HEROES = {
    "Eteus": "a plain fighter",
    "Private Ed": "frail, but with a rifle",
    "Alexander": "good at everything",
    "Achilles": "hard to stop",
}
_MOST_NAMED = 12


class FirstFightButton(ControlId, prefix="first.fight"):
    pass


class FirstHeroButton(ControlId, prefix="first.hero"):
    battle_id: int
    template: str


def first_fight_reply(view: BattleView) -> list[ReplyPart]:
    return [_invitation(view), board_card(view)]


def first_hero_reply(view: BattleView) -> Redraw:
    """No new message, so that the board stays at the foot of the channel."""
    return Redraw(replace(_invitation(view), outdates=[SharedCard("battle", view.battle.id)]))


def _invitation(view: BattleView) -> Card:
    heroes = [sheet for sheet in view.fighters if not sheet.character.is_foe][-_MOST_NAMED:]
    lines = [
        "*Dusk, at the only ford for twenty miles. Three raiders rise from the reeds, and they "
        "want the mules.*",
        "",
        "**Players:** take a hero, then press **Attack** below. "
        + ("The raiders answer." if view.is_automatic else "The GM presses **Foes act**."),
        *(f"- {name}: {about}" for name, about in _HEROES.items()),
        *([""] if heroes else []),
        *(f"{mention(sheet.owner_id)} is **{name_of(sheet, 30)}**." for sheet in heroes),
    ]
    buttons = [Button(name, FirstHeroButton(view.battle.id, name), "primary") for name in _HEROES]
    return Card(
        "A first fight",
        lines,
        "Have a hero already? Just press Attack.",
        Tone.OMEN,
        controls=buttons,
    )
