"""A made-up game with its learned palette, and boards of it changed cell by cell."""

from random import Random

from fixtures.made_up import plain_game
from vision import learn_palette, read_board


class Learned:
    """The palette knows the game's pieces that are in `letters`."""

    def __init__(self, style="shapes", kinds=6, letters=""):
        self.game = plain_game(style, kinds)
        self.grid, self.cells = self.game.grid, self.game.deal(Random(0), letters)
        self.image = self.game.draw(self.cells)
        self.palette = learn_palette(self.image, self.grid)
        read = "".join(self.read(self.image).board.cells)
        self.letters = dict(zip("".join(self.cells), read, strict=True))

    def read(self, image, palette=None):
        return read_board(image, self.grid, palette or self.palette)

    def expected(self, cells):
        return tuple("".join(self.letters.get(letter, "?") for letter in row) for row in cells)


def with_cells(cells, letter, *places):
    return [
        "".join(letter if (row, col) in places else old for col, old in enumerate(line))
        for row, line in enumerate(cells)
    ]
