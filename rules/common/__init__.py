"""Moves that every rule system shares."""
