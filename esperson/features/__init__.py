"""Text, links, entities and keywords. The only user of spaCy and lxml."""
