"""Fits the default grouping method."""
