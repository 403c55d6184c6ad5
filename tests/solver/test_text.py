import json

import pytest
from hypothesis import given, settings

from solver import MAX_TEXT_BYTES, Board, BoardError, Cell, Special, decode_text
from tests.solver.boards import FIXTURES, REFERENCE, boards

ROWS = REFERENCE.cells
NUMBERS = [[int(symbol) for symbol in row] for row in ROWS]
LETTERS = tuple(row.translate(str.maketrans("0123456", "BPRWNGO")) for row in ROWS)
CHINESE = tuple(row.translate(str.maketrans("0123456", "蓝紫红白棕绿橙")) for row in ROWS)
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def typed(between=" ", form="{}", rows=ROWS):
    return "\n".join(form.format(between.join(row)) for row in rows) + "\n"


FORMS = {
    **{
        f"between {between!r}": typed(between)
        for between in ("", "  ", "\t", ",", ", ", "，", "、", ";", " | ")
    },
    "crlf": typed().replace("\n", "\r\n"),
    "cr": typed().replace("\n", "\r"),
    "blank lines": "\n\n" + typed(form="  {}  \n"),
    "full width": typed(",").translate(FULL_WIDTH),
    "braces": typed(",", "{{{}}},"),
    "c": (FIXTURES / "reference-source.txt").read_text(),
    "c from the declaration's line": "int b[7][7] = {" + typed(",", "{{{}}},") + "};",
    "c with its brace below": "static const int b[ROWS][COLS] =\n{\n" + typed(",", "{{{}}}, // a row") + "};",
    "java": "int[][] b = new int[][] {\n" + typed(", ", "{{{}}},") + "};",
    "python": f"board = {NUMBERS}",
    "python with types": "board: list[list[int]] = [\n" + typed(", ", "    [{}],  # one row") + "]",
    "python with quotes": "\n".join(f"{list(row)}," for row in ROWS),
    "python strings": repr(list(ROWS)),
    "python strings, one a line": "BOARD = (\n" + typed("", '    "{}",') + ")",
    "python long string": 'board = """\n' + typed() + '"""',
    "repr": repr(REFERENCE),
    "numpy": "array([" + typed("., ", "[{}.],") + "], dtype=float32)",
    "numpy's savetxt": "\n".join(" ".join(f"{kind:.18e}" for kind in row) for row in NUMBERS),
    "coloured in a terminal": typed(form="\x1b[1;31m{}\x1b[0m"),
    "matlab": "[" + "; ".join(" ".join(row) for row in ROWS) + "]",
    "json from read": json.dumps({"board": [5, 222, 469, 469], "cells": ROWS}),
    "json with a cell a line": json.dumps(NUMBERS, indent=2),
    "quoted csv": typed('","', '"{}"'),
    "markdown": "```\n|---|---|\n" + typed(" | ", "| {} |") + "```",
    "size line": "7 7\n" + typed(),
    "labelled rows": "\n".join(f"Row {number}: {' '.join(row)}" for number, row in enumerate(ROWS, 1)),
    "numbered": "  1 2 3 4 5 6 7\n" + "\n".join(f"{n} {' '.join(row)}" for n, row in enumerate(ROWS, 1)),
    "lettered columns": "A B C D E F G\n" + typed(),
}
TITLES = [
    "Board",
    "BOARD",
    "Example",
    "My board",
    "Level 12",
    "Board 1:",
    "Board (7x7)",
    "7x7",
    "# level 3",
    "2026-01-05",
    "Score: 1200",
    "one two six ten red big cat",
    "棋盘",
    "第1关",
    "天天爱消除棋盘",
    "棋盘 7×7：",
    "Saved game\n==========",
]


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_typing_it_gives_the_same_board(form):
    assert Board.parse(FORMS[form]) == REFERENCE


@pytest.mark.parametrize("title", TITLES)
def test_titles_above_and_below_are_passed_over(title):
    for rows in (ROWS, LETTERS, CHINESE):
        for between in ("", " "):
            assert Board.parse(f"{title}\n{typed(between, rows=rows)}").cells == rows
            assert Board.parse(f"{typed(between, rows=rows)}\n{title}").cells == rows


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
)
def test_every_encoding_gives_the_same_board(encoding):
    assert Board.parse(decode_text(("第一关\r\n" + typed("，")).encode(encoding))) == REFERENCE


def test_kinds_of_two_digits_are_one_cell_each():
    assert Board.parse("10 1 0 11\n1 10 11 0\n0 0 1 1\n11,11,10,10").cells == ("A10B", "1AB0", "0011", "BBAA")


def test_a_kind_of_two_digits_is_not_confused_with_a_letter():
    assert Board.parse("10 A B\nA B 10\nB 10 A").cells == ("CAB", "ABC", "BCA")


@pytest.mark.parametrize("first", ["####", "????", "##A#", "WXYZ", "#ABC"])
@pytest.mark.parametrize("between", ["", " "])
def test_a_first_row_unlike_the_others_is_still_a_row(first, between):
    rows = (first, "ABCD", "CDAB", "ABCD")
    assert Board.parse(typed(between, rows=rows)).cells == rows


@pytest.mark.parametrize("rows", [ROWS, LETTERS])
@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize(("index", "others"), [(0, "below"), (3, "above"), (6, "above")])
@pytest.mark.parametrize("length", [2, 6, 8])
def test_a_ragged_row_is_named_wherever_it_is(rows, between, index, others, length):
    ragged = [(row * 2)[:length] if number == index else row for number, row in enumerate(rows)]
    with pytest.raises(BoardError) as error:
        Board.parse("Title\n\n" + typed(between, rows=ragged))
    assert str(error.value) == f"line {index + 3}: {length} cells, but the rows {others} have 7"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no board"),
        ("Dear reader,\nthis is no board at all.", "not a cell|no board"),
        ("4 0 . 4 1 5 3\n" + typed(), r"line 1: '\.' is not a cell"),
        ("approximately 0 0 4 1 5 3\n" + typed(), "line 1: 'approximately' is not a cell"),
        (typed() + "4 0 0 4 153", "line 8: '153' is not a cell"),
        (typed() + "Second board\n" + typed(), "line 8: 'Second' is not a cell"),
        ("0 1 2\n1 2 3 0\n2 3 0 1\n3 0 1 2", "line 1: 3 cells, but the rows below have 4"),
        ("1 2 3 4", "1 row of 4 cells"),
        ("1 2 3 4\n" * 17, "17 rows of 4 cells"),
        ("ABCD\nEFGH\nIJKL\nMABC", "13 kinds"),
        (typed() + "blast at row 9, column 1", "row 9, column 1 is off the board"),
        ("1" * (MAX_TEXT_BYTES + 1), "over 1 MB"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_what_is_no_board_gets_its_reason(text, message):
    with pytest.raises(BoardError, match=message):
        Board.parse(text)


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"1" * (MAX_TEXT_BYTES + 1), "over 1 MB"), (b"PK\x05\x06" + bytes(18), "plain text")],
    ids=["huge", "zip"],
)
def test_bytes_that_are_no_text_board_are_refused(data, message):
    with pytest.raises(BoardError, match=message):
        decode_text(data)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(boards())
def test_any_board_round_trips_spaced_or_not(board):
    assert Board.parse(str(board)) == board
    assert Board.parse("\n".join(board.cells)) == board


def test_specials_round_trip():
    board = Board.parse((FIXTURES / "specials.txt").read_text())
    assert board.specials == {Cell(3, 1): Special.BLAST, Cell(4, 3): Special.CROSS}
    assert Board.parse(str(board)) == board


def test_a_first_row_with_a_word_in_it_is_refused_rather_than_dropped_as_a_title():
    with pytest.raises(BoardError, match="line 1: 'about' is not a cell"):
        Board.parse("about 1,2,3,1\n2,3,1,2\n3,1,2,3\n1,2,3,1\n2,3,1,2")
