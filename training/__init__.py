"""What makes the shipped weights."""
