"""What reviewers decide about pages, and what follows from it."""
