"""discord.py's private attributes, on its real objects. These fail if a new version moves them."""

import discord
import pytest

from bot.reply import internals
from bot.reply.nicknames import Nicknames
from tools.loopback import payloads

GUILD, USER, ROLE = 1000, 7, 55


@pytest.fixture
def client():
    client = discord.Client(intents=discord.Intents(guilds=True))
    state = client._connection
    state.user = discord.ClientUser(state=state, data=payloads.user(payloads.APPLICATION_ID))
    return client


def interaction_of(client, **changes):
    data = payloads.interaction(1, 2, payloads.command("roll", {}), GUILD, USER, gm=False)
    data["member"]["roles"] = [str(ROLE)]
    return discord.Interaction(data=data | changes, state=client._connection)


def test_a_members_roles_are_known_though_none_is_cached(client):
    assert internals.role_ids(interaction_of(client).user) == {GUILD, ROLE}


@pytest.mark.parametrize(
    ("owners", "is_only_a_users"),
    [({"0": GUILD}, False), ({"0": GUILD, "1": 8}, False), ({"1": 8}, True), ({}, False)],
)
def test_a_users_own_install_is_told_from_a_servers(client, owners, is_only_a_users):
    interaction = interaction_of(client, authorizing_integration_owners=owners)
    assert internals.is_only_a_users_install(interaction) is is_only_a_users


def test_an_upload_in_a_form_becomes_an_attachment(client):
    data = {"id": "1", "filename": "a.png", "size": 3, "url": "u", "proxy_url": "u"}
    attachment = internals.attachment(interaction_of(client), data)
    assert (attachment.url, attachment.size) == ("u", 3)


def test_a_server_is_taken_out_of_the_cache(client):
    guild = client._connection._add_guild_from_data(payloads.guild(GUILD))
    assert client.get_guild(GUILD) is guild
    internals.forget_guild(client, guild)
    assert client.get_guild(GUILD) is None


def test_a_channel_that_the_bot_cannot_see_has_no_name(client):
    hidden = payloads.channel(GUILD) | {"id": "2000", "name": "___hidden___"}
    data = payloads.guild(GUILD) | {"channels": [payloads.channel(GUILD), hidden]}
    client._connection._add_guild_from_data(data)
    name_of = Nicknames(client).in_guild(GUILD)
    assert (name_of("#", GUILD + 1), name_of("#", 2000)) == ("table", None)
