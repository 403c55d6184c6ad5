"""A profile that cannot be opened, and whether it may be that of the game in hand."""

import itertools
import re
import string
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

import tomlkit

import solver
import vision
from swappilot.errors import BadInputError
from swappilot.files import read_text
from swappilot.profiles.format import BoardPlace, Profile, kind_entries

_LOOK = re.compile(r"\d+:[A-Za-z0-9+/=]+:[A-Za-z0-9+/=]+")


class Damaged(NamedTuple):
    error: BadInputError
    text: str

    @classmethod
    def at(cls, path: Path, error: BadInputError) -> Self:
        try:
            return cls(error, read_text(path))
        except BadInputError:
            return cls(error, "")

    def was_made_on(self, window_title: str) -> bool:
        return f"title = {tomlkit.string(window_title).as_string()}" in self.text

    def stand_in(self) -> Profile | None:
        """With only its pieces, whose looks outlast a typo anywhere else in the file."""
        kinds, letters = [], itertools.cycle(string.ascii_uppercase[: solver.MAX_KINDS])
        for part in self.text.split("[[kinds]]"):
            with suppress(vision.PaletteError):
                kinds.append(vision.Kind(next(letters), "kind", "piece", tuple(_LOOK.findall(part))))
        if not kinds:
            return None
        board = BoardPlace(rows=solver.MIN_SIDE, cols=solver.MIN_SIDE)
        return Profile(board=board, kinds=kind_entries(vision.Palette(tuple(kinds))))
