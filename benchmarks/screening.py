"""Screening a table of which one record in twenty has hits, beside a loop of the baseline's grouped search."""

import csv
import random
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


def measure_screen(settings: Settings, data: Path) -> Json:
    with fresh_bench(settings) as bench:
        return compare(bench, prepare(bench, data))


def prepare(bench: Bench, data: Path) -> list[Json]:
    """Real names with real clients' fields, and real pages that are given some of those names."""
    records = list(_records(data))
    pages = list(_pages(data, records[:: _RECORDS // _WITH_HITS]))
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


def _records(data: Path) -> Iterator[Json]:
    with (data / "tables" / "players-en.csv").open(encoding="utf-8", newline="") as file:
        people = {row["name"]: row for row in csv.DictReader(file) if len(row["name"].split()) == 2}
    chosen = random.Random(1).sample([row for name, row in people.items() if name.replace(" ", "").isalpha()], _RECORDS)
    files = sorted((data / "screening" / "weps1-pages").glob("*/clients.jsonl"))
    clients = [orjson.loads(line) for file in files for line in file.read_bytes().splitlines()]
    for row, client in zip(chosen, cycle(clients), strict=False):
        yield {"id": row["id"], "name": row["name"], "born": row["birth_year"]} | {
            key: client.get(key, "") for key in _FIELDS
        }


def _pages(data: Path, records: list[Json]) -> Iterator[Json]:
    real = cycle(
        [(name.name, page) for name in real_names(data) for page in real_pages(name) if name.name in page["html"]]
    )
    for record, count in zip(records, cycle(_PAGES_OF_NAMES), strict=False):
        for number, (name, page) in enumerate(islice(real, count)):
            yield {
                "id": f"{record['id']}/{number}",
                "url": page["url"],
                "html": renamed(page["html"], name, record["name"]),
            }
