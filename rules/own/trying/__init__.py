"""Trying a rule on sample characters before it is saved: its figures, and whether it fits its budget."""
