"""The `lastcard` command."""

import os
import sys

import typer

from lastcard.cli.arena import arena
from lastcard.cli.copying import backup, copy_to_postgres, restore
from lastcard.cli.serve import serve
from lastcard.cli.verify import verify
from lastcard.invocation import own_command

app = typer.Typer(
    help="Last Card. With no command it serves the game and opens it in your browser.",
    add_completion=False,
    # The boxed kind cuts off long option names and paths.
    rich_markup_mode=None,
    # A traceback's local variables could hold someone's hand.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (serve, arena, verify, backup, restore, copy_to_postgres):
    app.command()(command)


def main() -> None:
    # The expert's matrices are too small to gain from threads, and each idle one would spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        from importlib.metadata import version

        print(f"lastcard {version('lastcard')}")
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["serve", "--or-open-running", *(["--open"] if sys.stdout.isatty() else []), *arguments]
    app(arguments, prog_name=own_command())
