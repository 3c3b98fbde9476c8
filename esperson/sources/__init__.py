"""Users' files as `Page`, `Record` and `Text` values."""
