"""The match at a table: its deals, its moves, and who made them."""

from functools import lru_cache
from random import Random
from sys import intern
from typing import Final, final

from msgspec.structs import replace

from lastcard.game.deal import SECRET_BYTES, Deal, commitment
from lastcard.game.match import Match
from lastcard.game.moves import Move
from lastcard.game.outcome import Outcome
from lastcard.game.record import move_line, parse_move_line
from lastcard.game.rules import MAX_PLAYERS, Rules
from lastcard.table.roster import Member
from lastcard.table.state import Lineup, Occupant, PlayState, RoundState

# Hours of play. Players who never call UNO could otherwise grow one round for ever.
MAX_ROUND_EVENTS: Final = 5_000
STAND_IN_MARK: Final = "*"


@final
class Play:
    def __init__(self, state: PlayState, rules: Rules, log: str) -> None:
        """Deals the stored round again, and makes its moves and then those in `log`."""
        self.match: Match | None = None
        self.round: RoundState | None = state.round
        self.position: int = state.position
        self._next_secret: str = state.next_secret
        self.last_replay: str | None = state.last_replay
        # By device, with the id of its seat at the time. Browsers send it again after a restart.
        self._entropy: dict[str | None, tuple[int, str]] = {}
        if stored := state.round:
            deal, scores = Deal(stored.secret, tuple(stored.entropy)), stored.scores
            match = Match(
                len(scores), rules, deal=deal, scores=scores, dealer=stored.dealer, round_number=stored.number
            )
            self.match = match
            # There are few different lines, and a long round has thousands.
            self.round = replace(stored, moves=[intern(line) for line in stored.moves])
            for line in stored.moves:
                match.apply(*_parse(line))
            for line in log.splitlines():
                self.move(*_parse(line), stand_in=line.endswith(STAND_IN_MARK))

    def state(self) -> PlayState:
        return PlayState(self._next_secret, self.position, self.round, self.last_replay)

    @property
    def next_hash(self) -> str:
        return commitment(self._next_secret)

    @property
    def overlong(self) -> bool:
        """Whether bots finish this round for everyone."""
        return self.match is not None and len(self.match.round.history) > MAX_ROUND_EVENTS

    @property
    def finished_rounds(self) -> int:
        return self.match.round_number - (not self.match.round_over) if self.match else 0

    def dealt_in(self, seat: int | None) -> bool:
        """False for a latecomer's seat, until the next deal."""
        return seat is not None and self.match is not None and seat < self.match.players

    def add_entropy(self, member: Member, value: str, seats: tuple[Member, ...]) -> None:
        """For the next deal. Only a device's first counts."""
        self._entropy.setdefault(member.device, (member.id, value))
        self._entropy = {device: self._entropy[device] for device in self._contributors(seats)}

    def _contributors(self, seats: tuple[Member, ...]) -> list[str | None]:
        """The seats' devices, and then, as far as a record has room, those that the seats have since moved from."""
        ids, current = [member.id for member in seats], [m.device for m in seats if m.device in self._entropy]
        earlier = [device for device, (id_, _) in self._entropy.items() if id_ in ids and device not in current]
        return (current + earlier)[:MAX_PLAYERS]

    def deal(self, seats: tuple[Member, ...], rules: Rules, rng: Random) -> Outcome:
        """Starts the next round, or a new match. Uses up the secret and the entropy, and advances the position."""
        entropy = [self._entropy[device][1] for device in self._contributors(seats)]
        match, deal = self.match, Deal(self._next_secret, tuple(entropy))
        if match:
            match.next_round(deal, len(seats) - match.players)
        else:
            match = self.match = Match(len(seats), rules, deal=deal)
        replay = self.round.replay if self.round else rng.randbytes(12).hex()
        self.round = RoundState(replay, match.round_number, match.dealer, match.scores, deal.secret, entropy, [], [])
        self._next_secret, self._entropy = new_secret(rng), {}
        self.position += 1
        return Outcome(match.round.history.copy(), match.players)

    def move(self, seat: int, move: Move, stand_in: bool) -> Outcome:
        """Makes the move, adds it to the round, and advances the position if the rules say so. Raises IllegalMove."""
        assert self.match and self.round
        outcome = Outcome(self.match.apply(seat, move), self.match.players)
        self.round.moves.append(intern(move_line(seat, move) + STAND_IN_MARK) if stand_in else move_line(seat, move))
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
        if self.round and self.finished_rounds:
            self.last_replay = self.round.replay
        self.match = self.round = None


@lru_cache(4096)
def _parse(line: str) -> tuple[int, Move]:
    return parse_move_line(line.removesuffix(STAND_IN_MARK))


def new_secret(rng: Random) -> str:
    return rng.randbytes(SECRET_BYTES).hex()
