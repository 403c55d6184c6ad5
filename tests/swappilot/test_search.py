"""Waiting for a board at rest."""

from capture import Frame
from swappilot.calibration import BoardSearch, Found
from tests.vision.scenes import Learned, with_cells


def test_a_board_with_many_like_things_that_are_no_kind_is_at_rest_all_the_same():
    learned = Learned(letters="ABCDE")
    places = [(row, col) for row in (0, 2) for col in (0, 1, 3, 4, 6, 7)]
    frame = Frame.of_image(learned.game.draw(with_cells(learned.cells, "F", *places)))
    search = BoardSearch(lambda frame: Found(frame, learned.grid, learned.palette))
    assert search.step(frame) is None
    assert len(search.step(frame).reading.board.unread) == len(places)
