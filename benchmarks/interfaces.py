"""The same work through Python, the command line and HTTP, on small and large inputs. Times are in milliseconds."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

import httpx
import orjson

from benchmarks.corpus import MADE_UP_NAMES
from benchmarks.harness import ESPERSON, Bench, data_folder, median_ms, run_command, say
from benchmarks.searching import COLLECTION, index_recombined, search_over_http
from esperson.values import Json
from training.linking.texts import read_table, speed_texts

_NAME = MADE_UP_NAMES[0]
_HITS, _RECORDS, _TEXTS = (10, 150), (10, 10_000), (1, 1000)
_TABLE = "table"
_ROUNDS, _START_ROUNDS = 3, 20


class _Ways(NamedTuple):
    python: Callable[[], object]
    cli: Sequence[object]
    http: Callable[[], object]


def measure_interfaces(bench: Bench) -> Json:
    """Python and the service are warm. The command line starts a process each time."""
    data = data_folder()
    pages = index_recombined(bench, data, _HITS[-1:])
    rows = read_table(data, "players-en")[: _RECORDS[-1]]
    records = [{"id": row.id, "name": row.name, "aliases": row.aliases, **row.columns} for row in rows]
    records[0]["name"] = _NAME
    texts = [asdict(text) for text in speed_texts(rows, _TEXTS[-1])]
    bench.esperson.index(pages, collection=_TABLE)
    with bench.serving() as service:
        cases = {
            **{f"search {count}": _search(bench, service, count) for count in _HITS},
            **{f"group {count}": _group(bench, service, pages[:count]) for count in _HITS},
            **{f"records load {count}": _load(bench, service, records[:count]) for count in _RECORDS},
            **{f"link {count}": _link(bench, service, texts[:count]) for count in _TEXTS},
            "screen 1": _screen(bench, service, [records[0]["id"]]),
            f"screen {len(records)}": _screen(bench, service, []),
        }
        return {"help": _start_up(bench), **{case: _measure(bench, case, ways) for case, ways in cases.items()}}


def _start_up(bench: Bench) -> Json:
    rivals = {
        "esperson": lambda _: bench.run(*ESPERSON, "--help"),
        "import typer": lambda _: bench.run(sys.executable, "-c", "import typer"),
    }
    times = median_ms(rivals, range(_START_ROUNDS))
    return {**times, "ratio": times["esperson"] / times["import typer"]}


def _measure(bench: Bench, case: str, ways: _Ways) -> Json:
    """The median leaves out the first rounds, in which each worker loads its model."""
    say(f"Measuring {case}")
    rivals = {
        "python": lambda _: ways.python(),
        "cli": lambda _: bench.run(*ESPERSON, *ways.cli, "--json"),
        "http": lambda _: ways.http(),
    }
    return median_ms(rivals, range(_ROUNDS))


def _search(bench: Bench, service: httpx.Client, size: int) -> _Ways:
    return _Ways(
        partial(bench.esperson.search, _NAME, collection=COLLECTION, size=size),
        ("search", _NAME, "-c", COLLECTION, "--size", size),
        partial(search_over_http, service, _NAME, size),
    )


def _group(bench: Bench, service: httpx.Client, pages: Sequence[Json]) -> _Ways:
    path = bench.json_lines(f"pages-{len(pages)}", pages)
    return _Ways(
        partial(bench.esperson.rerank, path, _NAME),
        ("group", path, "--name", _NAME),
        partial(_post, service, "/v1/group", path, name=_NAME),
    )


def _load(bench: Bench, service: httpx.Client, records: Sequence[Json]) -> _Ways:
    path = bench.json_lines(f"records-{len(records)}", records)
    return _Ways(
        partial(bench.esperson.load_records, path, collection=_TABLE),
        ("records", "load", path, "-c", _TABLE),
        partial(_post, service, f"/v1/collections/{_TABLE}/records", path),
    )


def _link(bench: Bench, service: httpx.Client, texts: Sequence[Json]) -> _Ways:
    path = bench.json_lines(f"texts-{len(texts)}", texts)
    return _Ways(
        partial(bench.esperson.link, texts, collection=_TABLE),
        ("link", path, "-c", _TABLE),
        partial(_post, service, f"/v1/collections/{_TABLE}/link", path),
    )


def _screen(bench: Bench, service: httpx.Client, ids: Sequence[str]) -> _Ways:
    return _Ways(
        lambda: list(bench.esperson.screen(ids or None, collection=_TABLE, remember=False)),
        ("screen", "-c", _TABLE, "--dry-run", *(f"--record={id_}" for id_ in ids)),
        lambda: service.get(f"/v1/collections/{_TABLE}/screen", params={"record": ids}).raise_for_status(),
    )


def _post(service: httpx.Client, call: str, path: Path, **options: str) -> object:
    headers = {"content-type": "application/x-ndjson"}
    response = service.post(call, params=options, content=path.read_bytes(), headers=headers)
    return orjson.loads(response.raise_for_status().content)


if __name__ == "__main__":
    run_command(__doc__, measure_interfaces)
