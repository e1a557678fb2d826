"""Who is connected to a table, and for how long the others have been away."""

from typing import Final

from mypy_extensions import mypyc_attr

from lastcard.table.messages import Attendance
from lastcard.table.state import Member, TableState

# Long enough for a reload or a change of network, short enough that nobody waits on a dead phone.
AWAY_SECONDS: Final = 15


@mypyc_attr(allow_interpreted_subclasses=True)
class Client:
    """One connection. `code` is the invitation that it came with. The runtime does the sending."""

    __slots__ = ("code", "device", "member", "seat")

    def __init__(self, device: str, code: str) -> None:
        self.device = device
        self.code = code
        self.member: Member | None = None
        self.seat: int | None = None

    def send(self, data: bytes) -> None:
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError


class Presence:
    """The grouped lists are replaced, never edited, because queued output refers to them."""

    def __init__(self) -> None:
        self.clients: list[Client] = []
        self.by_seat: list[list[Client]] = []
        self.watching: list[Client] = []
        self.joined: list[Client] = []
        self.visitors: list[Client] = []
        self.players_here = False
        self.people_seated = 0
        # Both by member id.
        self.away_since: dict[int, float] = {}
        self.gone: list[int] = []

    def regroup(self, state: TableState, now: float) -> None:
        """Matches clients to members again, after either has changed."""
        members = {member.device: member for member in state.seats + state.watchers}
        seats = {member.device: seat for seat, member in enumerate(state.seats)}
        self.by_seat = [[] for _ in state.seats]
        self.watching, self.visitors = [], []
        for client in self.clients:
            client.member = members.get(client.device)
            client.seat = seats.get(client.device)
            if client.seat is not None:
                self.by_seat[client.seat].append(client)
            else:
                (self.watching if client.member else self.visitors).append(client)
        self.joined = [client for client in self.clients if client.member]
        absent = [m.id for m, here in zip(state.seats, self.by_seat, strict=True) if m.device and not here]
        self.gone = [member_id for member_id in absent if member_id in self.gone]
        # Time at an empty table counts against nobody.
        since = self.away_since if self.players_here else {}
        self.away_since = {id_: since.get(id_, now) for id_ in absent if id_ not in self.gone}
        self.players_here = any(self.by_seat)
        self.people_seated = sum(member.device is not None for member in state.seats)

    def attendance(self, member: Member) -> Attendance:
        if member.left:
            return "left"
        if member.id in self.gone:
            return "gone"
        return "away" if member.id in self.away_since else "here"

    def next_to_go(self) -> float:
        """When the next person who is away counts as gone."""
        return min(self.away_since.values()) + AWAY_SECONDS

    def mark_gone(self, now: float) -> bool:
        overdue = [id_ for id_, since in self.away_since.items() if since + AWAY_SECONDS <= now]
        self.gone += overdue
        return bool(overdue)
