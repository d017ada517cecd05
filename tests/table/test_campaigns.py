"""Several campaigns in one server."""

from unittest.mock import patch

import pytest

from bot.play.table import erasing
from bot.store import presence
from bot.store.faults import Unavailable
from bot.store.schema import CAMPAIGN_TABLES
from bot.store.user_data import by_field
from tests.any_control import use


@pytest.fixture
async def north(room):
    """The GM of a second campaign, in its channel. In the main one, they are a player."""
    gm = room.person().at(room.guild.create_text_channel("north"))
    await room.gm.at(gm.channel)("campaign start", name="North", gm=gm.actor)
    return gm


async def campaigns_with_rows(room):
    dump = await room.dump()
    return {row["campaign_id"] for table in CAMPAIGN_TABLES for row in dump[table.name]}


async def test_two_groups_share_no_name_call_night_log_or_setting(room, north):
    ben = room.ben.at(north.channel)
    await room.ann.hero(rage=1, madness=1)
    await ben.hero(rage=1, madness=2)
    await north("table settings", hubris_test="pathos")
    await north("gm call", ability="wit")
    assert room.sent()[-1]["allowed_mentions"]["users"] == [ben.id]
    await north.confirm("gm night", dice=[6])
    sheets = [row["sheet"] for row in await room.rows("characters")]
    assert [(sheet["rage"], sheet["madness"]) for sheet in sheets] == [(1, 1), (0, 3)]
    assert "hubris_test is mania" in (await room.gm("table settings")).text
    assert (await room.ann("log")).text.count("#") == 1
    await room.refused(room.ben("check", ability="wit"), "no hero")
    await room.refused(north("undo", entry=1), "no entry")


async def test_a_gm_of_one_campaign_is_a_player_in_the_others(room, north):
    await room.refused(north.at(room.channel)("battle start"), "Only a GM")
    manager = room.gm.at(north.channel)
    await room.refused(manager("battle start"), "Only a GM", "/table settings")
    role = room.guild.create_role("Northern GM")
    by_role = room.person(role).at(north.channel)
    await room.env.settle()
    await manager("table settings", gm=room.ann.actor, gm_role=role)
    await room.refused(north("gm foe", name="Wolf"), "Only a GM")
    for gm in (room.ann.at(north.channel), by_role):
        await gm("gm foe", name="Wolf")
    assert len(await room.rows("characters")) == 2


async def test_a_server_with_one_game_never_meets_the_word(room):
    await room.ann.hero()
    for command in ("help", "table settings", "privacy show", "privacy erase", "table export"):
        assert "campaign" not in (await room.gm(command)).text.lower()
    assert (await room.rows("guilds"))[0]["campaigns"] is None


async def test_a_thread_follows_its_channel_until_it_is_unlinked(room):
    await room.ann.hero("Eteus")
    await room.gm.confirm("campaign start", name="Second")
    await room.ann.hero("Alexander")
    thread = await room.thread()
    ann, gm = room.ann.at(thread), room.gm.at(thread)
    assert (await ann("sheet")).title == "Alexander"
    await gm("campaign unlink")
    assert [(await each("sheet")).title for each in (ann, room.ann)] == ["Eteus", "Alexander"]
    await room.restart()
    assert await gm.suggestions("campaign link", "name") == ["Second"]
    await gm("campaign link", name="second")
    assert (await ann("sheet")).title == "Alexander"


async def test_a_button_acts_in_its_own_campaign_with_that_campaigns_rights(room):
    await room.ann.hero(saved=1)
    failure = await room.ann("check", ability="wit", dice=[6])
    await room.gm.confirm("campaign start", name="Second", gm=room.ben.actor)
    await room.refused(room.ben.click(failure, "Overreach"), "Only a GM")
    assert (await room.gm.click(failure, "Overreach")).title.startswith("Overreach")
    await room.ann.click(failure, "Burn", dice=[1])
    assert await campaigns_with_rows(room) == {0}


async def test_a_channel_cannot_be_taken_from_a_game_that_is_played_in_it(room, north):
    await room.ann.hero()
    await room.refused(north.at(room.channel)("campaign link", name="North"), "is played")
    await room.refused(room.ann.at(north.channel)("campaign unlink"), "Only a GM")
    fresh = north.at(room.guild.create_text_channel("fresh"))
    await fresh("campaign link", name="North")
    await fresh("battle start")
    await room.refused(fresh("campaign unlink"), "/battle end")


async def links(room):
    """The channels of the second campaign."""
    return (await room.rows("guilds"))[0]["campaigns"]["all"][1]["channels"]


async def posts(room, forum, count):
    await room.env.settle()
    parent = room.env.bot.get_channel(forum.id)
    made = [(await parent.create_thread(name="post", content="x")).thread for _ in range(count)]
    await room.env.settle()
    return made


async def test_a_channel_is_in_use_where_heroes_play_and_not_only_where_they_were_made(room, north):
    await room.ann.hero()
    hall = room.guild.create_text_channel("hall")
    ann, gm = room.ann.at(hall), room.gm.at(hall)
    await ann("check", ability="wit", dice=[1])
    await room.refused(north.at(hall)("campaign link", name="North"), "is played")
    await room.refused(north("campaign link", name="North", channel=hall), "is played")

    link = await gm("campaign link", name="North")
    start = await gm("campaign start", name="South", gm=room.ben.actor)
    assert (await ann("sheet")).title == "Private Ed"
    await gm.click(start, "Confirm")
    await room.refused(ann("sheet"), "no hero")
    await room.ben.at(hall)("gm foe", name="Wolf")
    await room.refused(gm.click(link, "Confirm"), "has changed")
    await gm.confirm("campaign link", name="North")
    assert await links(room) == [north.channel.id, hall.id]


@pytest.mark.parametrize("archived", [False, True])
async def test_a_channel_is_in_use_if_one_of_its_threads_is(room, north, archived):
    forum = room.guild.create_forum_channel("tales")
    [post] = await posts(room, forum, 1)
    await room.ann.at(forum.threads[0]).hero()
    await post.edit(archived=archived)
    await room.env.settle()
    await room.refused(north("campaign link", name="North", channel=forum), "is played")


async def test_a_whole_forum_is_linked_and_unlinked_from_elsewhere(room, north):
    await room.ann.at(north.channel).hero()
    forum = room.guild.create_forum_channel("tales")
    await north("campaign link", name="North", channel=forum)
    await posts(room, forum, 1)
    ann = room.ann.at(forum.threads[0])
    assert (await ann("sheet")).title == "Private Ed"
    await room.refused(room.ann("campaign unlink", channel=forum), "Only a GM")
    await north.at(room.channel)("campaign unlink", channel=forum)
    await room.refused(ann("sheet"), "no hero")


async def test_a_link_goes_with_its_channel(room, north):
    forum = room.guild.create_forum_channel("tales")
    [post] = await posts(room, forum, 1)
    hall = room.guild.create_text_channel("hall")
    for channel in (forum.threads[0], hall):
        await north.at(channel)("campaign link", name="North")
    await post.delete()
    await room.env.bot.get_channel(hall.id).delete()
    await room.env.settle()
    assert await links(room) == [north.channel.id]


async def test_links_that_died_unseen_make_room_for_another(room, north):
    forum = room.guild.create_forum_channel("tales")
    dead, archived, _ = await posts(room, forum, 3)
    first, second, third = forum.threads
    for thread in (first, second):
        await north.at(thread)("campaign link", name="North")
    await archived.edit(archived=True)
    with patch("bot.play.table.campaigns.MOST_CHANNELS", 3):
        await room.refused(north.at(third)("campaign link", name="North"), "3 channels")
        with patch.dict(room.env.bot.extra_events, clear=True):
            await dead.delete()
            await room.env.settle()
        await north.at(third)("campaign link", name="North")
    assert await links(room) == [north.channel.id, second.id, third.id]


async def test_bad_input(room, north):
    await room.refused(room.gm("campaign start", name="NORTH"), "There is a campaign")
    await room.refused(room.gm.at(north.channel)("campaign start", name="X"), "/campaign unlink")
    await room.refused(room.gm("campaign link", name="South"), "/campaign list")
    await room.refused(room.gm("campaign unlink"), "main campaign already")
    await room.refused(north("campaign link", name="North"), "here already")
    for number in range(23):
        await room.gm("campaign start", name=f"{number:02}" + "*" * 48)
        await room.gm("campaign unlink")
    await room.refused(room.gm("campaign start", name="One more"), "25 campaigns")
    assert (await room.ann("campaign list")).text.count("GM: ") == 25


async def test_deleting_asks_first_and_takes_that_campaign_alone(room, north):
    await room.ann.hero()
    card = await north.hero()
    stale = await north("campaign delete", name="North")
    await north("battle start")
    await room.refused(north.click(stale, "Confirm"), "has changed")
    question = await north("campaign delete", name="North")
    confirm = question.control("Confirm")[1]["custom_id"]
    await north.click(question, "Confirm")
    assert await campaigns_with_rows(room) == {0}
    await room.refused(use(room.gm, confirm), "done already")
    await room.refused(north.pick(card, "Roll a check", "Wit"), "deleted")
    assert (await room.ann.at(north.channel)("sheet")).title == "Private Ed"


async def test_privacy_covers_every_campaign(room, north):
    leaver = room.gm
    await leaver.at(room.guild.create_text_channel("east"))("campaign start", name="Zzyzx")
    await north("table settings", gm=leaver.actor)
    for place in (leaver, leaver.at(north.channel)):
        await place.hero(name="Zzyzx", notes="zzyzx")
    assert "2 characters" in (await leaver("privacy show")).text
    await leaver.confirm("privacy erase")
    stored = str(await room.dump()).lower()
    assert ("zzyzx" in stored, str(leaver.id) in stored) == (False, False)
    assert "Settings changed" in (await north("log")).text

    await leaver.click(
        await leaver.click(await leaver("privacy erase"), "Erase the whole"), "Confirm"
    )
    assert [row["kind"] for row in await room.rows("entries")] == ["erase"]
    assert "North" not in str(await room.dump())


@pytest.mark.parametrize("slices", range(4))
async def test_an_erasure_that_is_cut_off_is_finished_by_housekeeping(room, slices):
    await room.ben.hero()
    for notes in ("zzyzx one", "zzyzx two"):
        await room.gm.submit(await room.gm("hero edit", character="ed"), notes=notes)
    await room.ben.submit(await room.ben("hero edit"), notes="Ben's own")

    async def cut_off(game, _caller):
        [erasure] = await game.database.read(lambda c: presence.erasures_due(c, game.now()))

        def do_slice(store):
            typed = by_field(erasing.words_of(store, erasure.user_id))
            store.erasures.do_slice(erasure, typed)

        for _ in range(slices):
            await game.database.write_guild(room.guild.id, None, do_slice)

    with patch("bot.store.erasure.SLICE", 1), patch.object(erasing, "finish_here", cut_off):
        await room.gm.confirm("privacy erase")
    await room.refused(room.ben("undo"), "being erased")
    await erasing.finish(room.env.bot.game, bool)
    stored = await room.dump()
    assert ("zzyzx" in str(stored), str(room.gm.id) in str(stored)) == (False, False)
    assert (stored["erasures"], (await room.stored("Private Ed")).notes) == ([], "Ben's own")


@pytest.mark.parametrize("failures", [3, 99])
async def test_an_erasure_that_meets_a_lock_is_announced_only_when_it_is_done(room, failures):
    await room.ann.hero()
    await room.ann("check", ability="wit", action="zzyzx", dice=[1])
    finish, locks = erasing.finish, [Unavailable()] * failures

    async def locked_at_first(*arguments):
        if locks:
            raise locks.pop()
        await finish(*arguments)

    with patch.multiple(erasing, finish=locked_at_first, _TRIES=5, _PAUSE_SECONDS=0):
        seen = await room.ann.confirm("privacy erase")
    assert ("Data erased" in seen.text) == ("zzyzx" not in str(await room.dump())) == (failures < 5)


async def test_old_cards_keep_their_campaign_when_their_channel_changes_hands(room):
    await room.ann.hero()
    await room.ann("check", ability="wit", dice=[1])
    await room.gm("table settings", gm=room.ben.actor)
    log, settings = await room.ann("log"), await room.gm("table settings")
    await room.gm.confirm("campaign start", name="Second")
    assert "1 rolled" in (await room.ann.click(log, "Luck")).text
    await room.gm.click(settings, "Unset gm")
    guild = (await room.rows("guilds"))[0]
    assert (guild["settings"]["gm"], guild["campaigns"]["all"][1]["settings"]["gm"]) == (
        None,
        room.gm.id,
    )


async def test_the_question_before_erasing_a_server_names_every_campaign(room, north):
    await north.hero()
    question = await room.gm.click(await room.gm("privacy erase"), "Erase the whole")
    for words in ("The main campaign: 0 characters", "North: 1 character", "holds only one"):
        assert words in question.text
