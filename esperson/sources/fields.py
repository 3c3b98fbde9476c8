"""Checks on the JSON that users hand in, so that all of it can be stored and written out again."""

import math
from collections.abc import Mapping
from typing import Any

from esperson.errors import InputError, LimitError
from esperson.settings import Limits
from esperson.sources.streams import SURROGATE, past_limit
from esperson.values import Json


def json_object(data: object, kind: str, limits: Limits) -> Json:
    """A copy without lone surrogates, NaN, or integers past 64 bits. Strings keep their length."""
    if not isinstance(data, Mapping):
        raise InputError(f"A {kind} must be a JSON object. Write it as {{...}}, with named fields.")
    cleaned: Json = _storable(data, limits.nesting, limits)
    return cleaned


def too_deep(limits: Limits) -> LimitError:
    return past_limit("The nesting of the JSON", limits, "nesting", "Flatten it")


def string_field(fields: Json, name: str) -> str:
    """A field's text, which is empty when the field is missing or null. Numbers count as text."""
    value = fields.get(name)
    if isinstance(value, bool | list | dict):
        raise InputError(f'"{name}" is not a string. Put its value in quotes.')
    return "" if value is None else scalar_text(value)


def scalar_text(value: object) -> str:
    """Spreadsheets and data frames hold 123 as 123.0. Past 15 digits they have rounded it, which "E+" shows."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:.14E}"
    return str(value)


def _storable(value: object, depth_left: int, limits: Limits) -> Any:
    if isinstance(value, str):
        return value if value.isascii() else SURROGATE.sub("\ufffd", value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, int):
        return value if value.bit_length() < 64 else str(value)
    if not isinstance(value, Mapping | list | tuple):
        return None if value is None else str(value)
    if depth_left == 0:
        raise too_deep(limits)
    if isinstance(value, Mapping):
        return {_storable(str(key), 0, limits): _storable(item, depth_left - 1, limits) for key, item in value.items()}
    return [_storable(item, depth_left - 1, limits) for item in value]
