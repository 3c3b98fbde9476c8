"""Installs, configures and launches OpenSearch. conda-forge has no Elasticsearch server."""

import json
import os
import shutil
import subprocess
import threading
from pathlib import Path

from esperson.errors import InputError
from esperson.local import account
from esperson.settings import Settings

VERSION = "3.5"

_JAVA_VERSION = "21"
_SMALLEST_HEAP_MB = 256
_PORTS_TO_TRY = 100
_LAST_PORT = 65535
_LOGGING = """\
appender.out.type = Console
appender.out.name = out
appender.out.layout.type = PatternLayout
appender.out.layout.pattern = %d{ISO8601} %p %c{1}: %m%n
rootLogger.level = info
rootLogger.appenderRef.out.ref = out
"""


class OpenSearch:
    """One node's program, configuration, data and log, all in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._prefix = folder / f"opensearch-{VERSION}"
        self._home = self._prefix / "libexec" / "opensearch"
        # What is in here lasts for one run.
        self._run = folder / "run"
        self.data = folder / "data"
        self.log = folder / "engine.log"

    @property
    def is_installed(self) -> bool:
        return (self._prefix / "complete").exists()

    @property
    def java_home(self) -> Path:
        return self._prefix / "lib" / "jvm"

    def install(self) -> None:
        from esperson.local.conda import install

        shutil.rmtree(self._prefix, ignore_errors=True)
        specs = [f"opensearch {VERSION}.*", f"openjdk {_JAVA_VERSION}.*"]
        install(specs, self._prefix, f"the local engine (OpenSearch {VERSION})")
        (self._home / "plugins").mkdir(exist_ok=True)
        account.make_readable(self._prefix)
        (self._prefix / "complete").touch()

    def launch(self, settings: Settings, mark: str, authorization: str) -> int:
        """Start a node that outlives this process, with `mark` among its arguments. Returns its pid.

        It serves this user's connections, and requests with this `Authorization` header.
        """
        from esperson.local.owner_only import add_plugin

        add_plugin(self._home, self.java_home)
        self._configure(settings, authorization)
        self.log.touch(mode=0o600)
        with self.log.open("wb") as log:
            process = subprocess.Popen(
                [self.java_home / "bin" / "java", mark, *self._java_arguments(settings.local_heap_mb)],
                cwd=self._home,
                # Neither the caller's secrets nor their Java options reach the node.
                env={"LC_ALL": "C.UTF-8"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **account.as_engine_user(),
            )
        threading.Thread(target=process.wait, daemon=True).start()
        return process.pid

    def address(self) -> str | None:
        """The host and port that the node itself says it took, once it listens."""
        ports = self._run / "logs" / "http.ports"
        return ports.read_text().split()[0] if ports.exists() else None

    def _configure(self, settings: Settings, authorization: str) -> None:
        first_port = settings.local_port
        last_port = min(first_port + _PORTS_TO_TRY - 1, _LAST_PORT)
        configuration = {
            "cluster.name": "esperson-local",
            "node.name": "local",
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": f"{first_port}-{last_port}" if first_port else "0",
            "transport.port": "0",
            "node.portsfile": True,
            "cluster.default_number_of_replicas": 0,
            "path.data": str(self.data),
            "path.logs": str(self._run / "logs"),
            # The defaults are shares of the disk, and turn indices read-only on a laptop with 25 GB free.
            "cluster.routing.allocation.disk.watermark.low": "400mb",
            "cluster.routing.allocation.disk.watermark.high": "200mb",
            "cluster.routing.allocation.disk.watermark.flood_stage": "100mb",
        }
        shutil.rmtree(self._run, ignore_errors=True)
        self._run.mkdir(mode=0o700)
        for name in ("config", "logs", "tmp"):
            account.make_private(self._run / name)
        files = {
            "opensearch.yml": json.dumps(configuration, indent=2, ensure_ascii=False),
            "log4j2.properties": _LOGGING,
            "owner": f"{os.geteuid()}\n{authorization}\n",
        }
        for name, text in files.items():
            (self._run / "config" / name).write_text(text, encoding="utf-8")
            os.chown(self._run / "config" / name, *account.engine_ids())
        # Handed over last, so that root never writes where another user can.
        account.make_private(self._run)
        account.make_private(self.data)

    def _java_arguments(self, heap_mb: int) -> list[str]:
        # The distribution's script starts three more JVMs to find these, and splits paths at spaces.
        return [
            f"-Xms{heap_mb}m",
            f"-Xmx{heap_mb}m",
            "-XX:+UseG1GC",
            "-XX:+ExitOnOutOfMemoryError",
            f"-XX:ErrorFile={self._run / 'logs' / 'crash.log'}",
            "-javaagent:agent/opensearch-agent.jar",
            "-Djava.awt.headless=true",
            f"-Djava.io.tmpdir={self._run / 'tmp'}",
            "-Djava.locale.providers=SPI,CLDR",
            "-Djna.nosys=true",
            "-Dio.netty.noUnsafe=true",
            "-Dio.netty.noKeySetOptimization=true",
            "-Dio.netty.recycler.maxCapacityPerThread=0",
            "-Dlog4j.shutdownHookEnabled=false",
            "-Dlog4j2.disable.jmx=true",
            "-Dorg.apache.lucene.store.MMapDirectory.sharedArenaMaxPermits=1",
            f"-Dopensearch.path.home={self._home}",
            f"-Dopensearch.path.conf={self._run / 'config'}",
            "-Dopensearch.distribution.type=tar",
            "-Dopensearch.bundled_jdk=false",
            "-cp",
            "lib/*",
            "org.opensearch.bootstrap.OpenSearch",
        ]


def check(settings: Settings) -> None:
    """Refuse what the node could not start with, before anything is fetched."""
    if os.name != "posix":
        raise InputError("The local engine needs Linux or macOS. Use WSL, or set ESPERSON_URL to a cluster.")
    if settings.local_port > _LAST_PORT:
        raise InputError(f"There is no port {settings.local_port}. Set ESPERSON_LOCAL_PORT to {_LAST_PORT} or less.")
    if settings.local_heap_mb < _SMALLEST_HEAP_MB:
        raise InputError(
            f"The local engine needs more memory. Set ESPERSON_LOCAL_HEAP_MB to {_SMALLEST_HEAP_MB} or more."
        )
