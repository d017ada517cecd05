"""Allies, the party that is called, crowds, duels, Death's Door by the dice, and the forecast."""

import re

import pytest

from bot.cards.core.sizes import rows_on_a_phone
from rules import beats as b
from tests.strategies import SeededDice


def pinged(room):
    return room.sent()[-1]["allowed_mentions"].get("users", [])


async def test_an_ally_fights_changes_sides_and_outlasts_the_battle(room, ford):
    await room.gm("gm foe", name="Wolf", ally=True)
    assert "Allies, unhurt: Wolf" in ford.text
    assert list(ford.options("Attack whom?")) == ["Raider ×2"]
    assert "Wolf" not in await room.ann.suggestions("damage", "target")
    await room.refused(room.ann("attack", target="Wolf"), "an ally")
    await room.refused(room.ann("damage", amount=1, target="Wolf"), "Only a GM")
    await room.refused(room.gm("gm mark", character="Eteus", state="ally"), "is a hero")
    await room.gm("gm mark", character="Raider 2", state="ally")
    assert "Raider 2 is now an ally" in ford.text
    await room.gm.click(ford, "Foes act", dice=[9, 7, 8])
    assert await room.wounds("Raider 1", "Raider 2", "Wolf") == [0, 0, 1]
    await room.gm.confirm("battle end")
    retired = [(await room.stored(n)).retired for n in ("Raider 1", "Raider 2", "Wolf")]
    assert retired == [True, False, False]
    assert "Allies: Raider 2, Wolf" in (await room.ann("party")).text
    exported = await (await room.gm("hero export", character="Wolf")).file()
    await room.gm("hero import", file=("w.json", exported.replace(b"Wolf", b"Dog")))
    assert (b'"ally": true' in exported, (await room.stored("Dog")).ally) == (True, True)


async def test_the_party_is_called_and_the_fight_is_not_lost_before_it_comes(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.person().hero("Achilles", wounds=30)
    board = await room.gm("battle start")
    assert pinged(room) == [room.ann.id, room.ben.id]
    await room.gm("gm foe", name="Lion")
    await room.ann.click(board, "Attack", dice=[18, 18])
    await room.gm.click(board, "Foes act", dice=[2])
    assert "Waiting on Eteus." in board.text
    assert "Eteus's turn" in (await room.ben("recap")).text
    await room.ben.click(board, "Pass")
    assert ("no hero stands" in board.text, await room.roster()) == (True, ["Lion", "Private Ed"])
    await room.ben.confirm("undo")
    await room.ben.click(board, "Attack", dice=[18, 18])
    assert (await room.battle()).round == 2


async def test_only_those_named_are_called_and_nobody_of_over_twenty(room):
    for number in range(21):
        await (player := room.person()).hero(name=f"Hero {number}")
    await room.gm("battle start")
    assert (await room.battle()).called == ()
    await room.gm.confirm("battle end")
    await room.gm("battle start", players="Hero 20")
    assert pinged(room) == [player.id]


async def test_four_against_thirty_fit_a_phone_with_every_heros_turn(room):
    room.spare_dice = SeededDice(5)
    names = ("Eteus", "Achilles", "Alexander", "Alexander in India")
    players = [room.person() for _ in names]
    for player, name in zip(players, names, strict=True):
        await player.hero(name)
    board = await room.gm("battle start", name="The pass")
    await room.gm("gm foe", name="Spearman", count=18)
    await room.gm("gm foe", name="Raider", count=12)
    assert list(board.options("Attack whom?")) == ["Spearman ×18", "Raider ×12"]
    assert await players[0].suggestions("attack", "target") == ["Raider ×12", "Spearman ×18"]
    assert await players[0].suggestions("attack", "target", "spearman 18") == ["Spearman 18"]
    for player in players[:2]:
        await player.click(board, "Attack")
    await players[2]("attack", target="Raider ×12")
    assert (await room.entry()).details.target == (await room.ids_of("Raider 1"))[0]
    await players[3].click(board, "Join")
    await room.gm.click(board, "Foes act")
    assert len(re.findall(r"Spearman ×3 →", board.text)) >= 1
    assert all(f"\n{name} → " in board.text for name in names[:3])
    assert rows_on_a_phone(board.text.splitlines()[2:]) <= 26
    assert len(board.message.components) == 4
    assert (await players[0].click(board, "Whole round")).text.count("d20") >= 12
    await players[3].click(board, "Attack")
    assert all(f"{name} → " in board.text for name in ("Eteus", "Achilles", "Alexander"))
    assert rows_on_a_phone(board.text.splitlines()) <= 35


async def test_a_crowd_is_brought_in_whole(room):
    await room.gm("gm foe", name="Wolf", count=30)
    await room.gm("gm foe", name="Lion")
    tools = await room.gm.click(await room.gm("battle start"), "GM tools")
    page = await room.gm.click(tools, "Bring in")
    assert list(page.options("Bring in")) == ["Lion", "Wolf ×30"]
    await room.gm.pick(page, "Bring in", "Wolf")
    assert len(await room.roster()) == 30


async def test_a_duel_says_so_takes_no_stray_attack_and_names_its_winner(room):
    await room.ann.hero("Achilles")
    await room.ben.hero()
    await (bystander := room.person()).hero("Eteus")
    board = await room.gm("battle start", duel=True, players="Achilles, ed")
    assert (board.title, "Foes act" in board.controls) == ("Duel · Round 1", False)
    await room.ben.click(board, "Join")
    await room.refused(bystander.click(board, "Attack"), "a duel", "Join")
    await room.ann.click(board, "Attack", dice=[2])
    assert "Achilles has won the duel" in board.text
    await room.gm.confirm("battle end", dice=[1, 1])
    assert "Achilles won the duel" in (await room.ann("recap")).text


@pytest.mark.usefixtures("ford")
async def test_deaths_door_is_rolled_for_with_a_reroll_if_the_field_is_held(room):
    await room.gm("battle add", character="ed")
    await room.gm("battle add", character="Eteus")
    await room.gm("damage", amount=20, target="ed", by="Raider 1")
    for name in ("Raider 1", "Raider 2"):
        await room.gm("damage", amount=20, target=name)
    end = await room.gm.confirm("battle end", dice=[1, 1])
    await room.gm.pick(end, "Roll for it", "Private Ed", dice=[5, 3])
    assert await room.wounds("Private Ed") == [8]
    await room.gm.confirm("undo")
    door = await room.gm.click(end, "Death's Door")
    await room.gm.pick(door, "Roll for it", "Private Ed", dice=[5, 4])
    assert ((await room.stored("Private Ed")).dead, len(await room.beats(b.FateTried))) == (True, 2)
    assert "died of wounds dealt by Raider 1" in (await room.ann("recap")).text


async def test_a_forecast_counts_those_who_are_called_and_changes_nothing(room, ford, snapshot):
    tools, before = await room.gm.click(ford, "GM tools"), await room.dump()
    forecast = await room.gm.click(tools, "Forecast")
    assert (forecast.private, await room.dump()) == (True, before)
    assert forecast.text == snapshot
    await room.gm("gm foe", name="Lion", count=3)
    assert (await room.gm.click(tools, "Forecast")).title == "Heroes win 0%"


async def test_the_card_of_new_foes_forecasts_the_party_against_them(room):
    made = await room.gm("gm foe", name="Wolf")
    await room.refused(room.gm.click(made, "Forecast"), "No hero")
    await room.ann.hero("Achilles")
    assert (await room.gm.click(made, "Forecast")).title == "Heroes win 100%"
    assert (await room.stored("Wolf")).wounds == 0


async def test_a_burn_lapses_when_its_target_turns_ally(room, board):
    await room.gm("gm adjust", character="Eteus", what="saved", amount=1)
    typed = await room.ann("attack", [19, 19], target="Raider 1")
    await room.gm("gm mark", character="Raider 1", state="ally")
    assert "Burn" not in board.buttons
    await room.refused(room.ann.click(typed, "Burn"), "the die stands")
    assert await room.wounds("Raider 1") == [0]


async def test_the_heroes_hold_the_field_when_every_enemy_has_turned_ally(room, board):
    await room.ann.click(board, "Join")
    for raider in ("Raider 1", "Raider 2"):
        await room.gm("gm mark", character=raider, state="ally")
    assert "the heroes hold the field" in board.text
    assert "No foes yet" not in board.text
    await room.gm.confirm("undo")
    assert "Attack" in board.buttons
    await room.gm("gm mark", character="Raider 2", state="ally")
    await room.gm.end_battle(dice=[1])
    assert (await room.entry()).details.field_is_held


async def test_an_allys_share_of_the_contest_is_told_and_an_enemys_is_not(room, board):
    await room.ann.click(board, "Join")
    await room.gm("gm foe", name="Wolf", ally=True)
    won = await room.gm("battle contest", [3, 19], leader="Eteus", foe="Raider 1")
    assert re.findall(r"(?:Wins|Gets) (\d)", won.public) == ["5", "3", "2"]
    await room.gm.confirm("undo")
    lost = await room.gm("battle contest", [19, 2], leader="Eteus", foe="Raider 1")
    assert "Gets" not in lost.public


async def test_a_battles_end_lists_the_foes_who_fled_or_yielded(room, board):
    await room.ann.click(board, "Join")
    for page, prompt, foe in (("Foes flee", "Who", "Raider 1"), ("Foes yield", "Who", "Raider 2")):
        tools = await room.gm.click(await room.gm.click(board, "GM tools"), page)
        await room.gm.pick(tools, prompt, foe)
    end = await room.gm.confirm("battle end", [1])
    assert "Fled: Raider 1\nYielded: Raider 2" in end.public


async def test_a_duels_end_names_its_winner(room):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    board = await room.gm("battle start", duel=True, players="Eteus, Private Ed")
    await room.ben.click(board, "Join")
    await room.ann.click(board, "Attack", dice=[1])
    end = await room.gm.confirm("battle end", [1, 1])
    assert "Eteus wins the duel" in end.public


@pytest.mark.usefixtures("board")
async def test_camp_heals_allies_and_no_enemy(room):
    await room.gm("gm foe", name="Wolf", ally=True)
    for foe in ("Wolf", "Raider 1"):
        await room.gm("damage", amount=3, target=foe)
    asked = await room.gm.click(await room.gm("gm screen"), "Make camp")
    camp = await room.gm.click(asked, "Confirm")
    assert await room.wounds("Wolf", "Raider 1") == [0, 3]
    assert "3 wounds" not in camp.public
