"""Every command and control, tried by six kinds of people.

S a stranger with no hero, P another player, O the owner, G a GM by role,
M a server manager without the GM role, X a GM of another server, in that server.
"""

import pytest
from discord import app_commands

from bot.cards.core.control_id import CONTROL_IDS
from tests.all_controls import ETEUS, Snapshot, is_refusal, set_the_scene, use

ANYONE, MEMBERS, OWNER, GM = "SPOGMX", "SPOGM", "OG", "G"
FIGHTER = {"character": "Fighter"}

# Name -> who is not refused, and the options.
COMMANDS = {
    "help": (ANYONE, {}),
    "rules": (ANYONE, {"topic": "hubris"}),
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
    "hero new": (ANYONE, {"name": "Kleon", "pillar": "body"}),
    "hero pregen": (ANYONE, {"template": "Eteus"}),
    "hero paste": (ANYONE, {}),
    "hero edit": (OWNER, FIGHTER),
    "hero import": (ANYONE, {"file": ("kleon.txt", ETEUS.encode())}),
    "hero export": (OWNER, FIGHTER),
    "hero prelude": (OWNER, {"ability": "wit", "character": "Newborn"}),
    "hero switch": ("O", FIGHTER),
    "hero list": ("PO", {}),
    "hero delete": (OWNER, {"character": "Newborn"}),
    "log": (MEMBERS, {}),
    "undo": ("G", {"entry": 4}),
    "gm call": (GM, {"ability": "wit"}),
    "gm adjust": (GM, {"what": "deeds", "amount": 1, **FIGHTER}),
    "gm foe": ("GX", {"name": "Bear", "body": 20}),
    "gm mark": (GM, {"state": "dead", **FIGHTER}),
    "gm assign": (GM, FIGHTER),
    "gm night": (GM, {}),
    "battle start": ("GX", {}),
    "battle status": (MEMBERS, {}),
    "battle add": (GM, {"character": "Newborn"}),
    "battle remove": (GM, FIGHTER),
    "battle vision": (OWNER, FIGHTER),
    "battle invoke": (OWNER, {"mania": "fear", **FIGHTER}),
    "battle contest": (GM, {"leader": "Fighter", "foe": "Wolf"}),
    "battle end": (GM, {}),
    "table settings": ("GMX", {"hubris_test": "pathos"}),
    "table export": ("GX", {}),
    "privacy show": (ANYONE, {}),
    "privacy erase": (ANYONE, {}),
}
CONTROLS = {
    **dict.fromkeys(["newhero", "newhero.form", "pregen", "paste.form"], ANYONE),
    **dict.fromkeys(["cancel", "rules", "luck"], ANYONE),
    **dict.fromkeys(
        ["battle.status", "sheet", "party", "log", "entry", "damage.form", "battle.damage"], MEMBERS
    ),
    **dict.fromkeys(["swap", "roll", "prelude", "grow", "delete", "burn", "reveal"], OWNER),
    **dict.fromkeys(
        ["call.burn", "burn.pick", "madness", "rite", "fury", "night", "join", "invoke", "undo"],
        OWNER,
    ),
    **dict.fromkeys(
        [
            "peek",
            "overreach",
            "overreach.use",
            "overreach.page",
            "overreach.pick",
            "overreach.boost",
        ],
        GM,
    ),
    **dict.fromkeys(["call.absent", "call.overreach", "call.peek"], GM),
    **dict.fromkeys(["battle.bring", "battle.foes", "foes.form", "battle.close", "battle.end"], GM),
    **dict.fromkeys(["nightfall.page", "nightfall.tick", "nightfall.fall"], GM),
    # These act for the clicker's own hero, or open their own draft.
    **dict.fromkeys(["call.roll", "call.pray", "battle.act", "growth"], "O"),
    **dict.fromkeys(["edit.form", "reopen"], "O"),
    **dict.fromkeys(["check", "call.confirm", "sheet.save", "erase.mine"], "O"),
    **dict.fromkeys(["grow.confirm", "attack.confirm", "reveal.pick"], OWNER),
    **dict.fromkeys(["hit.damage", "hit.form"], OWNER),
    **dict.fromkeys(["contest", "battle.pick"], GM),
    "battle.join": "P",  # the owner's hero is in it already
    "battle.attack": "PO",
    "gmrole.clear": "GMX",
    "erase.ask": "MX",
    "erase.server": "M",
}


@pytest.fixture
def url(sqlite_url):
    return sqlite_url


async def test_who_is_refused_and_that_a_refusal_changes_nothing(room, url):
    tree = room.env.bot.tree.walk_commands()
    assert {c.qualified_name for c in tree if isinstance(c, app_commands.Command)} == set(COMMANDS)
    assert set(CONTROL_IDS) == set(CONTROLS)

    role = room.guild.create_role("GM")
    people = dict(S=room.person(), P=room.ben, O=room.ann, G=room.person(role), M=room.gm)
    other_server, people["X"] = room.new_server()
    await room.env.settle()
    await room.gm("table settings", gm_role=role)
    uses = await set_the_scene(room, people["G"])
    snapshot, before = Snapshot(url), await room.dump()
    quiet = room.guild.create_text_channel("quiet")

    def command(name, person):
        options = COMMANDS[name][1] | ({"player": person.actor} if name == "gm assign" else {})
        moves = name == "battle start" and person is not people["X"]
        return (person.at(quiet) if moves else person)(name, **options)

    def ours(dump):
        return {
            table: [row for row in rows if row.get("guild_id", row.get("id")) != other_server.id]
            for table, rows in dump.items()
        }

    async def allowed(attempt, name):
        letters = ""
        for letter, person in people.items():
            seen = await attempt(name, person)
            after = await room.dump()
            if is_refusal(seen):
                assert after == before, (name, letter)
            else:
                letters += letter
                assert letter != "X" or ours(after) == before, name
                snapshot.restore()
        return letters

    def control(name, person):
        return use(person, **uses[name])

    assert {name: await allowed(command, name) for name in COMMANDS} == {
        name: who for name, (who, _) in COMMANDS.items()
    }
    assert {name: await allowed(control, name) for name in CONTROLS} == CONTROLS
