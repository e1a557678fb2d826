import os
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from urllib.request import urlopen

import pytest

from scripts.server_process import ServerProcess


def refusal(*options):
    """The one line on which `lastcard serve` gives up."""
    command = [sys.executable, "-m", "lastcard", "serve", "--port", "0", *map(str, options)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_with_no_options_it_serves_this_machine_and_keeps_games_in_the_data_folder(tmp_path):
    server = ServerProcess("", env={**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": ""})
    server.command = [sys.executable, "-m", "lastcard", "--port", str(server.port)]
    with server, urlopen(server.url + "/healthz") as answer:
        assert answer.status == 200
        assert "Only this machine" in server.greeting
        files = list(tmp_path.rglob("lastcard.db*"))
        assert len(files) == 5
        assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_a_busy_port(db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--db", db, "--port", port)


def test_a_database_in_use(db):
    with ServerProcess(db):
        assert "Another Last Card server is using" in refusal("--db", db)


def test_an_unwritable_database(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path / "file/games.db", tmp_path):
        assert "Cannot write to" in refusal("--db", path)


@pytest.mark.parametrize(
    ("sql", "message"),
    [("PRAGMA user_version = 99", "from a newer Last Card"), ("CREATE TABLE recipes (x)", "another program's")],
)
def test_a_database_that_is_not_ours_is_left_alone(db, sql, message):
    with closing(sqlite3.connect(db)) as database:
        database.execute(sql)
    before = db.read_bytes()
    assert message in refusal("--db", db)
    assert db.read_bytes() == before


@pytest.mark.parametrize("url", ["postgresql:/ann:hunter2@127.0.0.1/x", "mysql://x", "postgresql://ann@[::1/x"])
def test_a_mistyped_url_is_no_file_name(url):
    assert "postgresql://" in refusal("--db", url)


def test_a_file_that_is_no_database(db):
    db.write_text("my shopping list\n" * 100)
    assert "Cannot read" in refusal("--db", db)


@pytest.mark.parametrize(
    "option",
    [
        *(("--public-url", url) for url in ("cards.example.org", "https://a/b", "https://cards example.org")),
        ("--trusted-proxy", "caddy"),
        ("--host", "é..b"),
        ("--metrics-host", "127.0.0..1"),
    ],
)
def test_a_bad_option_is_named(db, option):
    assert option[0] in refusal("--db", db, *option)
