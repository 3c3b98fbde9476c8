"""Decisions as JSON Lines, for export and import."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any

import orjson

from esperson.api.export import replacing
from esperson.api.inputs import many
from esperson.errors import InputError
from esperson.review.decisions import Decision
from esperson.settings import Limits
from esperson.sources.json_rows import json_rows
from esperson.sources.streams import existing, label, naming, open_stream, text_blocks
from esperson.values import Problem


def write_decisions(path: Path, decisions: Iterable[Decision]) -> None:
    with replacing(path) as file:
        file.writelines(orjson.dumps(each, option=orjson.OPT_APPEND_NEWLINE) for each in decisions)


def given_decisions(
    source: str | PathLike[str] | Iterable[Decision | Mapping[str, Any]], limits: Limits
) -> Iterator[Decision | Problem]:
    if isinstance(source, str | PathLike):
        path = existing([Path(source)])[0]
        with naming(path), open_stream(path, limits) as stream:
            yield from json_rows(text_blocks(stream), label(path), limits, Decision.from_json)
        return
    for number, item in enumerate(many(source), 1):
        try:
            yield Decision.from_json(asdict(item) if isinstance(item, Decision) else item)
        except InputError as error:
            yield Problem(f"item {number}", str(error))
