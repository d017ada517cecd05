"""After a random game in which each user's words are marked, one of them erases."""

import random
import re
from contextlib import suppress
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
from bot.play.heroes import editing, gear, gm_overrides, heroes, portraits
from bot.play.matches import matches
from bot.play.rolls import actions, free_dice
from bot.play.story import chronicle, recap, sessions
from bot.play.table import privacy, settings
from bot.play.table.file.export import export
from rules import Forbidden
from tests.all_controls import ETEUS
from tests.episodes.table import TOLL
from tests.play.episode_moves import HARD_ROAD, adding, any_step, begin, play_on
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


def marked_episode(text, user):
    """An episode in this user's own words, with a mention of each user."""
    word = f"{MARKS[user]}{len(text)}x"
    keys = "title|name|text|again|chapter|label|deed|skill"
    text = re.sub(rf'(\b(?:{keys}) = ")(?!")', rf"\1{word} ", text).replace("Drachmas", f"{word}i")
    return re.sub(r"a price\.|dark\.", " ".join(f"<@{each}>" for each in USERS), text)


async def play_episodes(play, draw, author):
    """Each is left as it happens to be: in play, put aside or gathering again."""
    games = []
    for channel, text in ((100, TOLL), (200, HARD_ROAD)):
        added = await play(adding(marked_episode(text, author)), user=author)
        for user in USERS:
            await play(
                heroes.pregen("Eteus", f"{MARKS[user]}{channel}"), user=user, channel=channel
            )
        games.append(await begin(play, added.number, USERS, channel))
        for _ in range(30):
            await any_step(play, draw, games[-1], author)
    return games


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
    author = draw.choice(USERS)
    games = await play_episodes(play, draw, author)
    state = await dump(database)
    leaver = author if seed % 2 == 0 else next(user for user in USERS if user != author)
    others = [user for user in USERS if user != leaver]
    assert {"scene", "offer"} <= {row["kind"] for row in state["entries"]}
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
    for number in games if leaver != author else ():
        await play_on(play, draw, number, most=10, user=author)
