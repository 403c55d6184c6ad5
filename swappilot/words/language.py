"""English or Simplified Chinese, by the system's language."""

import ctypes
import os
import sys

from swappilot.words.chinese import CHINESE
from swappilot.words.commands import as_typed

_WINDOWS_CHINESE = 0x04  # the primary language, in the low ten bits of a LANGID


def speaks_chinese() -> bool:
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        # "C" names no language, and is often set only to choose an encoding.
        if (value := os.environ.get(name, "")) and value.partition(".")[0] not in ("C", "POSIX"):
            return value.lower().startswith("zh")
    if sys.platform == "win32":
        return bool(ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_CHINESE)
    return False


def tr(english: str) -> str:
    """The text in the user's language, and its commands as they type them. Fill in its {fields} after."""
    text = CHINESE.get(english, english) if speaks_chinese() else english
    return as_typed(text, has_fields="{" in text) if "`" in text else text


class Phrase(str):
    """English with its fields filled in, for programs and bug reports. `translated` is for the user."""

    translated: str

    def __new__(cls, english: str, *fields: object) -> "Phrase":
        phrase = super().__new__(cls, english.format(*fields))
        shown = (each.translated if isinstance(each, Phrase) else each for each in fields)
        phrase.translated = tr(english).format(*shown)
        return phrase


def kind_name(name: str) -> str:
    """A kind's name in the user's language, if it is made only of words that calibration gives."""
    words = name.split()
    if speaks_chinese() and all(word in CHINESE or word.isdigit() for word in words):
        return "".join(CHINESE.get(word, word) for word in words)
    return name
