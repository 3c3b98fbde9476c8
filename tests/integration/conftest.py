"""A real engine: the one at ESPERSON_URL, or else the local node. Each run has its own index prefix."""

import os
import secrets
import subprocess
import sys

import pytest

from esperson.api.workspace import Workspace
from esperson.settings import Settings


@pytest.fixture(scope="session")
def settings():
    settings = Settings.from_environment(prefix=f"test{secrets.token_hex(4)}")
    yield settings
    workspace = Workspace(settings)
    for name in workspace.engine.request("GET", f"/{settings.prefix}*/_settings"):
        workspace.engine.request("DELETE", f"/{name}")
    workspace.close()


@pytest.fixture(scope="session")
def workspace(settings):
    workspace = Workspace(settings)
    yield workspace
    workspace.close()


@pytest.fixture(scope="session")
def engine(workspace):
    return workspace.engine


@pytest.fixture(scope="session")
def esperson(settings):
    from esperson import Esperson

    with Esperson(settings) as client:
        yield client


@pytest.fixture
def collection():
    return f"c{secrets.token_hex(4)}"


@pytest.fixture(scope="session")
def environment(settings):
    return {**os.environ, "ESPERSON_PREFIX": settings.prefix, "COLUMNS": "120"}


@pytest.fixture(scope="session")
def cli(environment):
    """Run the real command, and check its exit status."""

    def run(*arguments, status=0, stdin=None, cwd=None, **variables):
        command = [sys.executable, "-m", "esperson", *map(str, arguments)]
        done = subprocess.run(
            command, env={**environment, **variables}, input=stdin, cwd=cwd, capture_output=True, text=True, timeout=600
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
