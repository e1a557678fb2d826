"""One live table: its stored state, its match, and what it has yet to save and to say."""

from __future__ import annotations

from random import Random

import msgspec

from lastcard import bots
from lastcard.game.deal import SECRET_BYTES, Deal
from lastcard.game.match import Match
from lastcard.game.moves import UNO
from lastcard.game.record import parse_move_line
from lastcard.game.rules import Rules
from lastcard.table.changes import ResultRow, RoundRow, Snapshot
from lastcard.table.codes import new_code
from lastcard.table.messages import Closed, Message, Phase
from lastcard.table.presence import Client, Presence
from lastcard.table.rate import Bucket
from lastcard.table.refusals import Code
from lastcard.table.settings import FRIENDS_TURN_SECONDS, Level, Settings
from lastcard.table.state import FORMAT, Member, TableState

Outbox = list[tuple[list[Client], Message]]

decode_state = msgspec.json.Decoder(TableState).decode


class Table:
    """The other modules of this package act on it. Each checks all it needs before it changes anything."""

    def __init__(self, state: TableState, chance: Random) -> None:
        self.state = state
        self.chance = chance
        self.match: Match | None = None
        self.presence = Presence()
        # The time of the command being handled.
        self.now = 0.0
        # When the table next acts by itself, and when the visible clock runs out.
        self.due: float | None = None
        self.deadline: float | None = None
        # When the wait for this move, or for the next deal, began.
        self.waiting_since = 0.0
        self.timed_out = False
        # A bot's seat, and when it jumps in.
        self.jump: tuple[int, float] | None = None
        # By member id. Browsers send it again after a restart.
        self.entropy: dict[int, str] = {}
        self.chat_allowance: dict[int, Bucket] = {}
        self.outbox: Outbox = []
        self.log = ""
        self.snapshot_due = False
        self.unsaved_moves = 0
        self.unsaved_rounds: list[RoundRow] = []
        self.unsaved_results: list[ResultRow] = []
        self._saved_code: str | None = None
        self._saved_devices: list[str] = []
        self._bots: dict[Level, bots.Bot] = {}

    @staticmethod
    def new(rules: Rules, settings: Settings, chance: Random) -> Table:
        return Table(TableState(FORMAT, new_code(chance), rules, settings, new_secret(chance)), chance)

    @staticmethod
    def restore(snapshot: bytes, log: str, chance: Random) -> Table:
        table = Table(decode_state(snapshot), chance)
        state, played = table.state, table.state.round
        if played:
            logged = log.splitlines()
            played.moves += logged
            state.position += sum(parse_move_line(line)[1] is not UNO for line in logged)
            table.match = Match(
                len(state.seats),
                state.rules,
                deal=Deal(played.secret, tuple(played.entropy)),
                scores=played.scores,
                dealer=played.dealer,
                round_number=played.number,
            )
            for line in played.moves:
                table.match.apply(*parse_move_line(line))
        table._saved_code, table._saved_devices = state.code, table._unfinished_devices()
        return table

    @property
    def phase(self) -> Phase:
        if self.match is None:
            return "lobby"
        if not self.match.round_over:
            return "playing"
        return "finished" if self.match.over else "scoreboard"

    @property
    def people(self) -> list[Member]:
        return [member for member in self.state.seats if member.device]

    @property
    def host(self) -> Member | None:
        """The owner, or while they are gone the first player who is here."""
        people = self.people
        owner = next((member for member in people if member.id == self.state.owner), None)
        if owner and self.presence.attendance(owner) in ("here", "away"):
            return owner
        return next((member for member in people if self.presence.attendance(member) == "here"), owner)

    @property
    def turn_seconds(self) -> int:
        chosen = self.state.settings.turn_seconds
        if chosen is not None:
            return chosen
        return FRIENDS_TURN_SECONDS if self.presence.people_seated > 1 else 0

    def bot(self, level: Level) -> bots.Bot:
        if level not in self._bots:
            self._bots[level] = bots.create(level, self.chance.getrandbits(64))
        return self._bots[level]

    def new_id(self) -> int:
        self.state.last_id += 1
        return self.state.last_id

    def tell(self, clients: list[Client], message: Message) -> None:
        if clients:
            self.outbox.append((clients, message))

    def dismiss(self, clients: list[Client], code: Code) -> None:
        self.presence.clients = [client for client in self.presence.clients if client not in clients]
        self.tell(clients, Closed(code, retry=False))

    def clients_of(self, device: str | None) -> list[Client]:
        return [client for client in self.presence.clients if client.device == device]

    def take_snapshot(self) -> Snapshot:
        """Everything unsaved, which from now on counts as saved."""
        state, devices = self.state, self._unfinished_devices()
        snapshot = Snapshot(
            data=msgspec.json.encode(state),
            played=state.position > 0,
            code=state.code if state.code != self._saved_code else None,
            devices=devices if devices != self._saved_devices else None,
            rounds=self.unsaved_rounds,
            results=self.unsaved_results,
        )
        self._saved_code, self._saved_devices = state.code, devices
        self.log, self.snapshot_due, self.unsaved_rounds, self.unsaved_results = "", False, [], []
        return snapshot

    def _unfinished_devices(self) -> list[str]:
        if self.phase == "finished":
            return []
        return [member.device for member in self.state.seats if member.device]


def new_secret(chance: Random) -> str:
    return chance.randbytes(SECRET_BYTES).hex()
