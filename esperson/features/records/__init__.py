"""What is derived from a record, to find and compare it."""
