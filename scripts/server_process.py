"""The real `lastcard serve` as a process of its own, for tests, benchmarks and screenshots."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from scripts.ports import reserve_port


class ServerProcess:
    """Keeps its port across restarts. Further keyword arguments go to Popen."""

    process: subprocess.Popen[str]

    def __init__(
        self, db: Path | str, *options: str, command: Sequence[str] = (sys.executable, "-m", "lastcard"), **popen: Any
    ) -> None:
        self.db = db
        self.port = reserve_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "serve", "--port", str(self.port), "--db", str(db), *options]
        self.greeting = ""
        self._popen = popen

    def start(self) -> Self:
        self.process = subprocess.Popen(self.command, stdout=subprocess.PIPE, encoding="utf-8", **self._popen)
        self.greeting = ""
        for line in self.process.stdout or ():
            self.greeting += line
            if "Ctrl+C" in line:
                return self
        raise RuntimeError(f"the server ended with status {self.process.wait()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def stop(self) -> int:
        self.process.terminate()
        self.process.communicate(timeout=20)
        return self.process.returncode

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            self.kill()
