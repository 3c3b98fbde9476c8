"""Labelled sets, for measuring accuracy."""
