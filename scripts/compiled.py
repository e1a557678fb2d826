"""Builds the compiled form of the package into build/, and runs commands on it.

uv run scripts/compiled.py pytest tests/game
"""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).parent.parent
_BESIDE_THE_SOURCE = ("pyproject.toml", "README.md", "LICENSE")


def build() -> Path:
    """The folder of an unpacked release wheel. It is built again only when the source has changed."""
    files = [ROOT / name for name in _BESIDE_THE_SOURCE]
    files += sorted(path for path in (ROOT / "src").rglob("*.*") if path.suffix != ".pyc")
    content = b"".join(path.read_bytes() for path in files if path.suffix != ".md")
    folder = ROOT / "build" / f"compiled-{sha256(sys.version.encode() + content).hexdigest()[:12]}"
    if not folder.exists():
        print("Compiling with mypyc, which needs a C compiler.", file=sys.stderr)
        folder.parent.mkdir(exist_ok=True)
        # On a copy, because mypyc leaves its output beside the source, where it would hide later edits.
        with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
            work = Path(temporary)
            for path in files:
                copy = work / path.relative_to(ROOT)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, copy)
            command = [os.environ.get("UV", "uv"), "build", "--quiet", "--wheel", "--python", sys.executable]
            subprocess.run(command, cwd=work, env={**os.environ, "HATCH_BUILD_HOOKS_ENABLE": "1"}, check=True)
            with zipfile.ZipFile(next(work.glob("dist/*.whl"))) as wheel:
                wheel.extractall(work / "unpacked")
            (work / "unpacked").rename(folder)
    return folder


def environment() -> dict[str, str]:
    """Under these variables, `import lastcard` finds the compiled form, and Python keeps bytecode as usual."""
    return {**os.environ, "PYTHONPATH": str(build()), "PYTHONDONTWRITEBYTECODE": ""}


if __name__ == "__main__":
    sys.exit(subprocess.run(sys.argv[1:], env=environment(), check=False).returncode)
