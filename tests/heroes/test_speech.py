"""/say."""

import pytest

from tests.episodes.table import check, gather
from tests.pictures import picture
from tests.story.pages import chronicle_of


async def test_speech_is_under_the_heros_name_and_face_and_in_the_chronicle(room):
    await room.ann.hero("Eteus")
    await room.ann("hero portrait", file=("face.png", picture()))
    words = "@everyone **Hold** <b>the ford</b>, see https://example.com"
    said = await room.ann("say", text=words)
    assert (said.title, said.private, (await room.entry()).text) == ("Eteus", False, words)
    assert words in said.text
    assert said.message.embeds[0].thumbnail.url
    assert room.sent()[-1]["allowed_mentions"]["parse"] == []
    assert f"Eteus: “{words}”" in (await chronicle_of(room.ben)).text


async def test_speech_ends_no_burn_stales_no_question_and_is_undone_out_of_order(room):
    await room.ann.hero(saved=1)
    failure = await room.ann("check", ability="wit", dice=[6])
    said = await room.ann("say", text="No, wait.")
    await room.ann.click(failure, "Burn", dice=[1])
    question = await room.ann("undo", entry=said.number)
    await room.ann("say", text="Forget it.")
    await room.ann.click(question, "Confirm")
    assert "No, wait" not in (await chronicle_of(room.ann)).text
    assert "undone" in said.message.content


async def test_a_gm_speaks_for_anyone_and_a_hidden_foe_is_then_met(room):
    await room.ann.hero(dead=True)
    await room.refused(room.ann("say", text="Boo."), "dead")
    await room.gm("say", text="Avenge me.", character="ed")
    await room.gm("gm foe", name="Envoy", body=9)
    await room.gm("say", text="Kneel.", character="Envoy")
    assert "Envoy: “Kneel.”" in (await chronicle_of(room.ben)).text


@pytest.mark.parametrize(
    ("text", "whose", "words"),
    [
        ("\u200b", "ed", "no words"),
        ("a" * 1501, "ed", "1,500"),
        ("Mine.", "Eteus", "not your hero"),
    ],
    ids=["empty", "long", "another's"],
)
async def test_speech_that_is_refused_is_given_back(room, text, whose, words):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    refusal = await room.refused(room.ann("say", text=text, character=whose), words)
    assert await refusal.file() == text.encode()


@pytest.mark.parametrize("name", ["The *innkeeper*", "Old man", "Guard"])
async def test_a_gm_speaks_under_any_name_and_no_foe_is_made_or_met(room, name):
    await room.gm("gm foe", name="Old man of the sea", body=9)
    await room.gm("gm foe", name="Guard", body=9, count=2)
    characters = await room.rows("characters")
    said = await room.gm("say", text="No rooms.\nTry the stable.", character=name)
    assert (said.title, said.private) == (name, False)
    assert await room.rows("characters") == characters
    assert f"Speech · {name}" in (await room.ben("log")).text
    assert f"{name}: “No rooms." in (await chronicle_of(room.ben)).text
    await room.refused(room.ben("say", text="Yes there are.", character=name), "Nobody here")

    await room.gm.confirm("privacy erase")
    assert name not in str(await room.dump()) + (await room.ben("log")).text


async def test_speech_under_any_name_can_be_undone(room):
    said = await room.gm("say", text="No rooms.", character="Innkeeper")
    await room.gm.confirm("undo")
    assert "undone" in said.message.content


async def test_in_an_episodes_channel_the_hero_who_is_in_it_speaks(room):
    await room.ann.hero("Eteus")
    await gather(room, check(), room.ann)
    await room.ann.hero()
    assert (await room.ann("say", text="Onward.")).title == "Eteus"
    elsewhere = room.ann.at(room.guild.create_text_channel("aside"))
    assert (await elsewhere("say", text="At ease.")).title == "Private Ed"
