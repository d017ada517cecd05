"""Who plays, and where."""

from typing import NamedTuple

from tools.loopback import payloads
from tools.loopback.payloads import Json
from tools.loopback.standin import GUILD, PLAYER

# The side room is hidden from the bot user. Imported games are played in the new home.
# Episodes are mostly played on the stage, where no battle is in their way.
TABLE, SIDE_ROOM, THREAD, RIVAL_TABLE, NEW_HOME, STAGE = CHANNELS = range(GUILD + 1, GUILD + 7)
GM_ROLE = GUILD + 10


class Person(NamedTuple):
    id: int
    # Where they mostly play.
    haunts: tuple[int, ...]
    manages_server: bool = False
    roles: tuple[int, ...] = ()


_MAIN = (TABLE, TABLE, TABLE, THREAD, SIDE_ROOM, NEW_HOME, STAGE)
_RIVAL = (RIVAL_TABLE,)
MANAGER = Person(PLAYER, _MAIN, manages_server=True, roles=(GM_ROLE,))
RIVAL_GM = Person(PLAYER + 1, _RIVAL)
# One GM could not keep up with the players without passing the limit on commands.
GMS = [MANAGER, RIVAL_GM, *(Person(PLAYER + n, _MAIN, roles=(GM_ROLE,)) for n in range(2, 6))]
PLAYERS = [Person(PLAYER + n, _MAIN if n < 11 else _RIVAL) for n in range(6, 13)]
EVERYONE = GMS + PLAYERS
# With the manager, these run the errands: of battles, of episodes, and of the screen and rolls.
HOST, GUIDE, JUDGE = GMS[2:5]
# They move only in the guide's errands, so that their heroes are free for episodes.
TROUPE = [Person(PLAYER + n, (STAGE,)) for n in range(13, 16)]


def channel_payload(channel_id: int) -> Json:
    if channel_id == THREAD:
        return payloads.thread(THREAD, TABLE)
    return payloads.channel(GUILD) | {"id": str(channel_id)}
