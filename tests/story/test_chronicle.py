import base64
import re
from datetime import timedelta

import discord

from tests.story.pages import Page, chronicle_of

MARKUP = '<script>alert(1)</script>"><img src=x>{{7*7}}'


async def test_users_words_stay_text_and_nothing_is_fetched(room):
    gear = {"notes": MARKUP, "people": MARKUP[:30], "skills": ("<b>x</b>",)}
    await room.ann.hero(name=MARKUP, **gear)
    await save_a_portrait(room, MARKUP, b"jpeg")
    await room.gm("session start", title=MARKUP)
    await room.gm("gm note", text=MARKUP)
    await room.gm("gm deed", text=MARKUP)
    await room.gm("battle start", name=MARKUP)
    page = await chronicle_of(room.ann)

    assert page.text_of("session-1").count(MARKUP) == 6
    assert "script" not in [tag for tag, _ in page.tags]
    links = [
        value for _, attrs in page.tags for key, value in attrs.items() if key in ("src", "href")
    ]
    portrait = f"data:image/jpeg;base64,{base64.b64encode(b'jpeg').decode()}"
    assert links == ["#session-1", "#company", portrait]
    assert not re.search(r"url\(|@import", page.html)


async def save_a_portrait(room, name, image):
    [who] = await room.ids_of(name)
    await room.database.write_guild(room.guild.id, 0, lambda s: s.portraits.save(who, image, 1))


async def test_the_chart_follows_pathos_and_madness(room):
    await room.ann.hero()
    await room.gm("gm adjust", character="Ed", what="madness", amount=2)
    await room.gm("gm adjust", character="Ed", what="pathos", amount=5)
    await room.gm("gm adjust", character="Ed", what="pathos", amount=30)
    await room.gm.confirm("undo")
    tags = (await chronicle_of(room.ann)).tags
    paths = {attrs["class"]: attrs["d"] for tag, attrs in tags if tag == "path"}
    [svg] = [attrs for tag, attrs in tags if tag == "svg"]
    assert svg["aria-label"] == "Pathos from 5 to 10; madness from 0 to 2."
    # On a scale of 0 to 10, over five entries.
    assert paths["pathos"] == "M0 42.0H0V42.0H150V0.0H300"
    assert paths["madness"] == "M0 84H0V84.0H75V67.2H300V84Z"


async def test_it_fits_the_upload_limit_and_says_what_it_left_out(room, monkeypatch):
    await room.ann.hero()
    await save_a_portrait(room, "Private Ed", bytes(5000))
    for day in range(12):
        await room.gm("gm note", text=f"Day {day}. {'Rain. ' * 150}")
        room.now += timedelta(days=1)

    def set_limit(limit):
        monkeypatch.setattr(
            discord.Interaction, "filesize_limit", property(lambda _: limit, lambda *_: None)
        )

    async def within(limit):
        set_limit(limit)
        seen = await room.ann("chronicle")
        file = await seen.file()
        assert len(file) <= limit
        return seen.text, Page(file.decode()), len(file)

    card, page, size = await within(10**6)
    assert "leaves out" not in card + page.text
    card, page, size = await within(size - 1)
    assert all("leaves out the portraits." in each for each in (card, page.text))
    assert "Day 0." in page.text
    card, page, size = await within(size - 4000)
    days = list(map(int, re.findall(r"Day (\d+)", page.text)))
    assert days == list(range(days[0], 12))
    assert 0 < days[0] < 8
    assert all(f"happened before {days[0] + 1} January" in each for each in (card, page.text))

    set_limit(1000)
    await room.refused(room.ann("chronicle"), "upload limit")


async def test_each_campaign_has_a_story_of_its_own(room):
    aside = room.gm.at(room.guild.create_text_channel("aside"))
    await room.gm("session start")
    await room.gm("gm note", text="Rain.")
    await aside("campaign start", name="Troy")
    assert (await aside("session start")).title == "Session 1 begins"
    await aside("gm note", text="Dust.")
    for person, title, note in ((room.gm, "Test Guild", "Rain."), (aside, "Troy", "Dust.")):
        page, recap = await chronicle_of(person), await person("recap")
        assert page.lines[1] == title
        assert re.findall(r"Rain\.|Dust\.", page.text + recap.text) == [note, note]
