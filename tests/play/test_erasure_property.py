"""After a random game in which each user's words are marked, one of them erases."""

import random
import re
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

from bot.cards.story.chronicle import chronicle_card
from bot.cards.story.recap import recap_card
from bot.formats.gear_words import NAMED_GEAR
from bot.formats.notation import read_rolls
from bot.formats.packed_dice import pack
from bot.formats.unreadable import Unreadable
from bot.play.battle import battles, foes, turns
from bot.play.calls import calls
from bot.play.core.confirming import Asked
from bot.play.core.refusal import Refusal
from bot.play.episodes import files, going_on, party, scenes
from bot.play.heroes import editing, gear, gm_overrides, heroes, portraits
from bot.play.matches import matches
from bot.play.rolls import actions, free_dice
from bot.play.story import chronicle, recap, sessions
from bot.play.table import privacy, settings
from bot.play.table.file.export import export
from rules import Forbidden
from tests.all_controls import ETEUS
from tests.episodes.table import TOLL
from tests.random_game import any_move
from tests.stored import dump

USERS = [700_000_000_000_000_001 + n for n in range(3)]
MARKS = dict(zip(USERS, ("zqa", "zqb", "zqc"), strict=True))


def worded_move(draw, state, user, serial):
    """Nobody types another's words, but anyone may mention anyone."""
    word = f"{MARKS[user]}{next(serial)}x"
    words = draw.choice([word, f"{word} <@{draw.choice(USERS)}>"])
    rows = state["characters"]
    row, other = draw.choice(rows), draw.choice(rows)
    who, last, skills = row["id"], state["guilds"][0]["last_entry"], row["sheet"].get("skills")
    battle, sheet = state["battles"][-1], row["sheet"]
    carried = [*sheet.get("items", ()), *sheet.get("weapons", ())] or [{"name": "Nothing"}]
    rolls = [each for each in state["entries"] if each["kind"] == "roll" and each["text"]]
    again = draw.choice(rolls or [{"text": "", "number": 0}])
    return draw.choice(
        [
            heroes.new(words, "body"),
            heroes.delete(who),
            editing.paste(ETEUS.replace("Kleon", word) + f"\nWeapon: {word}w 2", words),
            editing.edit(who, last, f"Name: {words}", words),
            editing.edit(who, last, f"People: {words}", row["sheet"].get("notes", "")),
            gear.weapon(who, words, 3),
            gear.armour(who, words, 1),
            *[gear.skill(who, words)] * 2,
            *[gear.item(who, words, 5)] * 2,
            *[gear.give(who, draw.choice(carried)["name"], other["id"])] * 6,
            portraits.say(who, words),
            *[actions.check(who, "wit", action=words, skill=skills and draw.choice(skills))] * 3,
            *[turns.attack(battle["id"], battle["state"]["round"], who)] * 2,
            free_dice.roll(f"d6 # {words}"),
            free_dice.roll_again(
                pack(read_rolls("d6")[0]), again["text"], again["number"], secret=False
            ),
            calls.call("wit", words),
            matches.challenge("hunt", other["id"], who=who, stakes=words),
            foes.make(words, foes.FoeNumbers(9)),
            battles.start(words),
            sessions.note(words),
            sessions.start_session(words),
            gm_overrides.award_deed(words, ""),
            gm_overrides.assign(who, draw.choice(USERS)),
            portraits.save(who, word.encode()),
            settings.change(gm=draw.choice(USERS)),
        ]
    )


def episode_move(draw, state, user, serial):
    """One in the latest episode, or else one toward a new episode of this user's own words."""
    games = [row for row in state["playthroughs"] if not row["over"]]
    if games:
        number, at = games[0]["number"], games[0]["state"]["scene_entry"] or 0
        if not at:
            return draw.choice([party.join(number, "Eteus"), party.begin(number)])
        return draw.choice(
            [
                scenes.vote(number, at, draw.randrange(3)),
                scenes.roll(number, at, 10**6),
                going_on.go_on(number, at),
                scenes.jump(number, at, draw.randrange(6)),
            ]
        )
    if listed := [row["title"] for row in state["episode_files"] if row["user_id"] == user]:
        return party.start(listed[0])
    word = f"{MARKS[user]}{next(serial)}x"
    text = re.sub(r'((?:title|name|text|label|deed|skill) = ")(?!")', rf"\1{word} ", TOLL)
    text = text.replace("Drachmas", f"{word}i").replace("a price.", f"<@{draw.choice(USERS)}>")

    async def download(_url):
        return text.encode()

    return lambda game, caller: files.add("url", 1)(replace(game, download=download), caller)


def gear_words_of_the_living(state):
    """The marked words in any gear that was ever borne by a character who was not erased."""
    kept = {row["id"] for row in state["characters"] if row["name"]}
    theirs = [
        r for r in state["touches"] if r["subject"] == "character" and r["subject_id"] in kept
    ]
    gear = [row["changes"].get(field) for row in theirs for field in NAMED_GEAR]
    return set(re.findall(r"zq\w+", str(gear)))


async def everything_shown(play, database):
    with (await play(export(10**8))).file as file:
        exported = file.read().decode()
    page = chronicle_card(await play(chronicle.chronicle()), "", 10**8, lambda *_: None)
    told = recap_card(await play(recap.recap()))
    return f"{await dump(database)} {exported} {page.file.content.read().decode()} {told}".lower()


@pytest.mark.parametrize("seed", range(3))
async def test_nothing_of_an_erased_user_is_left_anywhere(play, database, seed):
    draw, serial = random.Random(seed), count()
    for user in USERS:
        await play(heroes.pregen("Eteus", f"{MARKS[user]}hero"), user=user)
    await play(battles.start())
    await play(foes.make("Boar", foes.FoeNumbers(), 2))
    for _ in range(130):
        user, state = draw.choice(USERS), await dump(database)
        plain = draw.random() < 0.25
        move = any_move(draw, state) if plain else worded_move(draw, state, user, serial)
        with suppress(Refusal, Forbidden, Unreadable, Asked):
            await play(move, user=user, confirms=draw.random() < 0.8)
    for _ in range(60):
        user = draw.choice(USERS)
        with suppress(Refusal, Forbidden):
            await play(episode_move(draw, await dump(database), user, serial), user=user, channel=2)
    state = await dump(database)
    leaver = state["episode_files"][0]["user_id"]
    others = [user for user in USERS if user != leaver]
    assert any(row["kind"] == "scene" for row in state["entries"])
    before = await everything_shown(play, database)
    assert MARKS[leaver] in before
    assert f"<@{leaver}>" in before

    await play(privacy.erase_mine(), user=leaver)
    after = await everything_shown(play, database)
    for gift in gear_words_of_the_living(await dump(database)):
        after = re.sub(rf"{gift}\b", "", after) if MARKS[leaver] in gift else after
    left = re.search(f"{MARKS[leaver]}|{leaver}", after)
    assert not left, after[: left.end() + 50][-250:]
    assert all(MARKS[other] in after for other in others)
