"""The speed of linking and of loading records, each beside what a competent user would write instead."""

import csv
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import TypeVar

from elasticsearch import Elasticsearch, helpers
from rapidfuzz import fuzz, process

from benchmarks.harness import Bench, data_folder, expect_written, fresh_bench, run_command
from esperson.api.ingest.records import load_records, write_records
from esperson.api.link.texts import link_texts
from esperson.api.workspace import Workspace
from esperson.linking.settings import LinkingSettings
from esperson.settings import Settings
from esperson.sources.labelled.links import read_labelled_texts
from esperson.sources.tables.records import read_records
from esperson.values import Json, Text
from training.linking.texts import read_table, speed_texts

Result = TypeVar("Result")

_COLLECTION = "bench"
_TABLES = ("players-en", "shops-ja")
_MENTIONS, _WARM_UP = 5000, 500
_CANDIDATES, _LISTED = LinkingSettings().candidates, LinkingSettings().listed
_BATCH = 125


def measure_load(settings: Settings, data: Path) -> Json:
    """From the file to searchable. The ratio is the lower of the two tables'. The other figures are the players'."""
    tables = {name: _load_table(settings, data / "tables" / f"{name}.csv") for name in _TABLES}
    return {**tables[_TABLES[0]], "ratio": min(each["ratio"] for each in tables.values()), **tables}


def measure_link(settings: Settings, data: Path) -> Json:
    """The ratio is the lower of the two tables'."""
    tables = {name: _link_table(settings, data, name) for name in _TABLES}
    return {"ratio": min(each["ratio"] for each in tables.values()), **tables}


def measure_context(bench: Bench) -> Json:
    """Where records have descriptions: `link` on news, and `load` on kyoto with the model. Neither has a baseline."""
    workspace, limits, data = bench.esperson.workspace, bench.esperson.settings.limits, data_folder()
    news = read_labelled_texts(data / "links" / "news", limits)
    index = workspace.indices.ensure("records", _COLLECTION)
    write_records(workspace, index, read_records([news.records], limits), entities=False)
    _, linking = _timed(lambda: _our_candidates(workspace, news.texts))
    kyoto = read_records([data / "links" / "kyoto" / "records.jsonl"], limits)
    report, loading = _timed(lambda: load_records(workspace, _COLLECTION, kyoto, replace=True))
    return {"news_mentions_per_second": len(news.gold) / linking, "kyoto_records_per_second": report.written / loading}


def _load_table(settings: Settings, path: Path) -> Json:
    with fresh_bench(settings) as bench:
        rows, theirs = _timed(lambda: _bare_load(bench.client, bench.plain, path))
        report, ours = _timed(lambda: bench.esperson.load_records(path, collection=_COLLECTION))
    expect_written(report, rows)
    return {"ratio": theirs / ours, "records": rows, "per_second": rows / ours, "baseline_per_second": rows / theirs}


def _link_table(settings: Settings, data: Path, name: str) -> Json:
    rows = read_table(data, name)
    warm_up, *rounds = _in_rounds(speed_texts(rows, _WARM_UP + _MENTIONS))
    with fresh_bench(settings) as bench:
        workspace, client, plain = bench.esperson.workspace, bench.client, bench.plain
        _bare_load(client, plain, data / "tables" / f"{name}.csv")
        load_records(workspace, _COLLECTION, rows)
        del rows
        read_table.cache_clear()
        linkers: dict[str, Callable[[Sequence[Text]], list[list[str]]]] = {
            "": lambda texts: _our_candidates(workspace, texts),
            "baseline_": lambda texts: _fuzzy_candidates(client, plain, texts),
        }
        seconds, found = dict.fromkeys(linkers, 0.0), dict.fromkeys(linkers, 0)
        for linker in linkers.values():
            linker(warm_up)
        # Taking turns spreads the machine's other work over both.
        for texts in rounds:
            for who, linker in linkers.items():
                started = time.perf_counter()
                candidates = linker(texts)
                seconds[who] += time.perf_counter() - started
                found[who] += sum(text.id in ids for text, ids in zip(texts, candidates, strict=True))
    return {
        "ratio": seconds["baseline_"] / seconds[""],
        **{f"{who}per_second": _MENTIONS / seconds[who] for who in linkers},
        **{f"{who}candidate_recall": found[who] / _MENTIONS for who in linkers},
    }


def _in_rounds(texts: Sequence[Text]) -> list[Sequence[Text]]:
    return [texts[start : start + _WARM_UP] for start in range(0, len(texts), _WARM_UP)]


def _our_candidates(workspace: Workspace, texts: Sequence[Text]) -> list[list[str]]:
    linked = link_texts(workspace, _COLLECTION, texts, LinkingSettings())
    return [[candidate.id for candidate in mention.candidates] for text in linked for mention in text.mentions]


def _fuzzy_candidates(client: Elasticsearch, index: str, texts: Sequence[Text]) -> list[list[str]]:
    """In batches on two threads, so that one is ranked while the engine searches for another."""

    def batch(some: Sequence[Text]) -> list[list[str]]:
        mentions = [text.text[span.start : span.end] for text in some for span in text.mentions or ()]
        searches = [line for mention in mentions for line in ({}, _fuzzy_search(mention))]
        found = []
        for mention, answer in zip(mentions, client.msearch(index=index, searches=searches)["responses"], strict=True):
            names = {hit["_id"]: hit["_source"]["name"] for hit in answer["hits"]["hits"]}
            found.append([id_ for _, _, id_ in process.extract(mention, names, scorer=fuzz.WRatio, limit=_LISTED)])
        return found

    with ThreadPoolExecutor(2) as pool:
        batches = pool.map(batch, (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH)))
        return list(chain.from_iterable(batches))


def _fuzzy_search(mention: str) -> Json:
    query = {"match": {"name": {"query": mention, "fuzziness": "AUTO"}}}
    return {"query": query, "size": _CANDIDATES, "track_total_hits": False, "_source": ["name"]}


def _bare_load(client: Elasticsearch, index: str, path: Path) -> int:
    client.indices.create(index=index, settings={"number_of_replicas": 0})
    with path.open(encoding="utf-8", newline="") as file:
        actions = ({"_index": index, "_id": row.pop("id"), "_source": row} for row in csv.DictReader(file))
        written, _ = helpers.bulk(client, actions, chunk_size=2000)
    client.indices.refresh(index=index)
    return written


def _timed(work: Callable[[], Result]) -> tuple[Result, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


if __name__ == "__main__":
    run_command(measure_context.__doc__, measure_context)
