"""Files, archives and users' own indices as `Page` values."""
