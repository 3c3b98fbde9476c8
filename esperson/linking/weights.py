"""The fitted weights. `python -m training.linking` makes the file."""

from functools import lru_cache
from pathlib import Path
from typing import Literal

import orjson

from esperson.errors import InputError

Signals = dict[str, float]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@lru_cache(maxsize=32)
def fitted(model: Literal["mentions", "groups"], file: Path | None = None) -> dict[str, float]:
    try:
        weights = {
            name: entry["weight"] for name, entry in orjson.loads((file or WEIGHTS_FILE).read_bytes())[model].items()
        }
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        weights = {}
    if not weights or (file and weights.keys() != fitted(model).keys()):
        raise InputError(f"{file} holds no weights for this version. Make them with `python -m training.linking`.")
    return weights
