"""What to type to run this copy of Last Card, for the commands that messages and the page show."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def own_command() -> str:
    if launcher := os.environ.get("LASTCARD_LAUNCHER"):
        return _runnable(launcher)
    script = Path(sys.argv[0])
    if script.name == "__main__.py":
        return f"{_shortest(Path(sys.executable))} -m lastcard"
    return _shortest(script)


def command_line(*arguments: str) -> str:
    return " ".join([own_command(), *map(_quoted, arguments)])


def install_command(package: str) -> str:
    """Adds a package to this copy's Python. One that uv has made has no pip."""
    if uv := os.environ.get("UV") or shutil.which("uv"):
        return f"{_shortest(Path(uv))} pip install --python {_quoted(sys.executable)} {package}"
    return f"{_shortest(Path(sys.executable))} -m pip install {package}"


def _shortest(program: Path) -> str:
    found = shutil.which(program.name)
    # `uv run` and `uvx` put it on a PATH that the user's own terminal does not have.
    if found and Path(found).parent == program.parent and "UV" not in os.environ:
        return program.name
    return _runnable(str(program.absolute()))


def _runnable(path: str) -> str:
    # PowerShell takes a quoted path for mere text.
    return f'cmd /c call "{path}"' if sys.platform == "win32" and re.search(r"[ ()&';,]", path) else _quoted(path)


def _quoted(path: str) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)
