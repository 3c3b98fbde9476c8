import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.once

ROOT = Path(__file__).parents[2]


def test_a_wheel_holds_every_file_and_runs_the_demo_outside_the_checkout(environment, tmp_path):
    def python(*arguments, **options):
        done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, cwd=tmp_path, **options)
        assert done.returncode == 0, done.stderr
        return done

    # pip builds the wheel, and installs from that.
    site = tmp_path / "site"
    python("-m", "pip", "install", "--no-deps", "--no-compile", "--target", site, ROOT)
    wanted = [path for path in (ROOT / "esperson").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    wanted = [path.relative_to(ROOT) for path in wanted]
    wanted += [Path("esperson", path.relative_to(ROOT)) for path in (ROOT / "index_templates").iterdir()]
    assert {"model.json", "background.tsv", "index.html", "pages.jsonl", "pages.json"} <= {path.name for path in wanted}
    assert [path for path in wanted if not (site / path).is_file()] == []

    shown = python(site / "bin" / "esperson", "demo", env={**environment, "PYTHONPATH": str(site)}).stdout
    assert "12 hits matched, 12 grouped, 4 groups" in shown
    assert f"The files are in {site}" in shown
