"""A PostgreSQL URL as hosts hand it out, in libpq's words, made into asyncpg's arguments."""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

_CONNECT_SECONDS = 10
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# asyncpg reads these from a connection string, but does not take them as arguments.
_IN_DSN = (
    *_FILES,
    "sslmode",
    "sslpassword",
    "sslnegotiation",
    "ssl_min_protocol_version",
    "ssl_max_protocol_version",
    "dbname",
    "application_name",
    "options",
)
# SQLAlchemy passes these on as they are.
_AS_ARGUMENTS = (
    "host",
    "port",
    "user",
    "password",
    "passfile",
    "database",
    "service",
    "ssl",
    "direct_tls",
    "target_session_attrs",
    "krbsrvname",
    "gsslib",
    "timeout",
    "command_timeout",
    "prepared_statement_cache_size",
)
# asyncpg has no such settings.
_PROTECTIONS = ("channel_binding", "gssencmode")
_IGNORED = (
    *_PROTECTIONS,
    "client_encoding",
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "pgbouncer",
    "sslcompression",
    "sslsni",
    "tcp_user_timeout",
)


def for_asyncpg(url: URL) -> tuple[URL, dict[str, Any]]:
    """The URL and the `connect_args` for an engine. A ValueError says what is wrong."""
    given = {name: values[-1] for name, values in url.normalized_query.items()}
    for name in given:
        if name not in (*_IN_DSN, *_AS_ARGUMENTS, *_IGNORED, "connect_timeout"):
            raise ValueError(f"has a parameter that the bot does not know, {name}")
    seconds = given.get("connect_timeout", "0")
    if not seconds.isdecimal():
        raise ValueError("has a connect_timeout that is not a number of seconds")
    arguments: dict[str, Any] = {"timeout": int(seconds) or _CONNECT_SECONDS}

    if given.get("sslrootcert") == "system":
        del given["sslrootcert"]
        arguments["ssl"] = ssl.create_default_context()
    for name in _FILES:
        if name in given and not Path(given[name]).is_file():
            raise ValueError(f"has {name}={given[name]}, and there is no such file")
    if "ssl" in arguments and "sslcert" in given:
        try:
            arguments["ssl"].load_cert_chain(
                given["sslcert"], given.get("sslkey"), given.get("sslpassword", "")
            )
        except OSError:
            raise ValueError("has an sslcert or sslkey that cannot be read") from None

    if in_dsn := {name: given[name] for name in _IN_DSN if name in given}:
        arguments["dsn"] = f"postgresql://?{urlencode(in_dsn)}"
    return url.difference_update_query(set(url.query) - set(_AS_ARGUMENTS)), arguments


def unmet_requirements(url: URL) -> list[str]:
    """Protections that the URL insists on, and that asyncpg cannot give."""
    return [name for name in _PROTECTIONS if url.query.get(name) == "require"]
