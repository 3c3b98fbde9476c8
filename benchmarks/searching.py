"""A grouped search through `esperson serve`, beside fetching the texts, TF-IDF and SciPy's clustering."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

import httpx
import orjson

from benchmarks import baselines
from benchmarks.corpus import MADE_UP_NAMES, real_people, recombined_pages
from benchmarks.harness import Bench, expect_written, fresh_bench, median_ms, say
from esperson import Settings
from esperson.evaluation.groups import score
from esperson.values import Json
from training.linking.texts import read_table

COLLECTION = "pages"
SIZES = {"search": 150, "search_1000": 1000}
_HITS_OF_NAMES = (150, 150, 150, 1000)
_ROUNDS = {150: 20, 1000: 10}
_WARM_UP_ROUNDS = {150: 30, 1000: 5}
_STRANGERS = 10_000
_BEARERS = (
    {"occupation": "professor", "employer": "Northfell University", "city": "Boston", "born": "1961"},
    {"occupation": "actor", "city": "London", "phone": "020 7946 0134"},
    {"occupation": "lawyer", "employer": "Okafor Brandt LLP", "city": "Chicago"},
)


def measure_searches(settings: Settings, data: Path) -> dict[str, Json]:
    """A key's ratio is the lower of those without and with records, which the baseline never links."""
    with fresh_bench(settings) as bench:
        pages = index_recombined(bench, data, _HITS_OF_NAMES)
        baselines.write_pages(bench.client, bench.plain, map(baselines.read_page, pages))
        with bench.serving() as service:
            alone = {size: _times(bench, service, size) for size in SIZES.values()}
            accuracy = {size: _accuracy(bench, size, real_people(data)) for size in SIZES.values()}
            _load_records(bench, data)
            linked = {size: _times(bench, service, size) for size in SIZES.values()}
    return {
        key: {
            "ratio": min(alone[size]["ratio"], linked[size]["ratio"]),
            "without_records": alone[size],
            "with_records": linked[size],
            **accuracy[size],
        }
        for key, size in SIZES.items()
    }


def index_recombined(bench: Bench, data: Path, hits: Sequence[int]) -> list[Json]:
    pages = list(recombined_pages(data, hits))
    say(f"Indexing {len(pages):,} recombined pages")
    expect_written(bench.esperson.index(pages, collection=COLLECTION), len(pages))
    return pages


def search_over_http(service: httpx.Client, name: str, size: int = 150, collection: str = COLLECTION) -> None:
    response = service.get(f"/v1/collections/{collection}/search", params={"name": name, "size": size})
    _expect_hits(orjson.loads(response.raise_for_status().content)["grouped"], size)


def _load_records(bench: Bench, data: Path) -> None:
    bearers = [{"name": name, **facts} for name in MADE_UP_NAMES[: len(_HITS_OF_NAMES)] for facts in _BEARERS]
    records = [*bearers, *read_table(data, "players-en")[:_STRANGERS]]
    expect_written(bench.esperson.load_records(records, collection=COLLECTION), len(records))


def _names_with(size: int) -> list[str]:
    return [name for name, hits in zip(MADE_UP_NAMES, _HITS_OF_NAMES, strict=False) if hits == size]


def _accuracy(bench: Bench, size: int, people: Sequence[Sequence[str]]) -> Json:
    """B-Cubed F, over the judged pages among each side's own hits."""

    def f_of(groups: Iterable[list[str]]) -> float:
        groups = list(groups)
        hits = {id_ for group in groups for id_ in group}
        return score(groups, [own for person in people if (own := [id_ for id_ in person if id_ in hits])]).f

    ours = (bench.esperson.search(name, collection=COLLECTION, size=size).groups for name in _names_with(size))
    theirs = (baselines.grouped_search(bench.client, bench.plain, name, size) for name in _names_with(size))
    return {
        "f": fmean(f_of([hit.id for hit in group.hits] for group in groups) for groups in ours),
        "baseline_f": fmean(f_of([hit["_id"] for hit in group] for group in groups) for groups in theirs),
    }


def _times(bench: Bench, service: httpx.Client, size: int) -> Json:
    """The baseline runs in this process, so it is spared the HTTP hop that esperson makes."""

    def theirs(name: str) -> None:
        _expect_hits(sum(map(len, baselines.grouped_search(bench.client, bench.plain, name, size))), size)

    say(f"Searching for {size:,} hits")
    names = _names_with(size)
    rivals = {"ms": partial(search_over_http, service, size=size), "baseline_ms": theirs}
    median_ms(rivals, names * _WARM_UP_ROUNDS[size])
    times = median_ms(rivals, names * _ROUNDS[size])
    return {"ratio": times["baseline_ms"] / times["ms"], **times}


def _expect_hits(found: int, size: int) -> None:
    if found != size:
        raise RuntimeError(f"A search grouped {found:,} hits, not {size:,}.")
