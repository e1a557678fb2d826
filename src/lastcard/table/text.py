"""Names and chat as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from lastcard.table.refusals import Code, Refusal

NAME_LENGTH: Final = 32
CHAT_LENGTH: Final = 200
# A letter can be typed as up to four characters.
_MOST_TYPED: Final = 4 * CHAT_LENGTH

# Persian, Indic scripts and emoji need these. Other format characters only hide or reorder text.
_JOINERS: Final = "\u200c\u200d"
# Letters and symbols by category, blank to the eye.
_BLANKS: Final = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
# Spaces, joiners and variation selectors leave two names looking alike.
_TRACELESS: Final = re.compile(f"[ \u034f{_JOINERS}\ufe00-\ufe0f]")
# Cyrillic and Greek letters that pass for Latin ones, once case is folded.
_LOOKALIKES: Final = dict(zip("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx", strict=True))
_LOOKALIKE: Final = re.compile(f"[{''.join(_LOOKALIKES)}]")
# The page shows each of these in its reader's language.
_UNNAMED: Final = re.compile(r"^j[ou]gador(?=\d*$)")


def clean_name(typed: str) -> str:
    return _clean(typed, NAME_LENGTH, "name_blank", "name_too_long")


def clean_chat(typed: str) -> str:
    return _clean(typed, CHAT_LENGTH, "chat_blank", "chat_too_long")


def told_apart(name: str, others: Iterable[str]) -> str:
    """Adds a number to a name that looks like one of the others."""
    taken = {_look(other) for other in others}
    unique, number = name, 1
    while _look(unique) in taken:
        number += 1
        unique = f"{name[: NAME_LENGTH - 4]} {number}"
    return unique


def _clean(typed: str, length: int, blank: Code, too_long: Code) -> str:
    typed = " ".join(typed.split())
    # Tidying a long run of accents takes the square of its length.
    if len(typed) > _MOST_TYPED:
        raise Refusal(too_long)
    text = _tidy(typed)
    if not _visible(text):
        raise Refusal(blank)
    if len(text) > length:
        raise Refusal(too_long)
    return text


def _tidy(typed: str) -> str:
    kept = [
        " " if char.isspace() or char in _BLANKS else char
        for char in unicodedata.normalize("NFC", typed)
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    ]
    return " ".join("".join(kept).split())


def _visible(text: str) -> bool:
    # The range takes in emoji that are newer than this Python.
    return any(unicodedata.category(char)[0] in "LNPS" or 0x1F000 <= ord(char) <= 0x1FAFF for char in text)


@lru_cache(2048)
def _look(name: str) -> str:
    """Up to 18 times as long as the name, so no step here goes through it in Python."""
    folded = _LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], unicodedata.normalize("NFKC", name).casefold())
    return _UNNAMED.sub("player", _TRACELESS.sub("", folded))
