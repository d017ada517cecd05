import gzip
import json

from bot.play.core.caller import Caller
from bot.play.table.file.export import export


async def test_a_gm_role_replaces_manage_server_except_for_the_settings(room):
    role = room.guild.create_role("GM")
    by_role = room.person(role)
    await room.env.settle()
    assert "not set" in (await room.gm("table settings")).text
    await room.refused(by_role("battle start"), "Manage Server")
    assert "gm_role is GM" in (await room.gm("table settings", gm_role=role)).public
    await room.refused(room.gm("battle start"), "take the GM role")
    await by_role("battle start")
    await room.gm.click(await room.gm("table settings"), "Clear the GM role")
    await room.refused(by_role("battle end"), "Only a GM")


async def test_the_table_file(room):
    await room.ann.hero()
    await room.ann("check", ability="kit", dice=[6, 2])
    await room.gm.confirm("undo", entry=2)
    seen = await room.gm("table export")
    assert seen.private
    table = json.loads(await seen.file())
    assert (table["format"], table["version"]) == ("grunt-table", 2)
    assert table["settings"]["hubris_test"] == "mania"
    assert table["characters"] == [json.loads(await (await room.ann("hero export")).file())]
    assert [entry["kind"] for entry in table["journal"]] == ["import", "check", "undo"]
    assert (
        table["journal"][1].items()
        >= {
            "number": 2,
            "at": "2026-01-01T00:00:00+00:00",
            "user_id": str(room.ann.id),
            "characters": ["Private Ed"],
            "dice": [{"sides": 6, "value": 6}, {"sides": 20, "value": 2}],
            "undone": True,
        }.items()
    )

    whole = await seen.file()
    gm = Caller(
        interaction_id=1, guild_id=room.guild.id, channel_id=1, user_id=1, manages_server=True
    )
    zipped = await export(len(whole) - 1)(room.env.bot.game, gm)
    with zipped.file:
        assert (zipped.name, gzip.decompress(zipped.file.read())) == ("grunt-table.json.gz", whole)


async def test_servers_share_nothing(room):
    await room.ann.hero()
    _, other = room.new_server()
    await room.env.settle()
    await room.refused(other("sheet", character="Private Ed"), "Nobody here")
    await room.refused(other("undo", entry=1), "no entry")
    assert (await other.hero()).number == 1


async def test_an_erasure_leaves_neither_id_nor_words_and_the_log_still_reads(room):
    leaver, role = room.gm, room.guild.create_role("GM")
    await room.ben.hero("Eteus")
    await leaver.hero(name="Zzyzx one", notes="zzyzx notes")
    await leaver.confirm("hero delete", character="Zzyzx one")
    await leaver.hero(name="Zzyzx two", notes="zzyzx notes")
    form = await leaver("hero edit")
    await leaver.submit(form, sheet=form.fields["sheet"]["value"].replace("two", "three"))
    await leaver.submit(await leaver("hero paste"), sheet="zzyzx draft")
    await leaver("check", ability="wit", action="zzyzx action", dice=[1])
    await leaver("roll", dice="d6 zzyzx", faces=[2])
    await leaver("gm assign", character="Eteus", player=leaver.actor)
    await leaver("gm assign", character="Eteus", player=room.ben.actor)
    await leaver("battle start", name="zzyzx field")
    await leaver("gm foe", name="Zzyzx foe", body=9)
    call = await leaver("gm call", ability="wit", action="zzyzx call")
    await room.ben.click(call, "Roll", dice=[3])
    await room.ben("damage", amount=2, target="Zzyzx foe")
    await leaver("table settings", gm_role=role)
    await room.env.settle()
    await room.person(role)("hero edit", character="Zzyzx three")
    assert "2 characters and 12 log entries" in (await leaver("privacy show")).text

    stored = str(await room.dump()).lower()
    assert "zzyzx" in stored
    assert str(leaver.id) in stored

    again = await leaver("privacy erase")
    assert "Data erased" in (await leaver.confirm("privacy erase")).public
    stored = str(await room.dump()).lower()
    assert "zzyzx" not in stored
    assert str(leaver.id) not in stored
    await room.refused(leaver.click(again, "Confirm"), "done already")

    log = await room.ben("log")
    assert "2 damage · Someone erased" in log.text
    assert "Success · Eteus · Wit" in log.text
    while "Older" in log.controls:
        await room.ben.click(log, "Older")
    assert "New hero · Eteus" in log.text
    assert "Round 1\n" in (await room.ben("battle status")).text


async def test_an_erasure_finds_words_on_sheets_that_others_now_hold(room):
    await room.ann.hero(notes="Ann's own")
    await room.gm.submit(await room.gm("hero edit", character="ed"), notes="zzyzx edit")
    for name in ("Zzyzx kept", "Zzyzx changed"):
        await room.gm.hero("Eteus", name=name, notes="zzyzx gift")
        await room.gm("gm assign", character=name, player=room.ben.actor)
    await room.gm("hero pregen", template="Alexander")
    await room.gm("gm assign", character="Alexander", player=room.ben.actor)
    form = await room.ben("hero edit", character="Zzyzx changed")
    renamed = form.fields["sheet"]["value"].replace("Zzyzx changed", "Bens")
    await room.ben.submit(form, sheet=renamed, notes="Ben's own")
    await room.ben("hero edit", character="Zzyzx kept")

    assert "zzyzx" in str(await room.dump()).lower()
    await room.gm.confirm("privacy erase")
    assert "zzyzx" not in str(await room.dump()).lower()
    notes = [(await room.stored(n)).notes for n in ("Private Ed", "Bens", "Nameless", "Alexander")]
    assert notes == ["Ann's own", "Ben's own", "", ""]
    await room.refused(room.ben("undo"), "erased")
    assert "Sheet edited · Bens" in (await room.ben("log")).text


async def test_a_manager_erases_the_whole_server(room):
    await room.ann.hero(saved=1)
    card = await room.ann("check", ability="wit", dice=[6])
    _, other = room.new_server()
    await room.env.settle()
    await other.hero()
    assert "Erase the whole server…" in (await room.gm("privacy erase")).controls
    assert "Erase the whole server…" not in (await room.ann("privacy erase")).controls
    asked = [await room.gm.click(await room.gm("privacy erase"), "Erase the whole") for _ in "12"]
    await room.gm.click(asked[0], "Confirm")
    rows = [row for table in (await room.dump()).values() for row in table]
    [left] = [row for row in rows if row.get("guild_id") == room.guild.id]
    assert (left["kind"], left["user_id"], left["number"]) == ("erase", None, 3)
    await room.refused(room.ann.click(card, "Burn"), "erased")
    await room.refused(room.gm.click(asked[1], "Confirm"), "done already")
    assert (await other("sheet")).title == "Private Ed"


async def test_a_ready_made_name_is_nobodys_words(room):
    await room.ben("hero pregen", template="Eteus")
    await room.gm("hero pregen", template="Eteus")
    await room.gm("gm assign", character="Eteus 2", player=room.ann.actor)
    await room.gm.confirm("privacy erase")
    assert (await room.ann("sheet")).title == "Eteus 2"
