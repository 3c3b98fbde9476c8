"""The local engine: one node for each `ESPERSON_HOME`, which stays running between commands."""

import hashlib
import secrets
import sys
import time
from base64 import b64encode
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from http.client import HTTPConnection
from itertools import chain
from pathlib import Path

import psutil

from esperson.errors import SetupError
from esperson.local import account, opensearch
from esperson.local.home import changing
from esperson.settings import Settings

_USERNAME = "esperson"
_START_SECONDS = 180
_STOP_SECONDS = 60
_POLL_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class NodeStatus:
    """A node that is still starting has a `pid` and no `url`."""

    installed: bool
    pid: int | None
    url: str | None
    data: Path
    log: Path


class LocalNode:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._folder = settings.home.absolute() / "engine"
        self._id_file, self._pid_file, self._url_file = (self._folder / f"node.{name}" for name in ("id", "pid", "url"))
        self._password_file = self._folder / "node.password"

    @property
    def server(self) -> opensearch.OpenSearch:
        return opensearch.OpenSearch(self._folder.resolve())

    def status(self) -> NodeStatus:
        process, server = self._process(), self.server
        url = _read(self._url_file) if process else None
        return NodeStatus(server.is_installed, process.pid if process else None, url or None, server.data, server.log)

    def client_settings(self, url: str) -> Settings:
        """Settings that reach the node. Credentials that are meant for another cluster are not sent to it."""
        password = _read(self._password_file)
        return replace(
            self._settings, url=url, cloud_id=None, api_key=None, replicas=0, username=_USERNAME, password=password
        )

    def noted_url(self) -> str | None:
        """The URL of the last start, unless the node was stopped since. Unlike `status`, this takes next to no time."""
        return _read(self._url_file) or None

    def install(self) -> None:
        """Fetch the program, unless it is there."""
        opensearch.check(self._settings)
        account.check_owner(self._folder)
        with changing(self._folder):
            if not self._folder.exists():
                account.make_reachable(self._folder)
            if not self.server.is_installed:
                self.server.install()

    def start(self) -> str:
        """The URL of the node, which is installed and started if need be."""
        if url := self.status().url:
            return url
        self.install()
        with changing(self._folder):
            if url := self.status().url:
                return url
            print("Starting the local engine. It runs until `esperson engine stop`.", file=sys.stderr)
            url = self._wait_until_ready(self._process() or self._launch())
            partial = self._url_file.with_suffix(".partial")
            partial.write_text(url)
            partial.replace(self._url_file)
            return url

    def stop(self) -> bool:
        """Stop the node and keep its data. False if it was not running."""
        if not self._folder.exists():
            return False
        account.check_owner(self._folder)
        with changing(self._folder):
            self._url_file.unlink(missing_ok=True)
            if process := self._process():
                _end(process)
            self._pid_file.unlink(missing_ok=True)
            return process is not None

    def _mark(self) -> str:
        """An argument that only this home's node has: not that of a copy, or of an earlier home at the same path."""
        identity = f"{_read(self._id_file)} {self._folder.resolve()}".encode(errors="surrogateescape")
        return f"-Desperson.node={hashlib.sha256(identity).hexdigest()[:32]}"

    def _process(self) -> psutil.Process | None:
        """The pid file only saves a search, so it does no harm when it is stale or lost."""
        mark, noted = self._mark(), _read(self._pid_file)
        for pid in chain([int(noted)] if noted.isdecimal() else [], psutil.pids()):
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if mark in process.cmdline() and process.uids().real == account.engine_ids()[0]:
                    return process
        return None

    def _authorization(self) -> str:
        return f"Basic {b64encode(f'{_USERNAME}:{_read(self._password_file)}'.encode()).decode()}"

    def _launch(self) -> psutil.Process:
        self._url_file.unlink(missing_ok=True)
        self._id_file.write_text(secrets.token_hex())
        # It outlasts a restart, so that a running service can go on.
        if not _read(self._password_file):
            self._password_file.touch(mode=0o600)
            self._password_file.write_text(secrets.token_hex())
        pid = self.server.launch(self._settings, self._mark(), self._authorization())
        self._pid_file.write_text(str(pid))
        try:
            return psutil.Process(pid)
        except psutil.NoSuchProcess:
            raise self._failure("stopped at once") from None

    def _wait_until_ready(self, process: psutil.Process) -> str:
        deadline = time.monotonic() + _START_SECONDS
        while not (address := self.server.address()):
            if not _is_alive(process):
                raise self._failure("stopped while starting")
            if time.monotonic() > deadline:
                _end(process)
                raise self._failure(f"did not start within {_START_SECONDS} s")
            time.sleep(_POLL_SECONDS)
        # Any answer will do: with one damaged index the node must still serve the rest.
        try:
            with closing(HTTPConnection(address, timeout=_START_SECONDS)) as connection:
                target = "/_cluster/health?wait_for_status=yellow&timeout=60s"
                connection.request("GET", target, headers={"authorization": self._authorization()})
                connection.getresponse()
        except OSError:
            raise self._failure("does not answer") from None
        return f"http://{address}"

    def _failure(self, what: str) -> SetupError:
        lines = _read(self.server.log).splitlines()
        causes = (
            [line for line in lines if "Exception" in line and not line[0].isspace()] or lines[-1:] or ["no output"]
        )
        return SetupError(
            f"The local engine {what}: {causes[-1]}. See {self.server.log}, or set ESPERSON_URL to use a cluster."
        )


def _read(file: Path) -> str:
    try:
        return file.read_text(errors="replace").strip()
    except OSError:
        return ""


def _is_alive(process: psutil.Process) -> bool:
    # In a container without an init process, nothing reaps a node that has ended.
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _end(process: psutil.Process) -> None:
    for signal in (process.terminate, process.kill):
        with suppress(psutil.NoSuchProcess):
            signal()
        deadline = time.monotonic() + _STOP_SECONDS
        while _is_alive(process) and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
