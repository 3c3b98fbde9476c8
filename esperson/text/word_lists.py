"""Word lists are data files in a package's `data` folder. A line is an entry, and # starts a line of comment."""

from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from esperson.errors import SetupError


@cache
def rows(package: str, file: str) -> tuple[tuple[str, ...], ...]:
    """Each line, split at its tabs."""
    lines = files(package).joinpath("data", file).read_text("utf-8").splitlines()
    return tuple(tuple(line.split("\t")) for line in lines if line.strip() and not line.startswith("#"))


@cache
def words(package: str, file: str) -> frozenset[str]:
    """All the words of a list, which any white space may part."""
    return frozenset(word for row in rows(package, file) for cell in row for word in cell.split())


def file_of_package(package: str, path: str) -> Path:
    """A data file of another library, which may take longer to import than the file does to read."""
    found = find_spec(package)
    if not (found and found.origin):
        raise SetupError(f"The package {package} is missing. Install it with `pip install {package}`.")
    return Path(found.origin).parent / path
