"""Installs and runs the local engine, and fetches models."""
