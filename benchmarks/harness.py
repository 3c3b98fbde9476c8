"""What every benchmark needs: the data, indices of its own, a clock, and a way to report."""

import os
import platform
import subprocess
import sys
import tarfile
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from secrets import token_hex
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

import httpx
import orjson
import psutil
from elasticsearch import Elasticsearch

from esperson import Esperson, Report, Settings
from esperson.values import Json
from tests.official_client import build_client
from tests.serving import serving

Key = TypeVar("Key")
Input = TypeVar("Input")

ESPERSON = (sys.executable, "-m", "esperson")
_ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Bench:
    """esperson under a prefix of its own, a plain client and index name for the baseline, and a scratch folder."""

    esperson: Esperson
    client: Elasticsearch
    plain: str
    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        return {**os.environ, "ESPERSON_PREFIX": self.esperson.settings.prefix}

    def serving(self) -> AbstractContextManager[httpx.Client]:
        return serving(self.environment)

    def run(self, *command: object) -> bytes:
        return subprocess.run(list(map(str, command)), env=self.environment, stdout=subprocess.PIPE, check=True).stdout

    def json_lines(self, name: str, rows: Iterable[object]) -> Path:
        path = self.folder / f"{name}.jsonl"
        with path.open("wb") as file:
            file.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
        return path


@contextmanager
def fresh_bench(settings: Settings) -> Iterator[Bench]:
    prefix = f"{settings.prefix}-{token_hex(3)}"
    with (
        Esperson(replace(settings, prefix=prefix)) as esperson,
        build_client(esperson.workspace.engine.settings) as client,
        TemporaryDirectory() as folder,
    ):
        bench = Bench(esperson, client, f"{prefix}.plain", Path(folder))
        try:
            yield bench
        finally:
            for collection in esperson.collections():
                esperson.delete_collection(collection.name)
            client.indices.delete(index=bench.plain, ignore_unavailable=True)


def data_folder() -> Path:
    """data/, unpacked from ../shared/data if need be."""
    data = _ROOT / "data"
    if not all((data / part).is_dir() for part in ("groups", "links", "tables")):
        if not (archives := sorted((_ROOT.parent / "shared" / "data").glob("*.tar.xz"))):
            sys.exit("The benchmark data is in neither data/ nor ../shared/data. Unpack it into data/.")
        say("Unpacking the data")
        for archive in archives:
            with tarfile.open(archive) as packed:
                packed.extractall(data, filter="data")
    return data


def expect_written(report: Report, count: int) -> None:
    if report.written != count:
        raise RuntimeError(f"Wrote {report.written:,} of {count:,}: {report.problems[:3]}")


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def median_ms(rivals: Mapping[Key, Callable[[Input], object]], inputs: Iterable[Input]) -> dict[Key, float]:
    """The rivals take turns on each input, which spreads the machine's other work over all of them."""
    times: dict[Key, list[float]] = {who: [] for who in rivals}
    for each in inputs:
        for who, work in rivals.items():
            times[who].append(seconds_of(work, each))
    return {who: median(own) * 1000 for who, own in times.items()}


def say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def machine() -> Json:
    return {
        "system": platform.platform(),
        "python": platform.python_version(),
        "cores": psutil.cpu_count(),
        "memory_gb": psutil.virtual_memory().total / 1e9,
    }


def options_parser(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def show(figures: Json, as_json: bool, indent: str = "") -> None:
    if as_json:
        print(orjson.dumps(figures).decode())
        return
    for name, value in figures.items():
        if isinstance(value, dict):
            print(f"{indent}{name}:")
            show(value, as_json, f"{indent}  ")
        else:
            print(f"{indent}{name}: {round(value, 3) if isinstance(value, float) else value}")


def run_command(description: str | None, measure: Callable[[Bench], Json]) -> None:
    as_json = options_parser(description).parse_args().json
    with fresh_bench(Settings.from_environment()) as bench:
        show(measure(bench), as_json)
