"""Ties a SQLite file to its write-ahead log. SQLite itself applies a log to whatever file has the right name.

The server writes a random stamp, which names the one before. That goes to the log, and a checkpoint later copies it
to the file. Then the server writes the next. So the file always holds a stamp that its log knows, and an older copy of
it does not. Stamps are read from the raw bytes, because SQLite would harm the wrong file by opening it.
"""

import os
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Final, NamedTuple, Self

# No stored text has a zero byte, so no player can type this.
_MARK: Final = b"\0lastcard stamp\0"
_TOKEN_BYTES: Final = 8
UNSTAMPED: Final = bytes(_TOKEN_BYTES)

# From https://sqlite.org/fileformat.html: a log's page size and salt, and a frame's page number and salt.
_LOG_HEADER: Final = struct.Struct(">8xI4x8s8x")
_FRAME_HEADER: Final = struct.Struct(">I4x8s8x")
_JOURNAL_MODE_AT: Final = 18
_WAL_MODE: Final = b"\2"


class Stamp(NamedTuple):
    before: bytes
    token: bytes

    @classmethod
    def after(cls, before: bytes) -> Self:
        return cls(before, os.urandom(_TOKEN_BYTES))

    @classmethod
    def within(cls, data: bytes) -> Self:
        rest = data.partition(_MARK)[2] or UNSTAMPED * 2
        return cls(rest[:_TOKEN_BYTES], rest[_TOKEN_BYTES : 2 * _TOKEN_BYTES])

    def encode(self) -> bytes:
        return _MARK + self.before + self.token


class Page(NamedTuple):
    number: int
    size: int


def side_file(path: Path, ending: str) -> Path:
    return Path(f"{path.resolve()}-{ending}")


def token_in(file: BinaryIO, page: Page) -> bytes | None:
    """None for a file that has no log, as a backup has none."""
    file.seek(_JOURNAL_MODE_AT)
    if file.read(1) != _WAL_MODE:
        return None
    file.seek((page.number - 1) * page.size)
    return Stamp.within(file.read(page.size)).token


def has_foreign_log(path: Path) -> bool:
    """Whether the log beside this file, if there is one, was written for another file."""
    try:
        with side_file(path, "wal").open("rb") as log:
            pages = list(_stamps_in(log))
    except FileNotFoundError:
        return False
    if not (pages and path.exists()):
        return bool(pages)
    stamped = [(page, stamp) for page, stamp in pages if stamp.token != UNSTAMPED]
    with path.open("rb") as file:
        if not stamped:
            return token_in(file, pages[0][0]) is None
        return not any(token_in(file, page) in stamp for page, stamp in stamped)


def _stamps_in(log: BinaryIO) -> Iterator[tuple[Page, Stamp]]:
    """For each of its pages. Those with another salt are left over from before a checkpoint."""
    if len(header := log.read(_LOG_HEADER.size)) == _LOG_HEADER.size:
        size, salt = _LOG_HEADER.unpack(header)
        while len(frame := log.read(_FRAME_HEADER.size + min(size, 2**16))) == _FRAME_HEADER.size + size:
            number, frame_salt = _FRAME_HEADER.unpack_from(frame)
            if frame_salt != salt or not number:
                return
            yield Page(number, size), Stamp.within(frame)
