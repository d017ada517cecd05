"""Which game goes on after an import, and what becomes of the others."""

import pytest

from rules.dice import SeededDice
from tests.episodes.table import TOLL, begin, file_of, latest, press, stop

pytestmark = pytest.mark.usefixtures("heroes")


def move_to(room, name):
    room.channel = room.guild.create_text_channel(name)
    return [person.at(room.channel) for person in (room.gm, room.ann, room.ben)]


async def in_a_new_campaign(room):
    """The table file, and the people in the channel of an empty campaign."""
    data = await (await room.gm("table export")).file()
    gm, ann, ben = move_to(room, "moved")
    await gm("campaign start", name="Moved")
    return ("table.json", data), gm, ann, ben


async def imported(room, read):
    def of_the_new_campaign(store):
        return read(store.of(store.campaigns.all[-1].id))

    return await room.database.read_guild(room.guild.id, of_the_new_campaign)


async def games(room):
    return await imported(room, lambda store: store.playthroughs.all())


async def battle(room):
    [only] = await imported(room, lambda store: store.battles.under_way())
    return only


async def in_mid_battle(room):
    room.spare_dice = SeededDice(2)
    await begin(room, TOLL, room.ann)
    await press(room.ann, "Cut the rope")
    await press(room.ann, "Attack")


async def take_up(person, title):
    await person.pick(await person.click(await person("help"), "Play now"), "Go on with", title)
    await press(person, "Join")
    await press(person, "Begin")


async def test_an_episode_in_mid_battle_goes_on_and_not_a_newer_lobby(room):
    await in_mid_battle(room)
    fought = await room.battle()
    await move_to(room, "lobby")[2]("episode start", name="The runner")
    file, gm, ann, _ = await in_a_new_campaign(room)
    question = await gm("table import", file=file)
    assert "The toll, goes on" in question.text
    assert "1 lobby is closed" in question.text
    await gm.click(question, "Confirm")
    assert [(game.over, game.aside) for game in await games(room)] == [
        (False, False),
        (True, False),
    ]
    assert (await battle(room)).round == fought.round
    await press(ann, "Attack")
    assert (await battle(room)).round == fought.round + 1


async def test_another_game_is_put_aside_safely_and_is_taken_up(room):
    await in_mid_battle(room)
    ben = move_to(room, "later")[2]
    await ben("episode start", name="The runner")
    await press(ben, "Play alone")
    file, gm, _, _ = await in_a_new_campaign(room)
    question = await gm("table import", file=file)
    assert "The runner, goes on" in question.text
    assert "1 other is put aside" in question.text
    await gm.click(question, "Confirm")
    assert [game.is_put_aside for game in await games(room)] == [True, False]
    arrived = [row for row in await room.rows("characters") if row["campaign_id"]]
    assert [row["name"] for row in arrived if row["status"] == "foe"] == []
    assert [row["over"] for row in await room.rows("battles")] == [False, True]

    gm, ann, _ = move_to(room, "again")
    await gm("campaign link", name="Moved")
    await take_up(ann, "The toll")
    assert ((await battle(room)).round, (await battle(room)).channel_id) == (1, room.channel.id)


async def test_a_gms_battle_goes_on_with_the_story_that_waits_for_it(room):
    await begin(room, TOLL, room.ann)
    await room.gm("battle start")
    file, gm, ann, _ = await in_a_new_campaign(room)
    await gm.confirm("table import", file=file)
    assert (await battle(room)).episode is None
    await gm.confirm("battle end")
    await press(ann, "Wade across upstream")
    assert latest(room).startswith("Cold water")


async def test_a_game_that_the_import_displaces_is_put_aside(room):
    await begin(room, TOLL, room.ann)
    file, gm, _, ben = await in_a_new_campaign(room)
    await ben("episode start", name="The runner")
    await press(ben, "Play alone")
    await stop(ben, "Put it aside")
    await ben.pick(await press(ben, "Play now"), "Go on with", "The runner")
    await ben.confirm("hero delete", character=(await room.rows("characters"))[-1]["name"])
    await gm.confirm("table import", file=file)
    assert [(game.over, game.aside) for game in await games(room)] == [(True, True), (False, False)]


async def test_a_scene_with_many_long_paragraphs_is_imported(room):
    also = ", ".join([f'{{ if = "heroes >= 1", text = "{"Long. " * 200}" }}'] * 4)
    await begin(
        room, file_of(long=f'also = [{also}]\nnext = "end"', end='end = "victory"'), room.ann
    )
    file, gm, ann, _ = await in_a_new_campaign(room)
    await gm.confirm("table import", file=file)
    await press(ann, "Go on")
    assert [game.ending for game in await games(room)] == ["victory"]


async def test_a_channel_with_a_game_put_aside_changes_campaigns_and_the_game_stays(room):
    gm, ann, _ = move_to(room, "side")
    await gm("campaign start", name="Side")
    await ann("episode start", name="The runner")
    await press(ann, "Play alone")
    await stop(ann, "Put it aside")
    stale = await press(ann, "Play now")
    await gm("campaign unlink")
    assert "put aside" not in (await ann.click(await ann("help"), "Play now")).text
    await room.refused(ann.pick(stale, "Go on with", "The runner"), "another campaign")

    gm, ann, _ = move_to(room, "elsewhere")
    await gm("campaign link", name="Side")
    await take_up(ann, "The runner")
    await stop(ann, "Put it aside")
    stale = await press(ann, "Play now")
    await gm.confirm("campaign delete", name="Side")
    assert await room.rows("playthroughs") == await room.rows("episode_files") == []
    await room.refused(ann.pick(stale, "Go on with", "The runner"))
