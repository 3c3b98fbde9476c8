"""What a page or a row says about someone, and one comparison of the two."""

from esperson.facts.comparison import compare, compare_facts, contradict
from esperson.facts.keys import keys_at
from esperson.facts.pages import NamedPage, facts_at, further_facts, stated_facts
from esperson.facts.reading import Reading
from esperson.facts.rows import facts_of, kind_of
from esperson.facts.values import ORGANISATION, PERSON, PLACE, WORK, Fact, FieldComparison, Passage

__all__ = [
    "ORGANISATION",
    "PERSON",
    "PLACE",
    "WORK",
    "Fact",
    "FieldComparison",
    "NamedPage",
    "Passage",
    "Reading",
    "compare",
    "compare_facts",
    "contradict",
    "facts_at",
    "facts_of",
    "further_facts",
    "keys_at",
    "kind_of",
    "stated_facts",
]
