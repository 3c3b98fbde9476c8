"""Runs the docs' examples as a reader would, in order. A block after "`NAME.csv`:" is saved as that file."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import documents, serving

pytestmark = pytest.mark.once

DOCS = Path(__file__).parents[2] / "docs"
BLOCK = re.compile(r"(?:`([\w./]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
# These need Kibana or Docker, or would run until stopped.
CANNOT_RUN = ("kibana install", "docker", "--host 0.0.0.0")


@pytest.fixture(scope="module")
def reader(cli, environment, engine, settings):
    """The reader's shell, after `esperson demo`, with an index of their own."""
    cli("demo")
    engine.request("PUT", f"/{settings.prefix}articles", {"mappings": {"properties": serving.ARTICLE_FIELDS}})
    for page in serving.PAGES:
        engine.request("PUT", f"/{settings.prefix}articles/_doc/{page['id']}", serving.article(page), refresh=True)
    return {**environment, "PATH": f"{Path(sys.executable).parent}:{environment['PATH']}"}


def run_examples(page, folder, environment, edit=str):
    output = []
    for file, language, code in BLOCK.findall((DOCS / page).read_text("utf-8")):
        if file and language in ("json", "csv"):
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_text(code, "utf-8")
        elif language in ("sh", "python") and not any(part in code for part in CANNOT_RUN):
            command = ["bash", "-eo", "pipefail", "-c"] if language == "sh" else [sys.executable, "-c"]
            done = subprocess.run([*command, edit(code)], cwd=folder, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, f"{code}\n{done.stderr}"
            output.append(done.stdout)
    return "".join(output)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("quick-start.md", "Robin Ashby (007)"),
        ("records.md", "John Smith [1]"),
        ("settings.md", "Northfell University"),
        ("screening.md", "Corvane Medical (0433): match"),
        ("existing-indices.md", "12 hits matched"),
        ("search.md", "11 hits matched"),
        ("integrations.md", "Glaciologist"),
        ("kibana.md", "麺屋こはる [001]"),
    ],
)
def test_examples_run(page, expected, tmp_path, reader, settings):
    shutil.copy(serving.DEMO / "posts.jsonl", tmp_path)
    output = run_examples(page, tmp_path, reader, lambda code: code.replace("articles", f"{settings.prefix}articles"))
    assert expected in output


def test_the_examples_of_files_run(tmp_path, reader):
    text = "Ida Brandt is a vet in Cork."
    (tmp_path / "report.pdf").write_bytes(documents.pdf(text, title="Annual report"))
    (tmp_path / "minutes.docx").write_bytes(documents.word(text))
    (tmp_path / "offer.eml").write_bytes(bytes(documents.mail(text)))
    (tmp_path / "inbox.mbox").write_bytes(documents.mailbox(documents.mail(text)))
    output = run_examples("files.md", tmp_path, reader)
    (shown,) = re.findall(r"```text\n(.*?)```", (DOCS / "files.md").read_text("utf-8"), re.DOTALL)
    assert shown in output
    assert "Annual report" in output
    assert "inbox.mbox#1@example.org" in output
    assert "Column(header='Client ID', role='id')" in output


def test_the_service_examples_run(tmp_path, reader):
    with serving.serving(reader) as service:

        def on_this_service(code):
            code = code.replace("esperson demo\nesperson serve &\n", "").replace("curl ", "curl --fail --noproxy '*' ")
            return code.replace("http://127.0.0.1:8000", service.url.rstrip("/"))

        output = run_examples("service.md", tmp_path, reader, on_this_service)
    assert '"record":"0187"' in output
    assert '"aggregations"' in output
