"""What users stored with a release opens whole."""

import shutil
import tomllib
from pathlib import Path

import pytest

import vision
from swappilot.practice import Game, Options, Painter
from swappilot.profiles import store
from swappilot.record import log_result, logged_results, replay, write_report

FORMATS = Path(__file__).parents[1] / "fixtures/formats"


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize(
    "path", sorted(FORMATS.rglob("*.toml")), ids=lambda path: str(path.relative_to(FORMATS))
)
def test_a_profile_keeps_every_value_when_it_is_opened_and_saved_again(path, tmp_path):
    stored = tomllib.loads(path.read_text(encoding="utf-8"))
    del stored["version"]
    stored.pop("learned", None)
    name = str(shutil.copy(path, tmp_path))
    profile = store.load(name)
    if button := stored.pop("again_button", None):
        stored["buttons"] = [{"name": "play again", "region": button["region"], "picture": button["picture"]}]
    if stored["play"]["pace"] == "careful":  # The default of its day.
        stored["play"]["pace"] = "auto"
    assert holds(profile.model_dump(mode="json"), stored)
    store.save(name, profile)
    assert store.load(name) == profile


@pytest.mark.parametrize(
    "path", sorted(FORMATS.rglob("*.toml")), ids=lambda path: str(path.relative_to(FORMATS))
)
def test_a_profile_still_reads_the_game_that_it_was_made_on(path):
    game, painter = Game(Options(seed=8)), Painter()
    picture, grid = painter.draw(game), vision.Grid(*painter.board_box, 7, 7)
    read = "".join(vision.read_board(picture, grid, store.load(str(path)).palette).board.cells)
    assert read.isalpha()
    assert len(set(zip(read, "".join(game.resting()), strict=True))) == len(set(read)) == 7


@pytest.mark.parametrize("version", [3, 4, 5])
def test_a_profile_still_tells_what_the_user_set(version):
    profile = store.load(str(FORMATS / f"profile-{version}.toml"))
    assert profile.chosen == {"rules.four", "timing.hold_s", "counters.score", profile.kinds[0].key}


@pytest.mark.parametrize(("name", "swaps"), [("record-1", 6), ("7091c01/record", 5)])
def test_a_record_is_replayed_and_reported(name, swaps, tmp_path):
    folder = Path(shutil.copytree(FORMATS / name, tmp_path / "old"))
    assert replay(folder)[0] == swaps
    assert "swappilot practice" in write_report(folder).read_text(encoding="utf-8")


def test_a_log_of_results_opens_though_its_last_line_was_cut_short(config_folder):
    (config_folder / "results.jsonl").write_bytes(
        (FORMATS / "results-1.jsonl").read_bytes() + b'{"version":1,"at'
    )
    log_result(logged_results()[0].model_copy(update={"score": 7}))
    assert [(each.outcome, each.score, each.moves_left) for each in logged_results()] == [
        ("won", 15110, 6),
        ("won", 7, 6),
    ]
