"""Clusters as the groups that users see."""
