import csv

import pytest

from esperson.api.export import write_csv
from esperson.errors import InputError


def test_formulas_become_text_and_the_rest_is_unchanged(tmp_path):
    path = tmp_path / "out.csv"
    write_csv(path, ["=a", "b"], [["=1+1", " @x"], ["山田\n太郎", -0.5], ["＝A1", "a;=b"]])
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [["'=a", "b"], ["'=1+1", "' @x"], ["山田\n太郎", "-0.5"], ["'＝A1", "a;=b"]]
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_failure_leaves_the_old_file(tmp_path):
    def rows():
        yield ["new"]
        raise InputError("broken")

    path = tmp_path / "out.csv"
    path.write_text("old")
    with pytest.raises(InputError, match="broken"):
        write_csv(path, ["a"], rows())
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        write_csv(tmp_path / "missing" / "out.csv", ["a"], [])
