"""The last release, from the repository's history."""

import io
import subprocess
import tarfile
from pathlib import Path

from tests.servers import require

RELEASED = "c312fd8"


def unpack_release(folder):
    """Python that is started in `folder` imports the release."""
    command = [require("git"), "archive", RELEASED, "esperson", "index_templates"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    # spaCy loads the entry point of the installed version, which the release lacks.
    (folder / "esperson/spacy_pipe.py").write_text("Linker = None\n")
    return folder
