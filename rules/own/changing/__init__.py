"""Changing a campaign's rules: by a few typed phrases, by a file, and in their coins."""
