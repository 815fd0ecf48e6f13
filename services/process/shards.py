"""A shard is the share of Discord's servers that this process looks after."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, true

from models.tables import campaigns


@dataclass(frozen=True)
class Shard:
    id: int = 0
    count: int = 1

    def has(self, guild_id: int) -> bool:
        """By Discord's formula for assigning servers to shards."""
        return (guild_id >> 22) % self.count == self.id

    @property
    def owns(self) -> ColumnElement[bool]:
        """Selects the campaigns of the servers that it `has`."""
        return true() if self.count == 1 else (campaigns.c.guild_id // (1 << 22)) % self.count == self.id
