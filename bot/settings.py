"""What the operator sets, in the environment or in .env."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, HttpUrl, SecretStr, UrlConstraints, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

HOW_TO_LOG_IN = (
    "make an application at https://discord.com/developers/applications, press Bot, then "
    "Reset Token, and put the token in .env as DISCORD_TOKEN=..."
)

# Short enough for both to fit on any card that shows them.
_Link = Annotated[HttpUrl, UrlConstraints(max_length=300)]


def _numbers(value: object) -> object:
    if isinstance(value, str):
        return value.strip("[] ").replace(",", " ").split()
    return value


class Environment(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default="sqlite:///data/grunt.db", repr=False)
    shard_count: Annotated[int, Field(ge=1)] | None = None
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_numbers)] = None
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(str.upper)
    ] = "INFO"
    contact_url: _Link | None = None
    privacy_url: _Link | None = None

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT")
        if not self.shard_ids or not set(self.shard_ids) <= set(range(self.shard_count)):
            raise ValueError(f"SHARD_IDS must list numbers from 0 to {self.shard_count - 1}")
        if self.database_url.startswith("sqlite"):
            raise ValueError("SHARD_IDS needs PostgreSQL, as SQLite serves one process only")
        return self
