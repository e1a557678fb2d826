"""Ties a SQLite file to its write-ahead log. SQLite itself applies a log to whatever file has the right name.

A stamp is a random token, and the one before it. After each checkpoint the server writes a stamp, makes a checkpoint of
that alone, and writes the next. So the file holds a token that its log knows, and no copy from before does, however it
was made. Stamps are read from the raw bytes, because SQLite would harm the wrong file by opening it.
"""

import os
import shutil
import sqlite3
import struct
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO, Final, NamedTuple, Self

from lastcard.store.sqlite_copies import is_sound

# No stored text has a zero byte, so no player can type this.
_MARK: Final = b"\0lastcard stamp\0"
_TOKEN_BYTES: Final = 8
UNSTAMPED: Final = bytes(_TOKEN_BYTES)

# From https://sqlite.org/fileformat.html: a log's page size and salt, and a frame's page number and salt.
_LOG_HEADER: Final = struct.Struct(">8xI4x8s8x")
_FRAME_HEADER: Final = struct.Struct(">I4x8s8x")
_FILE_HEADER: Final = struct.Struct("16s2xB")
_WITHOUT_LOG: Final = (b"SQLite format 3\0", 1)
# From https://sqlite.org/walformat.html: the index's number of frames, and their salt.
_INDEX_HEADER: Final = struct.Struct("=16xI12x8s")


class Stamp(NamedTuple):
    before: bytes
    token: bytes

    @classmethod
    def after(cls, before: bytes) -> Self:
        return cls(before, os.urandom(_TOKEN_BYTES))

    @classmethod
    def within(cls, data: bytes) -> Self:
        """Unstamped, unless it is there and whole."""
        rest = data.partition(_MARK)[2]
        stamp = cls(rest[:_TOKEN_BYTES], rest[_TOKEN_BYTES : 2 * _TOKEN_BYTES])
        return stamp if rest and stamp.encode() in data else cls(UNSTAMPED, UNSTAMPED)

    def encode(self) -> bytes:
        return _MARK + self.before + self.token + zlib.crc32(self.before + self.token).to_bytes(4)


class Page(NamedTuple):
    number: int
    size: int


def side_file(path: Path, ending: str) -> Path:
    return Path(f"{path.resolve()}-{ending}")


def token_in(file: BinaryIO, page: Page) -> bytes | None:
    """None for a file that can have no log: an empty one, or one that `backup` made."""
    header = _read(file, 0, _FILE_HEADER.size)
    if len(header) < _FILE_HEADER.size or _FILE_HEADER.unpack(header) == _WITHOUT_LOG:
        return None
    return Stamp.within(_read(file, (page.number - 1) * page.size, page.size)).token


def log_is_whole(log: BinaryIO, index: BinaryIO, page_size: int) -> bool:
    """Whether an open database's log still has the last frame that was written to it."""
    header = _read(index, 0, _INDEX_HEADER.size)
    frames, salt = _INDEX_HEADER.unpack(header.ljust(_INDEX_HEADER.size, b"\0"))
    last = _LOG_HEADER.size + (frames - 1) * (_FRAME_HEADER.size + page_size)
    # Or another program has just begun it afresh.
    return not frames or salt in _read(log, last, _FRAME_HEADER.size) or header != _read(index, 0, len(header))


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
        if token_in(file, pages[0][0]) is None:
            return True
        if not stamped or any(token_in(file, page) in stamp for page, stamp in stamped):
            return False
        if any(token_in(file, page) != UNSTAMPED for page, _ in stamped):
            return True
        has_mark = any(_MARK in _read(file, (page.number - 1) * page.size, page.size) for page, _ in stamped)
    # A file with no stamp is an old one, or a power cut has torn the page, which its own log then mends.
    return (not has_mark and _is_sound_with(path)) or not _is_sound_with(path, "-wal")


def _is_sound_with(path: Path, *endings: str) -> bool:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        for ending in ("", *endings):
            shutil.copyfile(f"{path.resolve()}{ending}", Path(folder, f"copy{ending}"))
        with closing(sqlite3.connect(Path(folder, "copy"))) as copy:
            return is_sound(copy)


def _read(file: BinaryIO, start: int, size: int) -> bytes:
    file.seek(start)
    return file.read(size)


def _stamps_in(log: BinaryIO) -> Iterator[tuple[Page, Stamp]]:
    """For each of its pages. Those with another salt are left over from before a checkpoint."""
    if len(header := log.read(_LOG_HEADER.size)) == _LOG_HEADER.size:
        size, salt = _LOG_HEADER.unpack(header)
        while len(frame := log.read(_FRAME_HEADER.size + min(size, 2**16))) == _FRAME_HEADER.size + size:
            number, frame_salt = _FRAME_HEADER.unpack_from(frame)
            if frame_salt != salt or not number:
                return
            yield Page(number, size), Stamp.within(frame)
