"""The docs' Python examples run, and their links lead somewhere."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from lastcard import Rules
from tests.support.games import recorded_match

ROOT = Path(__file__).parent.parent
DOCS = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


@pytest.mark.parametrize("doc", [doc for doc in DOCS if "```python" in doc.read_text()], ids=lambda doc: doc.name)
def test_examples_run(doc, tmp_path):
    """An example that starts with a comment such as `# my_bot.py` is saved under that name."""
    (tmp_path / "lastcard-record.json").write_text(json.dumps(recorded_match(3, Rules(target=100), 1)))
    commands = []
    for code in re.findall(r"```python\n(.*?)```", doc.read_text(), re.DOTALL):
        named = re.match(r"# (\w+\.py)\n", code)
        if named:
            (tmp_path / named[1]).write_text(code)
        commands.append(["-c", code])
    for arguments in re.findall(r"^(?:uv run )?lastcard ((?:arena|verify) [^#\n]*)", doc.read_text(), re.MULTILINE):
        commands.append(["-m", "lastcard", *shlex.split(re.sub(r"--matches \d+", "--matches 4", arguments))])
    for command in commands:
        run = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr


def anchors(doc):
    headings = re.findall(r"^#+ (.*)", doc.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_lead_somewhere(doc):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', doc.read_text()):
        name, _, anchor = link.partition("#")
        target = doc.parent / name if name else doc
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
