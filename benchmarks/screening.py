"""Screening a table of which one record in twenty has hits, beside a loop of the baseline's grouped search."""

import csv
import random
import re
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import orjson

from benchmarks import baselines
from benchmarks.corpus import real_names, real_pages, renamed
from benchmarks.harness import Bench, expect_written, fresh_bench, say, seconds_of
from esperson import Settings
from esperson.values import Json

_COLLECTION = "clients"
_RECORDS, _WITH_HITS = 10_000, 500
_HITS_READ = 1000
# Most people have a page or two, and a few have many: 2,500 pages in all.
_PAGES_OF_NAMES = (1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 6, 8, 15, 40)
_FIELDS = ("occupation", "employer", "place")
_NAME, _WORD = re.compile(r"([A-Z][a-z]+) ([A-Z][a-z]+)"), re.compile(r"[a-z]+")


def measure_screen(settings: Settings, data: Path) -> Json:
    with fresh_bench(settings) as bench:
        return compare(bench, prepare(bench, data))


def prepare(bench: Bench, data: Path) -> list[Json]:
    """Real names with real clients' fields, and real pages that are given some of those names."""
    real = [(name.name, page) for name in real_names(data) for page in real_pages(name) if name.name in page["html"]]
    records = list(_records(data, {word for _, page in real for word in _WORD.findall(page["html"].lower())}))
    pages = list(_pages(cycle(real), records[:: _RECORDS // _WITH_HITS]))
    say(f"Indexing {len(pages):,} pages and {len(records):,} records")
    expect_written(bench.esperson.index(pages, collection=_COLLECTION), len(pages))
    expect_written(bench.esperson.load_records(records, collection=_COLLECTION), len(records))
    baselines.write_pages(bench.client, bench.plain, map(baselines.read_page, pages))
    return records


def compare(bench: Bench, records: list[Json]) -> Json:
    """Each runs twice, and the second time counts, so that both meet a warm engine. Workers start anew each time."""
    named: dict[str, int] = {}

    def ours() -> None:
        results = list(bench.esperson.screen(collection=_COLLECTION))
        if len(results) != len(records) or any(each.problem for each in results):
            raise RuntimeError("Not every record was screened.")
        named["with_hits"] = sum(bool(each.total) for each in results)

    def theirs() -> None:
        found = (baselines.grouped_search(bench.client, bench.plain, each["name"], _HITS_READ) for each in records)
        named["baseline_with_hits"] = sum(map(bool, found))

    say(f"Screening {len(records):,} records")
    seconds, baseline = [(seconds_of(ours), seconds_of(theirs)) for _ in range(2)][-1]
    return {
        "ratio": baseline / seconds,
        "seconds": seconds,
        "baseline_seconds": baseline,
        "records": len(records),
        **named,
    }


def _records(data: Path, taken: set[str]) -> Iterator[Json]:
    """None has a family name among the `taken` words, which would give it hits by chance."""
    with (data / "tables" / "players-en.csv").open(encoding="utf-8", newline="") as file:
        people = {found[2].lower(): row for row in csv.DictReader(file) if (found := _NAME.fullmatch(row["name"]))}
    chosen = random.Random(1).sample([row for family, row in people.items() if family not in taken], _RECORDS)
    files = sorted((data / "screening" / "weps1-pages").glob("*/clients.jsonl"))
    clients = [orjson.loads(line) for file in files for line in file.read_bytes().splitlines()]
    for row, client in zip(chosen, cycle(clients), strict=False):
        fields = {key: client.get(key, "") for key in _FIELDS}
        yield {"id": row["id"], "name": row["name"], "born": row["birth_year"], **fields}


def _pages(real: Iterator[tuple[str, Json]], records: list[Json]) -> Iterator[Json]:
    for record, count in zip(records, cycle(_PAGES_OF_NAMES), strict=False):
        for number, (name, page) in enumerate(islice(real, count)):
            html = renamed(page["html"], name, record["name"])
            yield {"id": f"{record['id']}/{number}", "url": page["url"], "html": html}
