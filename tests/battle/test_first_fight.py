"""A new group's first five minutes."""

import re


async def test_help_shows_a_player_three_things_and_a_gm_five(room, snapshot):
    cards = [await person("help") for person in (room.ann, room.gm)]
    assert [len(re.findall(r"^\d\. ", card.text, re.MULTILINE)) for card in cards] == [3, 5]
    assert ["A first fight" in card.buttons for card in cards] == [False, True]
    more = await room.ann.click(cards[0], "More")
    commands = {command.name for command in room.env.bot.tree.get_commands()} - {"help"}
    assert set(re.findall(r"/(\w+)", more.text)) == commands
    assert [card.text for card in (*cards, more)] == snapshot


async def test_one_command_and_a_few_clicks_get_an_empty_server_rolling(room):
    fight = await room.gm.click(await room.gm("help"), "A first fight")
    assert not fight.private
    for player in (room.ann, room.ben):
        await player.click(fight, "Eteus")
    await room.refused(room.ann.click(fight, "Achilles"), "press Attack")
    assert await room.roster() == ["Raider 1", "Raider 2", "Raider 3", "Eteus", "Eteus 2"]
    assert "13/13 Eteus 2" in fight.text
    await room.ann.click(fight, "Attack", dice=[8])
    answered = await room.ben.click(fight, "Attack", dice=[7, 15, 15])
    assert await room.wounds("Raider 1") == [9]
    assert answered.title.startswith("Round 2")
    await room.refused(room.gm.click(await room.gm("help"), "A first fight"), "under way")


async def test_a_table_that_names_its_damage_gets_its_own_kind_of_battle(room):
    await room.gm("table settings", damage="named")
    fight = await room.gm.click(await room.gm("help"), "A first fight")
    await room.ann.click(fight, "Alexander")
    await room.ann.click(fight, "Attack", dice=[5])
    assert "Damage" in fight.buttons
