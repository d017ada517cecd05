import pytest

from bot.cards.matches.matches import MATCH_LINES
from rules import Score
from rules.beats import last_roll
from rules.matches import FORMS
from tests.any_control import use
from tests.stored import outcome


async def against_a_foe(room, form="chase", **hero):
    await room.ann.hero("Eteus", **hero)
    await room.gm("gm foe", name="Wolf", body=9)
    return await room.gm("versus", form=form, against="Wolf", character="Eteus")


@pytest.mark.parametrize("form", FORMS)
async def test_each_form_is_played_to_its_end(room, form, snapshot):
    await room.ann.hero("Alexander", knit=5, wit=5, social=5)
    await room.ben.hero()
    named = {"ability": "stamina"} if form == "test" else {}
    card = await room.ann("versus", form=form, against="ed", stakes="the last horse", **named)
    assert room.sent()[-1]["allowed_mentions"]["users"] == [room.ben.id]
    score = FORMS[form].score or Score.STAMINA
    await room.ann.click(card, "Roll", dice=[2])
    await room.ben.click(card, "Roll", dice=[19 if score.sides == 20 else 6])
    assert (await room.rolled()).score is score
    assert (await outcome(room, card)).winner == (await room.ids_of("Alexander"))[0]
    assert any(line in card.public for line in MATCH_LINES[form]["win"])
    assert card.public == snapshot


async def test_the_worked_chase_takes_one_click_an_exchange(room, snapshot):
    card = await against_a_foe(room)
    for dice in ([5, 7], [15, 4], [2, 12]):
        await room.ann.click(card, "Roll", dice=dice)
        assert card.public == snapshot
    assert (await outcome(room, card)).leads.leads == (6, 1, 12)
    assert len(room.channel.history()) == 2
    assert (await room.stored("Eteus")).deeds == 0


async def test_a_burn_after_a_restart_turns_a_finished_match(room):
    card = await against_a_foe(room, saved=1)
    await room.ann.click(card, "Roll", dice=[15, 1])
    eteus, wolf = await room.ids_of("Eteus", "Wolf")
    assert (await outcome(room, card)).winner == wolf
    await room.refused(use(room.ann, f"match.roll:{card.number}:2:0"), "is over")
    await room.restart()
    await room.ann.click(card, "Burn", dice=[2])
    assert not (await outcome(room, card)).over
    await room.ann.click(card, "Roll", dice=[5, 18])
    assert (await outcome(room, card)).winner == eteus


async def test_a_burn_lapses_once_the_rival_rolls_again(room):
    await room.ann.hero("Eteus", saved=2)
    await room.ben.hero()
    card = await room.ann("versus", form="bout", against="ed")
    await room.ann.click(card, "Roll", dice=[15])
    burn = card.control("Burn")[1]["custom_id"]
    card = await use(room.ann, burn.rpartition(":")[0] + ":0")  # it had not shown the die
    await room.refused(use(room.ann, "burn:4"), "match's card")
    await room.ben.click(card, "Roll", dice=[8])
    await room.ben.click(card, "Roll", dice=[8])
    await room.refused(use(room.ann, burn), "no burn on offer")
    assert (await room.stored("Eteus")).saved == 2


async def test_a_foe_that_challenges_rolls_first_and_burns_once(room):
    await room.ann.hero("Eteus")
    await room.gm.hero(name="Wolf", kind="foe", saved=2)
    card = await room.gm("versus", form="bout", against="Eteus", character="Wolf")
    await room.ann.click(card, "Roll", dice=[15, 16, 12])
    assert [die.face for die in (await room.entry(4)).dice] == [15, 16]
    assert ((await room.stored("Wolf")).saved, (await outcome(room, card)).leads.leads) == (
        1,
        (-1,),
    )
    assert "Burn" not in card.controls
    assert "against 9" not in card.public


async def test_a_prayer_and_a_gms_roll_for_the_absent(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    card = await room.ann("versus", form="insults", against="Eteus")
    await room.refused(room.ben.click(card, "Pray"), "press Roll")
    await room.ann.click(card, "Pray", dice=[6])
    await room.gm.pick(card, "GM: roll", "Eteus", dice=[5])
    assert (await outcome(room, card)).leads.leads == (1,)
    assert (await room.stored("Private Ed")).pathos_earned == 1


async def test_a_roll_that_can_doom_asks_first(room):
    await room.ann.hero(madness=6)
    await room.ben.hero("Eteus")
    card = await room.ann("versus", form="test", against="Eteus", ability="pathos")
    await room.ann.click(await room.ann.click(card, "Roll"), "Confirm", dice=[1, 2])
    assert card.title.endswith("1 doomed")


async def test_conceding_and_undoing(room):
    card = await against_a_foe(room)
    await room.ann.click(card, "Roll", dice=[12, 9])
    await room.gm.pick(await room.gm.click(card, "Concede"), "Concede for", "Wolf")
    assert (card.title, card.controls) == ("Eteus wins · Chase", {})
    await room.gm.confirm("undo")
    await room.ann.click(card, "Concede")
    assert card.title == "Wolf wins · Chase"
    await room.gm.confirm("undo", entry=3)
    assert [row["undone"] for row in await room.rows("entries") if row["kind"] == "check"] == [
        True,
        True,
    ]
    assert not card.controls


async def test_an_overreach_redraws_the_match(room):
    card = await against_a_foe(room, saved=1)
    await room.ann.click(card, "Roll", dice=[15, 8])
    menu = await room.gm.click(card, "Overreach")
    await room.gm.pick(menu, "Pick a failure", "Eteus")
    await room.gm.click(menu, "2 curses")
    assert card.buttons == ["Roll", "Roll it out", "Concede"]
    assert last_roll((await room.entry(4)).beats).face == 15


async def test_bad_input(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.ben.hero("Alexander", dead=True)
    await room.gm("gm foe", name="Wolf", body=9)
    for options, words in (
        ({"ability": "wit", "their_ability": "body"}, "same die"),
        ({"against": "ed"}, "name a rival"),
        ({"against": "Alexander"}, "is dead"),
        ({"against": "Wolf"}, "Nobody here"),
        ({"goal": 31}, "1 to 30"),
        ({"goal": 0}, "1 to 30"),
        ({"form": "test"}, "ability option"),
    ):
        await room.refused(
            room.ann("versus", **{"form": "bout", "against": "Eteus", **options}), words
        )
    card = await room.ann("versus", form="bout", against="Eteus")
    first = card.control("Roll")[1]["custom_id"]
    await room.refused(room.person().click(card, "Roll"), "No hero of yours")
    await room.ann.click(card, "Roll", dice=[9])
    await room.refused(room.ann.click(card, "Roll"), "You have rolled")
    await room.ben.click(card, "Roll", dice=[13])
    await room.refused(use(room.ben, first), "Exchange 1 has been rolled")


def test_every_form_has_narration_of_its_own():
    assert set(MATCH_LINES) == set(FORMS)
    assert all(set(moments) == {"gain", "loss", "win", "draw"} for moments in MATCH_LINES.values())
    lines = [line for form in MATCH_LINES.values() for some in form.values() for line in some]
    assert len(lines) == len(set(lines))


@pytest.mark.parametrize(
    ("first", "told"),
    [
        ([5, 7], "Eteus wins, ahead by 6 when the 10 exchanges ran out."),
        ([12, 3], "Wolf wins, ahead by 5 when the 10 exchanges ran out."),
        ([12, 8], "A draw: level when the 10 exchanges ran out."),
    ],
)
async def test_a_match_that_goes_the_distance_says_who_won_and_why(room, first, told):
    card = await against_a_foe(room)
    assert "first to lead by 8, or ahead after 10 exchanges" in card.public
    await room.ann.click(card, "Roll it out", dice=[*first, *[12, 8] * 9])
    assert told in card.public
    assert card.public.lower().count("the bot") == 1
