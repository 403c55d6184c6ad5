"""The bytes of a text file to its text, however an editor saved it."""

import codecs
import re

from solver.symbols import BoardError

MAX_TEXT_BYTES = 1_000_000
TOO_MUCH_TEXT = "over 1 MB of text, far more than any board: is it the right file?"

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# GB18030 contains GBK. Windows-1252 decodes almost anything, so it comes last.
_BYTE_ENCODINGS = ("utf-8", "gb18030", "cp1252")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or GBK, with or without a byte order mark."""
    if len(data) > MAX_TEXT_BYTES:
        raise BoardError(TOO_MUCH_TEXT)
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not _CONTROL_CHARACTER.search(text):
            return text
    raise BoardError("not text in UTF-8, UTF-16 or GBK: save the board as plain text")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # In UTF-16 the high byte of every digit, letter and line end is zero; one zero alone is damage.
    if data.count(0) < 2:
        return _BYTE_ENCODINGS
    return ("utf-16-le",) if data[1::2].count(0) >= data[::2].count(0) else ("utf-16-be",)
