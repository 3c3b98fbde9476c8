"""Finds the pages about each record of a table."""
