"""A table frozen with every control on offer, and a way for anyone to use any of them."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from unittest.mock import patch

from bot.cards.core.card import Button, Form, Menu, MenuField, Option, TextField
from bot.cards.core.questions import CancelButton
from bot.reply import render
from bot.reply.answer import show
from tests.room import Seen
from tests.strategies import SeededDice

ETEUS = "Kleon\nStr 4, Sta 4, Agi 5\nKnit 4, Kit 2, Wit 3\nAni 4, Soc 2, Eso 3"


async def set_the_scene(room, gm):
    """Returns handler name -> one use of it. Ann owns the heroes, but for Ben's one."""
    ann, uses = room.ann, {}

    def keep(seen, *labels):
        for label in labels:
            _, part = seen.control(label)
            use = {"custom_id": part["custom_id"]}
            if "options" in part:
                use["values"] = [part["options"][0]["value"]]
            uses[part["custom_id"].partition(":")[0]] = use
        return seen

    def keep_form(seen, **typed):
        fields = {
            name: [field["options"][0]["value"]] if "options" in field else typed.get(name, "")
            for name, field in seen.fields.items()
        }
        custom_id = seen.result.modal["custom_id"].partition("#")[0]
        uses[custom_id.partition(":")[0]] = {"custom_id": custom_id, "fields": fields}

    await room.ben.hero("Eteus")
    await gm("gm foe", name="Rat", body=3, count=26)
    keep_form(
        await ann.click(keep(await ann("help"), "Roll a hero", "Alexander", "Look"), "Roll a"),
        name="Kleon",
    )
    keep(
        await ann("hero new", name="Newborn", pillar="body", dice=[1, 2, 3] * 3),
        "Swap",
        "Play",
        "Roll",
    )
    keep(await gm("gm foe", name="Ogre", body=20), "Peek")

    await ann.hero(name="Unlucky", saved=1)
    failure = keep(
        await ann("check", ability="wit", action="a guess", dice=[6]), "Burn", "Overreach"
    )
    keep(await gm.click(failure, "Overreach"), "2 curses", "Boost", "Next")
    keep(await ann("roll", dice="d20", secret=True, faces=[7]), "Reveal", "Peek")
    keep(await ann("log"), "Reveal a secret")

    await ann.hero(name="Brink", madness=6, berserker=True, discord=18, growth=1)
    keep(await ann("check", ability="pathos", action="a last speech"), "Confirm")
    keep(await ann.pick(await ann("sheet"), "Spend growth", "Strength"), "Confirm")
    keep(await ann.click(await gm("gm call", ability="fear", players="Brink"), "Roll"), "Confirm")
    keep(await ann("madness"), "Confirm", "Cancel")
    keep(await ann("berserk rite"), "Confirm")
    keep(await ann("berserk fury"), "Confirm")
    keep(await ann("hero delete", character="Brink"), "Confirm")
    keep_form(await ann("hero edit"), sheet=ETEUS)
    keep_form(await ann("hero paste"), sheet=ETEUS)
    keep(await ann.submit(await ann("hero paste"), sheet="Kleon"), "Fix it")
    keep(await ann.submit(await ann("hero paste"), sheet=f"{ETEUS}\nWounds: 5 -> 2"), "Confirm")

    for name in ("Grower", "Sleeper"):
        await ann.hero(name=name, rage=1, madness=3)
    keep(await gm.confirm("gm night", dice=[1, 6]), "Spend growth")
    keep(await ann("sheet", character="Grower"), "Spend growth")

    for name, saved in (("Answered", 1), ("Called", 0)):
        await ann.hero(name=name, saved=saved)
    call = await gm("gm call", ability="social", players="Answered, Called")
    await ann.click(call, "Roll", dice=[5])
    keep(call, "Roll", "Pray", "Burn", "Overreach", "GM: roll")
    keep(await gm.click(call, "Burn"), "Burn for")
    keep(await gm.click(call, "Overreach"), "Pick a failure")

    aside = gm.at(room.guild.create_text_channel("aside"))
    await aside("battle start")
    await aside("gm foe", name="Boar", body=9, count=2)
    await ann.hero(name="Hunter")
    await aside("battle add", character="Hunter")
    await aside("battle contest", leader="Hunter", foe="Boar 1", dice=[18, 2])

    battle = keep(await gm("battle start", name="The ford"), "GM: bring")
    keep(await gm("gm foe", name="Wolf", body=9), "Show the battle")
    keep(await gm("battle add", character="Brink"), "Confirm")
    await ann.hero(name="Fighter", wounds=1)
    await ann.click(battle, "Join")
    keep(battle, "Join", "Damage", "Roll for foes", "Attack", "Invoke")
    keep_form(await ann.click(battle, "Damage"), amount="3")
    form = await gm.click(battle, "Roll for foes")
    keep_form(form)
    keep(await gm.submit(form, dice=[4]), "Peek")
    await ann.hero(name="Reckless", madness=6, discord=18)
    await ann.click(battle, "Join")
    hit = await ann.click(await ann.click(battle, "Attack"), "Confirm", dice=[3])
    keep_form(await ann.click(keep(hit, "Damage"), "Damage"), amount="3")
    room.now += timedelta(minutes=1)
    keep(await ann.click(battle, "Attack"), "Confirm")
    keep(await gm("damage", amount=9, target="Wolf"), "End the battle")
    await gm.confirm("undo")
    keep(await gm("battle contest", leader="Reckless", foe="Wolf"), "Confirm")
    await ann.hero(name="Shaken", madness=1)
    await ann.click(battle, "Join")
    keep(await ann("battle invoke", mania="rout"), "Confirm")

    for player in (room.person(), room.person()):
        for number in range(13):
            await player.hero(name=f"Host {player.id % 1000} {number}", rage=1)
    await ann.hero(name="Doomed", madness=7)
    keep(await ann("berserk night"), "Confirm")
    keep(await ann("party"), "Next")
    keep(await gm("gm night"), "Confirm", "Next", "Nobody is ticked")

    room.spare_dice = SeededDice(1)
    for _ in range(2):
        await ann("roll", dice="100d1000")
    keep(await ann("log"), "Older", "Luck", "Read a long")
    await ann("damage", amount=1, target="Rat 1", by="Fighter")
    keep(await ann("undo"), "Confirm")
    keep(await gm("battle end"), "Confirm", "End another")
    await ann("hero switch", character="Fighter")
    keep(await gm("table settings"), "Clear the GM role")
    keep(await ann("privacy erase"), "Confirm")
    erase = keep(await room.gm("privacy erase"), "Erase the whole")
    keep(await room.gm.click(erase, "Erase the whole"), "Confirm")
    return uses


async def use(person, custom_id, values=None, fields=None):
    """Post the control in the open, wherever this person is, and have them use it."""

    def menu(name, values, kind=Menu):
        return kind("menu", name, [Option(value, value) for value in values])

    async def post(control):
        channel = person.room.env.bot.get_channel(person.channel.id)
        return await channel.send("control", view=render.view([control]))

    actor = person.actor
    if values:
        return Seen(await actor.select(await post(menu(custom_id, values)), values))
    if not fields:
        return Seen(await actor.click(await post(Button("go", custom_id)), label="go"))
    parts = [
        menu(name, value, MenuField)
        if isinstance(value, list)
        else TextField(name, name, 4000, required=False)
        for name, value in fields.items()
    ]
    opener = {CancelButton: lambda interaction, _: show(interaction, Form("f", custom_id, parts))}
    with patch.dict(person.room.env.bot.router.handlers, opener):
        form = await actor.click(await post(Button("go", CancelButton())), label="go")
    return Seen(await actor.submit_modal(form, fields))


def is_refusal(seen):
    if seen.result.modal or not seen.private or seen.message.embeds:
        return False
    return all(file.filename == "your-text.txt" for file in seen.message.attachments)


class Snapshot:
    """A SQLite database as it is now, to go back to."""

    def __init__(self, url):
        self._path, self._copy = url.database, sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self._path)) as live:
            live.backup(self._copy)

    def restore(self):
        with closing(sqlite3.connect(self._path)) as live:
            self._copy.backup(live)
