"""Links mentions and groups to records."""
