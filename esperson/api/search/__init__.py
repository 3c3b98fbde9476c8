"""Finds the hits for a name, and groups them."""
