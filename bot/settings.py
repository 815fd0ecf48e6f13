"""What the environment, or a `.env` file, tells the process."""

from typing import Literal

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from rules import limits


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: str = "sqlite+aiosqlite:///spellwright.db"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    commands_per_minute: int = Field(limits.COMMANDS_PER_MINUTE, ge=1)
    shard_id: int = Field(0, ge=0)
    shard_count: int = Field(1, ge=1)
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
