"""Grouping the hits for a name by individual, as pure functions."""
