import numpy as np
import pytest

import vision
from fixtures.window_user import User
from swappilot.gui.calibration.draft import Draft
from swappilot.practice import Game, Options, Painter
from tests.waiting import wait_for

EDIT = """
import dataclasses, vision
from capture import Frame
from swappilot.calibration import Found
from swappilot.gui.calibration import edit_calibration
image, grid = vision.load_image({path!r}), {grid}
frame = Frame.of_image(image)
if result := edit_calibration(frame, grid and Found(frame, grid, vision.learn_palette(image, grid))):
    grid, palette = result.grid, result.palette
    kinds = [(kind.name, kind.role) for kind in palette.kinds]
    result = dataclasses.astuple(grid), kinds, vision.read_board(image, grid, palette).board.cells
"""
RULES = EDIT.split("    grid, palette =")[0] + "    result = result.rules"
PICK = """
import vision
from swappilot.gui.calibration import pick_button
from swappilot.screens import Screen
picked = pick_button(Screen(vision.load_image({path!r}), ()))
result = picked and picked.box
"""


def desktop(size=(900, 700), corner=(200, 60), cell_px=64, toast=None, **options):
    """A screenshot with the practice game in it, the true grid and the true letters."""
    game, painter = Game(Options(**options)), Painter(cell_px)
    game.toast(toast is not None, toast)
    picture, (x, y) = painter.draw(game), corner
    image = np.full((size[1], size[0], 3), (140, 110, 60), np.uint8)
    image[y : y + picture.shape[0], x : x + picture.shape[1]] = picture
    grid = vision.Grid(*painter.board_box, game.options.rows, game.options.cols).moved(x, y)
    return image, grid, game.resting()


@pytest.fixture
def sit_at(xvfb, tmp_path):
    def sit(script, image, grid=None, language="en"):
        path = tmp_path / "screen.png"
        vision.save_png(path, image)
        user = User(xvfb, script.format(path=str(path), grid=grid and f"vision.{grid}"), language)
        user.see("", "shot")
        return user

    return sit


def on_shot(user, image, x, y):
    return user.see("", "shot").at(x / image.shape[1], y / image.shape[0])


def on_cell(user, row, col):
    return user.see("", "outline").at((col + 0.5) / 7, (row + 0.5) / 7)


def edges(box):
    left, top, width, height = box[:4]
    return left, top, left + width, top + height


def test_enter_accepts_what_was_found_and_each_cell_shows_its_reading(sit_at):
    image, grid, _ = desktop()
    user = sit_at(EDIT, image, grid)
    user.see("7 × 7, 7 kinds. Every cell is read.")
    shown = "".join(thing.text for thing in user.things("reading"))
    assert len(user.things("row")) == 7
    user.press("Return")
    accepted, _, cells = user.result()
    assert (vision.Grid(*accepted), "".join(cells)) == (grid, shown)


def test_a_box_with_no_board_cannot_be_accepted_and_escape_cancels(sit_at):
    image, _, _ = desktop()
    user = sit_at(EDIT, image)
    user.see("Drag a box round the board.")
    user.drag(on_shot(user, image, 10, 10), on_shot(user, image, 190, 300))
    user.see("There is no board in this box.")
    user.press("Return", "Escape")
    assert user.result() is None


def test_a_rough_box_on_a_shrunk_4k_screen_ends_within_two_pixels(sit_at):
    image, grid, _ = desktop((3840, 2160), (2011, 733), 97, rows=8, cols=9)
    user = sit_at(EDIT, image)
    assert user.see("", "shot").box[2] < 3840 / 4
    left, top, right, bottom = edges(grid.box)
    user.drag(on_shot(user, image, left - 25, top + 20), on_shot(user, image, right + 18, bottom - 22), False)
    user.see("", "lens")
    user.screen.xdotool("mouseup", 1)
    user.see("8 × 9")
    user.press("Return")
    assert edges(user.result()[0]) == pytest.approx(edges(grid.box), abs=2)


def test_a_pulled_handle_snaps_and_arrow_keys_nudge_by_single_pixels(sit_at):
    image, grid, _ = desktop()
    user = sit_at(EDIT, image, vision.Grid(grid.left, grid.top, grid.width + 90, grid.height, 7, 7))
    user.drag(user.see("", "outline").at(1, 0.5), on_shot(user, image, grid.left + grid.width + 12, 300))
    user.see("7 kinds. Every cell is read.")
    user.press("Right", "Right", "Right", "Right", "Up", "shift+Down", "shift+Left", "ctrl+z", "Return")
    left, top, right, bottom = edges(grid.box)
    assert edges(user.result()[0]) == pytest.approx((left + 4, top - 1, right + 4, bottom), abs=1)


def test_without_snapping_a_handle_stays_where_it_is_put(sit_at):
    image, grid, _ = desktop()
    user = sit_at(EDIT, image, grid)
    user.click("Snap the box")
    x, y = user.see("", "outline").at(0, 0)
    user.drag((x, y), (x - 5, y))
    scale = user.see("", "shot").box[2] / image.shape[1]
    user.press("Return")
    assert user.result()[0][:2] == [grid.left - round(5 / scale), grid.top]


def test_rows_and_columns_are_corrected_by_arrow_and_by_typing(sit_at):
    image, grid, _ = desktop()
    user = sit_at(EDIT, image, vision.Grid(*grid.box, 6, 12))
    user.click_at(*user.see("6", "TSpinbox").at(0.9, 0.25))
    user.click_at(*user.see("12", "TSpinbox").at(0.3))
    user.press("End", "BackSpace", "BackSpace", "7")
    user.see("7 × 7, 7 kinds. Every cell is read.")
    user.press("Return")
    assert vision.Grid(*user.result()[0]) == grid


def test_kinds_are_merged_split_renamed_and_marked(sit_at):
    image, grid, letters = desktop()
    user = sit_at(EDIT, image, grid)
    user.click("red", "row")
    user.click("Merge with")
    user.click("blue", "entry")
    user.see("6 kinds")
    user.click("red", "row")
    user.click("Split in two")
    user.see("7 kinds")
    user.click("green", "row")
    user.click("green", "TEntry")
    user.press("End", "space", "b", "o", "x", "Return")
    user.see("green box", "row")
    user.click("Mark as")
    user.click("Blocker", "entry")
    user.see("6 kinds")
    user.click("Accept")
    _, kinds, cells = user.result()
    pairs = set(zip("".join(letters), "".join(cells), strict=True))
    assert ["green box", "blocker"] in kinds
    assert ("G", "#") in pairs
    assert len(pairs) == len({read for _, read in pairs}) == 7


@pytest.mark.parametrize(("lesson", "symbol"), [("Piece to tap", "*"), ("Hole", "#"), ("red", "R")])
def test_a_click_on_a_cell_teaches_it(sit_at, lesson, symbol):
    image, grid, _ = desktop(toast=(2, 4))
    user = sit_at(EDIT, image, grid)
    user.click_at(*on_cell(user, 2, 4))
    user.see("Row 3, column 5 is:")
    user.click(lesson, "entry")
    wait_for(lambda: user.things("reading")[2 * 7 + 4].text == symbol, "the new reading")
    user.press("Return")
    assert user.result()[2][2][4] == symbol


@pytest.mark.parametrize(("language", "word"), [("en", "Kinds"), ("zh_CN", "棋子种类")])
def test_no_text_is_cut_off(sit_at, language, word):
    user = sit_at(EDIT, *desktop((500, 600), (0, 0))[:2], language)
    user.see(word)
    assert [thing.text for thing in user.things() if thing.clipped] == []


def test_a_box_is_picked_in_the_images_own_pixels_after_zooming(sit_at):
    image = np.full((2160, 3840, 3), 90, np.uint8)
    user = sit_at(PICK, image)
    user.press("Return")
    user.drag(on_shot(user, image, 2400, 1300), on_shot(user, image, 2000, 1200))
    user.see("Accept")
    before = user.see("", "outline")
    user.screen.xdotool("mousemove", *before.at(), "click", "--repeat", 3, "--delay", 1, 4)
    wait_for(lambda: user.see("", "outline").box[2] > 2 * before.box[2], "the zoom")
    user.press("Return")
    assert edges(user.result()) == pytest.approx((2000, 1200, 2400, 1300), abs=4)


def test_what_was_taught_survives_a_nudge_but_not_a_move_to_another_game():
    image, grid, _ = desktop()
    draft = Draft.of(image, grid, None)
    taught = draft.with_palette(draft.palette.renamed(0, "mine").removed(6))
    assert taught.with_grid(grid.moved(1, 0)).palette == taught.palette
    foreign = Draft.of(image, grid.moved(-200, 0), vision.tiantian_palette())
    assert foreign.with_grid(grid).palette == draft.palette


def test_the_rules_are_taught_beside_the_kinds(sit_at):
    image, grid, _ = desktop()
    user = sit_at(RULES, image, grid)
    user.click("Rules…")
    user.click("unknown")
    user.click("tapped · column", "entry")
    user.click("Close")
    user.click("Accept")
    assert list(user.result().values()) == ["tapped column"]
