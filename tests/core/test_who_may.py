"""Every command and control, tried by seven kinds of people.

S a stranger with no hero, P another player, O the owner, G a GM by role,
M a server manager without the GM role, X a GM of another server, in that server,
C the GM of another campaign in this server, in that campaign's channel.
"""

import shutil

import pytest
import pytest_asyncio
from discord import app_commands

from bot.cards.core.control_id import CONTROL_IDS
from bot.store.database import Database
from bot.store.engines import database_url
from rules.battle.stock_foes import STOCK_FOES
from tests.all_controls import ETEUS, SMALL_TABLE, set_the_scene
from tests.any_control import is_refusal, use
from tests.episodes.table import TOLL
from tests.pictures import picture
from tests.room import logged_errors, open_room
from tests.stored import Snapshot
from tests.strategies import SeededDice

pytestmark = pytest.mark.asyncio(loop_scope="module")

ANYONE, MEMBERS, OWNER, GM = "SPOGMXC", "SPOGM", "OG", "G"
# A control acts in the campaign that it came from, where another campaign's GM is a stranger.
SERVER_MEMBERS = "SPOGMC"
FIGHTER = {"character": "Fighter"}

# Name -> who is not refused, and the options.
COMMANDS = {
    "help": (ANYONE, {}),
    "rules": (ANYONE, {"topic": "hubris"}),
    "episode start": (ANYONE, {"name": "The runner"}),
    "episode status": (MEMBERS, {}),
    "episode stop": ("PG", {}),
    "episode add": ("GXC", {"file": ("toll.toml", TOLL.encode())}),
    "episode remove": (GM, {"name": "The toll"}),
    "episode get": (GM, {"name": "The toll"}),
    "episode test": (GM, {"name": "The toll"}),
    "check": (OWNER, {"ability": "wit", **FIGHTER}),
    "pray": (OWNER, {"ability": "social", **FIGHTER}),
    "madness": (OWNER, {"character": "Sleeper"}),
    "roll": (ANYONE, {"dice": "d6"}),
    "odds": (MEMBERS, {"ability": "wit", **FIGHTER}),
    "berserk rite": (OWNER, {"character": "Brink"}),
    "berserk fury": (OWNER, {"character": "Brink"}),
    "berserk night": (OWNER, {"character": "Doomed"}),
    "sheet": (MEMBERS, FIGHTER),
    "party": (MEMBERS, {}),
    "damage": (OWNER, {"amount": 1, "target": "Fighter"}),
    "heal": (OWNER, {"amount": 1, "target": "Fighter"}),
    "attack": (OWNER, {"target": "Jackal 1", "character": "Steady"}),
    "versus": (OWNER, {"form": "bout", "against": "Wolf", **FIGHTER}),
    "gear weapon": (OWNER, {"name": "Axe", **FIGHTER}),
    "gear armour": (OWNER, {"name": "Hides", **FIGHTER}),
    "gear skill": (OWNER, {"name": "Riding", **FIGHTER}),
    "gear drop": (OWNER, {"name": "Rifle", **FIGHTER}),
    "gear item": (OWNER, {"name": "Rope", **FIGHTER}),
    "gear give": (OWNER, {"name": "Rifle", "to": "Trader", **FIGHTER}),
    # In their own games, X and C speak under that name with no such character.
    "say": ("OGXC", {"text": "Hold.", **FIGHTER}),
    "hero new": (ANYONE, {"name": "Kleon", "pillar": "body"}),
    "hero pregen": (ANYONE, {"template": "Eteus"}),
    "hero paste": (ANYONE, {}),
    "hero edit": (OWNER, FIGHTER),
    "hero import": (ANYONE, {"file": ("kleon.txt", ETEUS.encode())}),
    "hero portrait": (OWNER, {"file": ("face.png", picture()), **FIGHTER}),
    "hero export": (OWNER, FIGHTER),
    "hero prelude": (OWNER, {"ability": "wit", "character": "Newborn"}),
    "hero switch": ("O", FIGHTER),
    "hero away": (OWNER, FIGHTER),
    "hero list": ("PO", {}),
    "hero delete": (OWNER, {"character": "Newborn"}),
    "log": (MEMBERS, {}),
    "undo": ("G", {"entry": 4}),
    "session start": ("XC", {}),  # this table's is under way
    "session end": (GM, {}),
    "recap": (MEMBERS, {}),
    "chronicle": (MEMBERS, {}),
    "gm note": ("GXC", {"text": "Rain."}),
    "gm screen": ("GXC", {}),
    "gm call": (GM, {"ability": "wit"}),
    "gm adjust": (GM, {"what": "deeds", "amount": 1, **FIGHTER}),
    "gm foe": ("GXC", {"name": "Bear", "body": 20}),
    "gm mark": (GM, {"state": "dead", **FIGHTER}),
    "gm assign": (GM, FIGHTER),
    "gm rest": (GM, {}),
    "gm deed": (GM, {"text": "held the ford"}),
    "gm night": (GM, {}),
    "battle start": ("GXC", {}),
    "battle status": (MEMBERS, {}),
    "battle add": (GM, {"character": "Newborn"}),
    "battle remove": (GM, FIGHTER),
    "battle vision": (OWNER, FIGHTER),
    "battle invoke": (OWNER, {"mania": "fear", **FIGHTER}),
    "battle contest": (GM, {"leader": "Fighter", "foe": "Wolf"}),
    "battle end": (GM, {}),
    "table settings": ("GMXC", {"hubris_test": "pathos"}),
    "table export": ("GXC", {}),
    "table import": ("XC", {"file": SMALL_TABLE}),
    "campaign start": ("GMX", {"name": "Another"}),
    "campaign link": ("GM", {"name": "Empty"}),
    "campaign unlink": ("C", {}),
    "campaign list": (ANYONE, {}),
    "campaign delete": ("GM", {"name": "Empty"}),
    "privacy show": (ANYONE, {}),
    "privacy erase": (ANYONE, {}),
}
# Prefix -> who is not refused. "O" alone acts for the clicker's own hero, or opens their own draft.
CONTROLS = {
    "again": ANYONE,
    "attack.burn": OWNER,
    "battle.act": "O",
    "battle.close": GM,
    "battle.damage": GM,
    "battle.join": "P",  # the owner's hero is in it already
    "battle.pick": GM,
    "battle.status": SERVER_MEMBERS,
    "board.attack": "PO",
    "board.burn": OWNER,
    "board.foes": GM,
    "board.hits": OWNER,
    "board.next": GM,
    "board.pass": "O",
    "board.story": SERVER_MEMBERS,
    "board.target": "PO",
    "board.who": OWNER,
    "burn": OWNER,
    "burn.pick": OWNER,
    "call.absent": GM,
    "call.burn": OWNER,
    "call.overreach": GM,
    "call.pray": "O",
    "call.roll": "O",
    "cancel": ANYONE,
    "confirm": "O",
    "damage.form": GM,
    "edit.sheet": OWNER,
    "end.camp": GM,
    "end.details": SERVER_MEMBERS,
    "end.door": GM,
    "end.fate": GM,
    "end.loot": GM,
    "entry": SERVER_MEMBERS,
    "episode.aside": "PG",
    "episode.begin": "PG",  # the heroes in episodes are the other player's
    "episode.end": GM,
    "episode.join": "SGM",
    "episode.leave": "P",
    "episode.more": SERVER_MEMBERS,
    "episode.pick": SERVER_MEMBERS,
    "episode.recap": SERVER_MEMBERS,
    "episode.skill": "P",
    "episode.start": ANYONE,
    "episode.test": GM,
    "episode.take_up": "PG",
    "episode.weapon": "P",
    "episode.access": "GXC",
    "episode.open": GM,
    "episode.set_access": GM,
    "erase.ask": "MX",
    "fallen": SERVER_MEMBERS,
    "foe.forecast": GM,
    "gear.armour": OWNER,
    "gear.weapon": OWNER,
    "gm.clear": "GMX",
    "gmrole.clear": "GMX",
    "go_on": "OG",
    "grow": OWNER,
    "growth": "O",
    "help.more": ANYONE,
    "hits.form": OWNER,
    "log": SERVER_MEMBERS,
    "loot.form": GM,
    "luck": ANYONE,
    "match.absent": GM,
    "match.burn": OWNER,
    "match.concede": OWNER,
    "match.overreach": GM,
    "match.roll": "O",
    "match.roll_out": "PO",
    "match.side": OWNER,
    "move": OWNER,
    "move.describe": ANYONE,
    "move.form": OWNER,
    "move.pick": OWNER,
    "move.shield": OWNER,
    "move.step": OWNER,
    "newhero": ANYONE,
    "newhero.form": ANYONE,
    "nightfall.page": GM,
    "nightfall.tick": GM,
    "overreach": GM,
    "overreach.boost": GM,
    "overreach.page": GM,
    "overreach.pick": GM,
    "overreach.use": GM,
    "party": SERVER_MEMBERS,
    "paste.form": ANYONE,
    "peek": GM,
    "picture": SERVER_MEMBERS,
    "play": ANYONE,
    "pregen": ANYONE,
    "prelude": OWNER,
    "recap.page": SERVER_MEMBERS,
    "recap.share": SERVER_MEMBERS,
    "reopen": "O",
    "reveal": OWNER,
    "reveal.pick": OWNER,
    "roll": OWNER,
    "rules": ANYONE,
    "scene.burn": "P",
    "scene.choices": "P",
    "scene.choose": GM,
    "scene.count": GM,
    "scene.counters": GM,
    "scene.face": "PG",
    "scene.flags": GM,
    "scene.jump": GM,
    "scene.next": "PG",
    "scene.offers": "P",
    "scene.rite": "P",
    "scene.roll": "P",
    "scene.state": GM,
    "scene.tools": GM,
    "scene.vote": "P",
    "screen.award": GM,
    "screen.battle": "GXC",
    "screen.call": GM,
    "screen.camp": GM,
    "screen.close": GM,
    "screen.job": "GXC",
    "screen.note": GM,
    "screen.write": "GXC",
    "sheet": SERVER_MEMBERS,
    "sheet.away": OWNER,
    "sheet.form": OWNER,
    "sheet.job": OWNER,
    "sheet.open": OWNER,
    "sheet.other": SERVER_MEMBERS,
    "swap": OWNER,
    "tools": GM,
    "tools.aim": GM,
    "tools.aim_at": GM,
    "tools.bring": GM,
    "tools.forecast": GM,
    "tools.misses": GM,
    "tools.pass": GM,
    "tools.undo": GM,
    "tools.withdraw": GM,
}


class Stage:
    """The scene of all_controls.py, and the seven people."""

    async def set_up(self, room, url):
        role = room.guild.create_role("GM")
        self.room = room
        self.people = dict(S=room.person(), P=room.ben, O=room.ann, G=room.person(role), M=room.gm)
        self.other_server, self.people["X"] = room.new_server()
        self.quiet = room.guild.create_text_channel("quiet")
        await room.env.settle()
        await room.gm("table settings", gm_role=role)
        rival = room.person().at(room.guild.create_text_channel("rival"))
        await room.gm.at(rival.channel)("campaign start", name="Rival", gm=rival.actor)
        self.people["C"] = rival
        self.uses = await set_the_scene(room, self.people["G"])
        # Else the bot would play the scene's deadlines again after each return to the snapshot.
        room.clock.stop()
        self.saved, self.before = Snapshot(url), await room.dump()

    def without_the_other_server(self, dump):
        other = self.other_server.id
        return {
            table: [row for row in rows if row.get("guild_id", row.get("id")) != other]
            for table, rows in dump.items()
            if table != "shipped_texts"  # which is no server's
        }

    def of_the_main_campaign(self, dump):
        return {
            table: [row for row in rows if row.get("campaign_id") == 0]
            for table, rows in dump.items()
        }

    async def who_may(self, attempt, *, typed=False):
        """The letters of those who are not refused. A refusal must change nothing."""
        letters = ""
        for letter, person in self.people.items():
            self.saved.restore()
            self.room.spare_dice = SeededDice(1)
            if is_refusal(await attempt(person)):
                assert self.saved.is_untouched() or await self.room.dump() == self.before, letter
                continue
            letters += letter
            if self.saved.is_untouched():
                continue
            if letter == "X":
                others = self.without_the_other_server
                assert others(await self.room.dump()) == others(self.before)
            if letter == "C" and typed:
                main = self.of_the_main_campaign
                assert main(await self.room.dump()) == main(self.before)
        return letters


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def stage(sqlite_template, tmp_path_factory):
    """Slow to set up, so the tests share it."""
    path = shutil.copy(sqlite_template, tmp_path_factory.mktemp("stage"))
    url = database_url(f"sqlite:///{path}")
    database, stage = Database(url), Stage()
    try:
        async with open_room(database) as room:
            await stage.set_up(room, url)
            yield stage
            stage.saved.close()
    finally:
        await database.close()


@pytest.fixture(autouse=True)
def no_errors(caplog):
    yield
    assert logged_errors(caplog.get_records("setup") + caplog.get_records("call")) == []


async def test_every_command_and_control_has_a_row(stage):
    tree = stage.room.env.bot.tree.walk_commands()
    assert {c.qualified_name for c in tree if isinstance(c, app_commands.Command)} == set(COMMANDS)
    assert set(CONTROL_IDS) == set(CONTROLS)


@pytest.mark.parametrize("name", COMMANDS)
async def test_command(stage, name):
    allowed, options = COMMANDS[name]

    def attempt(person):
        if name == "gm assign":
            return person(name, player=person.actor, **options)
        in_battle = person.channel is stage.room.channel
        if name in ("episode status", "episode stop") and in_battle:
            return person.at(stage.uses.episode_channel)(name, **options)
        if (
            name in ("battle start", "campaign start", "campaign link", "episode start")
            and in_battle
        ):
            # The table's own channel has a battle already.
            return person.at(stage.quiet)(name, **options)
        return person(name, **options)

    assert await stage.who_may(attempt, typed=True) == allowed


@pytest.mark.parametrize("name", CONTROLS)
async def test_control(stage, name):
    assert await stage.who_may(lambda person: use(person, **stage.uses[name])) == CONTROLS[name]


async def test_autocomplete_offers_another_campaigns_gm_nothing_of_this_one(stage):
    stage.saved.restore()
    # Stock foes and ready-made gear belong to nobody.
    names = {row["name"] for row in stage.before["characters"]} - {*STOCK_FOES} | {
        "Empty",
        "The toll",
    }
    offered = {"G": set(), "C": set()}
    for command in stage.room.env.bot.tree.walk_commands():
        for option in getattr(command, "parameters", ()):
            for letter in offered if option.autocomplete else ():
                found = await stage.people[letter].suggestions(command.qualified_name, option.name)
                offered[letter] |= {label.partition(" · ")[0] for label in found} & names
    assert offered["C"] == set()
    assert {"Ogre", "Empty", "Brink"} <= offered["G"]
