"""Records reviewers' decisions, and has searches obey them."""
