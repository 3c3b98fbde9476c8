"""pandas DataFrames as plain values. pandas is never imported: whoever has a frame has done that."""

import sys
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

_ROWS_AT_ONCE = 10_000


def is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)


def frame_rows(frame: Any) -> tuple[list[str], Iterator[list[object]]]:
    """The headers, and rows in which a missing value is None. An index that has a name counts as a column."""
    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(named)
    headers = [" ".join(map(str, each)).strip() if isinstance(each, tuple) else str(each) for each in frame.columns]
    return headers, _rows(frame)


def frame_objects(frame: Any) -> Iterator[dict[str, object]]:
    headers, rows = frame_rows(frame)
    return ({name: value for name, value in zip(headers, row, strict=True) if value is not None} for row in rows)


def _rows(frame: Any) -> Iterator[list[object]]:
    for start in range(0, len(frame), _ROWS_AT_ONCE):
        part = frame.iloc[start : start + _ROWS_AT_ONCE]
        for row in part.astype(object).where(part.notna(), None).to_numpy().tolist():
            yield [value if type(value) is str else _plain(value) for value in row]


def _plain(value: Any) -> object:
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() and not value.tzinfo else value).isoformat()
    if isinstance(value, tuple):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else value
