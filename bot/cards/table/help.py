"""/help."""

from bot.cards.battle.first_fight import FirstFightButton
from bot.cards.core.card import Button, Card, Control
from bot.cards.core.control_id import ControlId
from bot.cards.core.newcomers import NEWCOMER_BUTTONS
from bot.cards.table.rulebook import CREDIT, RULES_MENU

_FOR_A_PLAYER = (
    "**Get a hero:** roll one below, or take a ready-made one. Eteus is a good first.",
    "**Roll:** press a button when the GM asks, or use /check.",
    "**See your hero:** /sheet, which has a button for all else.",
)
_FOR_A_GM = (
    "**Begin:** press **A first fight**. Each player is offered a hero.",
    "**Ask for a roll:** /gm call.",
    "**Fight:** /battle start, then /gm foe.",
    "**Keep the story:** /session start, and /session end for its recap.",
    "**See what is open:** /gm screen. **Fix a mistake:** /undo.",
)
_EVERYTHING = (
    "**Roll:** /check, /pray, /madness, /odds, /roll",
    "**Fight:** /attack, /berserk, /damage, /heal, /versus",
    "**Heroes:** /hero new, /hero paste, /hero edit, /hero away, /gear, /sheet, /party, /say",
    "**Look back:** /recap, /chronicle, /log, /undo",
    "**Look up:** /rules, /privacy show",
    "",
    "**For a GM**",
    "**Scenes:** /gm screen, /gm call, /gm note, /gm deed, /gm rest, /gm night, /session start",
    "**Battles:** /battle start, /gm foe, /battle contest, /battle end",
    "**Sheets:** /gm adjust, /gm mark, /gm assign",
    "**The table:** /table settings, /table export, /table import",
    "**A second group:** /campaign start",
)


class MoreHelpButton(ControlId, prefix="help.more"):
    pass


def help_card(is_gm: bool) -> Card:
    steps = _FOR_A_GM if is_gm else _FOR_A_PLAYER
    lines = [
        "Ancient warriors, and the Furies who watch them. **Roll at or under a score to succeed.**",
        "",
        *(f"{number}. {step}" for number, step in enumerate(steps, 1)),
    ]
    first_fight = [Button("A first fight", FirstFightButton(), "danger")] if is_gm else []
    controls: list[Control] = [
        *first_fight,
        *NEWCOMER_BUTTONS,
        Button("More", MoreHelpButton()),
        RULES_MENU,
    ]
    return Card("GRUNT", lines, CREDIT, controls=controls, private=True)


def more_help_card() -> Card:
    footer = "Type / to see every command, with its options."
    return Card("More commands", _EVERYTHING, footer, controls=[RULES_MENU], private=True)


def personal_help_card() -> Card:
    """In a DM, or through a user's own install."""
    lines = [
        "Here you can **/roll** any dice, such as `2d6+1` or `3#d20`, and look up the **/rules**.",
        "Nothing is stored. Heroes and battles need a server that has added the bot.",
    ]
    return Card("GRUNT", lines, CREDIT, controls=[RULES_MENU], private=True)
