"""GRUNT's rules as pure functions: a character and dice go in, a character and beats come out.

The names below are the stable interface. The modules behind them serve the bot, and may change.
"""

from rules.action import Edge, check, pray
from rules.character import Character
from rules.dice import Dice, RealDice, ScriptedDice
from rules.forbidden import Forbidden
from rules.ready_made import READY_MADE
from rules.scores import Score
from rules.settings import Settings

__all__ = [
    "READY_MADE",
    "Character",
    "Dice",
    "Edge",
    "Forbidden",
    "RealDice",
    "Score",
    "ScriptedDice",
    "Settings",
    "check",
    "pray",
]
