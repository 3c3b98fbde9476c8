import pytest
from typer.testing import CliRunner

from esperson.cli.main import app
from esperson.errors import InputError


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("search --record A --record B", "--record"),
        ("search Ann -c one --collection=two", "--collection"),
        ("records load a.csv -c one -ctwo", "--collection"),
    ],
)
def test_a_repeated_value_is_refused(line, option):
    with pytest.raises(InputError, match=f"{option} takes one value"):
        CliRunner().invoke(app, line, catch_exceptions=False)


@pytest.mark.parametrize("line", ["search Ann --meta a=1 --meta b=2 --json --json", "search --query --site --site x"])
def test_lists_flags_and_values_that_look_like_options_pass(line):
    assert CliRunner().invoke(app, f"{line} --help", catch_exceptions=False).exit_code == 0
