"""Input past a limit is refused by a process that has little memory and CPU time."""

import gzip
import subprocess
import sys
import zipfile

import openpyxl
import pytest

pytest.importorskip("resource")

MIB = 1024 * 1024
CAPPED_READER = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (600 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from esperson.errors import LimitError
from esperson.settings import Limits
from esperson.sources import texts
from esperson.sources.pages import files as pages
from esperson.sources.tables import records
path, limits = Path(sys.argv[2]), Limits()
read = {"pages": pages.read_pages, "records": records.read_records, "texts": texts.read_texts}[sys.argv[1]]
try:
    for item in read([path], limits):
        print(getattr(item, "cause", ""))
except LimitError as error:
    print(error)
"""


def refusal(reader, path, stdin=None):
    command = [sys.executable, "-c", CAPPED_READER, reader, str(path)]
    result = subprocess.run(command, stdin=stdin, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(
    ("reader", "name", "filling"),
    [("pages", "a.jsonl.gz", b"\n"), ("pages", "a.html.gz", b"a"), ("records", "a.csv.gz", b"a")],
)
def test_gzip_bomb(tmp_path, reader, name, filling):
    (tmp_path / name).write_bytes(gzip.compress(filling * 16 * MIB) * 256)
    assert "ESPERSON_LIMIT_DECOMPRESSED_RATIO" in refusal(reader, tmp_path / name)


@pytest.mark.parametrize(
    ("reader", "start", "limit"),
    [
        ("pages", '{"text": "', "PAGE_BYTES"),
        ("pages", '[{"text": "', "PAGE_BYTES"),
        ("records", "id,name\n1,", "PAGE_BYTES"),
        ("texts", "Ann", "TEXT_CHARACTERS"),
    ],
)
def test_endless_line(reader, start, limit):
    endless = f"import sys\nsys.stdout.write({start!r})\nwhile True: sys.stdout.write('a' * 65536)"
    with subprocess.Popen([sys.executable, "-c", endless], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as writer:
        assert f"ESPERSON_LIMIT_{limit}" in refusal(reader, "-", writer.stdout)


@pytest.mark.parametrize(("reader", "depth"), [("pages", 65), ("records", 1_000_000), ("texts", 1_000_000)])
def test_deep_json(tmp_path, reader, depth):
    (tmp_path / "a.jsonl").write_text('{"text": "Ann", "more": ' + "[" * depth + "]" * depth + "}")
    assert "ESPERSON_LIMIT_NESTING" in refusal(reader, tmp_path / "a.jsonl")


def test_workbook_bomb(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 50 * MIB)
    assert "ESPERSON_LIMIT_DECOMPRESSED_RATIO" in refusal("records", tmp_path / "a.xlsx")


def test_workbook_with_a_cell_in_the_far_corner(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "name", "stray"
    book.save(tmp_path / "a.xlsx")
    assert "stray cells" in refusal("records", tmp_path / "a.xlsx")
