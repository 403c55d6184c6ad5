"""One game keeps one profile, and nothing in it is lost."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

import vision
from fixtures.made_up import plain_game
from swappilot import files
from swappilot.cli import main
from swappilot.practice import TITLE, art
from swappilot.practice.art import piece_sprite
from swappilot.practice.options import LETTERS
from swappilot.practice.sprite import stack
from swappilot.profiles import Keeper, Timing, store
from swappilot.session import Notice, Plan

from .scenes import Scene


def picture_of(style, seed=0):
    game = plain_game(style, 6, 7, 7)
    return game.draw(game.deal(Random(seed)))


def play(scene, seconds=2):
    return scene.run(seconds, Plan(Keeper.open(None, TITLE), scene.desktop.window, learns_new_games=True))


@pytest.fixture
def show(monkeypatch):
    """The practice game, or another that has lettered tiles for pieces."""
    sprites = dict(zip(LETTERS, plain_game("glyphs", 7).sprites.values(), strict=True))

    @cache
    def lettered(letter, power, side_px):
        if power:  # A blast has the first game's piece in it, and would be taught as one of the second's.
            return piece_sprite(letter, "cross", side_px)
        tile = sprites[letter].astype("float32")
        return stack((tile[..., 3] / 255, tile[..., :3])).resized(side_px)

    def change(scene, is_another):
        monkeypatch.setattr(art, "piece_sprite", lettered if is_another else piece_sprite)
        scene.desktop.resize(48)
        scene.desktop.grab_s = 0.04

    return change


def calibrate_file(path, picture):
    path.parent.mkdir()
    vision.save_png(path, picture)
    assert main(["calibrate", "--image", str(path), "--yes"]) == 0


def test_two_games_from_files_of_one_name_keep_a_profile_each(tmp_path):
    calibrate_file(tmp_path / "a/Screenshot.png", picture_of("shapes"))
    first = store.load("screenshot")
    calibrate_file(tmp_path / "b/Screenshot.png", picture_of("glyphs"))
    assert (store.saved_names(), store.load("screenshot")) == (["screenshot", "screenshot-2"], first)
    calibrate_file(tmp_path / "c/Another name.png", picture_of("shapes", seed=1))
    assert (store.saved_names(), store.default_name()) == (["screenshot", "screenshot-2"], "screenshot")


def test_one_game_then_another_then_the_first_in_one_window_make_two_profiles(show):
    names = []
    for is_another in (False, True, False):
        scene = Scene(seed=len(names))
        show(scene, is_another)
        assert play(scene).swaps > 0
        names.append(scene.plan.keeper.name)
    assert names[0] == names[2] == store.default_name() != names[1]
    assert len(store.saved_names()) == 2


def test_a_change_of_game_within_one_session_is_followed(show):
    scene = Scene()
    scene.at(2, scene.controls.toggle)
    scene.at(2.1, lambda: show(scene, True))
    scene.at(2.2, scene.controls.toggle)
    scene.at(5, lambda: show(scene, False))
    scene.at(6.5, lambda: scene.states.update(swaps=scene.game.tally.swaps))
    play(scene, 9)
    assert store.saved_names() == ["swappilot-practice", "swappilot-practice-2"]
    assert scene.plan.keeper.name == "swappilot-practice"
    assert scene.game.tally.swaps > scene.states["swaps"]


def test_an_edit_made_during_a_pause_is_kept_and_obeyed():
    scene = Scene()

    def edit():
        path = store.path_of(store.default_name())
        text = path.read_text(encoding="utf-8").replace('gesture = "drag"', 'gesture = "clicks"')
        path.write_text(text.replace('name = "red"', 'name = "heart" # mine'), encoding="utf-8")

    for when_s, cue in ((2, scene.controls.toggle), (2.5, edit), (3, scene.controls.toggle)):
        scene.at(when_s, cue)
    play(scene, 8)
    assert store.load(store.default_name()).timing.gesture == "clicks"
    assert 'name = "heart" # mine' in store.path_of(store.default_name()).read_text(encoding="utf-8")
    assert len(scene.presses_between(3, 8)) > scene.game.tally.gestures


def test_two_players_of_one_game_keep_each_others_learning():
    play(Scene(), 1)
    one, other = Keeper.open(None), Keeper.open(None)
    extra = one.profile.kinds[0].model_copy(
        update={"letter": "Z", "looks": vision.tiantian_palette().kinds[0].looks}
    )
    one.keep(one.profile.changed(kinds=(*one.profile.kinds, extra)))
    other.keep(other.profile.changed(timing=Timing(hold_s=0.37)))
    saved = store.load(one.name)
    assert (saved.timing.hold_s, saved.kinds[-1].letter) == (0.37, "Z")


@pytest.fixture
def antivirus(monkeypatch):
    """Holds each new file for this many tries to rename or delete it."""

    def hold(tries):
        refusals = iter(range(tries))

        def refusing(act):
            def run(path, *more, **options):
                if path.suffix == ".part" and next(refusals, None) is not None:
                    raise PermissionError(13, "Access is denied")
                return act(path, *more, **options)

            return run

        for name in ("replace", "unlink"):
            monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
        monkeypatch.setattr(files.time, "sleep", lambda _: None)

    return hold


@pytest.mark.parametrize(("tries", "is_warned", "saved"), [(3, False, 1), (7, True, 1), (10**6, True, 0)])
def test_a_file_that_is_held_is_tried_again_and_never_ends_play(antivirus, tries, is_warned, saved):
    antivirus(tries)
    status = play(Scene(), 3)
    assert status.confirmed >= 3
    assert (Notice.NOT_SAVED in dict(status.notices), len(store.saved_names())) == (is_warned, saved)


def test_a_profile_shows_each_kinds_mean_hsv():
    play(Scene(), 1)
    hues = {kind.name: kind.hsv[0] for kind in store.load(store.default_name()).kinds}
    assert (hues["green"], hues["blue"], hues["red"]) == pytest.approx((62, 104, 176), abs=4)


@pytest.mark.parametrize("data", [b"\0" * 99, b"#" * 2_000_000], ids=["binary", "huge"])
def test_a_file_that_is_no_text_is_not_called_a_board(tmp_path, capsys, data):
    (tmp_path / "p.toml").write_bytes(data)
    assert main(["doctor", "--profile", str(tmp_path / "p.toml")]) == 2
    assert "board" not in capsys.readouterr().err.rpartition("p.toml")[2]
