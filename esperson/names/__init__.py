"""One parser of names, a name's other forms, and one comparison."""

from esperson.names.aliases import names_of
from esperson.names.comparison import are_in_conflict, compare
from esperson.names.parsing import Name, parse_name
from esperson.names.verdicts import Comparison, Relation

__all__ = ["Comparison", "Name", "Relation", "are_in_conflict", "compare", "names_of", "parse_name"]
