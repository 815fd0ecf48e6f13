"""The real bot, but it shows no progress and waits for every picture, so that load changes nothing."""

from bot import cli
from cogs.ui import progress
from services.printing import drawn

if __name__ == "__main__":
    progress.EVERY = drawn.PATIENCE = 600
    cli.main()
