"""Names and chat as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Final

from lastcard.table.refusals import Refusal

NAME_LENGTH: Final = 32
CHAT_LENGTH: Final = 200

# Persian, Indic scripts and emoji need these. Other format characters only hide or reorder text.
_JOINERS: Final = "\u200c\u200d"
# Letters and symbols by category, blank to the eye.
_BLANKS: Final = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
# Spaces, joiners and variation selectors leave two names looking alike.
_TRACELESS: Final = " \u034f" + _JOINERS + "".join(map(chr, range(0xFE00, 0xFE10)))
# Cyrillic and Greek letters that pass for Latin ones, once case is folded.
_LOOKALIKES: Final = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")
# The page shows each of these in its reader's language.
_UNNAMED: Final = re.compile(r"^j[ou]gador(?=\d*$)")


def clean_name(typed: str) -> str:
    name = _tidy(typed)
    if not _visible(name):
        raise Refusal("name_blank")
    if len(name) > NAME_LENGTH:
        raise Refusal("name_too_long")
    return name


def clean_chat(typed: str) -> str:
    text = _tidy(typed)
    if not _visible(text):
        raise Refusal("chat_blank")
    if len(text) > CHAT_LENGTH:
        raise Refusal("chat_too_long")
    return text


def told_apart(name: str, others: Iterable[str]) -> str:
    """Adds a number to a name that looks like one of the others."""
    taken = {_look(other) for other in others}
    unique, number = name, 1
    while _look(unique) in taken:
        number += 1
        unique = f"{name[: NAME_LENGTH - 4]} {number}"
    return unique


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


def _look(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES)
    return _UNNAMED.sub("player", "".join(char for char in folded if char not in _TRACELESS))
