"""Indices, bulk writes and queries. The only user of the `elasticsearch` client."""
