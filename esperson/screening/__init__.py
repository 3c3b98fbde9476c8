"""A record's status from its groups, what changed since the last run, and reports."""
