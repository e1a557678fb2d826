"""The real `lastcard serve`, as a process of its own."""

import os
import socket
import subprocess
import sys
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class ServerProcess:
    """Keeps its port across restarts. What it logs goes to `log_path`, if there is one."""

    def __init__(self, db, *options, command=(sys.executable, "-m", "lastcard"), log_path=None, **popen):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "serve", "--port", str(self.port), "--db", str(db), *options]
        self.log_path = log_path
        self.popen = popen
        self.process = None
        self.greeting = ""

    def start(self):
        with Path(self.log_path or os.devnull).open("a") as log:
            errors = log if self.log_path else None
            self.process = subprocess.Popen(
                self.command, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8", **self.popen
            )
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if "Ctrl+C" in line:
                return self
        raise AssertionError(f"the server ended with status {self.process.wait()}")

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)
        return self.process.returncode

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.kill()
