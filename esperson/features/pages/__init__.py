"""A page's text, entities and keywords, packed for searching."""
