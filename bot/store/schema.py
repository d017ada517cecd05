"""The tables. A change here needs a new migration; a test holds the two together."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite only counts up, and never reuses an id, for a key that is declared INTEGER.
_ID = BigInteger().with_variant(Integer(), "sqlite")


def _guild_id(*, primary_key: bool = False) -> Column[int]:
    return Column(
        "guild_id", BigInteger, ForeignKey("guilds.id"), nullable=False, primary_key=primary_key
    )


def _campaign_id() -> Column[int]:
    """Counted in each guild. What release 1.0.0 stored is in campaign 0."""
    return Column("campaign_id", Integer, nullable=False, server_default="0")


# Times are whole seconds since 1970, which both databases read alike.
guilds = Table(
    "guilds",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("last_entry", Integer, nullable=False),
    Column("settings", JSON, nullable=False),
    # See campaigns.py. They are here so that one row tells a command where it is.
    Column("campaigns", JSON(none_as_null=True)),
    # See presence.py.
    Column("has_bot_user", Boolean, nullable=False, server_default=false()),
    Column("seconds_removed", Integer),
)

characters = Table(
    "characters",
    metadata,
    Column("id", _ID, primary_key=True),
    _guild_id(),
    _campaign_id(),
    Column("owner_id", BigInteger),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("sheet", JSON, nullable=False),
    Column("hidden", Boolean, nullable=False, server_default=false()),
    Column("away", Text),
    Index(None, "guild_id", "campaign_id", "name_key"),
    Index(None, "guild_id", "campaign_id", "owner_id"),
    Index(None, "guild_id", "campaign_id", "status", "name_key"),
    sqlite_autoincrement=True,
)

# `user_id` is whoever uploaded it, who need not be the character's player.
portraits = Table(
    "portraits",
    metadata,
    _guild_id(primary_key=True),
    _campaign_id(),
    Column("character_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, nullable=False),
    Column("image", LargeBinary, nullable=False),
)

choices = Table(
    "choices",
    metadata,
    Column("id", _ID, primary_key=True),
    _guild_id(),
    _campaign_id(),
    Column("user_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("character_id", BigInteger, nullable=False),
    Index(None, "guild_id", "user_id", "channel_id"),
    sqlite_autoincrement=True,
)

battles = Table(
    "battles",
    metadata,
    Column("id", _ID, primary_key=True),
    _guild_id(),
    _campaign_id(),
    Column("channel_id", BigInteger, nullable=False),
    Column("over", Boolean, nullable=False),
    Column("state", JSON, nullable=False),
    Index(None, "guild_id", "over"),
    sqlite_autoincrement=True,
)

# Each is known by the number of the entry that stored it. See episode_files.py.
episode_files = Table(
    "episode_files",
    metadata,
    _guild_id(primary_key=True),
    _campaign_id(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger),
    Column("title", Text, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("is_open", Boolean, nullable=False),
    Column("digest", Text, nullable=False),
    # Null if it is in `shipped_texts`. It comes last, so that SQLite reads the rest without it.
    Column("text", Text),
)

# The episodes that a release came with and that a game began from, once for all guilds.
shipped_texts = Table(
    "shipped_texts",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

playthroughs = Table(
    "playthroughs",
    metadata,
    _guild_id(primary_key=True),
    _campaign_id(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("file", Integer, nullable=False),
    Column("over", Boolean, nullable=False),
    Column("state", JSON, nullable=False),
    Index(None, "guild_id", "over"),
)

# An entry's changes are in `touches`, with a row for each character, battle or playthrough.
entries = Table(
    "entries",
    metadata,
    _guild_id(primary_key=True),
    _campaign_id(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("user_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("interaction_id", BigInteger),
    Column("parent", Integer),
    Column("secret", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("text", Text, nullable=False),
    Column("details", JSON, nullable=False),
    Column("parts", JSON, nullable=False),
    Index(None, "interaction_id", unique=True),
    Index(None, "guild_id", "campaign_id", "number"),
    Index(None, "guild_id", "campaign_id", "user_id", "number"),
    Index(None, "guild_id", "campaign_id", "parent"),
    Index(None, "guild_id", "campaign_id", "kind", "number"),
    Index(None, "guild_id", "campaign_id", "at", "number"),
)

touches = Table(
    "touches",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    _campaign_id(),
    Column("entry", Integer, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("subject_id", BigInteger, primary_key=True),
    Column("changes", JSON, nullable=False),
    ForeignKeyConstraint(["guild_id", "entry"], ["entries.guild_id", "entries.number"]),
    Index(None, "guild_id", "subject", "subject_id", "entry"),
)

drafts = Table(
    "drafts",
    metadata,
    Column("id", _ID, primary_key=True),
    _guild_id(),
    _campaign_id(),
    Column("user_id", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("body", JSON, nullable=False),
    Index(None, "guild_id", "user_id"),
    sqlite_autoincrement=True,
)

shared_cards = Table(
    "shared_cards",
    metadata,
    _guild_id(primary_key=True),
    _campaign_id(),
    Column("kind", Text, primary_key=True),
    Column("subject_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
)

# See deadlines.py.
deadlines = Table(
    "deadlines",
    metadata,
    _guild_id(primary_key=True),
    _campaign_id(),
    Column("kind", Text, primary_key=True),
    Column("subject_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("set_at", BigInteger, nullable=False),
    Column("due_at", BigInteger),
    Column("wake_at", BigInteger),
    Column("has_moved", Boolean, nullable=False),
    Index(None, "set_at"),
    Index(None, "wake_at"),
)

# See unshown.py.
unshown_plays = Table(
    "unshown_plays",
    metadata,
    _guild_id(primary_key=True),
    _campaign_id(),
    Column("kind", Text, primary_key=True),
    Column("subject_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("first_entry", Integer, nullable=False),
    Column("retry_at", BigInteger, nullable=False),
)

# Erasures that have begun. They go a slice at a time, and on from here after a crash.
erasures = Table(
    "erasures",
    metadata,
    Column("id", _ID, primary_key=True),
    _guild_id(),
    _campaign_id(),
    # With no user, all of the campaign goes.
    Column("user_id", BigInteger),
    # The entries below this number are still to do.
    Column("below", Integer, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    sqlite_autoincrement=True,
)

# Every table that holds a part of a campaign, each after those that it refers to.
CAMPAIGN_TABLES = (
    characters,
    portraits,
    choices,
    battles,
    episode_files,
    playthroughs,
    entries,
    touches,
    drafts,
    shared_cards,
    deadlines,
    unshown_plays,
)
