"""The package, installed outside the checkout, serves the whole game."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from scripts.server_process import ServerProcess
from tests.support.client import finished, start_table

ROOT = Path(__file__).parent.parent
UV = os.environ.get("UV", "uv")


def run(*command, cwd=ROOT):
    return subprocess.run(list(map(str, command)), cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def from_wheel(folder):
    run(UV, "build", "--quiet", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def from_git(folder):
    """A repository of what would be committed, so that the test also works before a commit."""
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", "--", ":!web").splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for command in ("init -q", "add .", "-c user.name=test -c user.email=test@localhost commit -qm test"):
        run("git", *command.split(), cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
async def test_installed_package_serves_the_game(tmp_path, db, new_player, source):
    package = source(tmp_path / "source")
    run(UV, "venv", "--quiet", tmp_path / "venv")
    run(UV, "pip", "install", "--quiet", "--python", tmp_path / "venv", package, cwd=tmp_path)
    with ServerProcess(db, command=[str(tmp_path / "venv/bin/lastcard")], cwd=tmp_path) as server:
        _, [player] = await start_table(new_player, server.url, 1, bots=["normal"] * 3, rules={"target": 0})
        async with player.session.get(server.url) as page:
            files = re.findall(r'"(/static/[^"]+)"', await page.text())
        assert {Path(file.partition("?")[0]).name for file in files} >= {"app.js", "app.css"}
        for file in files:
            async with player.session.get(server.url + file) as answer:
                assert answer.status == 200
        await player.play(finished)
    copying = [tmp_path / "venv/bin/lastcard", "copy-to-postgres", "postgresql://127.0.0.1:1/x", "--db", db]
    advice = subprocess.run(copying, capture_output=True, text=True).stderr.partition("Install it with: ")[2]
    subprocess.run(advice, shell=True, check=True, cwd=tmp_path)
    run(tmp_path / "venv/bin/python", "-c", "import psycopg")
