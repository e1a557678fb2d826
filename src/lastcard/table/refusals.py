"""Why a table or the server says no. The page has a sentence for each code."""

from typing import Literal

from lastcard.game.errors import Reason

TableReason = Literal[
    # The move answers a position that has passed: a double tap, a retry or a lost race.
    "stale",
    "paused",
    "not_seated",
    "not_joined",
    "already_joined",
    "not_host",
    "not_operator",
    "not_now",
    "need_players",
    "table_full",
    "table_locked",
    "already_started",
    "too_many_watchers",
    "seat_not_open",
    "no_such_person",
    "name_blank",
    "name_too_long",
    "chat_blank",
    "chat_too_long",
    "chat_too_fast",
    "hints_off",
    "transfer_expired",
    "already_seated",
    "turned_away",
    "asked_too_often",
    "already_asked",
    "owner_stays",
    "own_browser",
    "bad_message",
    "too_fast",
]

# These end a connection. The page does not reconnect after them.
FinalReason = Literal[
    "unknown_table",
    "invitation_changed",
    "removed",
    "left",
    "seat_moved",
    "table_damaged",
    "unknown_replay",
    "bad_origin",
    "bad_device",
]

# These end a connection too, but the page keeps the table on screen and tries again.
PassingReason = Literal[
    "restarting",
    "not_shared",
    "not_saved",
    "newer_version",
    "server_error",
    "server_full",
    "too_many_connections",
    "door_crowded",
    "too_many_tables",
    "too_many_guesses",
    "too_much_stored",
]

Code = Reason | TableReason | FinalReason | PassingReason


class Refusal(Exception):
    """Raised before anything has changed."""

    def __init__(self, code: Code, detail: str | None = None) -> None:
        super().__init__(code)
        self.code: Code = code
        self.detail = detail
