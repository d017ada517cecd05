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


def thread(
    thread_id: int,
    parent_id: int,
    *,
    archived: bool = False,
    locked: bool = False,
    private: bool = False,
) -> Json:
    return {
        "id": str(thread_id),
        "type": 12 if private else 11,
        "name": "thread",
        "parent_id": str(parent_id),
        "owner_id": "1",
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": {
            "archived": archived,
            "locked": locked,
            "auto_archive_duration": 60,
            "archive_timestamp": _LONG_AGO,
        },
    }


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


class Member(NamedTuple):
    """As the value of an option."""

    id: int


class Channel(NamedTuple):
    """As the value of an option."""

    id: int


class Role(NamedTuple):
    """As the value of an option."""

    id: int


def command(name: str, options: Json, focused: str = "") -> Json:
    types = {str: 3, int: 4, bool: 5, Member: 6, Channel: 7, Role: 8, Upload: 11}
    root, *sub = name.split()
    given: list[Json] = []
    resolved: Json = {}
    for option, value in options.items():
        given.append(
            {
                "name": option,
                "type": types[type(value)],
                "value": value,
                "focused": option == focused,
            }
        )
        if isinstance(value, Upload | Member | Channel | Role):
            given[-1]["value"] = key = str(len(given) if isinstance(value, Upload) else value.id)
            for kind, found in _resolve(key, value).items():
                resolved.setdefault(kind, {})[key] = found
    nested = [{"name": sub[0], "type": 1, "options": given}] if sub else given
    data = {"id": "1", "type": 1, "name": root, "options": nested}
    return data | {"resolved": resolved} if resolved else data


def _resolve(key: str, value: Upload | Member | Channel | Role) -> Json:
    if isinstance(value, Member):
        member = {"roles": [], "joined_at": _LONG_AGO, "flags": 0}
        return {"users": user(value.id), "members": member}
    if isinstance(value, Channel):
        return {"channels": {"id": key, "type": 0, "name": "table", "permissions": "0"}}
    if isinstance(value, Role):
        return {"roles": {"id": key, "name": "role"}}
    urls = {"url": value.url, "proxy_url": value.url}
    return {"attachments": {"id": key, "filename": value.name, "size": value.size, **urls}}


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
        "app_permissions": "0",
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    }
