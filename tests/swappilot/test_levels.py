"""The practice game's levels, from pixels, on a virtual clock."""

import json

import pytest

import vision
from capture import Frame
from fixtures.faults import MOST_LATE_S, practice_profile
from fixtures.oracle import true_reading
from swappilot.calibration import calibrate, find
from swappilot.cli import main
from swappilot.practice import TITLE, levels
from swappilot.profiles import Ending, Keeper, Mark, store
from swappilot.record import logged_results
from swappilot.screens import read_screen, with_button
from swappilot.session import Plan
from swappilot.session.status import Stop

from .scenes import Scene


def level(number, **options):
    scene = Scene(level=number, kinds=5, **options)
    scene.desktop.grab_s = 0.04
    return scene


def frame_of(scene):
    return scene.desktop.device.grab_whole(scene.desktop.window)


@pytest.mark.parametrize("number", range(1, levels.COUNT + 1))
def test_each_level_is_read_with_the_plain_games_profile(number):
    scene = level(number)
    found, truth = find(frame_of(scene), practice_profile()), true_reading(scene.game).board
    read, down, across = found.reading.board, *scene.game.layout.spot_at(*found.grid.centre((0, 0)))

    def on_truth(cells):
        return {(row + down, col + across) for row, col in cells}

    def pieces(board):
        cells = {
            (row, col) for row in range(board.rows) for col in range(board.cols) if board[row, col].isalpha()
        }
        return cells - board.layers.locked

    assert on_truth(pieces(read)) == pieces(truth)
    assert on_truth(read.layers.blockers) <= truth.layers.blockers | truth.layers.empty
    assert on_truth(read.layers.locked) == truth.layers.locked


@pytest.mark.parametrize("name", ["candywin-t17", "candywin-t20"])
def test_a_level_of_few_pieces_is_found_whole_on_the_last_lattice(name, shared, monkeypatch):
    first, later = (
        Frame.of_image(vision.load_image(shared / f"levels/{each}.jpg")) for each in ("candywin-t11", name)
    )
    calibrate(find(first), keeper := Keeper())
    monkeypatch.delattr(
        vision, "find_board"
    )  # The search of the whole picture, which takes ten times as long.
    assert find(later, keeper.profile).grid.rows == 9


@pytest.mark.parametrize("number", [2, 4, 6])
def test_a_level_is_played_unaided_with_no_press_on_a_hole(number):
    scene = level(number)
    status, tally = scene.run(8, Plan(window=scene.desktop.window)), scene.game.tally
    assert (tally.worn > 4, tally.stray) == (True, 0)
    assert status.confirmed >= 0.9 * (status.swaps - 1)  # The last may still be under way.


def taught(means):
    scene = level(1, round_s=0.1 if means is Mark.LOST else 60)
    scene.quit_when(lambda: scene.game.over)
    scene.run(60, Plan(window=scene.desktop.window))
    assert scene.game.over
    return with_button(
        practice_profile(), read_screen(frame_of(scene).image), scene.desktop.painter.again_box, "next", means
    )


def test_level_follows_level_by_a_taught_button_on_one_profile_and_each_is_logged():
    store.save("game", taught(Mark.WON), as_default=True)
    scene = level(1)
    scene.quit_when(lambda: scene.game.tally.won and 0 < scene.game.level.to_clear < 20)
    scene.run(60, Plan(Keeper.open(None, TITLE), scene.desktop.window, learns_new_games=True), rounds=3)
    first, second = logged_results()[:2]
    assert (first.outcome, second.swaps > 0) == (Ending.WON, True)
    assert max(scene.game.tally.stray_delays_s, default=0) <= MOST_LATE_S
    assert store.saved_names() == ["game"]


def test_it_stops_after_the_losses_allowed():
    scene = level(6, round_s=1.5)
    assert scene.run(20, Plan(Keeper(taught(Mark.LOST))), rounds=9, losses=2).stopped is Stop.LOSSES
    assert scene.game.tally.rounds == 2


def test_read_gives_the_layers_and_solve_moves_no_lock(tmp_path, capsys):
    vision.save_png(tmp_path / "level.png", frame_of(level(4)).image)
    store.save("game", practice_profile())
    answers = []
    for command in ("read", "solve"):
        assert main([command, str(tmp_path / "level.png"), "--profile", "game", "--json"]) == 0
        answers.append(json.loads(capsys.readouterr().out))
    assert (answers[0]["locked"], answers[0]["targets"]) == (
        [[4, 3], [4, 4]],
        [[5, col] for col in range(2, 6)],
    )
    assert not any(cell in answers[0]["locked"] for swap in answers[1]["swaps"] for cell in swap)


def test_a_level_on_the_grid_of_the_last_is_studied_anew():
    plain, locked = Scene(rows=6, cols=6, kinds=5, seed=77), level(4)
    watcher, now = vision.Watcher(practice_profile().palette, 6, 6), 0.0
    first, second = (find(frame_of(scene), practice_profile()) for scene in (plain, locked))
    pictures = [found.grid.crop(found.frame.image) for found in (first, second)]
    for picture in (pictures[0], pictures[0] * 0, pictures[1]):
        for _ in range(20):
            reading = watcher.watch(picture, now := now + 0.05)
    assert reading.board.layers == second.reading.board.layers
    assert len(reading.board.layers.locked) == 2
