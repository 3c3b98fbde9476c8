"""The indexer, or one of its workers, ends in the middle of a job."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from esperson.errors import EspersonError

pytestmark = pytest.mark.once

PATIENCE_SECONDS = 120
# Lines are padded to this in all, so that none waits in a buffer for long.
READ_BYTES = 80_000


def page(number):
    return {"id": str(number), "text": f"Ada Quill filed report {number}."}


def wait_for(condition, meanwhile=lambda: time.sleep(0.05)):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        meanwhile()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def start(environment):
    """Start a command on a pipe, in a process group of its own, as a shell does."""
    started = []

    def run(*arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        variables = {**environment, "ESPERSON_WORKERS": "1"}
        command = [sys.executable, "-m", "esperson", *arguments]
        started.append(psutil.Popen(command, env=variables, start_new_session=True, text=True, **pipes))
        return started[-1]

    yield run
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def kill_a_worker(indexer):
    (worker,) = (child for child in indexer.children() if "popen_loky" in " ".join(child.cmdline()))
    worker.kill()


@pytest.mark.parametrize(
    ("fault", "status", "said"),
    [
        (lambda indexer: indexer.kill(), -signal.SIGKILL, ""),
        (lambda indexer: os.killpg(indexer.pid, signal.SIGINT), 130, ""),
        (kill_a_worker, 1, "A worker process died"),
    ],
    ids=["killed", "ctrl-c", "worker dies"],
)
def test_an_interrupted_load_is_finished_by_the_next(start, esperson, engine, collection, fault, status, said):
    alias, sent = f"{engine.settings.prefix}-pages-{collection}", []
    indexer = start("index", "-", "-c", collection)

    def feed():
        # The pipe stays open, so the job cannot end before the fault.
        for _ in range(40):
            sent.append(page(len(sent)))
            print(json.dumps(sent[-1]).ljust(READ_BYTES // 40), file=indexer.stdin, flush=True)
        time.sleep(0.2)

    def has_written():
        with suppress(EspersonError):
            return engine.get(alias, ["0"])

    wait_for(has_written, feed)
    children = indexer.children(recursive=True)
    assert children
    fault(indexer)
    output, errors = indexer.communicate(timeout=PATIENCE_SECONDS)
    assert (indexer.returncode, output) == (status, "")
    assert said in errors
    assert "Traceback" not in errors
    wait_for(lambda: all(map(has_ended, children)))

    report = esperson.index(sent, collection=collection)
    assert report.written > 0 < report.unchanged
    assert report.written + report.unchanged == engine.count(alias) == len(sent)


def test_the_index_of_a_crashed_grouping_is_cleared_by_the_next(start, esperson, engine, tmp_path):
    def drafts():
        return list(engine.request("GET", f"/{engine.settings.prefix}.pages.hits.*/_settings"))

    (tmp_path / "hits.jsonl").write_text("".join(f"{json.dumps(page(number))}\n" for number in range(150)))
    grouper = start("group", str(tmp_path / "hits.jsonl"), "--name", "Ada Quill", "--method", "paper")
    wait_for(drafts)
    grouper.suspend()
    theirs = drafts()
    esperson.rerank([page(1)], "Ada Quill", method="paper")
    assert drafts() == theirs != []

    grouper.kill()
    grouper.wait()
    esperson.rerank([page(1)], "Ada Quill", method="paper")
    assert drafts() == []
