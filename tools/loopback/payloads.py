"""The least that discord.py accepts as Discord's objects."""

import itertools
from typing import Any, NamedTuple

Json = dict[str, Any]

APPLICATION_ID = 900_000_000_000_000_001
MANAGE_SERVER = 1 << 5
_LONG_AGO = "2026-01-01T00:00:00+00:00"
_DISCORD_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()


def snowflake(unix_time: float) -> int:
    milliseconds = int(unix_time * 1000) - _DISCORD_EPOCH_MS
    return milliseconds << 22 | next(_serial) % 2**22


def user(user_id: int) -> Json:
    return {"id": str(user_id), "username": "user", "discriminator": "0", "avatar": None}


def application(*, user_installs: bool) -> Json:
    return {
        "id": str(APPLICATION_ID),
        "name": "grunt-bot",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "integration_types_config": {"0": {}, "1": {}} if user_installs else {"0": {}},
    }


def channel(guild_id: int) -> Json:
    return {"id": str(guild_id + 1), "type": 0, "name": "table", "position": 0}


def guild(guild_id: int) -> Json:
    return {
        "id": str(guild_id),
        "name": "guild",
        "roles": [{"id": str(guild_id), "name": "@everyone"}],
        "channels": [channel(guild_id)],
        "member_count": 1,
        "unavailable": False,
    }


def message(message_id: int) -> Json:
    return {
        "id": str(message_id),
        "channel_id": "1",
        "type": 0,
        "content": "",
        "author": user(APPLICATION_ID),
        "timestamp": _LONG_AGO,
    }


class Upload(NamedTuple):
    """A file that the stand-in holds, as the value of an option."""

    name: str
    url: str
    size: int


def command(name: str, options: Json, focused: str = "") -> Json:
    types = {str: 3, int: 4, bool: 5, Upload: 11}
    root, *sub = name.split()
    given: list[Json] = []
    attachments: Json = {}
    for option, value in options.items():
        given.append(
            {
                "name": option,
                "type": types[type(value)],
                "value": value,
                "focused": option == focused,
            }
        )
        if isinstance(value, Upload):
            given[-1]["value"] = number = str(len(attachments) + 1)
            urls = {"url": value.url, "proxy_url": value.url}
            attachments[number] = {"id": number, "filename": value.name, "size": value.size, **urls}
    nested = [{"name": sub[0], "type": 1, "options": given}] if sub else given
    resolved = {"resolved": {"attachments": attachments}} if attachments else {}
    return {"id": "1", "type": 1, "name": root, "options": nested, **resolved}


def interaction(number: int, kind: int, data: Json, guild_id: int, user_id: int, gm: bool) -> Json:
    return {
        "id": str(number),
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "token": f"interaction-token-{number}",
        "version": 1,
        "guild_id": str(guild_id),
        "channel": channel(guild_id),
        "authorizing_integration_owners": {"0": str(guild_id)},
        "member": {
            "user": user(user_id),
            "roles": [],
            "joined_at": _LONG_AGO,
            "flags": 0,
            "permissions": str(MANAGE_SERVER if gm else 0),
        },
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    }
