"""The local engine, really installed and started. One node serves most tests, since a start takes seconds."""

import http.server
import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
import threading
from base64 import b64encode
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from esperson import Esperson, Record
from esperson.errors import EngineError, InputError, SetupError
from esperson.local.node import LocalNode
from esperson.settings import Settings
from esperson.store.engine import Engine
from esperson.store.placeholders import add_placeholders
from tests.servers import free_port

pytestmark = pytest.mark.local

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")


class Stranger(http.server.BaseHTTPRequestHandler):
    """Someone else's cluster, on the port that the node would like."""

    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"cluster_name": "esperson-local", "status": "green"}')


@pytest.fixture(scope="module")
def stranger():
    with http.server.HTTPServer(("127.0.0.1", 0), Stranger) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def private_home(name="home"):
    with tempfile.TemporaryDirectory() as parent:
        home = Path(parent) / name
        home.mkdir(mode=0o700)
        try:
            yield home
        finally:
            folder = (home / "engine").resolve()
            for process in nodes_in(folder):
                process.kill()
            shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="module")
def own(stranger):
    with private_home("my données 田中") as home:
        yield Settings(home=home, local_port=stranger.server_port, local_heap_mb=256)


def command(settings, *arguments, **options):
    variables = {name: value for name, value in os.environ.items() if not name.startswith("ESPERSON_")} | {
        "ESPERSON_HOME": str(settings.home),
        "ESPERSON_LOCAL_PORT": str(settings.local_port),
        "ESPERSON_LOCAL_HEAP_MB": str(settings.local_heap_mb),
        "ESPERSON_PASSWORD": "meant-for-another-cluster",
    }
    line = [sys.executable, "-m", "esperson", "engine", *arguments]
    return subprocess.Popen(line, env=variables, stdout=subprocess.PIPE, text=True, **options)


def output(process):
    printed, _ = process.communicate(timeout=900)
    assert process.returncode == 0
    return printed.strip()


def nodes_in(folder):
    argument = f"-Dopensearch.path.conf={folder.resolve()}/run/config"
    return [process for process in psutil.process_iter(["cmdline"]) if argument in (process.info["cmdline"] or [])]


def request(url, *arguments, **params):
    with closing(Engine(Settings(url=url))) as engine:
        return engine.request(*arguments, **params)


def test_status_and_stop_install_nothing(tmp_path):
    settings = Settings(home=tmp_path / "unused")
    assert json.loads(output(command(settings, "status", "--json")))["state"] == "not installed"
    assert output(command(settings, "stop")) == "The local engine was not running."
    assert not settings.home.exists()


def test_two_first_commands_get_one_node_that_outlives_them(own):
    first, second = (command(own, "start", umask=0o077) for _ in range(2))
    url = output(first)
    assert output(second) == url
    (process,) = nodes_in(own.home / "engine")
    status = json.loads(output(command(own, "status", "--json")))
    assert (status["state"], status["url"], status["pid"], status["nodes"]) == ("running", url, process.pid, 1)


def test_a_stranger_on_the_port_is_left_alone(own, stranger):
    url = LocalNode(own).start()
    assert url != f"http://127.0.0.1:{stranger.server_port}"
    assert request(url, "GET", "/")["version"]["distribution"] == "opensearch"
    assert stranger.asked == []


def test_the_node_keeps_to_itself(own):
    node = LocalNode(own)
    (about,) = request(node.start(), "GET", "/_nodes")["nodes"].values()
    addresses = about["http"]["bound_address"] + about["transport"]["bound_address"]
    assert {address.rpartition(":")[0] for address in addresses} == {"127.0.0.1"}
    assert about["settings"]["discovery"]["type"] == "single-node"
    assert about["settings"]["cluster"]["routing"]["allocation"]["disk"]["watermark"]["flood_stage"] == "100mb"
    process = psutil.Process(node.status().pid)
    assert process.uids().effective != 0
    assert "ESPERSON_PASSWORD" not in process.environ()
    for folder in (own.home, own.home.parent, node.status().data):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


@as_root
def test_another_user_needs_the_password(own):
    def status(user, *login):
        ask = f"exec 3<>/dev/tcp/127.0.0.1/{port}; printf 'GET / HTTP/1.0\\r\\n%b\\r\\n' \"$0\" >&3; head -n1 <&3"
        header = "".join(f"Authorization: Basic {b64encode(each.encode()).decode()}\\r\\n" for each in login)
        return int(subprocess.check_output(["bash", "-c", ask, header], user=user, cwd="/").split()[1])

    port = LocalNode(own).start().rpartition(":")[2]
    file = own.home / "engine" / "node.password"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert [status(0), status(4242), status(4242, "esperson:"), status(4242, "esperson:guess")] == [200, 401, 401, 401]
    assert status(4242, f"esperson:{file.read_text()}") == 200


def test_the_node_serves_no_other_cluster(own):
    url = LocalNode(own).start()
    (about,) = request(url, "GET", "/_nodes")["nodes"].values()
    request(url, "PUT", "/private/_doc/1", {"name": "Ann"}, refresh=True)
    seeds = "cluster.remote.other.seeds"
    request(url, "PUT", "/_cluster/settings", {"transient": {seeds: [about["transport_address"]]}})
    try:
        with pytest.raises(EngineError):
            request(url, "GET", "/other:private/_search")
    finally:
        request(url, "PUT", "/_cluster/settings", {"transient": {seeds: None}})
    assert "takes no requests from other nodes" in LocalNode(own).status().log.read_text()


def test_three_balanced_zones(own):
    """An attribute that every node has stands for the zone."""
    url, awareness, zone = (
        LocalNode(own).start(),
        "cluster.routing.allocation.awareness",
        "shard_indexing_pressure_enabled",
    )
    zones = {
        f"{awareness}.attributes": zone,
        f"{awareness}.force.{zone}.values": "true,b,c",
        f"{awareness}.balance": True,
    }

    def load(**chosen):
        with Esperson(Settings(url=url, **chosen)) as esperson:
            add_placeholders(esperson.workspace.engine)
            esperson.load_records(Record("1", "Ann Lee"))
        found = request(url, "GET", f"/{chosen['prefix']}*/_settings").values()
        return {each["settings"]["index"]["number_of_replicas"] for each in found}

    request(url, "PUT", "/_cluster/settings", {"transient": zones})
    try:
        assert (load(prefix="usual"), load(prefix="chosen", replicas=5)) == ({"2"}, {"5"})
        with pytest.raises(InputError, match="Set ESPERSON_REPLICAS to 2"):
            load(prefix="uneven", replicas=1)
    finally:
        request(url, "PUT", "/_cluster/settings", {"transient": dict.fromkeys(zones)})


def test_a_client_is_told_of_a_stopped_engine_and_finds_it_on_its_next_port(own):
    with Esperson(own) as esperson:
        esperson.load_records(Record("1", "Ann Lee"))
        before = LocalNode(own).status().url
        LocalNode(own).stop()
        with pytest.raises(EngineError, match="esperson engine start") as stopped:
            esperson.collections()
        assert "ESPERSON_URL" not in str(stopped.value)
        assert LocalNode(replace(own, local_port=free_port())).start() != before
        assert esperson.record("1").name == "Ann Lee"


def test_a_running_node_is_found_without_the_installer(own):
    url = LocalNode(own).start()
    script = (
        "import pathlib, sys; from esperson.local.node import LocalNode, Settings;"
        "print(LocalNode(Settings(home=pathlib.Path(sys.argv[1]))).start(), 'rattler' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, own.home], text=True).split() == [url, "False"]


@pytest.mark.parametrize("noted", ["", "not a number", "-1", "9" * 30, str(os.getpid())], ids=range(5))
def test_a_wrong_pid_file_does_not_hide_the_node(own, noted):
    node = LocalNode(own)
    node.start()
    before = node.status()
    (own.home / "engine" / "node.pid").write_text(noted)
    assert node.status() == before


def test_a_copy_of_the_home_does_not_adopt_the_node(own, tmp_path):
    LocalNode(own).start()
    (tmp_path / "engine").mkdir()
    for file in (own.home / "engine").glob("node.*"):
        shutil.copy(file, tmp_path / "engine")
    copy = LocalNode(replace(own, home=tmp_path))
    assert copy.status().url is None
    assert not copy.stop()
    assert LocalNode(own).status().url


def test_data_survives_a_crash_a_reused_pid_and_an_interrupted_start(own):
    node = LocalNode(own)
    request(node.start(), "PUT", "/kept/_doc/1", {"name": "田中"})
    os.kill(node.status().pid, signal.SIGKILL)
    while nodes_in(own.home / "engine"):
        pass
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        (own.home / "engine" / "node.pid").write_text(str(bystander.pid))
        assert node.status().pid is None
        interrupted = command(own, "start")
        while not (launched := node.status().pid):
            assert interrupted.poll() is None
        interrupted.kill()
        interrupted.communicate()

        assert request(node.start(), "GET", "/kept/_doc/1")["_source"] == {"name": "田中"}
        assert node.status().pid == launched
        assert output(command(own, "stop")) == "The local engine has stopped."
        assert bystander.poll() is None
    assert nodes_in(own.home / "engine") == []
    assert json.loads(output(command(own, "status", "--json")))["state"] == "stopped"


def test_a_node_that_cannot_start_says_why():
    with private_home() as home:
        node = LocalNode(Settings(home=home, local_port=0, local_heap_mb=10**12))
        with pytest.raises(SetupError, match=r"(?i)heap.*engine\.log"):
            node.start()
        assert node.status().pid is None


@pytest.mark.parametrize(("setting", "value"), [("local_port", 70_000), ("local_heap_mb", 1)])
def test_impossible_settings_are_refused(tmp_path, setting, value):
    with pytest.raises(InputError, match=f"ESPERSON_{setting.upper()}"):
        LocalNode(Settings(home=tmp_path, **{setting: value})).start()


def test_a_home_that_is_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="ESPERSON_HOME"):
        LocalNode(Settings(home=tmp_path / "file")).start()


def test_lost_data_is_not_replaced_by_an_empty_engine(tmp_path):
    (tmp_path / "engine").symlink_to(tmp_path / "unmounted")
    with pytest.raises(SetupError, match="unmounted, which is gone"):
        LocalNode(Settings(home=tmp_path)).start()


# Root's Python may be out of the user's reach, so a small install first imports all that the real one needs.
AS_ORDINARY_USER = """
import encodings.idna, esperson.local.owner_only, os, pathlib, sys, filelock
from esperson.local.conda import install
from esperson.local.node import LocalNode, Settings
install(["ca-certificates"], pathlib.Path(sys.argv[4]), "a small package")
home, user = pathlib.Path(sys.argv[1]), int(sys.argv[2])
os.environ.update(HOME=str(home), RATTLER_CACHE_DIR=str(home.parent / "cache"))
os.setgroups([]); os.setgid(user); os.setuid(user)
print(LocalNode(Settings(home=home, local_port=int(sys.argv[3]), local_heap_mb=256)).start())
"""


@as_root
def test_an_ordinary_user_gets_a_node_that_root_does_not_take_over(own, tmp_path):
    user = 4242
    with private_home("my données 田中") as home:
        for folder in (home, home.parent):
            os.chown(folder, user, user)
        line = [sys.executable, "-c", AS_ORDINARY_USER, home, str(user), str(own.local_port), tmp_path]
        url = subprocess.check_output(line, text=True).strip()
        with pytest.raises(EngineError, match="credentials"):
            request(url, "GET", "/")
        with closing(Engine(LocalNode(Settings(home=home)).client_settings(url))) as engine:
            engine.request("PUT", "/theirs/_doc/1", {"name": "Ann"})
        assert [process.uids().effective for process in nodes_in(home / "engine")] == [user]
        assert (home / "engine" / "data").resolve().is_relative_to(home.resolve())
        for action in (LocalNode.start, LocalNode.stop):
            with pytest.raises(SetupError, match="another user"):
                action(LocalNode(Settings(home=home)))
