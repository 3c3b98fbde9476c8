"""All settings, as one frozen object. docs/settings.md describes each of them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path

from esperson.errors import InputError

MIB = 1024 * 1024


@dataclass(frozen=True, slots=True)
class Limits:
    """Input past one of these is refused with a `LimitError`."""

    page_bytes: int = 20 * MIB
    nesting: int = 64
    decompressed_ratio: int = 200
    request_bytes: int = 64 * MIB
    batch: int = 10_000
    hits: int = 5_000
    name_characters: int = 200
    text_characters: int = 1_000_000


@dataclass(frozen=True, slots=True)
class Settings:
    """Where the cluster is and how to use it. Secrets are left out of `repr`."""

    url: str | None = field(default=None, repr=False)
    cloud_id: str | None = None
    api_key: str | None = field(default=None, repr=False)
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    ca_file: Path | None = None
    timeout: float = 60.0
    prefix: str = "esperson"
    shards: int | None = None
    replicas: int | None = None
    home: Path = field(default_factory=lambda: user_data_path("esperson"))
    local_port: int = 9271
    local_heap_mb: int = 1024
    model_en: str | None = None
    model_ja: str | None = None
    sentence_model: str | None = None
    workers: int | None = None
    size: int = 150
    token: str | None = field(default=None, repr=False)
    limits: Limits = Limits()
    origins: str = ""

    @property
    def uses_local_engine(self) -> bool:
        return not (self.url or self.cloud_id)

    @classmethod
    def from_environment(cls, **overrides: Any) -> Self:
        """Read `ESPERSON_URL`, `ESPERSON_LIMIT_HITS` and so on. Overrides that are not None win."""
        limits = Limits(**_read(Limits, "ESPERSON_LIMIT_", os.environ))
        given = {name: value for name, value in overrides.items() if value is not None}
        return cls(**{**_read(cls, "ESPERSON_", os.environ), "limits": limits, **given})


def _read(kind: type[Limits | Settings], prefix: str, environment: Mapping[str, str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for setting in fields(kind):
        variable = prefix + setting.name.upper()
        if not (raw := environment.get(variable)):
            continue
        if setting.type in (int, int | None, float):
            values[setting.name] = _number(variable, raw, float if setting.type is float else int)
        elif setting.type in (Path, Path | None):
            values[setting.name] = Path(raw).expanduser().absolute()
        else:
            values[setting.name] = raw
    return values


def _number(variable: str, raw: str, kind: type[int | float]) -> float:
    try:
        number = kind(raw)
    except ValueError:
        number = -1
    if not number >= 0:
        raise InputError(f"{variable} is {raw!r}. Set it to a number that is not negative, or unset it.")
    return number
