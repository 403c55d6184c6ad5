"""Strips what people put round a board's cells: source code, quotes, rules, labels and separators."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_INVISIBLE = re.compile(
    r"[\x1a\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]|\x1b\[[\d;]*m"
)  # and a terminal's colours
_LINE_END = re.compile(r"\r*\n|[\r\x85\u2028\u2029]")
# A hash starts a comment only before a word in small letters or Chinese, since it is also a hole.
_COMMENT = re.compile(r"//.*|/\*.{0,200}?\*/|(?<=[\s,])#\s[A-Z]?[a-z\u4e00-\u9fff]{2}.*")
_TYPE_ARGUMENT = re.compile(r"dtype\s?=\s?[\w.]+")
# All that comes before the data in `int board[7][7] = {`, `b = np.array([` or `"cells": [`.
_DECLARATION = re.compile(
    r"""^(?:.*(?:=|:(?=\s*[\[{])))?\s*(?:new\s+)?(?:[\w.]+(?:\[\d*\])*\s?(?=[(\[{]))?"""
)
_BETWEEN_LISTS = re.compile(r"[\]})][\s,;]{0,40}[\[{(]")
_QUOTED = re.compile(r"""["']([^"']*)["']""")
_ROW_LABEL = re.compile(r"^\s*(?:row|line|r|第)?\s*\d{1,2}\s*行?\s*(?::|[.)]\s)", re.IGNORECASE)
_SEPARATORS = re.compile(r"""[\s,;、。|/\\\[\]{}()【】「」"'`‘’“”\u2500-\u257f]+""")
_RULE = re.compile(r"[-=+_~:]+")
# Spreadsheets and numpy write 4 as 04, 4.0, "4." or 4.000e+00.
_NUMBER = re.compile(r"\d\d?(\.0*)?|\d(\.0*)?[eE]\+00|\d(\.\d0*)?[eE]\+01")
# A formatter may give each cell of a list a line to itself.
_SPREAD_LIST = re.compile(r"""\[(?:\s*+["']?[\w?#*]{1,2}+["']?,?[ \t]*+\n){3,40}+\s*+\]""")
_SHORTEST_QUOTED_ROW = 3


class Line(NamedTuple):
    number: int  # in the file, from 1
    indent: int
    text: str
    cells: list[str]  # what it holds if it is a row


def lines_of(text: str) -> list[Line]:
    """The rows and titles in the text. Lines of punctuation alone are left out."""
    text = _LINE_END.sub("\n", _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)))
    text = _SPREAD_LIST.sub(lambda found: found[0].replace("\n", " ") + "\n" * found[0].count("\n"), text)
    is_one_line = "\n" not in text.strip()
    return [
        Line(number, len(line) - len(line.lstrip(" \t,;|")), row.strip(), cells)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip()
        for row in _rows_in(line, is_one_line)
        if (cells := _cells_in(row))
    ]


def _rows_in(line: str, is_whole_board: bool) -> Iterator[str]:
    line = _ROW_LABEL.sub("", _TYPE_ARGUMENT.sub("", _COMMENT.sub("", line)).strip())
    if re.search(r"""[\[{("']|=\s*$""", line):
        line = _DECLARATION.sub("", line)
    for part in _BETWEEN_LISTS.split(line):
        quoted = _QUOTED.findall(part)
        if len(quoted) > 1 and all(len(row) >= _SHORTEST_QUOTED_ROW for row in quoted):
            yield from quoted
        elif is_whole_board and part == line and len(rows := re.split("[;/]", part)) > 2:
            yield from rows
        else:
            yield part


def _cells_in(row: str) -> list[str]:
    words = [word for word in _SEPARATORS.split(row) if word]
    if all(_RULE.fullmatch(word) for word in words):
        return []
    if len(words) == 1:
        return list(words[0])
    return [str(round(float(word))) if _NUMBER.fullmatch(word) else word for word in words]
