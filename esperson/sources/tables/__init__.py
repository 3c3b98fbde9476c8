"""Tables as `Record` values."""
