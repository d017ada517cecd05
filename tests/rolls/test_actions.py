import re

import pytest
from markdown_it import MarkdownIt

from bot.cards.core.words import escape
from rules import beats as b


async def test_hubris_is_one_card_and_its_blessings_carry_over_a_restart(room, snapshot):
    await room.ann("hero pregen", template="Private Ed")
    seen = await room.ann("check", ability="kit", action="unjam the machine gun", dice=[6, 2])
    assert (await room.stored("Private Ed")).blessings == 3
    assert len(seen.messages) == 1
    assert seen.public == snapshot
    assert (await room.entry()).text == snapshot
    assert [die.face for die in (await room.entry()).dice] == [6, 2]

    await room.restart()
    seen = await room.ann("check", ability="wit", dice=[5, 1])
    assert seen.text == snapshot
    assert (await room.beat(b.Rerolled)).cause == "blessing"
    assert (await room.rolled()).margin == 3
    assert (await room.stored("Private Ed")).blessings == 2


@pytest.mark.parametrize(
    ("ability", "dice", "title"),
    [
        ("Body", [17], "Failure by 4 · Eteus · Body"),
        ("ENDURANCE", [4], "Success · Eteus · Stamina"),
        ("panic", [1], "Miracle! Success · Eteus · Rout"),
        ("min", [20], "Disaster! Failure by 11 · Eteus · Mind"),
        ("Kit 2 · d6 · tools", [1], "Success by 1 · Eteus · Kit"),
    ],
)
async def test_the_title_gives_the_verdict(room, ability, dice, title):
    await room.ann.hero("Eteus")
    assert (await room.ann("check", ability=ability, dice=dice)).title == title


async def test_burning_redraws_the_card_and_takes_back_what_the_die_brought(room, snapshot):
    await room.ann.hero(saved=2)
    card = await room.ann("check", ability="body", action="leap", dice=[20])
    assert (await room.stored("Private Ed")).discord == 1
    assert "The mania Discord rises" in card.text
    await room.env.advance_time(3600)
    await room.restart()
    await room.ann.click(card, "Burn", dice=[15])
    await room.ann.click(card, "Burn", dice=[3])
    assert (await room.rolled()).margin == 6
    assert "The mania Discord rises" not in card.text
    assert card.text == snapshot
    assert not card.controls
    ed = await room.stored("Private Ed")
    assert (ed.discord, ed.saved) == (0, 0)
    journal = (await room.rows("entries"))[1:]
    dice = [[b["die"]["face"] for b in e["parts"][0]["beats"] if "die" in b] for e in journal]
    assert (dice, [entry["parent"] for entry in journal]) == ([[20], [15], [3]], [None, 2, 2])


async def test_a_burn_keeps_the_madness_die_and_the_settings_of_its_action(room):
    await room.ann.hero(saved=1, madness=6)
    await room.gm("table settings", seventh_point="six")
    card = await room.ann.confirm("check", ability="fear", dice=[2, 12])
    await room.gm("table settings", seventh_point="any")
    await room.ann.click(card, "Burn", dice=[4])
    assert card.text.count("Madness check") == 1
    assert (await room.stored("Private Ed")).madness == 6


async def test_the_offer_of_a_burn_ends_when_anything_else_happens(room):
    await room.ann.hero(saved=1)
    card = await room.ann("check", ability="wit", dice=[6])
    await room.ann("damage", amount=1, target="Private Ed")
    await room.refused(room.ann.click(card, "Burn"), "Too late to burn")
    await room.ann.confirm("undo")
    await room.ann.click(card, "Burn", dice=[1])
    assert (await room.entry()).kind == "burn"
    assert (await room.rolled()).success


async def test_old_buttons_outlive_a_private_cards_timeout(room):
    await room.ann.hero(saved=1)
    card = await room.ann("check", ability="wit", dice=[6])
    await room.ann("sheet")
    await room.env.advance_time(901)
    await room.ann.click(card, "Burn", dice=[1])
    assert (await room.entry()).kind == "burn"
    assert (await room.rolled()).success


async def test_a_prayer(room, snapshot):
    await room.ann.hero()
    assert await room.ann.suggestions("pray", "ability") == ["Social 1 · d6 · dealing with people"]
    seen = await room.ann("pray", ability="social", edge="advantage", dice=[3, 6])
    assert seen.title == snapshot
    assert (await room.entry()).kind == "pray"
    assert (await room.rolled()).success
    ed = await room.stored("Private Ed")
    assert (ed.animism, ed.pathos_earned, ed.jinxed) == (3, 1, False)
    await room.refused(room.ann("pray", ability="animism"), "Animism 3", "/check")


async def test_hubris_follows_the_tables_setting(room):
    await room.ann.hero(fear=0)
    await room.gm("table settings", hubris_test="pathos")
    await room.ann("check", ability="kit", dice=[6, 2])
    assert (await room.beat(b.HubrisTested)).die.score == "pathos"


async def test_bad_input(room):
    seen = await room.refused(room.ann("check", ability="wit"), "no hero yet")
    assert {"Roll a hero", "Private Ed"} <= set(seen.controls)
    await room.ann.hero()
    await room.refused(room.ann("check", ability="strenght"), "did you mean Strength?")
    await room.refused(room.ann("check", ability="zzz"), "pick one from the list")
    await room.refused(room.ann("check", ability="wit", character="Privat Ed"), "mean Private Ed?")
    await room.gm("gm mark", character="Private Ed", state="dead")
    seen = await room.refused(room.ann("check", ability="wit"), "is dead", "/gm mark alive")
    assert "Roll a hero" in seen.controls


async def test_deaths_door_still_allows_a_check(room, snapshot):
    await room.ann.hero(wounds=12)
    seen = await room.ann("check", ability="stamina", dice=[1])
    assert seen.footer == snapshot
    assert (await room.rolled()).success


async def test_autocomplete_shows_the_heros_own_numbers(room):
    assert (await room.ann.suggestions("check", "ability", "ki")) == ["Kit · d6 · tools"]
    await room.ann.hero()
    await room.ben.hero("Eteus")
    assert await room.ann.suggestions("check", "ability", "KI") == ["Kit 6 · d6 · tools"]
    assert await room.gm.suggestions("check", "ability", "tool", character="Eteus") == [
        "Kit 2 · d6 · tools"
    ]
    assert len(await room.ann.suggestions("check", "ability")) == 16
    assert await room.ann.suggestions("check", "character") == ["Private Ed"]
    assert await room.gm.suggestions("check", "character", "e") == ["Eteus", "Private Ed"]


async def test_a_card_says_when_someone_else_rolled(room, snapshot):
    await room.ann.hero()
    seen = await room.gm("check", ability="wit", character="ed", dice=[1])
    assert seen.text == snapshot
    # Names are held in memory only: a stranger to this process is shown as a mention.
    await room.restart()
    assert f"Played by <@{room.ann.id}>" in (await room.gm("sheet", character="ed")).text


async def test_users_text_stays_text(room):
    nasty = "@everyone **x** <@1> [a](http://b) '); DROP--"
    await room.ann.hero(name=nasty, notes=f"# {nasty}")
    seen = await room.ann("check", ability="wit", action=nasty, dice=[1])
    assert seen.text.count(nasty.replace("<@1>", "@someone")) == 2
    assert r"\*\*x\*\* @" in seen.message.embeds[0].description
    await room.ann("sheet", public=True)
    await room.ann("roll", dice="d6 # @everyone", faces=[1])
    await room.refused(room.ben("check", ability="wit", character=nasty), "DROP--")
    for body in room.sent():
        assert body["allowed_mentions"] == {"parse": []}
        assert "@everyone" not in str(body.get("embeds")) + str(body.get("content"))


async def test_odds(room):
    await room.ann.hero(blessings=1)
    before = await room.dump()
    assert "Hubris: 16.7%" in (await room.ann("odds", ability="kit")).text
    seen = await room.ann("odds", ability="social")
    assert seen.private
    # Two tries each, at one face in six and at two.
    assert "with /check: 30.6%\nSuccess with /pray: 55.6%" in seen.text
    assert "Success: 83.4%" in (await room.ann("odds", ability="body", edge="advantage")).text
    assert await room.dump() == before


@pytest.mark.parametrize("typed", ["10. x", "3) x", ":skull:", "discord.gg/abc", "-# x", "a.com"])
def test_escaped_text_renders_as_itself(typed):
    html = MarkdownIt("gfm-like").render(escape(typed))
    assert html.replace("\u200b", "") == f"<p>{typed}</p>\n"
    assert not re.search(r"(?<!\\):\w+:|discord\.gg", escape(typed))
