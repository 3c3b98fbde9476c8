"""Pages a second, and the disk that they take, beside lxml, spaCy's recogniser and the bulk helper."""

import shutil
from pathlib import Path

from benchmarks import baselines
from benchmarks.corpus import real_names, real_pages
from benchmarks.harness import Bench, expect_written, fresh_bench, seconds_of
from esperson import Settings
from esperson.api.workers import worker_count
from esperson.local.models import locate_model
from esperson.values import Json

# The baseline would take many minutes over the whole set.
_EVERY = 5


def measure_index(settings: Settings, data: Path) -> dict[str, Json]:
    """Both sides' times include starting their processes and loading the model."""
    sample = [page for name in real_names(data) for page in real_pages(name)][::_EVERY]
    model, processes = locate_model(settings, "en"), max(worker_count(settings), 1)
    with fresh_bench(settings) as bench:
        pages = [
            {
                "id": page["id"],
                "url": page["url"],
                "path": shutil.copyfile(page["path"], bench.folder / f"{number}.html"),
            }
            for number, page in enumerate(sample)
        ]
        listing = bench.json_lines("pages", ({**page, "path": page["path"].name} for page in pages))

        def ours(collection: str) -> None:
            expect_written(bench.esperson.index(listing, collection=collection), len(pages))

        def theirs() -> None:
            documents = baselines.with_entities(map(baselines.read_page, pages), model, processes)
            baselines.write_pages(bench.client, bench.plain, documents)

        # A run on each side of the baseline's evens out a drift in the machine's speed.
        before, baseline, after = seconds_of(ours, "before"), seconds_of(theirs), seconds_of(ours, "after")
        indices = bench.esperson.workspace.indices.alias("pages", "before"), bench.plain
        size, baseline_size = (_kilobytes(bench, index) / len(pages) for index in indices)
    seconds = (before + after) / 2
    speed = {
        "ratio": baseline / seconds,
        "pages": len(pages),
        "processes": processes,
        "per_second": len(pages) / seconds,
        "baseline_per_second": len(pages) / baseline,
    }
    disk = {"ratio": size / baseline_size, "kb_per_page": size, "baseline_kb_per_page": baseline_size}
    return {"index": speed, "disk": disk}


def _kilobytes(bench: Bench, index: str) -> float:
    """As one segment, so that neither side counts what a merge has yet to free."""
    indices = bench.client.indices
    indices.forcemerge(index=index, max_num_segments=1)
    indices.refresh(index=index)
    return indices.stats(index=index)["_all"]["primaries"]["store"]["size_in_bytes"] / 1000
