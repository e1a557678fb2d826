"""Plays a record again, checking it on the way."""

from collections.abc import Iterator, Sequence

from lastcard.game.cards import cards_text
from lastcard.game.deal import Deal, commitment
from lastcard.game.errors import IllegalMove, RecordError
from lastcard.game.events import Event
from lastcard.game.match import Match, scores_for
from lastcard.game.record import Record, RoundRecord, parse_move_line
from lastcard.game.rules import Rules

Step = tuple[Match, list[Event]]


def replay(record: Record) -> Iterator[Step]:
    """Yields the match, and what happened, after each deal and each move. Raises RecordError at the first fault."""
    scores, dealer = [0] * len(record.rounds[0].players), None
    winners: list[int] = []
    for number, played in enumerate(record.rounds, 1):
        if winners:
            raise RecordError(f"Round {number}: the match was already over.")
        players = len(played.players)
        if players < len(scores) or (players > len(scores) and record.version == 1):
            raise RecordError(f"Round {number}: it has {players} players, but round {number - 1} has {len(scores)}.")
        scores = scores_for(players, scores, record.rules)
        for match, events in replay_round(record.rules, played, number, scores, dealer):
            yield match, events
        scores, dealer, winners = match.scores, match.dealer + 1, match.winners
    if record.winners != winners:
        names = ", ".join(f"{record.rounds[-1].players[seat]!r:.40}" for seat in winners) or "nobody"
        raise RecordError(
            f"The record names seats {record.winners[:10]} as winners, but play gives {winners}: {names}."
        )


def replay_round(
    rules: Rules, played: RoundRecord, number: int, scores: Sequence[int], dealer: int | None
) -> Iterator[Step]:
    """`scores` are the totals before the round. With no `dealer`, the deal chooses one."""
    where = f"Round {number}"
    if commitment(played.secret) != played.hash:
        raise RecordError(f"{where}: the secret does not have the hash that players were shown.")
    deal = Deal(played.secret, tuple(played.entropy))
    match = Match(len(scores), rules, deal=deal, scores=scores, dealer=dealer, round_number=number)
    # The shuffle first: changed entropy changes the first dealer too, who is then not the fault.
    checked = _check_shuffles(match, played, 0, where)
    if match.dealer != played.dealer:
        raise RecordError(f"{where}: the dealer should be seat {match.dealer}, not {played.dealer}.")
    yield match, match.round.history.copy()
    for count, line in enumerate(played.moves, 1):
        try:
            events = match.apply(*parse_move_line(line))
        except (ValueError, IllegalMove) as error:
            raise RecordError(f"{where}, move {count} ({line[:20]!r}): {error}") from None
        checked = _check_shuffles(match, played, checked, where)
        yield match, events
    if not match.round_over:
        raise RecordError(f"{where}: the moves end before anyone has gone out.")
    if len(played.shuffles) != checked:
        raise RecordError(f"{where}: it lists {len(played.shuffles)} shuffles, but play needs {checked}.")
    for name, listed, right in (("points", played.points, match.points), ("totals", played.totals, match.scores)):
        if listed != right:
            raise RecordError(f"{where}: the {name} should be {right}, not {listed[:10]}.")


def _check_shuffles(match: Match, played: RoundRecord, checked: int, where: str) -> int:
    """Compares the shuffles after the first `checked`, and returns how many there have been."""
    shuffles = match.round.shuffles
    for index in range(checked, len(shuffles)):
        if played.shuffles[index : index + 1] != [cards_text(shuffles[index])]:
            fault = f"{where}: shuffle {index} is not the one that the secret and the entropy give."
            cause = f" If players were shown the hash {played.hash}, the entropy or that shuffle has been changed."
            raise RecordError(fault if index else fault + cause)
    return len(shuffles)
