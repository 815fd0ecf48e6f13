"""What the running bot knows of itself: its shard, its health, and what it keeps between starts."""
