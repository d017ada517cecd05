"""/hero portrait, and where a portrait shows."""

import pytest

from tests.pictures import opened, picture

FACE = ("face.png", picture())


async def portraits(room):
    """The uploader of each character's portrait."""
    stored = await room.dump()
    names = {row["id"]: row["name"] for row in stored["characters"]}
    return {names[row["character_id"]]: row["user_id"] for row in stored["portraits"]}


async def thumbnail(message):
    [attachment] = message.attachments
    assert message.embeds[0].thumbnail.url.endswith(attachment.filename)
    return opened(await attachment.read()).getpixel((9, 9))


async def test_the_latest_portrait_is_on_the_sheet_and_stays_after_a_pick(room):
    await room.ann.hero(growth=1)
    await room.ann("hero portrait", file=FACE)
    await room.ann("hero portrait", file=("face.png", picture("blue")))
    sheet = await room.ann("sheet")
    blue = pytest.approx((0, 0, 255), abs=8)
    assert await thumbnail(sheet.message) == blue
    for menu, score, dice in [("Spend", "Strength", []), ("Roll a check", "Wit", [2])]:
        await room.ann.pick(sheet, menu, score, dice=dice)
        assert await thumbnail(sheet.message) == blue
        assert "Picture" in sheet.buttons


async def test_the_channel_sees_the_small_copy_and_not_the_command_with_its_upload(room):
    await room.ann.hero()
    first, second = (await room.ann("hero portrait", file=FACE)).messages
    assert (first.ephemeral, second.ephemeral) == (True, False)
    assert await thumbnail(second) == pytest.approx((255, 0, 0), abs=8)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"words", "not a picture"), (bytes(20 * 2**20 + 1), "20 MB")],
    ids=["text", "big"],
)
async def test_a_bad_upload_changes_nothing(room, data, cause):
    await room.ann.hero()
    await room.refused(room.ann("hero portrait", file=("face.png", data)), cause)


async def test_where_only_gms_edit_only_they_change_a_portrait(room):
    await room.ann.hero()
    await room.gm("table settings", sheet_edits="gm")
    await room.refused(room.ann("hero portrait", file=FACE), "Only a GM")
    await room.gm("hero portrait", file=FACE, character="Ed")
    assert await portraits(room) == {"Private Ed": room.gm.id}


async def test_a_hidden_foes_portrait_tells_players_nothing(room):
    await room.ann.hero()
    await room.gm("gm foe", name="Ogre", body=20)
    assert (await room.gm("hero portrait", file=FACE, character="Ogre")).private
    await room.refused(room.ann("sheet", character="Ogre"), "Nobody here")
    assert "Ogre" not in (await room.ann("log")).text


async def test_a_portrait_leaves_a_burn_on_offer(room):
    await room.ann.hero(saved=1)
    failed = await room.ann("check", ability="wit", dice=[5])
    await room.ann("hero portrait", file=FACE)
    await room.ann.click(failed, "Burn", dice=[2])
    assert (await room.rolled()).success


async def test_a_portrait_goes_with_a_hero_who_is_deleted_or_unmade(room):
    made = {}
    for name in ("Kept", "Deleted", "Unmade"):
        made[name] = (await room.ann.hero(name=name)).number
        await room.ann("hero portrait", file=FACE)
    await room.ann.confirm("hero delete", character="Deleted")
    await room.ann.confirm("undo", entry=made["Unmade"])
    assert await portraits(room) == {"Kept": room.ann.id}


async def test_erasure_takes_a_users_heroes_portraits_and_their_uploads(room):
    for owner, name in ((room.ann, "Anna"), (room.ben, "Benno"), (room.ben, "Brasidas")):
        await owner.hero(name=name)
        await room.gm("hero portrait", file=FACE, character=name)
    await room.ben("hero portrait", file=FACE)
    await room.ann.confirm("privacy erase")
    assert await portraits(room) == {"Benno": room.gm.id, "Brasidas": room.ben.id}
    await room.gm.confirm("privacy erase")
    assert await portraits(room) == {"Brasidas": room.ben.id}
    asked = await room.gm.click(await room.gm("privacy erase"), "Erase the whole")
    await room.gm.click(asked, "Confirm")
    assert await portraits(room) == {}
