"""The match at a table: its deals, its moves, and who made them."""

from random import Random
from typing import Final, final

from lastcard.game.deal import SECRET_BYTES, Deal, commitment
from lastcard.game.match import Match
from lastcard.game.moves import Move
from lastcard.game.outcome import Outcome
from lastcard.game.record import move_line, parse_move_line
from lastcard.game.rules import Rules
from lastcard.table.state import Lineup, Occupant, PlayState, RoundState

# Hours of play. Players who never call UNO could otherwise grow one round for ever.
MAX_ROUND_EVENTS: Final = 20_000
STAND_IN_MARK: Final = "*"


@final
class Play:
    def __init__(self, state: PlayState, rules: Rules, log: str) -> None:
        """Deals the stored round again, and makes its moves and then those in `log`."""
        self.match: Match | None = None
        self.round: RoundState | None = state.round
        self.position: int = state.position
        self._next_secret: str = state.next_secret
        # By member id. Browsers send it again after a restart.
        self._entropy: dict[int, str] = {}
        if stored := state.round:
            deal, scores = Deal(stored.secret, tuple(stored.entropy)), stored.scores
            match = Match(
                len(scores), rules, deal=deal, scores=scores, dealer=stored.dealer, round_number=stored.number
            )
            self.match = match
            for line in stored.moves:
                match.apply(*_parse(line))
            for line in log.splitlines():
                self.move(*_parse(line), stand_in=line.endswith(STAND_IN_MARK))

    def state(self) -> PlayState:
        return PlayState(self._next_secret, self.position, self.round)

    @property
    def next_hash(self) -> str:
        return commitment(self._next_secret)

    @property
    def overlong(self) -> bool:
        """Whether bots finish this round for everyone."""
        return self.match is not None and len(self.match.round.history) > MAX_ROUND_EVENTS

    def add_entropy(self, member_id: int, value: str) -> None:
        """For the next deal. Only a member's first counts."""
        self._entropy.setdefault(member_id, value)

    def deal(self, member_ids: list[int], rules: Rules, rng: Random) -> Outcome:
        """Starts the next round, or a new match. Uses up the secret and the entropy, and advances the position."""
        entropy = [self._entropy[id_] for id_ in member_ids if id_ in self._entropy]
        match, deal = self.match, Deal(self._next_secret, tuple(entropy))
        if match:
            match.next_round(deal)
        else:
            match = self.match = Match(len(member_ids), rules, deal=deal)
        replay = self.round.replay if self.round else rng.randbytes(12).hex()
        self.round = RoundState(replay, match.round_number, match.dealer, match.scores, deal.secret, entropy, [], [])
        self._next_secret, self._entropy = new_secret(rng), {}
        self.position += 1
        return Outcome(match.round.history.copy(), match.players)

    def move(self, seat: int, move: Move, stand_in: bool) -> Outcome:
        """Makes the move, adds it to the round, and advances the position if the rules say so. Raises IllegalMove."""
        assert self.match and self.round
        outcome = Outcome(self.match.apply(seat, move), self.match.players)
        self.round.moves.append(move_line(seat, move) + (STAND_IN_MARK if stand_in else ""))
        self.position += outcome.advances
        return outcome

    def own_moves_ahead(self) -> list[int]:
        """By seat, in this round: the moves that it made itself, less those that a stand-in made for it."""
        assert self.round
        ahead = [0] * len(self.round.scores)
        for line in self.round.moves:
            ahead[int(line[0])] += -1 if line[-1] == STAND_IN_MARK else 1
        return ahead

    def keep_lineup(self, players: list[Occupant]) -> None:
        """Notes that these players made the round's events since the last lineup, if there have been any."""
        if self.match and self.round:
            events, lineups = len(self.match.round.history), self.round.lineups
            if not lineups or lineups[-1].events < events:
                lineups.append(Lineup(events, players))

    def clear_match(self) -> None:
        self.match = self.round = None


def _parse(line: str) -> tuple[int, Move]:
    return parse_move_line(line.removesuffix(STAND_IN_MARK))


def new_secret(rng: Random) -> str:
    return rng.randbytes(SECRET_BYTES).hex()
