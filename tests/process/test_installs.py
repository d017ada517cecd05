"""The app installed on a user, against a real process."""

import pytest

from tests.process.forked import BotProcess


@pytest.mark.parametrize("switched_on", [False, True])
async def test_user_installs_are_declared_only_when_switched_on(discord, tmp_path, switched_on):
    discord.user_installs = switched_on
    async with BotProcess(discord, tmp_path):
        declared = {c["name"]: (c["contexts"], c["integration_types"]) for c in discord.commands}
    outside = ([0, 1, 2], [0, 1]) if switched_on else ([0, 1], [0])
    assert {
        name: where for name, where in declared.items() if where != ([0], [0])
    } == dict.fromkeys(["help", "roll", "rules"], outside)
