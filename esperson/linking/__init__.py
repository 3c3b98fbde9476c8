"""Linking mentions to records, as pure functions."""
