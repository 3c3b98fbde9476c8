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


@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_a_private_file_is_never_readable_by_others(tmp_path, mode):
    def rows():
        assert not any(each.stat().st_mode & 0o007 for each in tmp_path.iterdir())
        yield ["new"]

    path = tmp_path / "out.csv"
    path.touch(mode)
    write_csv(path, ["a"], rows())
    assert path.stat().st_mode & 0o777 == mode


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link.csv").symlink_to(tmp_path / "real.csv")
    write_csv(tmp_path / "link.csv", ["a"], [])
    assert (tmp_path / "real.csv").read_text("utf-8-sig") == '"a"\n'


def test_nothing_is_left_that_a_terminal_would_obey(tmp_path):
    write_csv(tmp_path / "out.csv", ["a"], [["Ann\x1b[2J\x9b\x07\rLee"], ["\x1b=1+1"]])
    assert (tmp_path / "out.csv").read_bytes().decode("utf-8-sig") == '"a"\r\n"Ann [2J  \nLee"\r\n"\' =1+1"\r\n'
