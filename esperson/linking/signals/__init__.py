"""The numbers that are weighed for a candidate. weights.json gives the meaning of each."""
