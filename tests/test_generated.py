import subprocess
from pathlib import Path

from scripts import generate_types

ROOT = Path(__file__).parent.parent


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_page_types_are_fresh():
    assert generate_types.TARGET.read_text(encoding="utf-8") == generate_types.render(), "run scripts/generate_types.py"


def test_the_bundle_is_fresh(tmp_path):
    subprocess.run(["npm", "run", "--silent", "build", "--", "--outDir", tmp_path], cwd=ROOT / "web", check=True)
    built, committed = contents(tmp_path), contents(ROOT / "src/lastcard/server/static")
    stale = [name for name in built | committed if built.get(name) != committed.get(name)]
    assert not stale, "run `npm run build` in web/"
