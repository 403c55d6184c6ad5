import random
from itertools import pairwise

import pytest

import solver
from swappilot.practice import Game, Options, Tally
from tests.swappilot.practice.playing import click, click_box, drag, illegal, legal, make_a_move


def apart(game):
    """Two legal swaps, the second out of the first one's way."""
    board = solver.Board(game.resting())
    for first in legal(game):
        cols = {col for _, col in (*first, *solver.cleared_by(board, first))}
        for second in legal(game):
            if not cols & {col for _, col in (*second, *solver.cleared_by(board, second))}:
                return first, second
    raise AssertionError("choose another seed")


@pytest.mark.parametrize("seed", range(4))
def test_the_result_does_not_depend_on_how_often_the_clock_is_advanced(seed):
    def play(steps):
        game = Game(Options(seed=seed, specials=True, round_s=20, auto_restart_s=1))
        for turn in range(300):
            for step in range(steps - 1, -1, -1):
                game.advance(turn * 0.11 - step * 0.11 / steps)
            if not game.over:
                make_a_move(game)
        return game.tally, game.resting()

    assert play(1) == play(7)
    assert play(1)[0].pieces > 200


@pytest.mark.parametrize(("rows", "cols", "kinds"), [(4, 4, 7), (7, 7, 7), (5, 9, 5), (16, 16, 6)])
def test_wild_input_always_ends_in_a_full_live_board_with_no_line(rows, cols, kinds):
    game, rng = Game(Options(rows, cols, kinds, specials=True, round_s=1000)), random.Random(0)
    for turn in range(800):
        game.advance(turn * 0.03)
        row, col = rng.randrange(rows - 1), rng.randrange(cols - 1)
        drag(game, (row, col), rng.choice([(row + 1, col), (row, col + 1), (row, col)]))
        scene = game.scene()
        for lane in range(cols):
            spots = sorted(
                s for s, p in scene.pieces.items() if s[1] == lane and p.motion in ("rest", "fall")
            )
            heights = [scene.pieces[spot].position(spot, scene.now)[0] for spot in spots]
            assert all(lower - upper > 0.999 for upper, lower in pairwise(heights))
    game.advance(100)
    board = solver.Board(game.resting())
    assert "?" not in "".join(board.cells)
    assert not solver.standing_lines(board)
    assert legal(game) or "*" in "".join(board.cells)
    assert game.tally.swaps > 0


def test_the_game_and_the_solver_agree_on_every_swap():
    for seed in range(5):
        swaps = legal(Game(Options(seed=seed)))
        for pair in [
            ((r, c), (r + d, c + 1 - d)) for d in (0, 1) for r in range(7 - d) for c in range(6 + d)
        ]:
            game = Game(Options(seed=seed))
            drag(game, *pair)
            game.advance(0.15)
            assert (game.tally.swaps, game.tally.rejected) == ((1, 0) if pair in swaps else (0, 1))


def test_a_drag_fires_at_two_fifths_of_a_cell():
    game = Game(Options())
    x, y = game.layout.centre((3, 3))
    game.press(x, y)
    game.move(x + 25, y)
    assert "?" not in game.resting()[3]
    game.move(x + 26, y)
    assert game.resting()[3][3:5] == "??"
    assert game.tally.button_down


def test_clicks_select_deselect_and_move_the_selection():
    game = Game(Options())
    for spot, selected in [((0, 0), (0, 0)), ((0, 0), None), ((0, 0), (0, 0)), ((1, 1), (1, 1))]:
        click(game, spot)
        assert game.scene().selected == selected


@pytest.mark.parametrize(
    ("gestures", "by_drag", "by_clicks"), [("both", 1, 1), ("drag", 1, 0), ("click", 0, 1), ("none", 0, 0)]
)
def test_only_the_chosen_gestures_are_heard(gestures, by_drag, by_clicks):
    dragged, clicked = Game(Options(gestures=gestures)), Game(Options(gestures=gestures))
    first, second = legal(dragged)[0]
    drag(dragged, first, second)
    click(clicked, first)
    click(clicked, second)
    for game, swaps in ((dragged, by_drag), (clicked, by_clicks)):
        game.advance(0.2)
        assert game.tally.swaps == swaps
        assert (game.tally.wasted == 0) == bool(swaps)


def test_a_gesture_on_a_moving_piece_is_ignored_and_counted():
    game = Game(Options())
    pair = illegal(game)
    drag(game, *pair)
    game.advance(0.05)
    drag(game, *pair)
    game.advance(1)
    assert (game.tally.rejected, game.tally.ignored, game.tally.wasted) == (1, 1, 2)


@pytest.mark.parametrize(("overlap", "soon", "later"), [("take", 2, 2), ("drop", 1, 1), ("queue", 1, 2)])
def test_a_swap_made_while_pieces_move(overlap, soon, later):
    game = Game(Options(overlap=overlap, seed=2))
    first, second = apart(game)
    drag(game, *first)
    game.advance(0.05)
    drag(game, *second)
    game.advance(0.2)
    assert game.tally.swaps == soon
    game.advance(10)
    assert game.tally.swaps == later


@pytest.mark.parametrize(("hold_s", "swaps"), [(0.09, 0), (0.11, 1)])
def test_too_short_a_drag_leaves_the_piece_selected(hold_s, swaps):
    game = Game(Options(min_hold_s=0.1))
    first, second = legal(game)[0]
    game.press(*game.layout.centre(first))
    game.move(*game.layout.centre(second))
    game.advance(hold_s)
    game.release(*game.layout.centre(second))
    game.advance(0.3)
    assert game.tally.swaps == swaps
    assert game.scene().selected == (None if swaps else first)


@pytest.mark.parametrize(("at_s", "ignored"), [(0.3, 0), (0.4, 1)])
def test_the_game_can_be_deaf_after_a_clear(at_s, ignored):
    game = Game(Options(deaf_after_clear_s=0.3, seed=2))
    first, second = apart(game)
    drag(game, *first)
    game.advance(at_s)
    drag(game, *second)
    assert game.tally.ignored == ignored


def test_a_countdown_shows_the_board_but_ignores_input_and_is_not_part_of_the_round():
    game = Game(Options(countdown_s=3, round_s=5))
    drag(game, *legal(game)[0])
    game.advance(7.9)
    assert (game.board_shows, game.tally.ignored, game.tally.swaps, game.tally.stray) == (True, 1, 0, 0)
    game.advance(8)
    assert game.over


def test_from_the_lobby_through_time_up_to_another_round():
    game = Game(Options(lobby=True))
    game.advance(100)
    assert not game.board_shows
    click_box(game, game.layout.again_box)
    game.advance(160.25)
    click_box(game, game.layout.buy_box)
    assert game.over
    click_box(game, game.layout.again_box)
    assert game.board_shows
    assert game.tally == Tally(stray=1, stray_delays_s=[0.25], buys=1, again=1, rounds=2, round_pieces=[0])


@pytest.mark.parametrize("obstacle", ["popup", "dim", "toast"])
def test_a_press_on_an_obstacle_is_stray_and_timed(obstacle):
    game = Game(Options())
    game.advance(1)
    getattr(game, obstacle)(True)
    game.advance(1.5)
    click(game, (3, 3))
    getattr(game, obstacle)(False)
    click(game, (3, 3))
    assert (game.tally.stray_delays_s, game.tally.gestures) == ([0.5], 1)


def test_a_side_bar_shifts_the_board():
    game = Game(Options())
    x, y = game.layout.centre((0, 0))
    game.sidebar(40)
    game.press(x, y)
    assert (game.tally.stray, game.layout.centre((0, 0))) == (1, (x + 40, y))


def test_input_during_a_freeze_is_handled_afterwards():
    game = Game(Options())
    game.freeze(0.5)
    before = game.scene()
    drag(game, *legal(game)[0])
    game.advance(0.49)
    assert game.scene() == before
    game.advance(0.63)
    assert game.tally.swaps == 0
    game.advance(0.65)
    assert game.tally.swaps == 1


def test_the_tally_survives_json():
    tally = Tally(gestures=5, swaps=2, taps=1, stray_delays_s=[0.5])
    assert Tally.from_json(tally.to_json()) == tally
    assert '"wasted": 2' in tally.to_json()


@pytest.mark.parametrize("bad", [{"rows": 3}, {"kinds": 8}, {"swap_s": float("nan")}, {"overlap": "x"}])
def test_a_bad_option_is_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} is .*, but must be"):
        Options(**bad)
