"""Indexing time, memory and search latency, at 10,000 and at 100,000 short generated pages."""

import subprocess
import time
from contextlib import suppress
from functools import partial

import orjson
import psutil

from benchmarks.corpus import MADE_UP_NAMES, generated_pages
from benchmarks.harness import ESPERSON, Bench, expect_written, median_ms, run_command, say
from benchmarks.searching import search_over_http
from esperson import Report
from esperson.values import Json

_SMALL, _LARGE = 10_000, 100_000
_SAMPLE_SECONDS = 0.25
_LONGEST_SECONDS = 1200
_ROUNDS = 4


def measure_scale(bench: Bench) -> Json:
    figures = {count: _index(bench, count) for count in (_SMALL, _LARGE)}
    say("Searching")
    with bench.serving() as service:
        rivals = {count: partial(search_over_http, service, collection=f"pages-{count}") for count in figures}
        median_ms(rivals, MADE_UP_NAMES * _ROUNDS)
        for count, latency in median_ms(rivals, MADE_UP_NAMES * _ROUNDS).items():
            figures[count]["search_ms"] = latency
    growth = {name: figures[_LARGE][name] / small for name, small in figures[_SMALL].items() if small}
    return {**{f"{count} pages": each for count, each in figures.items()}, "growth": growth}


def _index(bench: Bench, count: int) -> Json:
    say(f"Indexing {count:,} generated pages")
    collection = f"pages-{count}"
    command = [*ESPERSON, "index", bench.json_lines(collection, generated_pages(count)), "-c", collection, "--json"]
    started = time.perf_counter()
    with psutil.Popen(command, env=bench.environment, stdout=subprocess.PIPE) as indexer:
        peaks = _peak_megabytes(indexer)
        seconds = time.perf_counter() - started
        expect_written(Report(**orjson.loads(indexer.stdout.read())), count)
    return {"seconds": seconds, "indexer_mb": peaks.pop(indexer.pid), "worker_mb": max(peaks.values(), default=0)}


def _peak_megabytes(parent: psutil.Popen) -> dict[int, float]:
    """The greatest resident size of a process and of each of its children, sampled until it ends."""
    peaks: dict[int, float] = {}
    deadline = time.monotonic() + _LONGEST_SECONDS
    while parent.poll() is None:
        if time.monotonic() > deadline:
            parent.terminate()
            raise TimeoutError(f"Indexing took over {_LONGEST_SECONDS} seconds.")
        with suppress(psutil.NoSuchProcess):
            for process in (parent, *parent.children()):
                peaks[process.pid] = max(peaks.get(process.pid, 0), process.memory_info().rss / 1e6)
        time.sleep(_SAMPLE_SECONDS)
    return peaks


if __name__ == "__main__":
    run_command(__doc__, measure_scale)
