"""The bytes of a text file to its text, however an editor saved it."""

import re

from solver.symbols import BoardError

MAX_TEXT_BYTES = 1_000_000
TOO_MUCH_TEXT = "over 1 MB of text: is it the right file?"

_NO_TEXT = "not text in UTF-8, UTF-16 or GBK: save it as plain text"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def encoding_of(data: bytes) -> str:
    """Python's name for the encoding of a text that begins so."""
    import chardet  # Slow to load, and most programs that use the solver read no file.

    # A board in GBK is too unlike prose to be recognised as Chinese.
    found = chardet.detect(
        data, max_bytes=MAX_TEXT_BYTES, include_encodings=_ENCODINGS, no_match_encoding="gb18030"
    )
    if found["encoding"] is None:
        raise BoardError(_NO_TEXT)
    return found["encoding"]


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or GBK."""
    if len(data) > MAX_TEXT_BYTES:
        raise BoardError(TOO_MUCH_TEXT)
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise BoardError(_NO_TEXT) from None
    if _CONTROL_CHARACTER.search(text):
        raise BoardError(_NO_TEXT)
    return text
