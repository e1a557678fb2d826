"""`lastcard arena`."""

import json
import secrets
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from msgspec.structs import asdict

from lastcard.cli.common import fail
from lastcard.game.rules import MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS, STANDARD, Rules

if TYPE_CHECKING:
    from lastcard.bots.arena import Outcome

MAX_MATCHES = 1_000_000


class Scoring(StrEnum):
    caught = "caught"
    collect = "collect"


def _rule(flag: str, text: str, **settings: Any) -> Any:
    return typer.Option(flag, help=f"House rule: {text}", **settings)


def arena(
    bots: Annotated[list[str], typer.Argument(help="2 to 10 of easy, normal, expert, random, baseline, module:Class.")],
    matches: Annotated[int, typer.Option(min=1, max=MAX_MATCHES, help="How many to play.")] = 1000,
    seed: Annotated[int | None, typer.Option(help="Repeats a run.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="Processes, if not one for each core.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
    stacking: Annotated[bool, _rule("--stacking", "pass a draw card on.")] = False,
    seven_zero: Annotated[bool, _rule("--seven-zero", "7 and 0 move hands.")] = False,
    jump_in: Annotated[bool, _rule("--jump-in", "play the top card's twin at any time.")] = False,
    draw_until_playable: Annotated[bool, _rule("--draw-until-playable", "draw on.")] = False,
    scoring: Annotated[
        Scoring, _rule("--scoring", "who gets a round's points.", case_sensitive=False)
    ] = Scoring.caught,
    target: Annotated[
        int, _rule("--target", "the total that ends a match, or 0 for one round.", min=0, max=MAX_TARGET)
    ] = STANDARD.target,
) -> None:
    """Play bots against each other, and print their win rates."""
    # Here, so that the other commands start without them.
    from rich.console import Console
    from rich.progress import track

    from lastcard.bots.arena import ArenaError, play_matches

    names = [name.strip() for name in bots]
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        fail(f"Name {MIN_PLAYERS} to {MAX_PLAYERS} bots, not {len(names)}.")
    rules = Rules(
        stacking=stacking,
        seven_zero=seven_zero,
        jump_in=jump_in,
        draw_until_playable=draw_until_playable,
        scoring=scoring.value,
        target=target,
    )
    seed = secrets.randbelow(10**9) if seed is None else seed
    sys.path.insert(0, str(Path.cwd()))
    playing = play_matches(names, rules, seed, matches, jobs)
    try:
        # No refreshing thread, because the workers may be forked from this process.
        outcomes = list(track(playing, "Playing", matches, auto_refresh=False, console=Console(stderr=True)))
    except ArenaError as error:
        fail(error)
    rounds = sum(sum(outcome.rounds_won) for outcome in outcomes)
    results = [_result(name, entrant, outcomes, rounds) for entrant, name in enumerate(names)]
    if as_json:
        print(json.dumps({"matches": matches, "rounds": rounds, "seed": seed, "rules": asdict(rules), "bots": results}))
    else:
        print(f"{matches:,} matches, {rounds:,} rounds, seed {seed}. Chance is {1 / len(names):.1%}.")
        _print_table(results)


def _result(name: str, entrant: int, outcomes: "list[Outcome]", rounds: int) -> dict[str, Any]:
    from lastcard.bots.arena import interval

    wins = sum(outcome.wins[entrant] for outcome in outcomes)
    rounds_won = sum(outcome.rounds_won[entrant] for outcome in outcomes)
    return {
        "name": name,
        "wins": wins,
        "win_rate": wins / len(outcomes),
        "win_interval": interval(wins, len(outcomes)),
        "round_win_rate": rounds_won / rounds,
        "round_win_interval": interval(rounds_won, rounds),
        "points_per_round": sum(outcome.totals[entrant] for outcome in outcomes) / rounds,
    }


def _print_table(results: list[dict[str, Any]]) -> None:
    width = max(len(result["name"]) for result in results)
    print(f"{'Bot':{width}}  {'Matches won (95%)':23}  {'Rounds won (95%)':23}  Points a round")
    for result in results:
        matches, rounds = (
            "{:.1%} ({:.1%} to {:.1%})".format(result[f"{kind}_rate"], *result[f"{kind}_interval"])
            for kind in ("win", "round_win")
        )
        print(f"{result['name']:{width}}  {matches:23}  {rounds:23}  {result['points_per_round']:.1f}")
