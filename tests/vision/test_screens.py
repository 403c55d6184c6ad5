"""Real screens that were once misread, by their labels."""

import json

import pytest

import vision
from fixtures.scoring import letter_map, score_cells


def screen(shared, name):
    path = shared / f"cases/screens/{name}.jpg"
    return vision.load_image(path), json.loads(path.with_suffix(".json").read_text("utf-8"))


def assert_read(board, label):
    """A special may be left unread."""
    specials = [(row, col) for row, col, _ in label["specials"]]
    true = [
        "".join("?" if (row, col) in specials else each for col, each in enumerate(line))
        for row, line in enumerate(label["cells"])
    ]
    read = board.without(specials).cells
    assert set(score_cells(read, true, letter_map(read, true))) == {"right"}
    assert sorted(map(list, board.layers.targets)) == label.get("targets", [])
    assert len(board.layers.blockers) == "".join(true).count("%")


@pytest.mark.parametrize("name", [*(f"ccsandroid-{each}" for each in "1267"), "dragonchess-3"])
def test_a_screen_is_found_and_read_unaided_with_no_kind_too_many(name, shared):
    image, label = screen(shared, name)
    grid = vision.find_board(image)
    palette = vision.learn_palette(image, grid)
    assert_read(vision.read_board(image, grid, palette).board, label)
    assert len(palette.letters) == len(set(filter(str.isalpha, "".join(label["cells"]))))


@pytest.mark.parametrize("name", ["ccsandroid-1", "ccsandroid-2", "ccsandroid-7"])
def test_one_levels_kinds_are_read_in_another_on_other_grounds(name, shared):
    first, _ = screen(shared, "ccsandroid-6")
    palette, (image, label) = vision.learn_palette(first, vision.find_board(first)), screen(shared, name)
    label["cells"] = [row.replace("R", "?") for row in label["cells"]]  # The first has no reds.
    assert_read(vision.read_board(image, vision.find_board(image, palette=palette), palette).board, label)


def test_mirrored_blockers_that_pass_for_pieces_are_no_kind(shared):
    image = vision.load_image(shared / "levels/candywin-t11.jpg")
    grid = vision.find_board(image)
    palette = vision.learn_palette(image, grid)
    assert len(palette.letters) == 5
    board = vision.read_board(image, grid, palette).board
    assert not any(board[cell].isalpha() for cell in [(4, 0), (4, 2), (6, 0), (6, 8), (8, 2)])
