"""Writing a turn into the journal with its undo record, and reading a long journal."""
