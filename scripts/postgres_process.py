"""A real PostgreSQL on loopback, in a temporary folder, for tests and benchmarks."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Final, Self

from scripts.ports import reserve_port

# PostgreSQL and PgBouncer refuse to run as root.
UNPRIVILEGED: Final = "nobody" if os.geteuid() == 0 else None


def _programs() -> Path:
    # Debian keeps the server's programs off the PATH.
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if found is None:
        raise RuntimeError("PostgreSQL's initdb is not on the PATH. ./test installs it.")
    return Path(found).resolve().parent


class PostgresProcess:
    def __init__(self, files: dict[str, bytes] | None = None) -> None:
        """`files` go into the data folder before the first start."""
        self._files = files or {}
        self.port = reserve_port()
        self._numbers = itertools.count()

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="lastcard-postgres-"))
        if UNPRIVILEGED:
            shutil.chown(self._folder, UNPRIVILEGED)
        self._run("initdb", "--auth=trust", "--username=lastcard", "--no-sync", "--no-locale", "--encoding=UTF8")
        for name, content in self._files.items():
            path = self._folder / "data" / name
            path.write_bytes(content)
            path.chmod(0o600)
            shutil.chown(path, UNPRIVILEGED or os.geteuid())
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self._folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    @property
    def pid(self) -> int:
        return int((self._folder / "data/postmaster.pid").read_text().split()[0])

    def start(self) -> None:
        settings = f"-c listen_addresses=127.0.0.1 -c port={self.port} -c unix_socket_directories="
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={settings}")

    def stop(self) -> None:
        """Without warning or checkpoint, so that the next start recovers as from a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self) -> str:
        """The URL of an empty one."""
        name = f"games{next(self._numbers)}"
        self._run("createdb", "--host=127.0.0.1", f"--port={self.port}", "--username=lastcard", name)
        return f"postgresql://lastcard@127.0.0.1:{self.port}/{name}"

    def dump(self, url: str) -> str:
        command = [str(_programs() / "pg_dump"), "--schema=lastcard", "--inserts", "--no-owner", url]
        return subprocess.check_output(command, encoding="utf-8")

    def _run(self, program: str, *arguments: str) -> None:
        subprocess.run(
            [_programs() / program, *arguments],
            cwd=self._folder,
            env={**os.environ, "PGDATA": str(self._folder / "data")},
            user=UNPRIVILEGED,
            stdout=subprocess.DEVNULL,
            check=True,
        )
