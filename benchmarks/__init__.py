"""Measurements of the real process over the wire. `make bench` runs them."""
