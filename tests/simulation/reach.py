"""What a run hardly reaches, so that a pass is not taken for more than it is."""

import json
import linecache
import tempfile
from collections import Counter
from pathlib import Path
from typing import get_args

from coverage import Coverage

import lastcard
from lastcard.table.commands import Command
from tests.simulation.world import simulate

PACKAGE = Path(lastcard.__file__).parent
COMMANDS = [kind.__struct_config__.tag for kind in get_args(Command)]
# A command is rare if it is carried out less than once in this many matches, and a branch in this many episodes.
RARE_IN = 10


def traced_episode(seed, matches, plant):
    """Returns its counts, and for each branch of the table and the runtime, 1 if it was taken and else 0."""
    tracer = Coverage(data_file=None, branch=True, include=[f"{PACKAGE}/{part}/*" for part in ("table", "runtime")])
    with tracer.collect():
        counts = simulate(seed, matches, plant)
    with tempfile.TemporaryDirectory() as folder:
        tracer.json_report(outfile=f"{folder}/report.json")
        files = json.loads(Path(folder, "report.json").read_text())["files"]
    branches = {}
    for name, file in files.items():
        # Only what is inside functions: the rest ran before the tracing began.
        for function in (function for title, function in file["functions"].items() if title):
            for taken, kind in enumerate(("missing", "executed")):
                branches |= {(name, *branch): taken for branch in function[f"{kind}_branches"]}
                handlers = [line for line in function[f"{kind}_lines"] if _text(name, line).startswith("except")]
                branches |= {(name, line, line + 1): taken for line in handlers}
    return counts, branches


def rare_commands(counts):
    done = {command: counts[f"done: {command}"] for command in COMMANDS}
    return [f"{command}: {times} times" for command, times in done.items() if times * RARE_IN < counts["matches"]]


def rare_branches(episodes):
    taken = Counter()
    for branches in episodes:
        taken.update(branches)
    return [
        f"{name}:{line} `{_text(name, line)[:60]}` to {f'line {to}' if to > 0 else 'the end'}: {times} episodes"
        for (name, line, to), times in sorted(taken.items())
        if times * RARE_IN < len(episodes)
    ]


def _text(name, line):
    return linecache.getline(name, line).strip()
