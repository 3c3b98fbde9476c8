"""The real service and a user's own index, for tests."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx

import esperson

DEMO = Path(esperson.__file__).with_name("demo")
NAME = "Dana Whitlock"
PAGES = [json.loads(line) for line in (DEMO / "pages.jsonl").read_text().splitlines()]

ARTICLE_FIELDS = {
    "body": {"type": "text"},
    "headline": {"type": "text"},
    "source": {"properties": {"address": {"type": "keyword"}}},
    "desk": {"type": "keyword"},
    "published": {"type": "date"},
    "updated": {"type": "date"},
}
FIELD_OPTIONS = (
    *("--text-field", "body", "--title-field", "headline"),
    *("--url-field", "source.address", "--date-field", "published"),
)


def article(page):
    desk = "law" if "patent" in page["text"] else "features"
    return {
        "body": page["text"],
        "headline": page["title"],
        "source": {"address": page["url"]},
        "desk": desk,
        "published": page["date"],
        "updated": "2026-01-01T00:00:00Z",
    }


def make_articles(client, index):
    """The demo's pages as someone's own index, made with the plain Elasticsearch client."""
    client.indices.create(index=index, mappings={"properties": ARTICLE_FIELDS}, settings={"number_of_replicas": 0})
    operations = [line for page in PAGES for line in ({"index": {"_id": page["id"]}}, article(page))]
    assert not client.bulk(index=index, operations=operations, refresh=True)["errors"]
    return index


def ids_by_group(groups):
    return sorted(sorted(hit["id"] for hit in group["hits"]) for group in groups)


def ids_in(groups):
    return {id_ for ids in ids_by_group(groups) for id_ in ids}


@contextmanager
def serving(environment, *arguments, **variables):
    """`esperson serve` on a free port. Gives a client for it, with the server as `process`."""
    command = [sys.executable, "-m", "esperson", "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, env={**environment, **variables}, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(found[1] for line in process.stderr if (found := re.match(r"Serving (\S+),", line)))
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                client.process, client.url = process, url
                yield client
        finally:
            process.terminate()
            log = process.communicate(timeout=60)[1]
    assert "Traceback" not in log, log
    assert process.returncode == 0
