"""Pages a second, from files to searchable, beside lxml, stock spaCy and the bulk helper."""

import shutil
from pathlib import Path

from benchmarks import baselines
from benchmarks.corpus import real_names, real_pages
from benchmarks.harness import expect_written, fresh_bench, seconds_of
from esperson import Settings
from esperson.api.workers import worker_count
from esperson.local.models import locate_model
from esperson.values import Json

# The baseline would take many minutes over the whole set.
_EVERY = 5


def measure_index(settings: Settings, data: Path) -> Json:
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
        stored = bench.client.indices.stats(index=bench.esperson.workspace.indices.alias("pages", "before"))
    seconds = (before + after) / 2
    return {
        "ratio": baseline / seconds,
        "pages": len(pages),
        "processes": processes,
        "per_second": len(pages) / seconds,
        "baseline_per_second": len(pages) / baseline,
        "stored_kb_per_page": stored["_all"]["primaries"]["store"]["size_in_bytes"] / len(pages) / 1000,
    }
