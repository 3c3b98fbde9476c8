"""Real Elasticsearch servers for tests, on loopback, fetched with mvn.

with cluster(nodes=2) as two:                 # two.settings(), two.nodes[1].kill()
secured().add_user("ann", {"indices": [...]})  # one node with TLS and security, shared by the whole run
python -m tests.servers 8 pytest ...          # runs the command with ESPERSON_URL set
"""

import atexit
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil
import pytest
import trustme

from esperson.errors import EngineError
from esperson.local import account
from esperson.local.node import LocalNode
from esperson.settings import Settings
from esperson.store.engine import Engine

VERSIONS = {"9": "9.1.5", "8": "8.19.4"}
ADMIN = "admin"

_CACHE = Path(__file__).parents[1] / ".cache"
_START_SECONDS = 240


def require(program):
    """The program's path. Without it the test is skipped, except in CI, where nothing may go untested."""
    if path := shutil.which(program):
        return path
    if os.environ.get("CI") == "true":
        pytest.fail(f"{program} is not installed", pytrace=False)
    pytest.skip(f"needs {program}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Node:
    def __init__(self, home, folder, scheme):
        self.port, self.transport_port = free_port(), free_port()
        self.url = f"{scheme}://127.0.0.1:{self.port}"
        self.folder = folder
        self.config = folder / "config"
        self.log = folder / "output.log"
        self.process = None
        self._home = home
        shutil.copytree(home / "config", self.config)
        (folder / "tmp").mkdir()

    def tool(self, name, *arguments, java_options="", **options):
        environment = {
            "PATH": os.environ["PATH"],
            "ES_JAVA_HOME": str(_java_home()),
            "ES_PATH_CONF": str(self.config),
            "ES_TMPDIR": str(self.folder / "tmp"),
            "ES_JAVA_OPTS": java_options,
            "CLI_JAVA_OPTS": "-XX:TieredStopAtLevel=1",
        }
        command = ["bash", self._home / "bin" / name, *arguments]
        return psutil.Popen(
            command, env=environment, cwd=self.folder, stdin=subprocess.DEVNULL, **account.as_engine_user(), **options
        )

    def launch(self):
        # Short-lived nodes start sooner without the optimising compiler.
        java_options = "-Xms768m -Xmx768m -XX:TieredStopAtLevel=1 -XX:-AlwaysPreTouch"
        with self.log.open("ab") as log:
            self.process = self.tool("elasticsearch", java_options=java_options, stdout=log, stderr=log)

    def kill(self):
        """End the node with no chance to tidy up. `Cluster.start` brings it back, with its data and port."""
        if self.process and self.process.poll() is None:
            # The server is a child of its launcher.
            for process in [*self.process.children(), self.process]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
                    process.wait()
        self.process = None


class Cluster:
    def __init__(self, nodes, ca_file=None):
        self.nodes = nodes
        self.url = ",".join(node.url for node in nodes)
        self.ca_file = ca_file
        self.password = secrets.token_hex(12) if ca_file else None

    def settings(self, **overrides):
        """Settings that reach the cluster, as its administrator if it is secured."""
        login = {"ca_file": self.ca_file, "username": ADMIN, "password": self.password} if self.ca_file else {}
        return Settings.from_environment(**{"url": self.url, **login, **overrides})

    def request(self, method, path, body=None, **params):
        with closing(Engine(self.settings())) as engine:
            return engine.request(method, path, body, **params)

    def start(self):
        """Start the nodes that are down, and wait until all have joined."""
        for node in self.nodes:
            if not node.process:
                node.launch()
        deadline = time.monotonic() + _START_SECONDS
        while True:
            with suppress(EngineError):
                self.request("GET", "/_cluster/health", wait_for_nodes=len(self.nodes), wait_for_status="yellow")
                return
            if time.monotonic() > deadline or any(node.process.poll() is not None for node in self.nodes):
                raise RuntimeError("\n".join(node.log.read_text()[-4000:] for node in self.nodes))
            time.sleep(0.3)

    def add_user(self, name, role):
        """Add a user who has one role, given as the body of `PUT _security/role`. Returns the password."""
        password = secrets.token_hex(12)
        self.request("PUT", f"/_security/role/{name}", role)
        self.request("PUT", f"/_security/user/{name}", {"password": password, "roles": [name]})
        return password

    def add_api_key(self, role=None):
        """The cluster's answer, with `id`, `api_key` and `encoded`."""
        limits = {"role_descriptors": {"only": role}} if role else {}
        return self.request("POST", "/_security/api_key", {"name": "test", **limits})


@contextmanager
def cluster(nodes=1, *, major="9", security=False, options=None):
    """A new cluster. `options` go into elasticsearch.yml. The first node is the only master, so kill another."""
    archive = _archive(VERSIONS[major])
    with tempfile.TemporaryDirectory(prefix="esperson-server-") as temporary, zipfile.ZipFile(archive) as zipped:
        root = Path(temporary)
        zipped.extractall(root)
        (home,) = root.iterdir()
        if security:
            _add_email_analysis(home, VERSIONS[major])
        members = [Node(home, root / f"node{n}", "https" if security else "http") for n in range(nodes)]
        for node in members:
            configuration = _configuration(node, members[0]) | (_tls(node) if security else {}) | (options or {})
            (node.config / "elasticsearch.yml").write_text(json.dumps(configuration, indent=2))
        for path in (root, *root.rglob("*")):
            os.chown(path, *account.engine_ids())
        made = Cluster(members, members[0].config / "ca.pem" if security else None)
        for node in members if security else ():
            assert (
                node.tool("elasticsearch-users", "useradd", ADMIN, "-p", made.password, "-r", "superuser").wait() == 0
            )
        try:
            made.start()
            yield made
        finally:
            for node in members:
                node.kill()


@cache
def secured():
    """One node with security on, and a certificate for 127.0.0.1 from its own authority."""
    running = ExitStack()
    atexit.register(running.close)
    return running.enter_context(cluster(security=True))


def _configuration(node, master):
    return {
        "node.name": node.folder.name,
        "node.roles": ["master", "data", "ingest", "remote_cluster_client"] if node is master else ["data", "ingest"],
        "network.host": "127.0.0.1",
        "http.port": node.port,
        "transport.port": node.transport_port,
        "discovery.seed_hosts": [f"127.0.0.1:{master.transport_port}"],
        "cluster.initial_master_nodes": [master.folder.name],
        "cluster.routing.allocation.disk.threshold_enabled": False,
        "path.data": str(node.folder / "data"),
        "path.logs": str(node.folder / "logs"),
        "xpack.security.enabled": False,
    }


@cache
def _authority():
    return trustme.CA()


def _tls(node):
    issued = _authority().issue_cert("127.0.0.1")
    _authority().cert_pem.write_to_path(node.config / "ca.pem")
    issued.private_key_pem.write_to_path(node.config / "node.key")
    issued.cert_chain_pems[0].write_to_path(node.config / "node.pem")
    return {
        "xpack.security.enabled": True,
        "xpack.security.http.ssl.enabled": True,
        "xpack.security.http.ssl.key": "node.key",
        "xpack.security.http.ssl.certificate": "node.pem",
    }


def _add_email_analysis(home, version):
    source, plugin = Path(__file__).with_name("EmailAnalysis.java"), home / "plugins" / "email-analysis"
    plugin.mkdir(parents=True)
    subprocess.run([_java_home() / "bin/javac", "-proc:none", "-cp", home / "lib/*", "-d", plugin, source], check=True)
    with zipfile.ZipFile(plugin / "email-analysis.jar", "w") as jar:
        jar.write(plugin / "EmailAnalysis.class", "EmailAnalysis.class")
    (plugin / "plugin-descriptor.properties").write_text(
        f"name={plugin.name}\ndescription=For the security index\nclassname={source.stem}\n"
        f"version=1\njava.version=21\nelasticsearch.version={version}\n"
    )


def _archive(version):
    archive = _CACHE / f"elasticsearch-{version}.zip"
    if not archive.exists():
        mvn = require("mvn")
        _CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_CACHE) as partial:
            artifact = f"org.elasticsearch.distribution.integ-test-zip:elasticsearch:{version}:zip"
            fetch = [mvn, "-q", "-B", "dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={partial}"]
            subprocess.run(fetch, cwd=partial, check=True)
            (Path(partial) / archive.name).rename(archive)
    return archive


@cache
def _java_home():
    """The server comes without a JDK, and the local engine has one."""
    node = LocalNode(Settings.from_environment())
    node.install()
    return node.server.java_home


if __name__ == "__main__":
    with cluster(major=sys.argv[1]) as server:
        sys.exit(subprocess.call(sys.argv[2:], env={**os.environ, "ESPERSON_URL": server.url}))
