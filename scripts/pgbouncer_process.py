"""A real PgBouncer in transaction mode on loopback, in front of a PostgresProcess."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Final, Self

from scripts.ports import reserve_port
from scripts.postgres_process import UNPRIVILEGED, PostgresProcess

# Fewer than a node opens, and used in turn, so that no client keeps one to itself.
SERVER_CONNECTIONS: Final = 3


class PgBouncerProcess:
    def __init__(self, postgres: PostgresProcess, roles: Sequence[str] = ("lastcard",)) -> None:
        self.port = reserve_port()
        self._postgres = postgres
        self._roles = roles

    def __enter__(self) -> Self:
        # Debian keeps it off most users' PATH.
        program = shutil.which("pgbouncer", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
        if program is None:
            raise RuntimeError("PgBouncer is not on the PATH. ./test installs it.")
        self._folder = Path(tempfile.mkdtemp(prefix="lastcard-pgbouncer-"))
        if UNPRIVILEGED:
            shutil.chown(self._folder, UNPRIVILEGED)
        (self._folder / "users").write_text("".join(f'"{role}" ""\n' for role in self._roles))
        (self._folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\npool_mode = transaction\nserver_round_robin = 1\n"
            f"default_pool_size = {SERVER_CONNECTIONS}\nlog_connections = 0\nlog_disconnections = 0\n"
        )
        self._process = subprocess.Popen(
            [program, "pgbouncer.ini"], cwd=self._folder, user=UNPRIVILEGED, stderr=subprocess.PIPE
        )
        if not any(b"process up" in line for line in self._process.stderr or ()):
            raise RuntimeError(f"PgBouncer ended with status {self._process.wait()}")
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()
        shutil.rmtree(self._folder)

    def in_front_of(self, url: str) -> str:
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")
