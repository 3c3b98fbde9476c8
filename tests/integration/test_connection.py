"""Every way to connect, and to fail to, against a real Elasticsearch with TLS and security on."""

import base64
import json
import logging
import traceback
from contextlib import closing
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread
from urllib.parse import quote

import pytest
import trustme

from esperson.errors import AuthenticationError, EngineError, ForbiddenError, InputError
from esperson.settings import Settings
from esperson.store.engine import Engine
from tests import servers

pytestmark = pytest.mark.once

SECRET = "s3cret-Value"
AWKWARD_PASSWORD = "p@ss:w/rd#?%ü田"


@pytest.fixture(scope="module")
def server():
    return servers.secured()


@pytest.fixture(scope="module")
def key(server):
    return server.add_api_key()


@pytest.fixture
def trusting(server):
    return partial(Settings, url=server.url, ca_file=server.ca_file)


def identity(settings):
    with closing(Engine(settings)) as engine:
        about = engine.request("GET", "/_security/_authenticate")
    return about["username"], about["authentication_type"]


def cloud_id(server):
    # The client joins the deployment's id to the domain, which here gives 127.0.0.1.
    return "test:" + base64.b64encode(f"0.0.1:{server.nodes[0].port}$127$kibana".encode()).decode()


@pytest.fixture
def refused(caplog):
    """Expect an error, and that the secret is in nothing that a user would see or pass on."""
    caplog.set_level(logging.DEBUG)

    def check(kind, message, settings):
        with pytest.raises(kind, match=message) as caught:
            identity(settings)
        seen = "".join(traceback.format_exception(caught.value)) + caplog.text + repr(settings)
        assert SECRET not in seen
        assert base64.b64encode(f"{servers.ADMIN}:{SECRET}".encode()).decode() not in seen

    return check


def test_basic_auth(server):
    assert identity(server.settings()) == (servers.ADMIN, "realm")


def test_a_password_may_hold_any_character_also_in_the_url(server, trusting):
    server.request("PUT", "/_security/user/awkward", {"password": AWKWARD_PASSWORD, "roles": []})
    assert identity(trusting(username="awkward", password=AWKWARD_PASSWORD))[0] == "awkward"
    url = server.url.replace("://", f"://awkward:{quote(AWKWARD_PASSWORD, safe='')}@")
    assert identity(trusting(url=url))[0] == "awkward"


@pytest.mark.parametrize("form", ["{encoded}", "{id}:{api_key}", "{encoded}\n"])
def test_api_key(trusting, key, form):
    assert identity(trusting(api_key=form.format(**key))) == (servers.ADMIN, "api_key")


def test_cloud_id(server, trusting, key):
    assert identity(trusting(url=None, cloud_id=cloud_id(server), api_key=key["encoded"]))[1] == "api_key"


def test_a_node_that_is_down_is_passed_over(server):
    with closing(Engine(server.settings(url=f"https://127.0.0.1:{servers.free_port()},{server.url}"))) as engine:
        assert [engine.health()["number_of_nodes"] for _ in range(4)] == [1] * 4


def test_a_callers_credentials_replace_ours_for_that_caller_only(server):
    limited = server.add_api_key({"indices": [{"names": ["theirs"], "privileges": ["read"]}]})
    with closing(Engine(server.settings())) as engine:
        with pytest.raises(ForbiddenError, match=r"docs/cluster\.md"):
            engine.as_caller(f"ApiKey {limited['encoded']}").health()
        assert engine.health()["number_of_nodes"] == 1


@pytest.mark.parametrize(
    "login", [{}, {"username": servers.ADMIN, "password": SECRET}, {"api_key": SECRET}, {"api_key": f"id:{SECRET}"}]
)
def test_wrong_credentials(refused, trusting, login):
    refused(AuthenticationError, "ESPERSON_API_KEY", trusting(**login))


def test_a_wrong_password_in_the_url(refused, server, trusting):
    url = server.url.replace("://", f"://{servers.ADMIN}:{SECRET}@")
    refused(AuthenticationError, "credentials", trusting(url=url))


def test_a_key_with_a_line_break_in_it(refused, trusting):
    refused(InputError, "ESPERSON_API_KEY", trusting(api_key=f"{SECRET}\nmore"))


def test_an_unknown_certificate(refused, server, trusting, tmp_path):
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    for ca_file in (None, tmp_path / "other.pem"):
        refused(EngineError, "ESPERSON_CA_FILE", trusting(ca_file=ca_file, api_key=SECRET))
    refused(EngineError, "ESPERSON_CA_FILE", Settings(cloud_id=cloud_id(server), api_key=SECRET))


def test_a_certificate_for_another_host(refused, server, trusting):
    url = server.url.replace("127.0.0.1", "localhost")
    refused(EngineError, "host name", trusting(url=url, api_key=SECRET))


@pytest.mark.parametrize("content", [None, "", "not a certificate"])
def test_a_ca_file_that_is_missing_or_is_no_certificate(refused, trusting, tmp_path, content):
    if content is not None:
        (tmp_path / "ca.pem").write_text(content)
    refused(InputError, "ESPERSON_CA_FILE", trusting(ca_file=tmp_path / "ca.pem", api_key=SECRET))


def test_http_to_a_cluster_that_speaks_https(refused, server, trusting):
    refused(EngineError, "scheme", trusting(url=server.url.replace("https", "http"), api_key=SECRET))


def test_nothing_on_the_port(refused):
    address = f"127.0.0.1:{servers.free_port()}"
    refused(EngineError, f"Cannot reach http://{address}", Settings(url=f"http://{servers.ADMIN}:{SECRET}@{address}"))


@pytest.mark.parametrize("page", [None, "<html>Sign in</html>"])
def test_a_web_server_that_is_no_cluster(refused, tmp_path, page):
    if page:
        (tmp_path / "_security/_authenticate").mkdir(parents=True)
        (tmp_path / "_security/_authenticate/index.html").write_text(page)

    class Site(SimpleHTTPRequestHandler):
        def do_GET(self):
            self.path += "/"
            super().do_GET()

    with HTTPServer(("127.0.0.1", 0), partial(Site, directory=tmp_path)) as site:
        Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        refused(EngineError, "ESPERSON_URL", Settings(url=f"http://127.0.0.1:{site.server_port}", api_key=SECRET))
        site.shutdown()


@pytest.mark.parametrize(
    "url",
    ["127.0.0.1:1", "ftp://a:{}@127.0.0.1:1", "http://a:{}", "http://a:{}@", "http://a:{}@127.0.0.1:99999", " , "],
)
def test_a_url_that_cannot_be_read(refused, url):
    refused(InputError, "URL cannot be read", Settings(url=url.format(SECRET)))


@pytest.mark.parametrize("value", ["nonsense", "name:", "name:AAAA", "name:田中"])
def test_a_cloud_id_that_cannot_be_read(refused, value):
    refused(InputError, "ESPERSON_CLOUD_ID", Settings(cloud_id=value, api_key=SECRET))


def test_engine_status_reports_the_cluster_and_no_secret(cli, server, tmp_path):
    url = server.url.replace("://", f"://{servers.ADMIN}:{server.password}@")
    home = tmp_path / "unused"
    done = cli(
        "engine", "status", "--json", "--url", url, ESPERSON_CA_FILE=str(server.ca_file), ESPERSON_HOME=str(home)
    )
    status = json.loads(done.stdout)
    assert (status["engine"], status["url"], status["nodes"]) == ("cluster", server.url, 1)
    assert server.password not in done.stdout + done.stderr
    assert not home.exists()
