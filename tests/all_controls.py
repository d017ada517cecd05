"""A table frozen with every control on offer."""

from datetime import timedelta

from tests.episodes.every_control import the_fair, the_toll
from tests.strategies import SeededDice

ETEUS = "Kleon\nStr 4, Sta 4, Agi 5\nKnit 4, Kit 2, Wit 3\nAni 4, Soc 2, Eso 3"

SMALL_TABLE = (
    "table.json",
    b'{"format": "grunt-table", "version": 1, "settings": {}, "characters": [], "journal": []}',
)


class Uses(dict):
    """A control's prefix -> one use of it."""

    def keep(self, seen, *labels, channel=None):
        for label in labels:
            _, part = seen.control(label)
            use = {"custom_id": part["custom_id"], "channel": channel}
            if "options" in part:
                use["values"] = [part["options"][0]["value"]]
            self[part["custom_id"].partition(":")[0]] = use
        return seen

    def keep_form(self, seen, otherwise="", **typed):
        fields = {
            name: [field["options"][0]["value"]]
            if "options" in field
            else typed.get(name, otherwise)
            for name, field in seen.fields.items()
            if not name.startswith("by")
        }
        custom_id = seen.result.modal["custom_id"].partition("#")[0]
        self[custom_id.partition(":")[0]] = {"custom_id": custom_id, "fields": fields}


async def new_heroes(room, gm, uses):
    await room.ben.hero("Eteus")
    await gm("gm foe", name="Rat", body=3, count=26)
    uses.keep_form(
        await room.ann.click(
            uses.keep(await room.ann("help"), "Roll a hero", "Alexander", "Look"), "Roll a"
        ),
        name="Kleon",
    )
    uses.keep(
        await room.ann("hero new", name="Newborn", pillar="body", dice=[1, 2, 3] * 3),
        "Swap",
        "Play",
        "Take a weapon",
        "Put on",
    )
    await gm("gm foe", name="Ogre", body=20)


async def a_sheet(room, _gm, uses):
    await room.ann("hero pregen", template="Eteus", name="Trader")
    await room.ben.hero(name="Customer")
    await room.ben("hero switch", character="Eteus")
    await room.ann("gear item", name="Drachmas", count=12)
    await room.ann("gear give", name="Drachmas", to="Customer")
    await room.ann("say", text="Count them.")
    await room.ben.hero(name="Blessed", kit=6, fear=9, blessings=99)
    await room.ben("check", ability="kit", dice=[6, 4])
    await room.ben("hero switch", character="Eteus")
    sheet = uses.keep(await room.ann("sheet"), "Roll a check")
    uses.keep(await room.ann.click(sheet, "Gear"), "Item")
    uses.keep_form(await room.ann.click(sheet, "Item"), name="Rope")
    await room.ann.click(sheet, "Back")
    uses.keep(await room.ann.click(sheet, "More"), "Go away", "Open another", "Delete")


async def rolls(room, gm, uses):
    await room.ann.hero(name="Unlucky", saved=1)
    failure = uses.keep(
        await room.ann("check", ability="wit", action="a guess", dice=[6]), "Burn", "Overreach"
    )
    uses.keep(await gm.click(failure, "Overreach"), "2 curses", "Boost", "Next")
    uses.keep(
        await room.ann("roll", dice="d20", secret=True, faces=[7]), "Reveal", "Peek", "Roll again"
    )
    uses.keep(await room.ann("log"), "Reveal a secret")


async def a_question(room, _gm, uses):
    await room.ann.hero(name="Brink", madness=6, berserker=True)
    await room.ann("hero switch", character="Fighter")
    uses.keep(await room.ann("madness", character="Brink"), "Confirm", "Cancel")


async def typed_sheets(room, _gm, uses):
    uses.keep_form(await room.ann("hero edit"), sheet=ETEUS)
    uses.keep_form(await room.ann("hero paste"), sheet=ETEUS)
    uses.keep(await room.ann.paste("Kleon"), "Fix it")


async def growth(room, gm, uses):
    for name in ("Grower", "Sleeper"):
        await room.ann.hero(name=name, rage=1, madness=3)
    uses.keep(await gm.confirm("gm night", dice=[1, 6]), "Spend growth")
    uses.keep(await room.ann("sheet", character="Grower"), "Spend growth", "Picture")


async def calls(room, gm, uses):
    for name, saved in (("Answered", 1), ("Called", 0)):
        await room.ann.hero(name=name, saved=saved)
    call = await gm("gm call", ability="social", players="Answered, Called")
    await room.ann.click(call, "Roll", dice=[5])
    uses.keep(call, "Roll", "Pray", "Burn", "Overreach", "GM: roll")
    uses.keep(await gm.click(call, "Burn"), "Burn for")
    uses.keep(await gm.click(call, "Overreach"), "Pick a failure")


async def a_match(room, gm, uses):
    await gm("gm foe", name="Envoy", body=9)
    await room.ann.hero(name="Speaker", saved=1)
    match = await gm("versus", form="insults", against="Envoy", character="Speaker")
    await room.ann.click(match, "Roll", dice=[5, 5])
    uses.keep(match, "Roll", "Burn", "Concede", "Overreach", "GM: roll")
    uses.keep(await gm.click(match, "Burn"), "Burn for")


async def a_board(room, gm, uses):
    channel = room.guild.create_text_channel("board")
    gm, ann = gm.at(channel), room.ann.at(channel)
    await gm("battle start")
    await ann.hero(name="Fallen", wounds=9)
    await gm("battle add", character="Fallen")
    await ann.hero(name="Lucky", wounds=9)
    await gm("battle add", character="Lucky")
    end = await gm.confirm("battle end", dice=[1, 1])
    await gm.pick(end, "Roll for it", "Lucky", dice=[1])
    uses.keep(end, "Details", "Death's Door", "Lives")

    board = await gm("battle start", players="Fallen")
    await gm("gm foe", name="Jackal", body=9, count=20)
    await gm("attack", character="Jackal 20", target="Jackal 19", dice=[9])
    fleeing = await gm.click(await gm.click(board, "GM tools"), "Foes flee")
    await gm.pick(fleeing, "Who flees?", "Jackal 20")
    await ann.hero(name="Misser", saved=1)
    await ann.click(board, "Attack", dice=[15, 15])
    await ann.hero(name="Rash", madness=6, discord=18)
    await ann.click(board, "Join")
    ended = await gm.click(board, "Foes act", dice=[18] * 6)
    uses.keep(ended, "Whole round")
    tools = await gm.click(board, "GM tools")
    board = await gm.click(tools, "Next round")
    await ann.hero(name="Steady")
    await ann.click(board, "Join")
    uses.keep(board, "Attack", "Attack whom?", "Pass", "Burn", "Foes act", "GM tools")
    asked = await ann.click(board, "Attack")
    uses.keep(asked, "Attack for")
    uses.keep(await gm.click(board, "GM tools"), "Overreach", "Next round")
    for job, menu in (
        ("Bring in", "Bring in"),
        ("Act for", "Pass for"),
        ("Foes flee", "Who flees?"),
        ("Aim", "Aim at"),
    ):
        page = uses.keep(await gm.click(await gm.click(board, "GM tools"), job), menu)
    uses.keep(await gm.pick(page, "Aim at", "Rash"), "Which foes?")


async def other_moves(room, gm, uses):
    channel = room.guild.create_text_channel("moves")
    gm, ann = gm.at(channel), room.ann.at(channel)
    await gm("battle start", players="Grower")
    uses.keep(await gm("gm foe", name="Gnat", body=9, count=12), "Forecast")
    await gm("gm foe", name="Hound", body=9, ally=True)
    board = await gm("battle status")
    for name, move, label, dice in (
        ("Trickster", "Feat", "Try the feat", [1]),
        ("Shouter", "Terrify", "Terrify", [1, 6, *[1] * 11]),
        ("Runner", "Flee", "Flee", [1]),
    ):
        await ann.hero(name=name)
        await ann.click(board, "Join")
        await ann.click(await ann.pick(board, "Something else", move), label, dice)
    await ann.hero(name="Wall")
    await ann.click(board, "Join")
    await ann.pick(await ann.pick(board, "Something else", "Shield"), "Shield whom", "Shouter")
    await gm.click(board, "Foes act", dice=[18] * 10)
    await ann.hero(name="Schemer")
    await ann.click(board, "Join")
    uses.keep(await ann.pick(board, "Something else", "Shield"), "Shield whom")
    feat = await ann.pick(board, "Something else", "Feat")
    uses.keep(feat, "Ability", "Try the feat", "Describe it", "For Grower")
    uses.keep_form(await ann.click(feat, "Describe it"), "a trick")
    uses.keep(await gm.click(board, "GM tools"), "Forecast")


async def a_fight_fought_out(room, gm, uses):
    """Leaves one battle ended with its loot untaken, and one just after the foes' turn."""
    channel = room.guild.create_text_channel("fought-out")
    gm, player = gm.at(channel), room.person().at(channel)
    await player.hero(name="Looter")
    board = await gm("battle start", players="Looter")
    await gm("gm foe", name="Bandit", body=3)
    await player.click(board, "Attack", dice=[1])
    end = uses.keep(await gm.confirm("battle end", dice=[1]), "Loot", "Make camp")
    uses.keep_form(await gm.click(end, "Loot"), items="30 drachmas")

    await player.hero(name="Dogged")
    board = await gm("battle start", players="Dogged")
    await gm("gm foe", name="Brigand", body=9)
    await player.pick(board, "Something else", "Fight it out", dice=[19, 19])
    await player.click(board, "Pass")
    board = await gm.click(board, "Foes act", dice=[19])
    uses.keep(await gm.click(board, "GM tools"), "Undo the foes")


async def a_duel(room, gm, _uses):
    """It has a winner, and a foe who flees from it."""
    channel = room.guild.create_text_channel("duel")
    gm, player = gm.at(channel), room.person().at(channel)
    await player.hero(name="Champion")
    board = await gm("battle start", players="Champion", duel=True)
    await gm("gm foe", name="Boaster", body=9)
    await player.click(board, "Attack", dice=[19, 19])
    fleeing = await gm.click(await gm.click(board, "GM tools"), "Foes flee")
    await gm.pick(fleeing, "Who flees?", "Boaster")
    await gm.confirm("battle end", dice=[1])


async def a_battle_elsewhere(room, gm, uses):
    aside = gm.at(room.guild.create_text_channel("aside"))
    await aside("battle start")
    await aside("gm foe", name="Boar", body=9, count=2)
    await room.ann.hero(name="Hunter")
    await aside("battle add", character="Hunter")
    await aside("battle contest", leader="Hunter", foe="Boar 1", dice=[18, 2])
    await aside("gm adjust", character="Hunter", what="saved", amount=1)
    uses.keep(await room.ann.at(aside.channel)("attack", target="Boar 1", dice=[15, 15]), "Burn")


async def a_battle(room, gm, uses):
    await gm("table settings", damage="named")
    battle = await gm("battle start", name="The ford")
    uses.keep(await gm("gm foe", name="Wolf", body=9), "Show the battle", "Peek")
    await room.ann.hero(name="Fighter", wounds=1)
    await room.ann.click(battle, "Join")
    await room.ann.hero(name="Hitter")
    await room.ann.click(battle, "Join")
    await room.ann("attack", target="Wolf", character="Hitter", dice=[3])
    uses.keep(battle, "Join", "Damage", "Something else")
    uses.keep_form(await room.ann.click(battle, "Damage"), otherwise="3")
    tools = uses.keep(await gm.click(battle, "GM tools"), "Damage", "End the battle")
    uses.keep_form(await gm.click(tools, "Damage"), amount="3")


async def a_crowd_at_nightfall(room, gm, uses):
    for player in (room.person(), room.person()):
        for number in range(13):
            await player.hero(name=f"Host {player.id % 1000} {number}", rage=1)
    await room.ann.hero(name="Doomed", madness=7)
    uses.keep(await room.ann("party"), "Next")
    uses.keep(await gm("gm night"), "Next", "Nobody is ticked")


async def journal(room, _gm, uses):
    room.spare_dice = SeededDice(1)
    for _ in range(2):
        await room.ann("roll", dice="100d1000")
    uses.keep(await room.ann("log"), "Older", "Luck", "Read a long")
    await room.ann("damage", amount=1, target="Boar 2", by="Fighter")


async def the_story(room, gm, uses):
    mourner = room.person()
    for number in range(6):
        await mourner.hero(name=f"Shade {number}", dead=True)
    uses.keep(await room.ann("party", fallen=True), "Next")
    await gm("session start")
    await gm("gm note", text="A dry year.")
    await gm("session end")
    await gm("session start", title="The ford")
    await gm("gm note", text="Rain, and no fire.")
    uses.keep(await room.ann("recap"), "Share", "Earlier")


async def pace(room, gm, uses):
    await gm("gm note", text="The guide lies.", secret=True)
    await gm("table settings", turn_time="12h")
    await room.ann.hero(name="Slow")
    await gm("gm call", ability="kit", players="Slow")
    await gm.pick(await gm("gm screen"), "Close one", "Call for Kit")
    uses.keep(await gm("gm call", ability="wit", players="Slow"), "Go on")
    screen = uses.keep(await gm("gm screen"), "Close one", "Read a secret", "Make camp", "Note")
    uses.keep_form(await gm.click(screen, "Call"), action="a guess")
    uses.keep_form(await gm.click(screen, "Battle"))
    uses["screen.battle"]["fields"] = {"foe": ["Lion"], "number": "2"}
    uses.keep_form(await gm.click(screen, "Note"), text="Rain.")
    uses.keep_form(await gm.click(screen, "Award"), items="30 drachmas")
    uses.keep(await room.ann("versus", form="bout", against="Eteus"), "Roll it out")
    room.now += timedelta(hours=12)


async def the_end_of_a_battle(_room, gm, uses):
    uses.keep(await gm("battle end"), "End another")


async def campaigns(room, gm, uses):
    """Leaves an empty campaign, which the same GM runs."""
    empty = gm.at(room.guild.create_text_channel("empty"))
    await empty("campaign start", name="Empty")
    await gm("table settings", gm=gm.actor)
    uses.keep(await gm("table settings"), "Unset gm")


async def table(room, gm, uses):
    await room.ann("hero switch", character="Fighter")
    uses.keep(await gm("table settings"), "Clear the GM role")
    uses.keep(await room.gm("privacy erase"), "Erase the whole")


# Played in this order, at one table. A control must still work when the last has been played.
SCENES = [
    new_heroes,
    a_sheet,
    rolls,
    typed_sheets,
    growth,
    calls,
    a_match,
    a_board,
    other_moves,
    a_fight_fought_out,
    the_toll,
    the_fair,
    a_duel,
    a_battle_elsewhere,
    a_battle,
    a_crowd_at_nightfall,
    campaigns,
    journal,
    the_story,
    pace,
    the_end_of_a_battle,
    table,
    a_question,
]


async def set_the_scene(room, gm):
    """Returns one use of every control. Ann owns the heroes, but for Ben's one."""
    uses = Uses()
    await room.leave_foes_to_the_gm()
    for scene in SCENES:
        await scene(room, gm, uses)
    return uses
