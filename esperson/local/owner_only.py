"""Builds the plugin that closes the local engine to other users, with the JDK that came with the engine."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from esperson.errors import SetupError
from esperson.local import account

_SOURCE = Path(__file__).with_name("OwnerOnly.java")
_POLICY = 'grant { permission java.io.FilePermission "/proc/net/tcp", "read"; };\n'


def add_plugin(home: Path, java_home: Path) -> None:
    """Put it in the engine's `home`, unless it is there as it is now."""
    plugin, source = home / "plugins" / "owner-only", _SOURCE.read_bytes()
    built_from = plugin / _SOURCE.name
    if built_from.exists() and built_from.read_bytes() == source:
        return
    shutil.rmtree(plugin, ignore_errors=True)
    classes = plugin / "classes"
    classes.mkdir(parents=True)
    command: list[str | Path] = [java_home / "bin" / "javac", "-proc:none", "-cp", "lib/*", "-d", classes, _SOURCE]
    done = subprocess.run(command, cwd=home, env={"LC_ALL": "C.UTF-8"}, capture_output=True, text=True)
    if done.returncode:
        raise SetupError(
            f"The local engine cannot be closed to other users: {done.stderr.strip()[:500]} "
            "Set ESPERSON_URL to use a cluster."
        )
    with zipfile.ZipFile(plugin / "owner-only.jar", "w") as jar:
        for file in classes.iterdir():
            jar.write(file, file.name)
    shutil.rmtree(classes)
    (server,) = (home / "lib").glob("opensearch-[0-9]*.jar")
    version = re.findall(r"\d+\.\d+\.\d+", server.name)[0]
    (plugin / "plugin-descriptor.properties").write_text(
        f"name={plugin.name}\ndescription=Serves only its owner\nclassname={_SOURCE.stem}\n"
        f"version=1\njava.version=21\nopensearch.version={version}\n"
    )
    (plugin / "plugin-security.policy").write_text(_POLICY)
    account.make_readable(plugin)
    built_from.write_bytes(source)
