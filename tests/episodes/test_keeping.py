"""A game through an undo, a restart, a change of its file, an export and an erasure."""

import json
from datetime import timedelta
from unittest.mock import patch

import pytest

from bot.formats.episode_file.shipped import shipped_text
from rules.dice import SeededDice
from tests.episodes.table import (
    TOLL,
    begin,
    file_of,
    game,
    latest,
    more,
    play_to_the_end,
    press,
    scene,
    stop,
)
from tests.story.pages import chronicle_of

pytestmark = pytest.mark.usefixtures("heroes")


async def sheets(room):
    rows = await room.rows("characters")
    return {row["name"]: row["sheet"] for row in rows if row["status"] in ("hero", "foe")}


async def undo_the_scene(room):
    await room.gm.confirm("undo", entry=(await game(room)).scene_entry)


async def test_a_scene_is_undone_with_all_that_came_of_it_and_then_waits(room):
    await begin(room, TOLL, room.ann)
    before = await sheets(room)
    await press(room.ann, "Cut the rope")
    await press(room.ann, "Attack", dice=[5, 2, 2])
    await room.refused(room.ann("undo", entry=(await game(room)).scene_entry), "Only a GM")
    await room.refused(room.gm("undo", entry=(await game(room)).scene_entry + 1), "part of a scene")
    await undo_the_scene(room)
    assert (await scene(room), await room.battle(), await sheets(room)) == (
        "The bridge",
        None,
        before,
    )
    await room.ann("check", ability="wit", dice=[1])
    assert await scene(room) == "The bridge"
    await press(room.ann, "Wade across upstream")
    assert await scene(room) == "Cold water"
    assert "The rope is down" not in (await chronicle_of(room.ann)).text


@pytest.mark.parametrize("seed", range(2))
async def test_a_whole_game_is_undone_scene_by_scene(room, seed):
    room.spare_dice, before = SeededDice(seed), await sheets(room)
    await begin(
        room,
        shipped_text("the-wolf-coats").replace("rite = true", "rite = false"),
        room.ann,
        room.ben,
    )
    await play_to_the_end(room, [room.ann, room.ben], seed)
    while (await game(room)).scene_entry:
        await undo_the_scene(room)
    assert (await sheets(room), await room.battle()) == (before, None)
    await press(room.ann, "Begin")


async def test_an_ending_is_not_undone_once_the_channel_has_gone_on(room):
    await begin(room, TOLL, room.ann)
    await stop(room.ann, "End it")
    end = (await game(room)).since
    await room.ben("episode start", name="The runner")
    await room.refused(room.gm.click(await room.gm("undo", entry=end), "Confirm"), "end that first")


async def put_aside_in_battle_and_taken_up_elsewhere(room):
    room.spare_dice = SeededDice(2)
    await begin(room, TOLL, room.ann)
    await press(room.ann, "Cut the rope")
    await stop(room.ann, "Put it aside")
    room.channel = room.guild.create_text_channel("elsewhere")
    ann = room.ann.at(room.channel)
    await ann.pick(await ann.click(await ann("help"), "Play now"), "Go on with", "The toll")
    return ann


async def test_a_battle_called_off_is_undone_in_the_channel_that_its_game_has_moved_to(room):
    ann = await put_aside_in_battle_and_taken_up_elsewhere(room)
    for _ in ("take_up", "aside"):
        await room.gm.confirm("undo", entry=(await game(room)).since)
    await ann("episode status")
    await press(ann, "Attack")
    assert (await room.battle()).round == 2


async def test_a_scene_is_undone_with_its_putting_aside_and_its_second_battle(room):
    before = await sheets(room)
    ann = await put_aside_in_battle_and_taken_up_elsewhere(room)
    await press(ann, "Join")
    await press(ann, "Begin")
    await undo_the_scene(room)
    assert (await room.battle(), await sheets(room)) == (None, before)
    await ann("episode status")
    await press(ann, "Wade across upstream")
    assert await scene(room) == "Cold water"


async def test_sparing_is_undone_and_the_peril_waits_again(room):
    text = file_of(dread='effects = { madness = 7 }\nnext = "won"', won='end = "victory"')
    await begin(room, text, room.ann, room.ben)
    await press(room.ann, "Face it")
    room.now += timedelta(minutes=11)
    await more(room.ann, "Go on")
    await room.gm.confirm("undo", entry=(await game(room)).told[-1])
    await press(room.ben, "Face it")
    assert (await room.stored("Private Ed")).doomed


async def test_a_game_keeps_its_copy_through_an_upgrade_and_a_restart(room):
    await room.ann("episode start", name="The runner")
    await press(room.ann, "Play alone")
    newer = {"the-runner": TOLL.replace("The toll", "The runner")}
    with patch(
        "bot.formats.episode_file.shipped.shipped_text",
        lambda name: newer.get(name) or shipped_text(name),
    ):
        await room.restart()
        await press(room.ann, "Take the road")
        assert await scene(room) == "The split road"
        await stop(room.ann, "End it")
        await room.ann("episode start", name="The runner")
        await press(room.ann, "Play alone")
    assert await scene(room) == "The bridge"


async def test_a_file_is_replaced_or_removed_and_a_game_of_it_goes_on(room):
    await begin(room, TOLL, room.ann)
    newer = TOLL.replace("Cold water", "Warm water").replace("The toll", "THE TOLL")
    for text in (newer, newer):
        await room.gm("episode add", file=("toll.toml", text.encode()))
    assert await room.gm.suggestions("episode start", "name", "toll") == ["THE TOLL"]
    await room.gm("episode remove", name="the toll")
    assert [row["listed"] for row in await room.rows("episode_files")] == [False]
    await room.refused(room.gm("episode remove", name="The runner"), "comes with the bot")
    await press(room.ann, "Wade across upstream")
    assert await scene(room) == "Cold water"


async def test_a_campaign_holds_25_files_and_offers_them_under_play_now(room):
    def add(number):
        return room.gm(
            "episode add", file=("a.toml", TOLL.replace("The toll", f"Toll {number}").encode())
        )

    for number in (*range(25), 3):
        await add(number)
    await room.refused(add(25), "25 episodes")
    play_now = await room.gm.click(await room.gm("help"), "Play now")
    await room.gm.pick(play_now, "This table", "Toll 7")
    assert latest(room).startswith("Toll 7")


@pytest.mark.parametrize("choice", ["Cut the rope", "Talk to him", "Wade across upstream"])
async def test_a_game_goes_on_after_an_export_and_an_import(room, choice):
    room.spare_dice = SeededDice(2)
    await begin(room, TOLL, room.ann, room.ben)
    for player in (room.ann, room.ben):
        await press(player, choice)
    await press(room.ann, "Attack" if choice == "Cut the rope" else "Roll")
    data = await (await room.gm("table export")).file()
    room.channel = room.guild.create_text_channel("moved")
    gm, ann, ben = (person.at(room.channel) for person in (room.gm, room.ann, room.ben))
    await gm("campaign start", name="Moved")
    await gm.confirm("table import", file=("table.json", data))
    await play_to_the_end(room, [ann, ben], seed=1)
    assert [row["over"] for row in await room.rows("playthroughs")] == [False, True]
    assert await gm.suggestions("episode remove", "name") == ["The toll"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda table: table["playthroughs"][0]["state"]["story"].update(scene=99),
        lambda table: table["playthroughs"][0]["state"].pop("party"),
        lambda table: table["episodes"][0].update(text="title = 3"),
        lambda table: table["episodes"].clear(),
        lambda table: table["journal"][-1]["episode_changes"]["story"][0].update(scene=99),
    ],
)
async def test_a_table_file_whose_game_does_not_fit_is_refused(room, spoil):
    await begin(room, TOLL, room.ann)
    spoil(table := json.loads(await (await room.gm("table export")).file()))
    _, gm = room.new_server()
    await room.env.settle()
    await room.refused(gm("table import", file=("t.json", json.dumps(table).encode())), "not valid")


async def test_an_authors_erasure_takes_the_file_and_its_words_and_frees_the_table(room):
    room.spare_dice = SeededDice(1)
    marked = TOLL.replace('title = "', 'title = "Zq ').replace('name = "', 'name = "Zq ')
    await begin(room, marked.replace("Swimming", "Zq"), room.ann)
    for title in ("Cold water", "The toll box", "No", "The rope is down"):
        await room.gm.pick(await more(room.gm, "GM tools"), "Go to a scene", f"Zq {title}")
        if title == "Cold water":
            await room.gm("gm adjust", character="Eteus", what="saved", amount=1)
            await press(room.ann, "Roll", dice=[6])
    await room.gm.confirm("privacy erase")
    assert "zq" not in str(await room.dump()).lower()
    assert (await room.stored("Eteus")).items[0].name == "Drachmas"
    await room.refused(press(room.ann, "Attack"), "over")
    await room.ann("episode start", name="The runner")
    await press(room.ann, "Play alone")
    assert "Nine words" in (await chronicle_of(room.ann)).text
