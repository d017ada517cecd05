"""What the recap, the chronicle and the log make of an episode."""

from datetime import timedelta

import pytest

from rules.dice import SeededDice
from tests.episodes.table import ENDS, TOLL, battle, begin, file_of, game, press, stop, take
from tests.story.pages import chronicle_of

CAMPS = "".join(
    [
        file_of(
            camp="""
chapter = "The road"
again = "Another fire, on day {day}."
also = [{ if = "day = 2", text = "It rains." }]
effects = { count = { day = 1, grudge = "d20" }, items = { Drachmas = 5 }, repeat = true }
choices = [{ label = "March", to = "camp" }, { label = "Arrive", to = "sea" }]
offers = [
  { label = "Sleep", effects = { heal = 1 } },
  { label = "Sing", text = "**{hero} sings**, and *{hero}\\nhums*." },
  { label = "Buy a blade", cost = { Drachmas = 3 }, effects.weapon = {name="Kopis", damage=9} },
  { label = "Hire him", effects = { allies = ["thug"], deed = "Made a friend" } },
  { label = "Dare", check = { ability = "kit" }, effects = { flags = ["bold"] } },
]""",
            sea='chapter = "The sea"\nend = "victory"',
        ),
        "[counters.day]\n[counters.grudge]\n",
    ]
)


@pytest.fixture(autouse=True)
async def hero(room):
    room.spare_dice = SeededDice(1)
    await room.ann.hero("Eteus")


async def camp(room, *offers):
    for offer in offers:
        await take(room.ann, offer)
    await press(room.ann, "March")


async def test_a_march_is_told_by_its_chapters_and_by_what_was_new_each_night(room):
    await begin(room, CAMPS, room.ann)
    await camp(room, "Sleep", "Sing")
    await camp(room, "Sleep", "Sing", "Buy a blade")
    await camp(room, "Sleep", "Sing", "Hire him")
    await press(room.ann, "Arrive")
    page, recap = await chronicle_of(room.ann), (await room.ann("recap")).text
    assert page.html.count('<h3 class="part"') == 2
    assert {f"#{tag['id']}" for name, tag in page.tags if name == "h3" and "id" in tag} <= {
        tag["href"] for name, tag in page.tags if name == "a"
    }
    counts = [page.text.count(words) for words in ("Another fire", "It rains", "sings", "Sleep")]
    assert counts == [1, 1, 1, 0]
    for told in (page.text, recap):
        assert "Eteus chose “Buy a blade”, paid 3 Drachmas and gained Kopis." in told
        assert "A deed for Eteus: “Made a friend”." in told
        assert "The sea" in told
    assert "Sing" not in recap


async def test_a_heros_name_is_plain_text_inside_an_authors_bold_and_italics(room):
    await room.ann.hero("Eteus", name="*Ka_l_e** <i>")
    await begin(room, CAMPS, room.ann)
    await take(room.ann, "Sing")
    name = "*Ka_l_e** &lt;i&gt;"
    assert f"<b>{name} sings</b>, and <i>{name}<br>hums</i>." in (await chronicle_of(room.ann)).html


async def test_hubris_in_an_offer_is_told_by_its_label_and_its_check_is_a_roll(room):
    await room.ann.hero("Private Ed")
    await begin(room, CAMPS, room.ann)
    await take(room.ann, "Dare", dice=[6, 2])
    recap = await room.ann("recap")
    assert "Hubris (“Dare”)" in recap.text
    assert "1 roll" in recap.text


async def test_weeks_put_aside_are_no_session_and_a_battle_called_off_is_not_still_fought(room):
    await begin(room, TOLL, room.ann)
    await press(room.ann, "Cut the rope")
    await press(room.ann, "Attack")
    room.now += timedelta(days=2)
    await stop(room.ann, "Put it aside")
    first = (await room.ann("recap", session=1)).text
    assert "called off in round" in first
    room.now += timedelta(weeks=3)
    await room.ann.pick(await press(room.ann, "Play now"), "Go on with", "The toll")
    await press(room.ann, "Join")
    await press(room.ann, "Begin")
    await press(room.ann, "Attack")
    page = await chronicle_of(room.ann)
    assert "2 sessions" in page.text
    assert "The toll was put aside at “The rope is down”." in page.text
    assert "The toll was taken up again." in page.text_of("session-2")
    assert (page.text.count("called off"), page.text.count("Still fighting")) == (1, 1)


@pytest.mark.parametrize(
    ("dice", "told"), [([1], "Eteus faced Death's Door, and lived."), ([6], "Eteus died")]
)
async def test_face_it_is_told(room, dice, told):
    await begin(room, battle(), room.ann)
    await room.gm("damage", amount=14, target="Eteus")
    await press(room.ann, "Face it", dice=dice)
    assert told in (await room.ann("recap")).text
    assert told in (await chronicle_of(room.ann)).text


async def test_a_hero_who_is_spared_is_told(room):
    await begin(
        room, file_of(dread='effects = { madness = 7 }\nnext = "won"', won=ENDS["won"]), room.ann
    )
    await stop(room.ann, "Put it aside")
    assert "Eteus was spared" in (await room.ann("recap")).text


async def test_the_log_names_an_offers_taker_and_shows_no_hidden_counter_or_flag(room):
    await begin(room, CAMPS, room.ann, dice=[17])
    await take(room.ann, "Sleep")
    shown = (await room.ann("log")).text
    assert "An offer is taken · Sleep · Eteus" in shown
    assert (await game(room)).story.counters == (1, 17)
    assert not any(secret in shown for secret in ("grudge", " 17", "d20", "bold"))


async def test_a_player_who_undoes_an_offer_gets_no_file_of_its_ally(room):
    await begin(room, CAMPS, room.ann)
    await take(room.ann, "Hire him")
    question = await room.ann("undo")
    assert "as a file" not in question.text
    answer = await room.ann.click(question, "Confirm")
    assert not answer.message.attachments
    assert ((await game(room)).allies, (await room.stored("Eteus")).deeds) == ((), 0)
