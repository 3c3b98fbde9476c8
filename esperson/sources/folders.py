"""The files that sources stand for, and the file that a row's "path" points to."""

import os
import posixpath
from collections.abc import Iterator, Mapping
from pathlib import Path

from esperson.errors import InputError
from esperson.sources.formats import Format, format_by_name
from esperson.sources.streams import Input, label
from esperson.values import File, Problem

_NO_SUCH_FILE = 'There is no such file. Give "path" relative to the file that lists the page.'


def is_folder(source: Input) -> bool:
    return isinstance(source, Path) and source.is_dir()


def files_under(folder: Path, problems: list[Problem], skipped: list[Problem]) -> Iterator[Path]:
    """Visible files in a fixed order. Links to folders are followed, but never in a circle."""

    def report(error: OSError) -> None:
        problems.append(Problem(label(Path(error.filename)), f"The folder cannot be read ({error.strerror})."))

    visited = set()
    for parent, folders, names in os.walk(folder, onerror=report, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        hidden = {name for name in (*folders, *names) if is_hidden(name)}
        skipped.extend(Problem(label(Path(parent, name)), "It is hidden.") for name in sorted(hidden))
        folders[:] = sorted(set(folders) - hidden)
        for file in (Path(parent, name) for name in sorted(set(names) - hidden)):
            # A broken link is kept, to be reported. A pipe or a device is not, as reading it could block.
            if os.path.isfile(file) or not os.path.exists(file):  # noqa: PTH110, PTH113
                yield file
            else:
                skipped.append(Problem(label(file), "It is not a regular file."))


def is_hidden(name: str) -> bool:
    """Word leaves "~$" files beside the documents that are open."""
    return name.startswith((".", "__MACOSX", "~$"))


def listed_file(listing: Input, relative: str, uploads: Mapping[str, File]) -> Input:
    """A list that was uploaded reaches only the files that came with it, and never the disk."""
    relative = relative.replace("\\", "/")
    if isinstance(listing, File):
        if upload := uploads.get(posixpath.normpath(posixpath.join(posixpath.dirname(listing.name), relative))):
            return upload
        raise InputError(_NO_SUCH_FILE)
    try:
        file = (listing.parent / relative).resolve()
        found = file.is_file()
    except (OSError, ValueError, RuntimeError):
        found = False
    if not found:
        raise InputError(_NO_SUCH_FILE)
    # A list of pages may come from someone else, and must not pull keys, passwords or mail into an index.
    if not file.is_relative_to(listing.parent.resolve()) and format_by_name(file) not in (Format.HTML, Format.TEXT):
        raise InputError("Outside the list's own folder, only .html and .txt files are read. Move or rename it.")
    return file
