"""The default method's similarity and query terms."""
