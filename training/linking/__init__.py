"""Fits the weights of linking."""
