"""Playing an episode as people do: by the buttons of the latest cards in the channel."""

import random
from pathlib import Path

from tests.person import plain, raw_text

TOLL = (Path(__file__).parents[1] / "fixtures/toll.toml").read_text("utf-8")


def file_of(**scenes):
    """An episode that starts at the first of these scenes, each given as lines of TOML."""
    head = (
        f'title = "Trial"\nstart = "{next(iter(scenes))}"\n[cast.thug]\nname = "Thug"\nbody = 9\n'
    )
    parts = (
        f'[scenes.{key}]\ntitle = "{key}"\ntext = "Text."\n{rest}\n' for key, rest in scenes.items()
    )
    return head + "".join(parts)


def buttons_of(message):
    parts = (part for row in message.components for part in row["components"])
    enabled = (part for part in parts if "label" in part and not part.get("disabled"))
    return {part["label"]: part["custom_id"] for part in enabled}


def card_with(room, label):
    """The latest card that has this button, as `click` takes it."""
    message = next(each for each in reversed(room.public_cards()) if label in buttons_of(each))
    return message, {"custom_id": buttons_of(message)[label]}


def latest(room):
    return plain(raw_text(room.public_cards()[-1]))


def offered(room):
    return list(buttons_of(room.public_cards()[-1]))


async def press(person, label, dice=()):
    return await person.click(card_with(person.room, label), label, dice)


async def pick(person, prompt, label, dice=()):
    """Pick from a menu of the latest card that has it."""
    for message in reversed(person.room.public_cards()):
        for row in message.components:
            menu = row["components"][0]
            if menu.get("placeholder", "").startswith(prompt):
                value = next(o["value"] for o in menu["options"] if o["label"].startswith(label))
                picking = person.actor.select(message, [value], custom_id=menu["custom_id"])
                return await person._does(picking, dice)
    raise AssertionError(f"no card has the menu {prompt}")


async def take(person, offer, dice=()):
    return await pick(person, "For your hero", offer, dice)


async def more(person, label, dice=()):
    """Press a button under More."""
    return await person.click(await press(person, "More"), label, dice)


async def stop(person, how):
    return await person.click(await person("episode stop"), how)


async def game(room):
    """The latest playthrough."""
    games = await room.database.read_guild(room.guild.id, lambda s: s.playthroughs.all())
    return games[-1]


async def scene(room):
    """The title of the latest scene that stands."""
    rows = [e for e in await room.rows("entries") if e["kind"] == "scene" and not e["undone"]]
    return rows[-1]["text"].partition("\n")[0].partition("\t")[0]


async def gather(room, text, *players, guided=False):
    """Add a file, and have these players join it. Ann and Ben have Eteus and Private Ed."""
    added = await room.gm("episode add", file=("episode.toml", text.encode()))
    assert added.title.startswith("Added"), added.text
    await room.gm.click(added, "Open to players")
    name = added.title.removeprefix("Added · ")
    await (room.gm if guided else players[0])("episode start", name=name, guided=guided)
    for player in players:
        await press(player, "Join")


async def begin(room, text, *players, guided=False, dice=()):
    await gather(room, text, *players, guided=guided)
    return await press(room.gm if guided else players[0], "Begin", dice)


async def play_to_the_end(room, players, seed):
    """Each presses a button of the latest card at random, and none waits or types."""
    draw = random.Random(seed)
    for _ in range(1500):
        message = next(m for m in reversed(room.public_cards()) if set(buttons_of(m)) - {"Details"})
        buttons = buttons_of(message)
        if "Play now" in buttons:
            return
        wanted = [
            label
            for label, custom_id in buttons.items()
            if custom_id.startswith(("scene.", "board.attack", "board.burn", "board.foes"))
            and label != "GM tools"
        ]
        # Those whom the card mentions are the ones that it waits for.
        player = draw.choice([p for p in players if str(p.id) in message.content] or players)
        seen = await player.click((message, {"custom_id": buttons[draw.choice(wanted)]}), "")
        if "Confirm" in seen.controls:
            await player.click(seen, "Confirm")
    raise AssertionError(f"it is stuck at: {latest(room)}")


ENDS = {"won": 'end = "victory"', "lost": 'end = "defeat"'}


def check(keys=""):
    keys = f'ability = "stamina", success = "won", failure = "lost"{keys}'
    return file_of(test=f"check = {{ {keys} }}", **ENDS)


def battle(keys="", **more):
    keys = f'per_hero = {{ thug = 1 }}, win = "won", lose = "lost"{keys}'
    return file_of(fight=f"battle = {{ {keys} }}", **ENDS, **more)
