"""A search's options as people type them, on the command line or in a URL."""

from collections.abc import Iterable
from dataclasses import replace

from esperson.errors import InputError
from esperson.grouping.settings import GroupingSettings
from esperson.values import Method


def grouping(method: Method, strictness: float, threshold: float | None = None) -> GroupingSettings:
    return replace(GroupingSettings.of(method), strictness=strictness, link_threshold=threshold)


def meta_pairs(given: Iterable[str]) -> dict[str, list[str]]:
    pairs: dict[str, list[str]] = {}
    for pair in given:
        key, equals, value = pair.partition("=")
        if not (key and equals):
            raise InputError(f"The metadata filter {pair!r} cannot be read. Write it as KEY=VALUE.")
        pairs.setdefault(key, []).append(value)
    return pairs
