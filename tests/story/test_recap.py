from datetime import timedelta

import pytest

from bot.cards.core.sizes import COLUMNS
from bot.cards.story.recap import ROWS
from bot.play.story import passages, recap
from tests.person import raw_text
from tests.pictures import picture
from tests.story.pages import chronicle_of


async def told(person):
    return (await person("recap", session=1)).text + (await chronicle_of(person)).text


async def waiting(person):
    return (await person("recap")).text.partition("Waiting on you")[2]


async def test_a_session_that_has_just_begun_gets_the_recap_of_the_one_before(room):
    await room.gm("session start")
    await room.gm("gm note", text="Rain.")
    await room.gm("session end")
    await room.gm("session start")
    assert (await room.gm("recap")).title == "Recap · Session 1"


async def test_share_posts_what_was_seen_without_what_waits_on_the_caller(room):
    await room.ann.hero(growth=1)
    await room.gm("gm note", text="Rain.")
    private = await room.ann("recap")
    assert "growth to spend" in private.text
    await room.gm("gm note", text="Snow.")
    shared = (await room.ann.click(private, "Share")).public
    assert [word for word in ("Rain", "Snow", "growth") if word in shared] == ["Rain"]
    assert private.buttons == []


async def test_share_is_refused_once_it_has_all_been_undone(room):
    await room.gm("gm note", text="Rain.")
    private = await room.ann("recap")
    await room.gm.confirm("undo")
    await room.refused(room.ann.click(private, "Share"), "undone")


async def test_a_secret_is_told_only_once_it_is_revealed(room):
    await room.ann.hero()
    await room.gm("gm note", text="Rain.")
    secret = await room.ann("check", ability="kit", action="the lock", secret=True, dice=[6, 2])
    for person in (room.ann, room.gm):
        text = await told(person)
        assert [
            word for word in ("the lock", "Hubris", "blessings +", "1 roll") if word in text
        ] == []
    await room.ann.click(secret, "Reveal")
    assert (await told(room.ben)).count("Hubris (“the lock”) drew the Furies, for 3") == 2


async def test_a_run_of_hubris_is_told_as_one(room):
    await room.ann.hero()
    for dice in ([6, 5], [6, 2], [6, 6]):
        await room.ann("check", ability="kit", dice=dice)
    assert (await told(room.ben)).count("Furies 3 times, for 3 blessings and 1 curse.") == 2


async def test_foes_who_flee_are_beaten_and_those_who_stand_are_not(room):
    await room.ann.hero("Eteus")
    for name, fleeing in (("Hare", True), ("Bear", False)):
        board = await room.gm("battle start")
        await room.gm("gm foe", name=name, body=9)
        await room.ann.click(board, "Join")
        if fleeing:
            page = await room.gm.click(await room.gm.click(board, "GM tools"), "Foes flee")
            await room.gm.pick(page, "Who flees?", name)
        await room.gm.confirm("battle end", dice=[1])
    text = (await room.ben("recap")).text
    assert "Victory over Hare, in 1 round; 1 fled." in text
    assert "Battle with Bear, in 1 round." in text


async def test_an_overturned_die_is_not_told_and_its_burn_is(room, monkeypatch):
    # The burn is read in another passage than the die.
    monkeypatch.setattr(passages, "PAGE", 2)
    await room.ann.hero(saved=1)
    failure = await room.ann("check", ability="body", action="the leap", dice=[20])
    assert "disaster" in await told(room.ben)
    await room.ann.click(failure, "Burn", dice=[1])
    text = await told(room.ben)
    assert [word for word in ("disaster", "Discord +", "2 rolls") if word in text] == []
    assert text.count("miracle of Body (“the leap”)") == 2


async def test_nothing_told_depends_on_a_foes_numbers(room):
    async def play(gm, **numbers):
        await gm.hero("Eteus")
        await gm("gm foe", name="Ogre", **numbers)
        await gm("gm foe", name="Lurker", **numbers)
        await gm("gm adjust", character="Ogre", what="fear", amount=numbers["armour"])
        await gm("battle start")
        for name in ("Ogre", "Eteus"):
            await gm("battle add", character=name)
        await gm("damage", amount=50, target="Ogre", by="Eteus")
        await gm.confirm("battle end", dice=[1])
        return (await gm("recap")).text, (await chronicle_of(gm)).lines[2:]

    _, other_gm = room.new_server()
    await room.env.settle()
    first = await play(room.gm, body=37, armour=3)
    assert first == await play(other_gm, body=23, armour=1)
    assert "Victory over Ogre" in first[0]
    assert "Lurker" not in str(first)


async def test_a_battle_and_a_match_that_began_earlier_are_told_whole(room):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    await room.gm("battle start", name="The ford")
    await room.gm("gm foe", name="Wolf", body=3, count=2)
    await room.gm("battle add", character="Eteus")
    await room.gm("damage", amount=3, target="Wolf 1", by="Eteus")
    match = await room.ben("versus", form="test", against="Eteus", ability="wit")
    await room.ben.click(match, "Roll", dice=[1])
    await room.gm("session start")
    await room.ann.click(match, "Roll", dice=[6])
    await room.gm("damage", amount=3, target="Wolf 2", by="Eteus")
    await room.gm.confirm("battle end", dice=[1])
    text = (await room.ben("recap")).text
    assert "Private Ed beat Eteus in a test" in text
    assert "Victory over Wolf ×2, in 1 round. Eteus felled 2." in text
    assert "Eteus: 1 kill" in text


async def test_a_lost_battle_and_a_death_at_nightfall(room, snapshot):
    await room.ann.hero("Eteus", berserker=True, rage=1, madness=1)
    await room.gm("battle start")
    await room.gm("gm foe", name="Lion", body=20)
    await room.gm("battle add", character="Eteus")
    await room.gm("damage", amount=25, target="Eteus", by="Lion")
    room.spare_dice.faces.extend([1])
    await room.gm.confirm("battle end")
    await room.gm.confirm("gm night")
    assert (await room.ben("recap")).text == snapshot
    assert (await room.ben("party", fallen=True)).public == snapshot
    await room.gm("gm mark", character="Eteus", state="alive")
    await room.refused(room.ben("party", fallen=True), "No hero has died")


async def test_the_fallen_are_paged(room):
    for number in range(6):
        await room.ann.hero(name=f"Shade {number}", dead=True)
    fallen = await room.ben("party", fallen=True)
    assert (fallen.text.count("Shade"), fallen.footer) == (5, "6 dead heroes")
    await room.ben.click(fallen, "Next")
    assert (fallen.text.count("Shade"), fallen.buttons) == (1, ["Previous"])


async def test_a_call_waits_until_it_is_answered_and_then_its_burn(room):
    await room.ann.hero(saved=1)
    await room.ben.hero("Eteus")
    call = await room.gm("gm call", ability="wit", players="Ed")
    assert "Private Ed is called to roll Wit" in await waiting(room.ann)
    assert not await waiting(room.ben)
    await room.ann.click(call, "Roll", dice=[6])
    assert (await waiting(room.ann)).splitlines()[1:-1] == [
        f"- Private Ed may burn #4, in <#{room.channel.id}>."
    ]
    await room.ann.click(call, "Burn", dice=[1])
    assert not await waiting(room.ann)


async def test_a_match_and_a_round_wait_on_those_who_have_not_moved(room):
    await room.leave_foes_to_the_gm()
    await room.ann.hero("Eteus", saved=1)
    await room.ben.hero()
    match = await room.ben("versus", form="chase", against="Eteus")
    await room.ben.click(match, "Roll", dice=[3])
    assert "Eteus's roll in a match (chase)" in await waiting(room.ann)
    assert not await waiting(room.ben)
    await room.ann.click(match, "Concede")

    board = await room.gm("battle start")
    await room.gm("gm foe", name="Wolf", body=9)
    await room.ann.click(board, "Join")
    assert "Eteus's turn in round 1" in await waiting(room.ann)
    assert "The foes' turn in round 1" in await waiting(room.gm)
    await room.ann.click(board, "Attack", dice=[18, 18])
    after = await waiting(room.ann)
    assert (after.count("may burn"), "'s turn" in after) == (1, False)


async def test_it_reads_only_so_many_entries_and_says_so(room, monkeypatch):
    monkeypatch.setattr(recap, "MOST_ENTRIES", 2)
    for text in ("One.", "Two.", "Three."):
        await room.gm("gm note", text=text)
    seen = await room.ann("recap")
    assert seen.text.splitlines()[1:-1] == ["- Two.", "- Three."]
    assert "only the latest" in seen.footer


async def test_the_longest_words_fit_a_screen_and_stay_text(room):
    await room.gm("session start", title="*" * 70)
    for number in range(10):
        await room.ann.hero(name=f"{'_' * 48} {number}", growth=1)
    await room.gm("gm deed", text="[a](https://example.com) " * 8)
    for _ in range(10):
        await room.gm("gm note", text="@everyone <@123456789012345678> **" * 29)
    seen = await room.ann("recap", session=1)
    assert "more in /chronicle" in seen.footer
    assert "@everyone" not in raw_text(seen.message)
    assert len(seen.text) <= ROWS * COLUMNS


@pytest.mark.parametrize("on_return", ["a portrait", "one roll"])
@pytest.mark.parametrize("ended", ["last week", "tonight"])
async def test_a_missed_session_is_told_after_a_small_step_back_in(room, on_return, ended):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.ann("check", ability="wit", dice=[1])
    room.now += timedelta(days=7)
    await room.gm("session start")
    await room.gm("gm note", text="The hall burned.")
    room.now += timedelta(days=7 * (ended == "tonight"))
    await room.gm("session end")
    room.now += timedelta(days=7 * (ended == "last week"))
    if on_return == "a portrait":
        await room.ann("hero portrait", file=("face.png", picture()))
    else:
        await room.ann("check", ability="wit", dice=[1])
    await room.ben("check", ability="wit", dice=[1])
    assert "The hall burned." in (await room.ann("recap")).text


async def test_a_battle_under_way_is_told_so_far_with_foes_who_were_removed(room):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    board = await room.gm("battle start")
    await room.gm("gm foe", name="Boar", count=3)
    await room.ben.click(board, "Join")
    await room.ann.click(board, "Join")
    for boar in ("Boar 1", "Boar 2"):
        await room.ann("damage", amount=20, target=boar)
    await room.gm("battle remove", character="Boar 1")
    assert (
        "Still fighting with Boar ×3, in round 1. Eteus felled 2." in (await room.ben("recap")).text
    )
    await room.ann("damage", amount=20, target="Boar 3")
    await room.gm.confirm("battle end", dice=[1, 1])
    assert "Victory over Boar ×3, in 1 round. Eteus felled 3." in await told(room.ben)


async def test_a_long_note_is_told_whole(room):
    note = "The smoke rose. " * 14 + "At dawn they came."
    await room.gm("gm note", text=note)
    assert note in (await room.ann("recap")).text


async def test_a_hero_healed_to_still_below_1_lost_the_battle_and_died_of_that_blow(room):
    await room.ann.hero()
    await room.ann.click(await room.gm("battle start"), "Join")
    await room.gm("gm foe", name="Lion")
    await room.gm("damage", amount=12, target="ed", by="Lion")
    await room.ann("heal", amount=2)
    await room.gm.pick(await room.gm.confirm("battle end", dice=[1]), "Dies", "Private Ed")
    text = await told(room.ben)
    assert (text.count("Defeat by Lion"), "of wounds dealt by Lion" in text) == (2, True)


@pytest.mark.parametrize("verdict", ["Lives", "Dies"])
async def test_the_loser_of_a_duel_is_a_kill_only_if_he_dies(room, verdict):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    board = await room.gm("battle start", duel=True)
    for player in (room.ann, room.ben):
        await player.click(board, "Join")
    await room.gm("damage", amount=9, target="ed", by="Eteus")
    end = await room.gm.confirm("battle end", dice=[1, 1])
    await room.gm.pick(end, verdict, "Private Ed")
    assert "kill" not in end.public
    assert ("1 kill" in (await room.gm("recap", session=1)).text) is (verdict == "Dies")
    await room.gm("gm mark", character="Eteus", state="dead")
    assert ("1 kill" in (await room.gm("party", fallen=True)).text) is (verdict == "Dies")


async def test_a_match_that_one_side_could_not_finish_is_told(room):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    await room.ann("versus", form="chase", against="ed")
    await room.ben("damage", amount=9, target="ed")
    assert "Eteus won a chase when Private Ed could not go on." in await told(room.ann)
