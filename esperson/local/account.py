"""The engine refuses to run as root, so root runs it as `nobody`, from a folder that `nobody` can reach."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from esperson.errors import SetupError

_SYSTEM_FOLDER = Path("/var/lib/esperson")
_UNPRIVILEGED = "nobody"


def engine_ids() -> tuple[int, int]:
    """The user and the group that the engine runs as."""
    if not _is_root():
        return os.geteuid(), os.getegid()
    import pwd

    account = pwd.getpwnam(_UNPRIVILEGED)
    return account.pw_uid, account.pw_gid


def as_engine_user() -> dict[str, Any]:
    """Options for `subprocess`."""
    user, group = engine_ids()
    return {"user": user, "group": group, "extra_groups": []} if _is_root() else {}


def make_reachable(folder: Path) -> None:
    """Make `folder`. Where its parents shut the engine out, they stay as they are, and it links to a place outside."""
    if folder.is_symlink():
        raise SetupError(
            f"The local engine kept its data in {folder.readlink()}, which is gone. "
            f"Bring it back, or delete the link {folder} to begin with an empty engine."
        )
    if subprocess.run(["/bin/sh", "-c", 'test -x "$0"', folder.parent], **as_engine_user()).returncode == 0:
        folder.mkdir()
        folder.chmod(0o755)
        return
    _SYSTEM_FOLDER.mkdir(parents=True, exist_ok=True)
    outside = Path(tempfile.mkdtemp(prefix="engine-", dir=_SYSTEM_FOLDER))
    for made in (_SYSTEM_FOLDER, outside):
        made.chmod(0o755)
    folder.symlink_to(outside)
    print(
        f"The engine runs as {_UNPRIVILEGED}, who cannot enter {folder.parent}. Its data goes in {outside}.",
        file=sys.stderr,
    )


def check_owner(folder: Path) -> None:
    """Root could take over another user's engine, and so lock them out of it."""
    if _is_root() and folder.exists() and folder.stat().st_uid != 0:
        raise SetupError(f"{folder} belongs to another user. Run as that user, or set ESPERSON_HOME to another folder.")


def make_private(folder: Path) -> None:
    """Make a folder that only the engine's user can enter."""
    folder.mkdir(mode=0o700, exist_ok=True)
    os.chown(folder, *engine_ids())


def make_readable(tree: Path) -> None:
    """Let the engine read its program, whatever root's umask was."""
    if _is_root():
        subprocess.run(["/bin/chmod", "-R", "a+rX", tree], check=True)


def _is_root() -> bool:
    return os.geteuid() == 0
