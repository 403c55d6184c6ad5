"""What play learned wrongly, play unlearns; what the user set, it leaves."""

import json
from dataclasses import replace

import numpy as np
import pytest

import vision
from fixtures.faults import practice_profile
from swappilot.cli import main
from swappilot.practice.field import Field
from swappilot.practice.pieces import Piece
from swappilot.profiles import Keeper, store
from swappilot.session import Plan

from .scenes import Scene

SECONDS = 4


def save(palette, *, is_the_users=False):
    profile = practice_profile()
    offered = profile.palette if is_the_users else palette
    chosen = {"ground.targets"} if is_the_users and palette.targets else set()
    profile = profile.having_chosen({}, palette, offered)
    store.save("game", profile.changed(chosen=profile.chosen | chosen), as_default=True)


def with_orange_as_blocker():
    palette = practice_profile().palette
    return palette.marked([kind.name for kind in palette.kinds].index("orange"), "blocker")


def orange():
    return next((kind.role for kind in store.load("game").kinds if kind.name == "orange"), None)


def cleared(scene=None, seconds=SECONDS):
    scene = scene or Scene(kinds=6)
    scene.run(seconds, Plan(Keeper.open("game")))
    return scene.game.tally.pieces


def immovable_orange(patch):
    def can_move(field, spot):
        return field.rests(spot) and field.pieces[spot].letter != "O"

    def dealt(field, spots, deal=Field._dealt):
        return deal(field, spots) | {(6, col): Piece("O") for col in (0, 1, 3, 4, 6)}

    patch.setattr(Field, "can_move", can_move)
    patch.setattr(Field, "_dealt", dealt)
    return Scene(kinds=5)


def test_a_levels_immovable_kind_is_not_saved_as_a_blocker(monkeypatch):
    save(practice_profile().palette)
    scene = immovable_orange(monkeypatch)
    scene.quit_when(lambda: scene.game.tally.pieces > 60)
    assert cleared(scene, 30) > 60
    assert 0 < scene.game.tally.ignored + scene.game.tally.rejected <= 3
    assert orange() == "piece"


@pytest.mark.parametrize(("is_the_users", "role"), [(False, "piece"), (True, "blocker")])
def test_a_blocker_that_is_matched_is_a_piece_again_unless_the_user_marked_it(is_the_users, role):
    save(with_orange_as_blocker(), is_the_users=is_the_users)
    cleared()
    assert orange() == role


def test_a_blocker_of_an_earlier_format_that_is_one_stays_and_costs_no_swap(monkeypatch):
    save(with_orange_as_blocker())
    scene = immovable_orange(monkeypatch)
    assert cleared(scene) > 20
    assert scene.game.tally.ignored + scene.game.tally.rejected == 0
    assert orange() == "blocker"


def picture():
    desktop = Scene(kinds=6).desktop
    return desktop.device.grab_whole(desktop.window).image


def with_plain_ground_as_target(palette):
    left, top, *_ = Scene().desktop.painter.board_box
    blue, green, red = np.median(picture()[top + 2 : top + 6, left + 2 : left + 130, :3], axis=(0, 1))
    return replace(palette, targets=((int(red), int(green), int(blue)),))


@pytest.mark.parametrize("is_the_users", [False, True])
def test_ground_that_outlasts_matches_is_no_target_unless_the_user_says_so(is_the_users):
    save(with_plain_ground_as_target(practice_profile().palette), is_the_users=is_the_users)
    cleared(seconds=2 * SECONDS)  # It passes for a level, which is played carefully.
    assert len(store.load("game").ground.targets) == is_the_users


@pytest.mark.parametrize("is_the_users", [False, True])
def test_calibrating_again_keeps_only_the_users_blocker_and_target(tmp_path, capsys, is_the_users):
    save(with_plain_ground_as_target(with_orange_as_blocker()), is_the_users=is_the_users)
    vision.save_png(tmp_path / "shot.png", picture())
    assert main(["calibrate", "--image", str(tmp_path / "shot.png"), "--yes", "--json"]) == 0
    assert ("#" in "".join(json.loads(capsys.readouterr().out)["cells"])) is is_the_users
    assert (orange() == "blocker", len(store.load("game").ground.targets)) == (is_the_users, is_the_users)
