"""/help."""

from bot.cards.core.card import Button, Card, Control
from bot.cards.core.control_id import ControlId
from bot.cards.core.newcomers import NEWCOMER_BUTTONS
from bot.cards.episodes.controls import PLAY_NOW, StartButton
from bot.cards.table.rulebook import CREDIT, RULES_MENU

_FOR_A_PLAYER = (
    "**Play now:** a story that the bot runs, alone or with friends. It needs no GM.",
    "**Your hero:** roll one below, or take a ready-made one. /sheet has a button for all else.",
    "**With a GM:** press a button when they ask, or use /check.",
)
_FOR_A_GM = (
    "**Play now:** a story that the bot runs. **A first fight** takes ten minutes.",
    "**Ask for a roll:** /gm call.",
    "**Fight:** /battle start, then /gm foe.",
    "**Keep the story:** /session start, and /session end for its recap.",
    "**Run the game by buttons:** /gm screen. **Fix a mistake:** /undo.",
)
_EVERYTHING = (
    "**Play a story:** /episode start, /episode status, /episode stop",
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
    "**Your own stories:** /episode get, /episode add, /episode test",
    "**The table:** /table settings, /table export, /table import",
    "**A second group:** /campaign start",
)


class MoreHelpButton(ControlId, prefix="help.more"):
    pass


def help_card(is_gm: bool) -> Card:
    """The first few steps for a player or a GM, with a button to begin each way."""
    steps = _FOR_A_GM if is_gm else _FOR_A_PLAYER
    lines = [
        "Ancient warriors, and the Furies who watch them. **Roll at or under a score to succeed.**",
        "",
        *(f"{number}. {step}" for number, step in enumerate(steps, 1)),
    ]
    controls: list[Control] = [PLAY_NOW]
    if is_gm:
        controls.append(Button("A first fight", StartButton("A first fight")))
    controls += [button._replace(style="secondary") for button in NEWCOMER_BUTTONS]
    controls += [Button("More", MoreHelpButton()), RULES_MENU]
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
