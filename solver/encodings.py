"""The bytes of a text file to its text, however an editor saved it."""

import math
import re

from charset_normalizer import from_bytes

from solver.symbols import BoardError

MAX_TEXT_BYTES = 1_000_000
TOO_MUCH_TEXT = "over 1 MB of text: is it the right file?"

# In order of preference. The library's own order is for prose: it takes a board's wide commas for GBK.
_ENCODINGS = ["ascii", "utf_8", "gb18030", "cp1252"]
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or GBK, with or without a byte order mark."""
    if len(data) > MAX_TEXT_BYTES:
        raise BoardError(TOO_MUCH_TEXT)
    matches = from_bytes(data, cp_isolation=_ENCODINGS + _WIDE_ENCODINGS, threshold=math.inf)
    texts = [match for match in matches if not _CONTROL_CHARACTER.search(str(match))]
    if not texts:
        raise BoardError("not text in UTF-8, UTF-16 or GBK: save it as plain text")
    return str(min(texts, key=lambda match: [*_ENCODINGS, match.encoding].index(match.encoding)))
