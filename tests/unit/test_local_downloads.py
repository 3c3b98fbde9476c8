"""Downloads that go wrong, from a small channel on loopback."""

import asyncio
import hashlib
import http.server
import io
import json
import random
import subprocess
import sys
import tarfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from esperson.errors import InputError, SetupError
from esperson.local import conda, models
from esperson.local.models import locate_model
from esperson.local.opensearch import OpenSearch
from esperson.settings import Settings

PAYLOAD = random.Random(0).randbytes(300_000)
PACKAGES = {
    ("spacy-model-en_tiny", "3.8.0"): "site-packages/en_tiny/en_tiny-3.8.0/weights",
    ("opensearch", "3.5.0"): "libexec/opensearch/server.jar",
    ("openjdk", "21.0.1"): "lib/jvm/modules",
}


def package(about, path, content):
    files = {"info/index.json": json.dumps(about).encode(), "info/files": path.encode(), path: content}
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


class Channel(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path.rpartition("/")[2]
        if self.path == "/noarch/repodata.json":
            body = sent = json.dumps({"packages": server.index}).encode()
        elif name in server.index:
            server.downloads += 1
            body = server.altered[name] if server.fault == "altered" else server.whole[name]
            sent = body[: len(body) // 2] if server.fault in ("cut", "stalled") else body
        else:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        if server.fault == "slow":
            for start in range(0, len(sent), 50_000):
                self.wfile.write(sent[start : start + 50_000])
                time.sleep(0.25)
            return
        self.wfile.write(sent)
        if server.fault == "stalled" and sent != body:
            server.ended.wait()

    def do_HEAD(self):
        self.send_error(404)

    def log_message(self, *_):
        pass


@pytest.fixture
def channel(monkeypatch, tmp_path):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        server.index, server.whole, server.altered, server.fault, server.downloads = {}, {}, {}, None, 0
        for (name, version), path in PACKAGES.items():
            about = {"name": name, "version": version, "build": "0", "build_number": 0, "subdir": "noarch"}
            file = f"{name}-{version}-0.tar.bz2"
            whole = server.whole[file] = package(about, path, PAYLOAD)
            server.altered[file] = package(about, path, b"something else")
            server.index[file] = {**about, "size": len(whole), "sha256": hashlib.sha256(whole).hexdigest()}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(conda, "CHANNEL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setitem(models._PACKAGES, "en", "en_tiny")
        monkeypatch.setenv("RATTLER_CACHE_DIR", str(tmp_path / "cache"))
        server.ended = threading.Event()
        yield server
        server.ended.set()
        server.shutdown()


@pytest.fixture
def settings(tmp_path):
    return Settings(home=tmp_path / "home")


def weights(settings):
    return (Path(locate_model(settings, "en")) / "weights").read_bytes()


def test_a_model_is_fetched_once_for_all_who_ask(channel, settings, capsys):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(weights, [settings] * 4)) == [PAYLOAD] * 4
    assert channel.downloads == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("Fetching the model en_tiny")) == ("", 1)


@pytest.mark.parametrize("fault", ["cut", "altered"])
def test_a_bad_model_download_leaves_nothing_and_the_next_works(channel, settings, fault):
    channel.fault = fault
    with pytest.raises(SetupError, match="run again"):
        locate_model(settings, "en")
    assert [path for path in (settings.home / "models").iterdir() if path.is_dir()] == []
    channel.fault = None
    assert weights(settings) == PAYLOAD


def test_what_a_killed_download_left_is_not_used(channel, settings):
    left = settings.home / "models/en_tiny-3.8.0.partial/site-packages/en_tiny/en_tiny-3.8.0"
    left.mkdir(parents=True)
    (left / "half-written").touch()
    assert [path.name for path in Path(locate_model(settings, "en")).iterdir()] == ["weights"]


@pytest.mark.parametrize("fault", ["cut", "altered"])
def test_a_bad_engine_download_is_not_installed_and_the_next_works(channel, tmp_path, fault):
    server = OpenSearch(tmp_path / "engine")
    channel.fault = fault
    with pytest.raises(SetupError, match="run again"):
        server.install()
    assert not server.is_installed
    channel.fault = None
    server.install()
    assert server.is_installed
    assert (server.java_home / "modules").read_bytes() == PAYLOAD


def test_a_stalled_download_is_given_up_and_a_slow_one_is_not(channel, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(conda, "_STALL_SECONDS", 1.0)
    channel.fault = "stalled"
    for fetch in (lambda: weights(settings), OpenSearch(tmp_path / "engine").install):
        with pytest.raises(SetupError, match="nothing arrived for 1 s"):
            fetch()
    channel.fault = "slow"
    assert weights(settings) == PAYLOAD


def test_a_model_can_be_fetched_from_inside_an_event_loop(channel, settings):
    async def cell():
        return weights(settings)

    assert asyncio.run(cell()) == PAYLOAD


def test_an_installed_model_is_not_fetched(channel, settings, tmp_path, monkeypatch):
    (tmp_path / "en_tiny.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert locate_model(settings, "en") == "en_tiny"
    assert channel.downloads == 0


def test_the_users_own_model_comes_first(tmp_path):
    with pytest.raises(InputError, match="ESPERSON_MODEL_JA"):
        locate_model(Settings(model_ja=str(tmp_path)), "ja")
    (tmp_path / "config.cfg").touch()
    assert locate_model(Settings(model_ja=str(tmp_path)), "ja") == str(tmp_path)


def test_finding_a_model_imports_neither_spacy_nor_the_installer(settings):
    (settings.home / "models/ja_core_news_md-3.8.0").mkdir(parents=True)
    script = (
        "import pathlib, sys; from esperson.local.models import Settings, locate_model;"
        "locate_model(Settings(home=pathlib.Path(sys.argv[1])), 'ja'); print({'spacy', 'rattler'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, settings.home], text=True) == "set()\n"
