"""A short campaign on a simulated Discord, through the real bot."""
