"""What narrows a search, besides the name."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import blake2b

from esperson.spelling import fold

_LONGEST_LABEL = 500


@dataclass(frozen=True, slots=True)
class Filters:
    """A hit must have all of `words` and `meta`. `site` covers subdomains. The dates are ISO 8601, and inclusive."""

    words: str = ""
    site: str | None = None
    since: str | None = None
    until: str | None = None
    meta: Mapping[str, object] = field(default_factory=dict)


def meta_labels(value: object, path: str = "") -> Iterator[str]:
    """Metadata as "key=value" strings, to index and look up. As field names, the keys would exhaust the mapping."""
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from meta_labels(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from meta_labels(inner, path)
    elif value is not None:
        label = fold(f"{path}={value}")
        yield label if len(label) <= _LONGEST_LABEL else blake2b(label.encode()).hexdigest()
