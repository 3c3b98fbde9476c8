"""Adds, rebuilds and deletes pages and records."""
