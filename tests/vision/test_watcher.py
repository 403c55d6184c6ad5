import sys
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from fixtures.lights import LIGHTS
from fixtures.made_up import Pose, plain_game
from fixtures.scoring import score_cells
from solver import Cell
from vision import Grid, Watcher, find_board, learn_palette
from vision.kinds import Content, layers_of
from vision.patches import cut_patches
from vision.read.reading import cells_of, survey_of
from vision.track.marks import pieces_with_emblems
from vision.track.outskirts import Outskirts

from .scenes import Learned, with_cells

FRAME_S = 1 / 60


class Film:
    """The game has a sixth piece, F, that the palette does not know."""

    def __init__(self):
        self.learned = Learned(letters="ABCDE")
        self.watcher, self.now = Watcher(self.learned.palette, 8, 8), 0.0
        self.show(self.frame(self.learned.cells), 1)

    def frame(self, cells, poses=None):
        return self.learned.grid.crop(self.learned.game.draw(cells, poses)).copy()

    def show(self, frame, seconds=FRAME_S):
        for _ in range(round(seconds / FRAME_S)):
            self.now += FRAME_S
            reading = self.watcher.watch(frame, self.now)
        return reading

    def drop_in(self, cells, col):
        cells = with_cells(cells, "F", (0, col))
        for height in np.linspace(1, 0, 7):
            self.show(self.frame(cells, {(0, col): Pose(dy=-height)}))
        return cells


@pytest.fixture
def film():
    return Film()


@pytest.mark.parametrize("light", LIGHTS)
def test_a_board_is_read_again_soon_after_the_light_has_changed_and_changed_back(film, light):
    frame, palette = film.frame(film.learned.cells), film.watcher.palette
    board = film.show(frame).board
    for picture in (LIGHTS[light](frame), frame):
        reading = film.show(picture, 5)
        assert reading.is_board
        counts = score_cells(reading.board.cells, board.cells, {letter: letter for letter in palette.letters})
        assert (counts["misread"], counts["right"] >= 0.9 * 64) == (0, True)
    assert film.watcher.palette is palette


def test_only_the_piece_that_moves_is_moving(film):
    reading = film.show(film.frame(film.learned.cells, {(0, 3): Pose(dy=-0.3)}))
    assert reading.is_board
    assert reading.moving == {Cell(0, 3)}


def test_a_piece_that_turns_into_another_is_believed_only_once_it_keeps_still(film):
    cells = film.learned.cells
    later = with_cells(cells, "A" if cells[4][4] != "A" else "B", (4, 4))
    frames = [
        cv2.addWeighted(film.frame(cells), 1 - k, film.frame(later), k, 0) for k in np.linspace(0, 1, 9)
    ]
    turned = film.learned.expected(later)[4][4]
    assert turned not in [film.show(frame).board[4, 4] for frame in frames]
    assert film.show(frames[-1], 0.1).board[4, 4] == turned


@pytest.mark.parametrize("letter", "ABCDE")
def test_a_piece_that_falls_slowly_is_believed_as_it_lands(film, letter):
    other = "A" if letter != "A" else "B"
    film.show(film.frame(with_cells(film.learned.cells, other, (0, 2))), 0.5)
    cells = with_cells(film.learned.cells, letter, (0, 2))
    for height in np.linspace(0.96, 0, 17):
        reading = film.show(film.frame(cells, {(0, 2): Pose(dy=-height)}))
    assert reading.board.cells == film.learned.expected(cells)


def test_a_frame_that_is_seen_twice_has_nothing_moving_and_a_small_change_is_still_news(film):
    nudged = film.frame(film.learned.cells, {(0, 3): Pose(dy=-0.3)})
    film.show(nudged)
    assert film.watcher.watch(nudged, film.now + 0.004).moving == frozenset()
    nudged[:] = film.frame(film.learned.cells, {(0, 3): Pose(dy=-0.2)})
    assert film.watcher.watch(nudged, film.now + 0.008).moving == {Cell(0, 3)}


@pytest.mark.parametrize("letter", "ABCDE")
@pytest.mark.parametrize("way", ["dx", "dy"])
def test_no_step_of_any_shape_passes_for_a_frame_seen_twice(film, letter, way):
    cells = with_cells(film.learned.cells, letter, (0, 2))
    film.show(film.frame(cells), 0.5)
    for distance in np.arange(0.06, 0.4, 0.06):
        assert Cell(0, 2) in film.show(film.frame(cells, {(0, 2): Pose(**{way: -distance})})).moving


def test_a_framed_piece_is_read_and_marked(film):
    reading = film.show(
        cv2.rectangle(film.frame(film.learned.cells), (97, 49), (142, 94), (255, 255, 255), 2), 0.1
    )
    assert reading.board.cells == film.learned.expected(film.learned.cells)
    assert reading.marked == {Cell(1, 2)}


def test_an_unknown_piece_that_drops_in_has_fallen(film):
    reading = film.show(film.frame(film.drop_in(film.learned.cells, 2)), 0.2)
    assert reading.fallen == reading.unknowns.keys() == {Cell(0, 2)}


@pytest.mark.parametrize("poses", [[], [Pose(scale=0.3), Pose(scale=0.7)], [Pose(opacity=0.5)]], ids=str)
def test_one_that_appears_in_place_has_not(film, poses):
    cells = with_cells(film.learned.cells, "F", (0, 2))
    for pose in poses:
        film.show(film.frame(cells, {(0, 2): pose}))
    reading = film.show(film.frame(cells), 0.2)
    assert (set(reading.unknowns), reading.fallen) == ({Cell(0, 2)}, frozenset())


def test_a_kind_that_comes_with_a_later_level_is_learned(film):
    cells = film.learned.game.deal(Random(2))
    reading = film.show(film.frame(cells), 2)
    assert len(film.watcher.palette.letters) == 6
    assert "?" not in "".join(reading.board.cells)


def test_a_row_of_like_badges_is_never_learned(film):
    film.show(film.frame(with_cells(film.learned.cells, "F", *((3, col) for col in range(1, 7)))), 5)
    assert film.watcher.palette is film.learned.palette


def test_a_dialog_ends_the_board_within_four_frames_and_is_never_learned(film):
    clear = film.frame(film.learned.cells)
    covered = cv2.rectangle(clear.copy(), (45, 95), (340, 290), (240, 240, 240), cv2.FILLED)
    assert not film.show(covered, 4 * FRAME_S).is_board
    assert not film.show(covered, 5).is_board
    assert film.show(clear, 4 * FRAME_S).is_board
    assert film.watcher.palette is film.learned.palette


def test_a_floating_score_leaves_the_rest_of_the_board_in_play(film):
    for rise_px in range(0, 40, 2):
        frame = film.frame(film.learned.cells)
        cv2.putText(frame, "+300", (140, 220 - rise_px), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (255, 255, 255), 4)
        reading = film.show(frame)
        assert reading.is_board
        assert reading.board.cells[6:] == film.learned.expected(film.learned.cells)[6:]


def test_a_sudden_veil_ends_the_board_at_once(film):
    assert not film.show((film.frame(film.learned.cells) * 0.8).astype(np.uint8)).is_board


@pytest.mark.parametrize("shift_px", [0, 4, 6, 7])
def test_a_board_is_read_again_when_a_dark_veil_lifts_though_it_has_shifted(film, shift_px):
    frame = film.frame(film.learned.cells)
    film.show((frame * 0.3).astype(np.uint8), 0.3)
    assert film.show(np.roll(frame, shift_px, axis=0), 1.5).is_board


def test_a_board_that_shifts_by_a_whole_cell_is_off_its_grid(film):
    frame = np.roll(film.frame(film.learned.cells), 48, axis=1)
    frame[:, :48] = 60
    assert not film.show(frame).is_board


@pytest.mark.parametrize("seed", range(2))
def test_no_mess_over_the_board_breaks_the_watcher(seed):
    film, dice = Film(), np.random.default_rng(seed)
    clean = film.frame(film.learned.cells)
    for _ in range(12):
        frame = clean.copy()
        for _ in range(dice.integers(1, 30)):
            mess, corners = frame.copy(), dice.integers(0, len(frame), (2, 2)).tolist()
            colour = dice.integers(0, 256, 3).tolist()
            cv2.circle(mess, corners[0], corners[1][0] // dice.integers(2, 12), colour, -1)
            frame = cv2.addWeighted(frame, 1 - (share := dice.uniform(0.2, 1)), mess, share, 0)
        film.show(frame, 0.4)
    reading = film.show(clean, 6)
    assert reading.is_board


def test_an_unknown_keeps_its_number_when_the_board_is_found_again():
    film = Film()
    frame = film.frame(with_cells(film.learned.cells, "F", (3, 3)))
    number = film.show(frame, 1).unknowns[3, 3]
    film.watcher = film.watcher.on_another_grid(7, 8)
    assert film.show(frame[len(frame) // 8 :], 1).unknowns == {(2, 3): number}


def test_an_unknown_keeps_its_number_through_a_shower_of_others():
    film, dice = Film(), np.random.default_rng(0)
    clean = film.frame(with_cells(film.learned.cells, "F", (3, 3)))
    number, side = film.show(clean, 3).unknowns[3, 3], len(clean) // 8
    for _ in range(10):
        frame = clean.copy()
        for row, col in (3, 3), *zip(range(8), (5, 7, 0, 6, 0, 2, 4, 1), strict=True):
            middle = (side * col + side // 2, side * row + side // 2)
            cv2.circle(frame, middle, side // 3, dice.integers(0, 256, 3).tolist(), -1)
        film.show(frame, 0.2)
        film.show(film.frame(film.learned.cells), 0.1)
    assert film.show(clean, 1).unknowns[3, 3] == number


def test_a_board_that_shakes_keeps_still(film):
    frame, dice = film.frame(film.learned.cells), Random(0)
    for _ in range(20):
        reading = film.show(np.roll(frame, [dice.randint(-3, 3), dice.randint(-3, 3)], axis=(0, 1)))
        assert (reading.board.cells, reading.moving) == (film.learned.expected(film.learned.cells), set())


def test_a_board_that_creeps_off_its_place_is_read_in_it(film):
    frame = film.frame(film.learned.cells)
    side = frame.shape[0] // 8
    shifted = np.roll(frame, -side // 7, axis=0)
    for row in range(8):
        frame[row * side : (row + 1) * side] = shifted[row * side : (row + 1) * side]
        film.show(frame.copy())
    reading = film.show(frame, 0.5)
    assert reading.board.cells[1:7] == film.learned.expected(film.learned.cells)[1:7]


def test_a_changed_ground_is_a_worn_target_only_once_it_outlasts_more_play(film):
    def frame(cells, worn):
        picture = film.frame(cells)
        side = picture.shape[0] // 8
        for col in range(worn):
            cell = picture[-side:, col * side : (col + 1) * side]
            cell[abs(cell - cell[1, 1].astype(int)).max(axis=2) < 25] += np.uint8([70, 0, 70])
        return picture

    cells = [*film.learned.cells[:7], film.learned.cells[0]]
    film.show(frame(cells, 0), 1.5)
    film.watcher.note_match(Cell(7, col) for col in range(4))
    film.show(frame(cells, 4), 1.5)
    assert not film.watcher.palette.targets
    for row in (0, 1):
        film.watcher.note_match(Cell(row, col) for col in range(3))
        film.show(frame(cells, 4), 1)
    assert film.watcher.palette.targets


def test_an_odd_piece_in_a_line_that_stands_was_misread(film):
    frame = film.frame(with_cells(film.learned.cells, "A", (3, 1), (4, 1), (5, 1)))
    cv2.rectangle(frame, (49, 4 * 48 + 1), (94, 5 * 48 - 2), (255, 255, 255), 2)
    film.watcher = Watcher(film.learned.palette, 8, 8)
    reading = film.show(frame, 1)
    assert reading.board[4, 1] == reading.board[3, 1] != "?"
    later = film.show(frame, 1)
    assert (later.board[3, 1], later.board[4, 1]) == (reading.board[3, 1], "?")


def with_emblems(frame, colours):
    """A disc with a spot in the middle of each of these cells."""
    frame, side = frame.copy(), len(frame) // 8
    for (row, col), colour in colours.items():
        middle = (side * col + side // 2, side * row + side // 2)
        cv2.circle(frame, middle, side // 4, colour, -1)
        cv2.circle(frame, middle, side // 12, (0, 200, 255), -1)
    return frame


def test_one_emblem_has_one_number_on_every_kind():
    learned = Learned("buttons")
    watcher, plain = Watcher(learned.palette, 8, 8), learned.grid.crop(learned.image)
    places = [Cell(row, col) for row in (1, 3, 5) for col in (1, 3, 5)]
    of_each_kind, other = {learned.cells[row][col]: Cell(row, col) for row, col in places}, Cell(7, 7)
    frame = with_emblems(plain, dict.fromkeys(of_each_kind.values(), (70, 60, 60)) | {other: (255, 255, 255)})
    for step in range(60):
        reading = watcher.watch(frame if step else plain, step * FRAME_S)
    looks = {**reading.unknowns, **reading.emblems}
    assert len(of_each_kind) > 2
    assert looks.keys() == {other, *of_each_kind.values()}
    assert {looks[cell] for cell in of_each_kind.values()} == set(looks.values()) - {looks[other]}
    assert len(set(looks.values())) == 2


def test_an_unknown_keeps_its_number_while_a_glow_puts_it_out_of_shape(film):
    frame = with_emblems(film.frame(with_cells(film.learned.cells, "F", (3, 3))), {(3, 3): (70, 60, 60)})
    number, side = film.show(frame, 3).unknowns[3, 3], len(frame) // 8
    cv2.rectangle(frame, (3 * side + 3, 3 * side + 3), (4 * side - 4, 4 * side - 4), (80, 230, 255), 6)
    assert film.show(frame, 0.3).unknowns == {(3, 3): number}


def test_paper_of_an_unknowns_colour_is_not_taken_for_it(film):
    frame = film.frame(with_cells(film.learned.cells, "F", (3, 3)))
    side = len(frame) // 8
    assert film.show(frame, 3).unknowns
    frame[3 * side : 4 * side, 2 * side : 5 * side] = frame[7 * side // 2, 7 * side // 2]
    assert not film.show(frame, 0.3).unknowns


def test_a_faint_mark_in_an_empty_cell_is_no_unknown(film):
    cells = film.learned.cells
    empty = film.frame(cells, {(7, 3): Pose(opacity=0)})
    thing = film.frame(with_cells(cells, "F", (7, 3)))
    assert not film.show(cv2.addWeighted(empty, 0.7, thing, 0.3, 0), 1).unknowns
    assert film.show(thing, 1).unknowns


@pytest.mark.parametrize("dress", ["emblem", "ice", "stripes"])
def test_only_another_picture_in_a_pieces_middle_is_an_emblem(dress):
    learned = Learned("tiles")
    plain = learned.grid.crop(learned.image)
    frame, side = with_emblems(plain, {(3, 3): (70, 60, 60)} if dress == "emblem" else {}), len(plain) // 8
    cell = frame[3 * side : 4 * side, 3 * side : 4 * side]
    rows = {"emblem": np.s_[:0], "ice": np.s_[:], "stripes": np.arange(side) // 10 % 2 == 0}[dress]
    cell[rows] += (255 - cell[rows]) // 2
    survey = replace(
        survey_of(learned.image, learned.grid, learned.palette), patches=cut_patches(frame, 8, 8)
    )
    assert cells_of(pieces_with_emblems(survey)) == ({(3, 3)} if dress == "emblem" else set())


def test_a_new_ground_is_believed_once_pieces_have_passed_over_it(film):
    def frame(kind):
        picture = film.frame(with_cells(film.learned.cells, kind, (3, 3)))
        side = picture.shape[0] // 8
        cell = picture[3 * side : 4 * side, 3 * side : 4 * side]
        cell[abs(cell - cell[1, 1].astype(int)).max(axis=2) < 25] = (235, 235, 225)
        return picture

    before = film.show(film.frame(film.learned.cells)).board[3, 3]
    first, second = [kind for kind in "ABC" if kind != film.learned.cells[3][3]][:2]
    assert before != "?" == film.show(frame(first), 3).board[3, 3]
    assert film.show(frame(second), 1).board[3, 3] != "?"


def test_tiles_that_fill_their_cells_are_no_ground():
    game, dice = Learned("tiles").game, Random(0)
    colours = np.uint8([[255 if kind >> bit & 1 else 60 for bit in range(3)] for kind in range(1, 8)])

    def frame(cells):
        picture = (
            colours[[[ord(each) - ord("A") for each in row] for row in cells]].repeat(40, 0).repeat(40, 1)
        )
        is_gap = abs(np.arange(320) % 40 - 19.5) > 18
        return picture * ~(is_gap[:, None] | is_gap)[..., None]

    cells = game.deal(dice)
    watcher = Watcher(learn_palette(frame(cells), Grid(0, 0, 320, 320, 8, 8)), 8, 8)
    for step in range(48):
        if step % 8 == 7:
            watcher.note_match(Cell(2, col) for col in range(8))
            cells = [*game.deal(dice)[:3], *cells[3:]]
        assert not watcher.watch(frame(cells), 0.06 * step).board.layers.targets


def test_a_selections_frame_covers_neither_its_tile_nor_those_that_it_spills_on_to():
    game = plain_game("buttons", 6, 7, 7)
    picture = game.draw(game.deal(Random(0)))
    grid = find_board(picture)
    frame, watcher = grid.crop(picture).copy(), Watcher(learn_palette(picture, grid), 7, 7)
    before = [watcher.watch(frame, tick / 50) for tick in range(30)][-1].board
    side = grid.width // 7
    cv2.rectangle(frame, (3 * side, 3 * side), (4 * side, 4 * side), (110, 255, 255), side // 10)
    after = [watcher.watch(frame, tick / 50) for tick in range(30, 90)][-1]
    assert (after.board, after.covered) == (before, set())


@pytest.mark.parametrize(
    "dealt",
    [[(0, col) for col in (0, 1, 3, 4, 6, 7)], [(0, 1), (0, 6), (2, 0), (2, 7), (5, 2), (5, 5)]],
    ids=["in one row", "mirrored"],
)
def test_things_that_were_dealt_in_a_pattern_are_no_kind_once_they_have_spread_out(film, dealt):
    film.watcher, cells = Watcher(film.learned.palette, 8, 8), film.learned.cells
    film.show(film.frame(with_cells(cells, "F", *dealt)), 1)
    for places in (
        [(0, 0), (1, 1), (3, 3), (2, 4), (4, 6), (0, 7)],
        [(1, 0), (2, 1), (4, 3), (2, 4), (5, 6), (0, 7)],
    ):
        film.show(film.frame([" " * 8] * 6 + cells[6:]), 0.1)
        film.show(film.frame(with_cells(cells, "F", *places)), 2)
    assert film.watcher.palette is film.learned.palette


def test_a_thing_with_rays_turning_round_it_soon_has_one_number(film):
    frame = with_emblems(film.frame(with_cells(film.learned.cells, " ", (3, 3))), {(3, 3): (70, 60, 60)})
    side, numbers = len(frame) // 8, []
    for step in range(60):
        lit = frame.copy()
        for angle in range(step * 7, step * 7 + 360, 60):
            cv2.ellipse(
                lit, (7 * side // 2,) * 2, (side * 2 // 5,) * 2, angle, 0, 14, (255, 255, 255), side // 6
            )
        numbers.append(film.show(lit).unknowns.get((3, 3)))
    assert None not in numbers[36:] and len(set(numbers[36:])) == 1


def test_a_lock_that_gives_way_to_a_restless_thing_is_seen_to_go_while_other_cells_keep_the_model_busy(
    monkeypatch,
):
    learned, locked = Learned(letters="ABCDE"), [(3, 3), (5, 1), (5, 6)]

    def guessed(*view):
        guess = layers_of(*view)
        for cell in locked:
            guess.chances[cell] = np.eye(len(Content))[Content.LOCKED]
        return guess

    for module in ("vision.track.watcher", "vision.read.reading"):
        monkeypatch.setattr(sys.modules[module], "layers_of", guessed)
    watcher, side, locks = Watcher(learned.palette, 8, 8), learned.grid.width // 8, []
    for step in range(100):
        cells = with_cells(learned.cells, "AB"[step // 8 % 2], (0, 7))
        frame = learned.grid.crop(learned.game.draw(cells)).copy()
        if step >= 20:
            locked = [(5, 1), (5, 6)]
            cv2.circle(frame, (7 * side // 2,) * 2, side * 2 // 5, (110 + 110 * (step % 2),) * 3, -1)
        for row, col in locked:
            middle = (col * side + side // 2, row * side + side // 2)
            cv2.drawMarker(frame, middle, (150, 150, 150), cv2.MARKER_TILTED_CROSS, side - 8, side // 10)
        locks.append(watcher.watch(frame, step / 20).board.layers.locked)
    assert ((3, 3) in locks[19], (3, 3) in locks[-1]) == (True, False)


def test_a_piece_that_a_spark_made_odd_is_plain_again_soon_after(film):
    cells = with_cells([row.replace("E", "A") for row in film.learned.cells], "E", (3, 3))
    frame, side = film.frame(cells), film.learned.grid.width // 8
    film.watcher = Watcher(film.learned.palette, 8, 8)
    lit = cv2.circle(frame.copy(), (7 * side // 2,) * 2, side * 2 // 5, (255, 0, 255), side // 4)
    assert (3, 3) in film.show(lit, 1).unknowns
    reading = film.show(frame, 1)
    assert (3, 3) not in {**reading.unknowns, **reading.emblems}


def test_a_line_beyond_a_gap_reads_as_holes_and_is_told_apart():
    learned = Learned()
    survey = survey_of(learned.image, learned.grid, learned.palette)
    holes = np.indices((8, 8))[1] == 1
    survey, outskirts = replace(survey, holes=holes, pieces=survey.pieces & ~holes), Outskirts(8, 8)
    outskirts.follow(survey, np.ones((8, 8), np.float32))
    assert outskirts.without_them(survey).holes[:, 0].all()
    assert cells_of(outskirts.islands(survey)) == {(row, 0) for row in range(8)}


@pytest.mark.parametrize(("count", "kinds"), [(5, 5), (8, 6)])
def test_a_look_that_passes_for_a_kinds_dress_is_a_kind_once_too_many_have_fallen_in(
    film, monkeypatch, count, kinds
):
    monkeypatch.setattr("vision.track.new_kinds._is_dressed_up", lambda *_: True)
    cells = with_cells(film.learned.cells, "F", (5, 1))
    for col in range(0, 8, 2):
        cells = film.drop_in(cells, col)
        film.show(film.frame(cells), 0.4)
    cells = with_cells(cells, "F", *[(3, 6), (6, 4), (7, 7)][: count - 5])
    film.show(film.frame(cells), 1)
    assert len(film.watcher.palette.letters) == kinds


def test_a_look_that_a_backdrop_splits_in_two_is_still_learned_as_one_kind(film, monkeypatch):
    monkeypatch.setattr("vision.track.unknowns._SAME_LOOK", 1)
    places = [(0, 1), (1, 5), (3, 3), (4, 6), (6, 0), (7, 4)]
    frame = film.frame(with_cells(film.learned.cells, "F", *places))
    frame[: len(frame) // 2] = cv2.add(frame[: len(frame) // 2], (4, 4, 4, 0))
    film.watcher = Watcher(film.learned.palette, 8, 8)
    film.show(frame, 2)
    assert len(film.watcher.palette.letters) == 6


@pytest.mark.parametrize(("dealt", "kinds"), [(0, 6), (2, 5)])
def test_on_a_small_board_three_that_came_into_gaps_are_a_kind_unless_most_were_dealt(film, dealt, kinds):
    places, cells = [(0, 0), (1, 4), (2, 2)], with_cells(film.learned.cells, "F", *[(0, 0), (1, 4)][:dealt])
    film.watcher = Watcher(film.learned.palette, 5, 6)

    def show(cells, seconds):
        frame = film.frame(cells)
        film.show(frame[: len(frame) * 5 // 8, : len(frame) * 6 // 8], seconds)

    show(cells, 1)
    for place in places:
        show(with_cells(cells, " ", place), 0.2)
        show(cells := with_cells(cells, "F", place), 0.6)
    assert len(film.watcher.palette.letters) == kinds
