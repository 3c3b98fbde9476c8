"""Pages' metadata in one spelling, for filters."""

from collections.abc import Iterator, Mapping
from hashlib import blake2b

from esperson.text.folding import fold

_LONGEST_LABEL = 500


def meta_values(value: object, path: str = "") -> Iterator[tuple[str, object]]:
    """Each plain value, with its dotted path."""
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from meta_values(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from meta_values(inner, path)
    elif value is not None:
        yield path, value


def meta_labels(meta: object) -> Iterator[str]:
    """Metadata as "key=value" strings, to index and look up. As field names, the keys would exhaust the mapping."""
    for path, value in meta_values(meta):
        label = fold(f"{path}={value}")
        yield label if len(label) <= _LONGEST_LABEL else blake2b(label.encode()).hexdigest()
