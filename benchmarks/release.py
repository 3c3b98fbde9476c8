"""What users wait for, through the command line, beside the last release."""

import os
import subprocess
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.baselines import read_page
from benchmarks.corpus import MADE_UP_NAMES, generated_pages, real_names, real_pages, recombined_pages
from benchmarks.harness import ESPERSON, Bench, data_folder, run_command, say
from esperson.values import Json
from tests.released import unpack_release

_NAME = MADE_UP_NAMES[0]
_GROUPED, _RECORDS, _MANY_HITS, _LONG_PAGE_BYTES = 150, 4000, 5000, 10_000_000


class _Sides:
    """The two versions take turns, each on collections of its own."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._folders = {"now": Path(__file__).parents[1], "release": unpack_release(bench.folder / "release")}

    def compare(self, unit: str, *command: object, collection: str = "", rounds: int = 1) -> Json:
        say(f"Measuring {command[0]} {collection}")
        runs = [{side: self._run(side, command, collection) for side in self._folders} for _ in range(rounds)]
        figures = {side: median(run[side][unit] for run in runs) for side in self._folders}
        return {"ratio": figures["release"] / figures["now"], **{f"{side}_{unit}": x for side, x in figures.items()}}

    def _run(self, side: str, command: tuple[object, ...], collection: str) -> dict[str, float]:
        line = [*ESPERSON, *map(str, command), *(("-c", f"{collection}-{side}") if collection else ()), "--json"]
        environment, started = {**self._bench.environment, "PYTHONPATH": str(self._folders[side])}, perf_counter()
        with subprocess.Popen(line, cwd=self._folders[side], env=environment, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"{line} failed in the {side} version.")
        return {"seconds": perf_counter() - started, "megabytes": usage.ru_maxrss / 1000}


def measure_release(bench: Bench) -> Json:
    data, sides = data_folder(), _Sides(bench)
    pages = bench.json_lines("pages", list(recombined_pages(data, [_GROUPED]))[:_GROUPED])
    crowd = bench.json_lines("crowd", generated_pages(_MANY_HITS, [_NAME]))
    records = bench.folder / "records.jsonl"
    records.write_bytes(b"".join((data / "links/kyoto/records.jsonl").read_bytes().splitlines(True)[:_RECORDS]))
    sides.compare("seconds", "index", pages, collection="pages")
    sides.compare("seconds", "index", crowd, collection="crowd")
    return {
        "group": sides.compare("seconds", "group", pages, "--name", _NAME, rounds=3),
        "japanese_records": sides.compare("seconds", "records", "load", records, collection="records"),
        "search": sides.compare("seconds", "search", _NAME, collection="pages", rounds=9),
        "many_hits": sides.compare("megabytes", "search", _NAME, "--size", _MANY_HITS, collection="crowd"),
        "long_page": sides.compare("megabytes", "index", _long_page(bench.folder, data), collection="long"),
    }


def _long_page(folder: Path, data: Path) -> Path:
    """The text of real pages, one after another."""
    texts, size = [], 0
    for page in (page for name in real_names(data) for page in real_pages(name)):
        texts.append(read_page(page)["text"])
        if (size := size + len(texts[-1])) >= _LONG_PAGE_BYTES:
            break
    path = folder / "long.txt"
    path.write_text("\n".join(texts)[:_LONG_PAGE_BYTES], "utf-8")
    return path


if __name__ == "__main__":
    run_command(__doc__, measure_release)
