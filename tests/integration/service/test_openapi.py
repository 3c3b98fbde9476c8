import subprocess
import sys
from pathlib import Path

import pytest

from tests.serving import PAGES, serving

pytestmark = pytest.mark.once

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_generated_requests_find_no_server_error(esperson, environment, collection, tmp_path):
    esperson.index(PAGES, collection=collection)
    esperson.load_records([{"name": "Dana Whitlock"}], collection=collection)
    # Left to itself, it would spend its requests on collections that do not exist.
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.collection" = "{collection}"\n')
    with serving(environment, ESPERSON_WORKERS="1") as service:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{service.url}/openapi.json"]
        command += ["--checks", CHECKS, "--phases", "examples,fuzzing", "--max-examples", "15", "--seed", "1"]
        command += ["--exclude-operation-id", "delete_collection", "--request-timeout", "120"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout
        assert 'call="link",status="200"' in service.get("/metrics").text
