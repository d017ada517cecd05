"""/help."""

from bot.cards.core.card import Card
from bot.cards.core.newcomers import NEWCOMER_BUTTONS
from bot.cards.table.rulebook import CREDIT, RULES_MENU


def help_card() -> Card:
    lines = [
        "Ancient warriors, and the Furies who watch them. **Roll at or under a score to succeed.**",
        "",
        "**Start:** roll a hero below, or take a ready-made one. Its card has a menu to roll from.",
        "Eteus is a plain fighter, Private Ed a handy weakling, Alexander a prodigy "
        "and, in India, a conqueror whose manias are at their limit.",
        "",
        "**Play:** /check, /pray, /berserk, /damage, /roll",
        "**Look:** /sheet, /party, /odds, /log, /recap, /chronicle, /rules",
        "**Fix:** /hero edit, /heal, /undo",
        "**Bring a sheet:** /hero paste, /hero import",
        "**GM:** /gm call, /battle start, /gm foe, /gm night, /gm adjust, "
        "/session start, /table settings",
    ]
    return Card("GRUNT", lines, CREDIT, controls=[*NEWCOMER_BUTTONS, RULES_MENU], private=True)


def personal_help_card() -> Card:
    """In a DM, or through a user's own install."""
    lines = [
        "Here you can **/roll** any dice, such as `2d6+1` or `3#d20`, and look up the **/rules**.",
        "Nothing is stored. Heroes and battles need a server that has added the bot.",
    ]
    return Card("GRUNT", lines, CREDIT, controls=[RULES_MENU], private=True)
