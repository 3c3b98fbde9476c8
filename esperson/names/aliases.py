"""All the names that a record goes by."""

from collections.abc import Iterable

from esperson.names.comparison import looks_personal
from esperson.names.parsing import Name, parse_name


def record_names(name: str, aliases: Iterable[str], kind: str | None) -> Name:
    """`kind` is what the record is known to be. Any kind but a person is compared as an organisation is."""
    parsed = parse_name(name, "person" if kind == "person" else None)
    # A kind is partly guessed, and a wrong one would rule out every "Dr" and "Ms".
    if kind and not parsed.kind and not looks_personal(parsed):
        parsed = parse_name(name, "organisation")
    return parsed.with_aliases(aliases) if aliases else parsed
