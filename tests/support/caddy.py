"""deploy/Caddyfile, run by the real Caddy on loopback with a certificate of its own."""

import json
import os
import subprocess
import time
from pathlib import Path

from scripts.ports import reserve_port

DEPLOY = Path(__file__).parents[2] / "deploy"


class Caddy:
    def __init__(self, folder, ports, port=None, config=DEPLOY / "Caddyfile", options=""):
        self.port = port or reserve_port()
        self.url = f"https://localhost:{self.port}"
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        self.log = folder / "caddy.log"
        self._config = config
        self._environment = {
            **os.environ,
            **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder)),
            "DOMAIN": f"localhost:{self.port}",
            "NODES": " ".join(f"127.0.0.1:{port}" for port in ports),
            "CADDY_OPTIONS": f"default_bind 127.0.0.1\nhttp_port {reserve_port()}\nlocal_certs\n{options}",
        }

    def __enter__(self):
        with self.log.open("w") as log:
            command = ["caddy", "run", "--config", self._config]
            self._process = subprocess.Popen(command, env=self._environment, stderr=log)
        self._wait(lambda: "certificate obtained" in self.log.read_text())
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def wait_for_failed_checks(self, *ports):
        """Until each of these nodes has failed a further health check, and been marked for it."""

        def failures(port):
            lines = self.log.read_text().split("\n")[:-1]
            entries = [json.loads(line) for line in lines if "health_checker" in line and "host is up" not in line]
            return sum(entry["level"] == "info" and entry.get("host") == f"127.0.0.1:{port}" for entry in entries)

        before = {port: failures(port) for port in ports}
        self._wait(lambda: all(failures(port) > count + 1 for port, count in before.items()))

    def _wait(self, condition):
        while not condition():
            assert self._process.poll() is None, self.log.read_text()
            time.sleep(0.02)
