"""Logs as one JSON object a line."""

import json
import logging
from datetime import UTC, datetime
from traceback import extract_tb
from typing import Final

from lastcard.cli.common import printable

_STANDARD_FIELDS: Final = {*vars(logging.makeLogRecord({})), "message"}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS},
        }
        if record.exc_info and record.exc_info[0]:
            # The place and the kind, without the text: that could quote a header, a secret or a card.
            kind, _, trace = record.exc_info
            entry["error"] = kind.__name__
            entry["trace"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in extract_tb(trace)]
        return json.dumps(entry, default=str)


class TerminalFormatter(JsonFormatter):
    """What the store has to say is for a person, and has commands to copy."""

    def format(self, record: logging.LogRecord) -> str:
        return printable(record.getMessage()) if record.name.startswith("lastcard.store") else super().format(record)


def log_as_json() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(TerminalFormatter() if handler.stream.isatty() else JsonFormatter())
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("wakepy").setLevel(logging.WARNING)
    # It warns of what a visitor has sent, in their words.
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
