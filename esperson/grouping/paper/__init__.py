"""The published method's similarity and query terms."""
