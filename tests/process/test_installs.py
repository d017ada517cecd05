"""The app installed on a user, against a real process."""

import pytest

from tools.loopback.process import BotProcess
from tools.loopback.standin import PLAYER


@pytest.mark.parametrize("switched_on", [False, True])
async def test_user_installs_are_declared_only_when_switched_on(discord, tmp_path, switched_on):
    discord.user_installs = switched_on
    async with BotProcess(discord, tmp_path):
        declared = {c["name"]: (c["contexts"], c["integration_types"]) for c in discord.commands}
    outside = ([0, 1, 2], [0, 1]) if switched_on else ([0, 1], [0])
    assert {
        name: where for name, where in declared.items() if where != ([0], [0])
    } == dict.fromkeys(["help", "roll", "rules"], outside)


@pytest.mark.usefixtures("bot")
async def test_a_server_with_only_a_users_install_stores_nothing(discord, sql):
    async def ask(exchange):
        exchange.payload["authorizing_integration_owners"] = {"1": str(PLAYER)}
        return await discord.ask(exchange)

    roll = await ask(discord.command("roll", {"dice": "3#d1"}))
    again = await ask(discord.click(roll.control("Roll again")))
    assert "Totals 1, 1, 1" in again.text
    assert "needs a server" in (await ask(discord.click("pregen:Eteus"))).text
    assert sql("SELECT count(*) FROM guilds") == [(0,)]
