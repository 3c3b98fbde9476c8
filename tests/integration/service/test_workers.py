import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.serving import NAME, serving

pytestmark = pytest.mark.once


def workers_of(service):
    found = []
    for child in psutil.Process(service.process.pid).children():
        with suppress(psutil.Error):
            found += [child] * ("popen_loky" in " ".join(child.cmdline()))
    return found


def metric(service, name):
    return float(re.search(rf"^{re.escape(name)} (\S+)", service.get("/metrics").text, re.MULTILINE)[1])


def test_overlapping_searches_are_shared_among_processes_and_all_are_counted(environment, people):
    path = f"/v1/collections/{people}/search?name={NAME}"
    with serving(environment, ESPERSON_WORKERS="2") as service, ThreadPoolExecutor(6) as pool:
        alone, sent = service.get(path).content, 1
        assert not workers_of(service)
        # Only a worker that has searched has a connection to the cluster.
        while sum(bool(worker.net_connections("tcp")) for worker in workers_of(service)) < 2:
            assert {answer.content for answer in pool.map(service.get, [path] * 6)} == {alone}
            assert (sent := sent + 6) < 20_000
        assert {answer.status_code for answer in pool.map(service.get, [f"{path}&since=never"] * 6)} == {400}

        assert metric(service, 'esperson_requests_total{call="search",status="200"}') == sent
        theirs = sum(worker.cpu_times().user for worker in workers_of(service))
        assert metric(service, "process_cpu_seconds_total") + theirs <= metric(service, "esperson_cpu_seconds_total")
        workers = workers_of(service)
    assert not psutil.wait_procs(workers, timeout=30)[1]


def test_long_link_jobs_are_given_up_when_their_clients_leave(service, people):
    path, sentence = f"/v1/collections/{people}/link", f"Jazz pianist {NAME} has a new album. "
    service.post(path, json=[sentence]).raise_for_status()
    # Held still, a worker would never end a job by itself.
    for worker in (workers := workers_of(service)):
        worker.suspend()
    try:
        for _ in range(3):
            with pytest.raises(httpx.ReadTimeout):
                service.post(path, json=[sentence * 5_000], timeout=0.3)
        assert service.post(path, json=[sentence]).json()[0]["mentions"][0]["text"] == NAME
    finally:
        for worker in psutil.wait_procs(workers, timeout=0)[1]:
            worker.resume()
