"""A shard is the share of Discord's servers that this process looks after."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, true

from models.tables import campaigns


@dataclass(frozen=True)
class Shard:
    id: int = 0
    count: int = 1

    @property
    def owns(self) -> ColumnElement[bool]:
        """Selects this shard's campaigns, by Discord's formula for assigning servers to shards."""
        return true() if self.count == 1 else (campaigns.c.guild_id // (1 << 22)) % self.count == self.id
