"""Which session a recap tells, what makes one, and how calls, speeches and scenes are told."""

from datetime import timedelta

import pytest

from tests.episodes.table import TOLL, begin, more, press
from tests.story.pages import chronicle_of
from tests.strategies import SeededDice


def lines_of(recap):
    return [line[2:] for line in recap.text.splitlines() if line.startswith("- ")]


async def sessions_in(room):
    return len(await room.ann.suggestions("recap", "session"))


async def a_fight(room, **options):
    await room.ann.hero("Eteus")
    board = await room.gm("battle start", **options)
    await room.gm("gm foe", name="Wolf", body=3, count=2)
    await room.ann.click(board, "Join")
    return board


async def test_the_latest_session_is_told_whole_whoever_asks(room):
    await room.ann.hero()
    await room.gm("gm note", text="Early.")
    await room.ann("check", ability="wit", dice=[1])
    await room.gm("gm note", text="Late.")
    for person in (room.ann, room.ben):
        recap = await person("recap")
        assert (recap.title, lines_of(recap)[1:]) == ("Recap · Session 1", ["Early.", "Late."])


async def test_earlier_and_later_page_and_a_line_names_what_was_missed(room):
    await room.ann.hero()
    for week in range(1, 8):
        await room.gm("gm note", text=f"Week {week}.")
        if week in (1, 5):
            await room.ann("check", ability="wit", dice=[1])
        if week == 3:
            await room.ann("gear item", name="Rope")
        room.now += timedelta(days=7)
    recap = await room.ann("recap")
    assert (lines_of(recap), recap.buttons) == (["Week 7."], ["Earlier", "Share"])
    assert "you missed sessions 2 to 4 and 6." in recap.text
    assert "missed" not in (await room.gm("recap")).text
    await room.restart()
    for _ in range(4):
        await room.ann.click(recap, "Earlier")
    assert (lines_of(recap), recap.buttons) == (["Week 3."], ["Earlier", "Later", "Share"])
    assert "you missed session 2." in recap.text
    await room.ann.click(recap, "Later")
    shared = (await room.ann.click(recap, "Share")).public
    assert ("Week 4." in shared, "missed" in shared) == (True, False)
    assert recap.buttons == ["Earlier", "Later"]
    assert (await room.ann("recap", session=1)).buttons == ["Later", "Share"]


async def test_sessions_of_nothing_but_rolls_are_passed_over(room):
    await room.ann.hero()
    await room.gm("gm note", text="The hall burned.")
    for _ in range(3):
        room.now += timedelta(days=7)
        await room.ann("check", ability="wit", dice=[1])
    recap = await room.ann("recap")
    assert (recap.title, recap.buttons) == ("Recap · Session 1", ["Later", "Share"])


async def test_a_fight_by_post_is_one_session(room):
    await room.leave_foes_to_the_gm()
    board = await a_fight(room, fearless=True)
    room.now += timedelta(days=1)
    await room.ann.click(board, "Pass")
    for wolf in ("Wolf 1", "Wolf 2"):
        room.now += timedelta(days=1)
        await room.gm("damage", amount=3, target=wolf, by="Eteus")
    room.now += timedelta(days=1)
    await room.gm.confirm("battle end", dice=[1])
    assert await sessions_in(room) == 1
    assert "Nothing of note" not in (await chronicle_of(room.ann)).text
    room.now += timedelta(days=1)
    await room.gm("gm note", text="Next.")
    assert await sessions_in(room) == 2


async def test_a_forgotten_battle_joins_no_sessions_even_when_it_is_ended(room):
    await a_fight(room)
    for _ in range(3):
        room.now += timedelta(days=7)
        await room.gm("gm note", text="Rain.")
    assert await sessions_in(room) == 4
    await room.gm.confirm("battle end", dice=[1])
    assert await sessions_in(room) == 4


async def test_a_battle_that_runs_into_a_marked_session_hides_none(room):
    await a_fight(room, fearless=True)
    room.now += timedelta(days=7)
    await room.gm("session start")
    await room.gm("damage", amount=3, target="Wolf 1", by="Eteus")
    fleeing = await room.gm.click(await room.gm("battle status"), "GM tools")
    await room.gm.pick(await room.gm.click(fleeing, "Foes flee"), "Who flees?", "Wolf 2")
    assert "Still fighting with Wolf ×2, in round 1." in (await room.ben("recap", session=1)).text
    assert "Victory over Wolf ×2" in (await room.ben("recap", session=2)).text


@pytest.mark.parametrize(
    ("fallen", "told"),
    [(["Wolf 1", "Wolf 2"], "Victory over Wolf ×2, in 1 round."), (["Eteus"], "Defeat by Wolf ×2")],
)
async def test_a_fight_that_is_decided_is_told_so_before_it_is_ended(room, fallen, told):
    await a_fight(room, fearless=True)
    for name in fallen:
        await room.gm("damage", amount=20, target=name)
    assert told in (await room.ben("recap")).text
    assert "A battle to end" in (await room.gm("recap")).text


async def test_a_fight_is_not_lost_while_a_called_hero_may_come(room):
    await room.ben.hero()
    await a_fight(room)
    await room.gm("damage", amount=20, target="Eteus")
    assert "Still fighting" in (await room.ben("recap")).text


async def test_a_duel_that_is_decided_names_its_winner(room):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    board = await room.gm("battle start", duel=True)
    for player in (room.ann, room.ben):
        await player.click(board, "Join")
    await room.gm("damage", amount=9, target="ed", by="Eteus")
    assert "Eteus won the duel" in (await room.ben("recap")).text


async def test_a_call_with_an_action_is_told_by_the_dice_that_stand(room):
    await room.ann.hero("Eteus", saved=1)
    await room.ben.hero()
    await room.gm("gm call", ability="kit", skill="Locks")
    call = await room.gm("gm call", ability="wit", action="spot the ambush", skill="Tracking")
    assert lines_of(await room.gm("recap"))[1:] == ["A call for Wit (“spot the ambush”)."]
    await room.ben.click(call, "Roll", dice=[5])
    await room.ann.click(call, "Roll", dice=[5])
    await room.ann.click(call, "Burn", dice=[1])
    told = "A call for Wit (“spot the ambush”): Eteus succeeded, and Private Ed failed."
    assert lines_of(await room.gm("recap"))[1:] == [told]
    assert told in (await chronicle_of(room.gm)).text


async def test_a_speech_is_whole_or_counted(room):
    await room.ann.hero()
    speeches = [f"{'Hold the line. ' * 20}Now {number}!" for number in range(6)]
    for speech in speeches:
        await room.ann("say", text=speech)
    recap = await room.ben("recap")
    whole = [speech for speech in speeches if speech in recap.text]
    assert 0 < len(whole) == recap.text.count("Private Ed: ")
    assert f"{6 - len(whole)} more" in recap.footer


async def test_an_episode_by_post_is_one_session_told_by_choices_and_outcomes(room):
    await room.ann.hero("Eteus")
    await begin(room, TOLL, room.ann)
    room.now += timedelta(days=1)
    await press(room.ann, "Wade across upstream")
    room.now += timedelta(days=1)
    await press(room.ann, "Roll", dice=[1, 1])
    assert await sessions_in(room) == 1
    assert lines_of(await room.ann("recap"))[1:] == [
        "The toll began.",
        "The bridge: They chose “Wade across upstream”.",
        "Cold water: A call for Stamina: Eteus succeeded.",
        "The toll ended in victory: “The far bank”.",
    ]


async def test_a_scene_is_told_in_the_session_of_its_choice_and_never_by_a_bare_title(room):
    room.spare_dice = SeededDice(1)
    await room.ann.hero("Eteus")
    await begin(room, TOLL, room.ann, guided=True)
    room.now += timedelta(days=7)
    await room.gm("session start")
    await press(room.ann, "Talk to him")
    await press(room.gm, "Go on")
    for title in ("No", "The toll box"):
        await room.gm.pick(await more(room.gm, "GM tools"), "Go to a scene", title)
    assert lines_of(await room.ben("recap")) == [
        "The bridge: They chose “Talk to him”.",
        "A deed for Eteus: “Opened the bridge”.",
    ]
