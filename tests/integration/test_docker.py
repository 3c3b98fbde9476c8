"""What can be checked without a Docker engine: the compose file, and its set-up against a real secured cluster."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from esperson.errors import ForbiddenError
from esperson.store.engine import Engine
from tests import servers

pytestmark = pytest.mark.once

ROOT = Path(__file__).parents[2]


def compose_config(folder):
    command = [servers.require("docker-compose"), "-f", folder / "compose.yaml", "config", "--format", "json"]
    return subprocess.run(command, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "docker", tmp_path / "docker", ignore=shutil.ignore_patterns(".env"))


@pytest.fixture
def services(folder):
    subprocess.run([folder / "make-env.sh"], check=True)
    done = compose_config(folder)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def test_there_are_no_default_passwords(folder):
    done = compose_config(folder)
    assert done.returncode != 0
    assert "make-env.sh" in done.stderr


def test_secrets_are_private_distinct_and_made_once(folder):
    subprocess.run([folder / "make-env.sh"], check=True)
    written = (folder / ".env").read_text()
    assert len({line.partition("=")[2] for line in written.splitlines()}) == 4
    assert (folder / ".env").stat().st_mode & 0o077 == 0
    subprocess.run([folder / "make-env.sh"], check=True)
    assert (folder / ".env").read_text() == written


def test_the_stack_is_closed_to_other_machines_and_keeps_its_data(services):
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", [])} == {"127.0.0.1"}
    elasticsearch = services["elasticsearch"]
    assert elasticsearch["environment"]["xpack.security.enabled"] == "true"
    assert [volume["target"] for volume in elasticsearch["volumes"]] == ["/usr/share/elasticsearch/data"]
    for name in ("esperson", "kibana"):
        assert elasticsearch["environment"]["ELASTIC_PASSWORD"] not in services[name]["environment"].values()


def test_the_commands_in_the_stack_exist(services, cli):
    (line,) = (line for line in (ROOT / "docker/Dockerfile").read_text().splitlines() if line.startswith("CMD"))
    for command in (json.loads(line.removeprefix("CMD")), services["dashboard"]["command"]):
        cli(*command, "--help")


def test_the_users_that_the_stack_makes_can_do_their_jobs_and_no_more(services, cli):
    server = servers.secured()
    here = {"ESPERSON_URL": server.url, "ESPERSON_CA_FILE": str(server.ca_file)}
    superuser = {"ESPERSON_USERNAME": servers.ADMIN, "ESPERSON_PASSWORD": server.password}
    for _ in range(2):
        variables = {**services["users"]["environment"], **here, **superuser}
        subprocess.run([sys.executable, ROOT / "docker/create_users.py"], env=variables, check=True)

    kibana = services["kibana"]["environment"]
    login = {"username": kibana["ELASTICSEARCH_USERNAME"], "password": kibana["ELASTICSEARCH_PASSWORD"]}
    assert Engine(server.settings(**login)).health()["number_of_nodes"] == 1

    service = services["esperson"]["environment"]
    for command in (["demo"], ["collections", "list"], ["engine", "status"]):
        cli(*command, **{**service, **here, "ESPERSON_PREFIX": "esperson"})
    login = {"username": service["ESPERSON_USERNAME"], "password": service["ESPERSON_PASSWORD"]}
    with pytest.raises(ForbiddenError):
        Engine(server.settings(**login)).request("PUT", "/payroll")


def test_the_docs_show_the_role_that_is_tested():
    assert (ROOT / "docker/role.json").read_text() in (ROOT / "docs/cluster.md").read_text()
