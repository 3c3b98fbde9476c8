"""A grouped search through `esperson serve`, beside fetching the texts, TF-IDF and SciPy's clustering."""

from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

import httpx
import orjson

from benchmarks import baselines
from benchmarks.corpus import MADE_UP_NAMES, recombined_pages
from benchmarks.harness import Bench, expect_written, fresh_bench, median_ms, say
from esperson import Settings
from esperson.values import Json

COLLECTION = "pages"
SIZES = {"search": 150, "search_1000": 1000}
_HITS_OF_NAMES = (150, 150, 150, 1000)
_ROUNDS = {150: 30, 1000: 15}
_WARM_UP_ROUNDS = {150: 50, 1000: 8}


def measure_searches(settings: Settings, data: Path, keys: Collection[str]) -> dict[str, Json]:
    with fresh_bench(settings) as bench:
        pages = index_recombined(bench, data, _HITS_OF_NAMES)
        baselines.write_pages(bench.client, bench.plain, map(baselines.read_page, pages))
        with bench.serving() as service:
            return {key: {**_measure(bench, service, SIZES[key]), "pages": len(pages)} for key in keys}


def index_recombined(bench: Bench, data: Path, hits: Sequence[int]) -> list[Json]:
    pages = list(recombined_pages(data, hits))
    say(f"Indexing {len(pages):,} recombined pages")
    expect_written(bench.esperson.index(pages, collection=COLLECTION), len(pages))
    return pages


def search_over_http(service: httpx.Client, name: str, size: int = 150, collection: str = COLLECTION) -> None:
    response = service.get(f"/v1/collections/{collection}/search", params={"name": name, "size": size})
    _expect_hits(orjson.loads(response.raise_for_status().content)["grouped"], size)


def _measure(bench: Bench, service: httpx.Client, size: int) -> Json:
    """The baseline runs in this process, so it is spared the HTTP hop that esperson makes."""

    def theirs(name: str) -> None:
        _expect_hits(sum(map(len, baselines.grouped_search(bench.client, bench.plain, name, size))), size)

    say(f"Searching for {size:,} hits")
    names = [name for name, hits in zip(MADE_UP_NAMES, _HITS_OF_NAMES, strict=False) if hits == size]
    rivals = {"ms": partial(search_over_http, service, size=size), "baseline_ms": theirs}
    median_ms(rivals, names * _WARM_UP_ROUNDS[size])
    times = median_ms(rivals, names * _ROUNDS[size])
    return {"ratio": times["baseline_ms"] / times["ms"], **times, "names": len(names)}


def _expect_hits(found: int, size: int) -> None:
    if found != size:
        raise RuntimeError(f"A search grouped {found:,} hits, not {size:,}.")
