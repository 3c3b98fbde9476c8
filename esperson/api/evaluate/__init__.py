"""Scores the product on labelled sets."""
