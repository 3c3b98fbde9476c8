"""The fitted weights, and the probabilities that they give."""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import orjson

Signals = dict[str, float]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_LARGEST_LOG_ODDS = 30.0


@cache
def fitted(model: Literal["mentions", "groups"]) -> dict[str, float]:
    """`python -m training.linking` makes the file."""
    entries = orjson.loads(WEIGHTS_FILE.read_bytes())[model]
    return {name: entry["weight"] for name, entry in entries.items()}


def probabilities(candidates: Iterable[Mapping[str, float]], weights: Mapping[str, float]) -> list[float]:
    """The candidates compete with each other and with "none of them", which takes what is left of 1."""
    sums = (sum(weights[name] * value for name, value in evidence.items()) for evidence in candidates)
    odds = [math.exp(min(each, _LARGEST_LOG_ODDS)) for each in sums]
    whole = 1 + sum(odds)
    return [each / whole for each in odds]
