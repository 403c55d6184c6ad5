"""Boards as text: telling rows from titles, and saying what is wrong with a row."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from solver.encodings import MAX_TEXT_BYTES, TOO_MUCH_TEXT
from solver.moves import Cell
from solver.notation import Line, lines_of
from solver.rules import Special
from solver.symbols import MAX_KINDS, MAX_SIDE, NOT_KINDS, BoardError, Layers

# Games start at MIN_SIDE, but an example needs no more than one line's length.
_SHORTEST_SIDE = 3
# Parts a faulty row, whose characters are mostly those of the other rows, from a title that shares a few.
_FAMILIAR_SHARE = 2 / 3
_LONGEST_QUOTE = 20

_LAYER_WORDS = ("blocker", "empty", "locked", "target", "drop", "cracked", "crumbling", "bomb", "urgent")
_NOTE = re.compile(rf"({'|'.join([*Special, *_LAYER_WORDS])}) at row (\d\d?), column (\d\d?)")
_SIZE_OR_DATE = re.compile(r"#?\s*(\d\d?\s?[x×X]\s?\d\d?|\d{4}[-/.]\d\d?[-/.]\d\d?([ T][\d:]+)?)")


def write_text(cells: Sequence[str], specials: Mapping[Cell, Special], layers: Layers) -> str:
    notes: list[tuple[str, Cell]] = [(specials[cell], cell) for cell in sorted(specials)]
    notes += [
        (word, cell) for word, layer in zip(_LAYER_WORDS, layers, strict=True) for cell in sorted(layer)
    ]
    lines = (f"{word} at row {row + 1}, column {col + 1}" for word, (row, col) in notes)
    return "\n".join([*map(" ".join, cells), *lines])


def read_text(text: str) -> tuple[list[str], dict[Cell, Special], Layers]:
    if len(text) > MAX_TEXT_BYTES:
        raise BoardError(TOO_MUCH_TEXT)
    lines, notes = [], []
    for line in lines_of(text):
        if note := _NOTE.fullmatch(line.text):
            notes.append((note[1], Cell(int(note[2]) - 1, int(note[3]) - 1)))
        else:
            lines.append(line)
    rows = _without_titles(_without_numbering(lines))
    _check_rows(rows)
    specials = {cell: Special(word) for word, cell in notes if word not in _LAYER_WORDS}
    layers = (frozenset(cell for word, cell in notes if word == layer) for layer in _LAYER_WORDS)
    return _one_character_each(rows), specials, Layers(*layers)


def _is_cell(word: str) -> bool:
    if len(word) > 1:
        return len(word) == 2 and word.isdecimal()
    return word in NOT_KINDS or word.isalnum() or unicodedata.category(word) == "So"  # emoji


def _usual_width(lines: Sequence[Line]) -> int:
    widths = Counter(len(line.cells) for line in lines if all(map(_is_cell, line.cells)))
    widths = widths or Counter(len(line.cells) for line in lines)
    return max(widths, key=widths.__getitem__, default=0)


def _without_numbering(lines: list[Line]) -> list[Line]:
    """Drop a heading that numbers the columns, together with the numbers of the rows under it."""
    width = _usual_width(lines)
    first = next((index for index, line in enumerate(lines) if len(line.cells) == width), 0)
    if not first:
        return lines
    heading = lines[first - 1].cells
    labels = [line.cells[0] for line in lines[first:] if len(line.cells) == width]
    # Only its indent tells such a heading from a short first row.
    stands_over_cells = len(heading) == width - 1 and lines[first - 1].indent > lines[first].indent
    if not (stands_over_cells and _counts_up(heading) and _counts_up(labels)):
        return lines
    return [line._replace(cells=line.cells[1:]) for line in lines[first:] if len(line.cells) > 1]


def _counts_up(words: list[str]) -> bool:
    numbers = [str(number) for number in range(len(words) + 1)]
    return words in (numbers[:-1], numbers[1:]) or string.ascii_uppercase.startswith("".join(words).upper())


def _without_titles(lines: list[Line]) -> list[Line]:
    width = _usual_width(lines)
    full = [line for line in lines if len(line.cells) == width]
    symbols = Counter(symbol for line in full for symbol in "".join(line.cells))
    sizes = ([str(len(full)), str(width)], [str(width), str(len(full))], [str(width)])

    def is_row(line: Line) -> bool:
        if _SIZE_OR_DATE.fullmatch(line.text) or (line is lines[0] and line.cells in sizes):
            return False
        own = Counter("".join(line.cells) if len(line.cells) == width else "")
        return _resembles(line, width, set(symbols - own) - NOT_KINDS)

    first = next((index for index, line in enumerate(lines) if is_row(line)), len(lines))
    last = next((index for index in reversed(range(first, len(lines))) if is_row(lines[index])), first)
    return lines[first : last + 1]


def _resembles(line: Line, width: int, kinds: set[str]) -> bool:
    """Whether the line is meant as a row, even a faulty one, given the kinds in the other rows."""
    symbols = "".join(line.cells)
    familiar = kinds | NOT_KINDS
    for parts in (symbols, line.cells) if len(line.cells) == width else (symbols,):
        if sum(part in familiar for part in parts) >= _FAMILIAR_SHARE * len(parts):
            return True
    if not all(map(_is_cell, line.cells)):
        # A whole row with a word beside it must not vanish as a title.
        return sum(cell in familiar for cell in line.cells) >= max(width - 1, _SHORTEST_SIDE)
    # A row may bring kinds of its own. They are of the same sort as the others: digits, capitals and so on.
    sorts, own_sorts = (
        set(map(unicodedata.category, kinds)),
        set(map(unicodedata.category, set(symbols) - NOT_KINDS)),
    )
    if symbols not in line.text:  # Cells that stand apart are no word.
        return not kinds or (bool(own_sorts & sorts) if len(line.cells) == width else own_sorts <= sorts)
    if symbols.istitle() and symbols[1:].islower():
        return own_sorts <= sorts and len(symbols) == width
    if "Lo" in own_sorts or not own_sorts & sorts:  # Chinese, where any title is one word
        return not kinds
    shares_half = 2 * sum(symbol in kinds for symbol in symbols) >= len(symbols)
    return len(symbols) == width or symbols.isdecimal() or (abs(len(symbols) - width) == 1 and shares_half)


def _check_rows(rows: list[Line]) -> None:
    if not rows:
        raise BoardError("no board in the text: write one row a line, with a letter or digit for each cell")
    width = _usual_width(rows)
    for index, row in enumerate(rows):
        if stranger := next((word for word in row.cells if not _is_cell(word)), None):
            raise BoardError(
                f"line {row.number}: {stranger[:_LONGEST_QUOTE]!r} is not a cell: "
                "use a letter or a number, ? for an unknown cell, # for a hole"
            )
        if len(row.cells) != width:
            others = "above" if index else "below"
            raise BoardError(
                f"line {row.number}: {_counted(len(row.cells), 'cell')}, but the rows {others} have {width}"
            )
    if not _SHORTEST_SIDE <= min(len(rows), width) <= max(len(rows), width) <= MAX_SIDE:
        raise BoardError(
            f"{_counted(len(rows), 'row')} of {_counted(width, 'cell')}, "
            f"but a board has {_SHORTEST_SIDE} to {MAX_SIDE} each way, one row a line"
        )
    kinds = sorted({word for row in rows for word in row.cells} - NOT_KINDS)
    if len(kinds) > MAX_KINDS:
        raise BoardError(f"{len(kinds)} kinds ({' '.join(kinds)}), but the most is {MAX_KINDS}")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _one_character_each(rows: list[Line]) -> list[str]:
    """Kinds from 10 up take, in order, the capitals that the board doesn't use."""
    words = {word for row in rows for word in row.cells}
    spare = (letter for letter in string.ascii_uppercase if letter not in words)
    letters = dict(zip(sorted(word for word in words if len(word) > 1), spare, strict=False))
    return ["".join(letters.get(word, word) for word in row.cells) for row in rows]
