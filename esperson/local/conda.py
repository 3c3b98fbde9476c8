"""Packages from conda-forge, each checked against the SHA-256 in the channel's index."""

import hashlib
import time
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import rattler
from anyio.from_thread import start_blocking_portal
from rattler.networking import RetryMiddleware
from rattler.package_streaming import download_to_writer, extract
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeElapsedColumn

from esperson.errors import SetupError

CHANNEL = "conda-forge"

_STALL_SECONDS = 60.0
# The channel's index is large, and comes with no sign of progress.
_INDEX_SECONDS = 300.0

_T = TypeVar("_T")


def install(specs: Sequence[str], prefix: Path, title: str) -> None:
    """Install packages, and all that they need, into `prefix`."""
    with _fetching(title):
        client = _client()
        gateway, system = rattler.Gateway(client=client), rattler.VirtualPackage.detect()
        records = _run(rattler.solve([CHANNEL], specs, gateway, virtual_packages=system), _INDEX_SECONDS)
        sizes = {record.name.normalized: record.size or 0 for record in records}
        with _bar(title, sum(sizes.values())) as show:
            reporter = _InstallProgress(sizes, show)  # type: ignore[abstract]  # the other steps do nothing by default
            _run(
                rattler.install(records, prefix, client=client, reporter=reporter),
                _STALL_SECONDS,
                lambda: reporter.steps,
            )


def unpack(spec: str, folder: Path, title: str) -> None:
    """Unpack one platform-independent package into `folder`, without the packages that it needs."""
    with _fetching(title):
        client = _client()
        found = _run(
            rattler.Gateway(client=client).query([CHANNEL], ["noarch"], [spec], recursive=False), _INDEX_SECONDS
        )
        record = max(record for records in found for record in records)
        archive = folder / record.file_name
        with archive.open("wb") as file, _bar(title, record.size or 0) as show:
            download = _Download(file, show)
            _run(download_to_writer(client, record.url, download), _STALL_SECONDS, file.tell)
        if download.digest.digest() != record.sha256:
            raise ValueError("the download does not match its checksum")
        extract(archive, folder)


class _Download:
    def __init__(self, file: BinaryIO, show: Callable[[int], None]) -> None:
        self.digest = hashlib.sha256()
        self._file, self._show = file, show

    def write(self, chunk: bytes) -> None:
        self._file.write(chunk)
        self.digest.update(chunk)
        self._show(self._file.tell())


class _InstallProgress(rattler.InstallerReporter):
    """Adds up the bytes of downloads that run side by side. A package's token is its place in `sizes`."""

    def __init__(self, sizes: dict[str, int], show: Callable[[int], None]) -> None:
        self._names, self._sizes, self._show = list(sizes), list(sizes.values()), show
        self._arrived = [0] * len(sizes)
        self.steps = 0

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return self._names.index(package_name)

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self.steps += 1
        self._arrived[download_idx] = progress
        self._show(sum(self._arrived))

    def on_populate_cache_complete(self, cache_entry: int) -> None:
        self.on_download_progress(cache_entry, self._sizes[cache_entry], None)

    def on_link_complete(self, index: int) -> None:
        self.steps += 1


def _client() -> rattler.Client:
    return rattler.Client([RetryMiddleware(3)])


@contextmanager
def _fetching(title: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # rattler's errors have no common base
        raise SetupError(
            f"Could not fetch {title} from conda-forge: {' '.join(str(error).split())}. "
            "Check the network and the free disk space, then run again."
        ) from error


@contextmanager
def _bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    console.print(f"Fetching {title} from conda-forge ({total / 1e6:,.0f} MB). This happens once.")
    columns = BarColumn(), DownloadColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda arrived: bar.update(task, completed=arrived)


def _run(work: Coroutine[Any, Any, _T], patience: float, progress: Callable[[], int] = int) -> _T:
    """Wait for `work`, but give up once `progress` has stood still for `patience` seconds.

    It gets a loop of its own, since the caller's thread may have one running, as in a notebook.
    """
    with start_blocking_portal() as portal:
        task = portal.start_task_soon(lambda: work)
        reached, deadline = progress(), time.monotonic() + patience
        while not wait([task], timeout=0.1).done:
            if progress() != reached:
                reached, deadline = progress(), time.monotonic() + patience
            elif time.monotonic() > deadline:
                raise TimeoutError(f"nothing arrived for {patience:g} s")
        outcome: _T = task.result()
    return outcome
