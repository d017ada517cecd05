"""Commands and controls: read what was given, call one use case, send its card."""

from discord.ext.commands import Cog

from bot.cogs.battle.battles import Battles
from bot.cogs.battle.board import Board
from bot.cogs.battle.other_moves import OtherMoves
from bot.cogs.battle.wounds import Wounds
from bot.cogs.calls import Calls
from bot.cogs.confirming import Confirming
from bot.cogs.episodes.episodes import Episodes
from bot.cogs.episodes.gm_tools import EpisodeGmTools
from bot.cogs.episodes.party import EpisodeParty
from bot.cogs.episodes.scenes import Scenes
from bot.cogs.gm import Gm
from bot.cogs.heroes.berserk import Berserk
from bot.cogs.heroes.gear import Gear
from bot.cogs.heroes.hero import Hero
from bot.cogs.heroes.home import Home
from bot.cogs.heroes.sheets import Sheets
from bot.cogs.journal.log import Journal
from bot.cogs.matches import Matches
from bot.cogs.pace import Pace
from bot.cogs.rolls import Rolls
from bot.cogs.screen import Screen
from bot.cogs.story import Session, Story
from bot.cogs.table.campaigns import Campaigns
from bot.cogs.table.help import Help
from bot.cogs.table.table import Privacy, Table

# In the order of the manual's page of commands.
COGS: tuple[type[Cog], ...] = (
    Help,
    Episodes,
    EpisodeParty,
    Scenes,
    EpisodeGmTools,
    Rolls,
    Calls,
    Hero,
    Sheets,
    Home,
    Gear,
    Berserk,
    Battles,
    Board,
    OtherMoves,
    Wounds,
    Matches,
    Pace,
    Screen,
    Journal,
    Session,
    Story,
    Gm,
    Table,
    Campaigns,
    Privacy,
    Confirming,
)
