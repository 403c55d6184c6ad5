import io
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import vision
from swappilot.cli import main
from swappilot.cli.arguments import parse_arguments
from swappilot.practice import Game, Options, Painter
from swappilot.profiles import store

REFERENCE = Path(__file__).parents[2] / "fixtures/boards/reference.txt"
SCAN_ORDER = "1424 2535 6575 6676 7273 6667 7475 3545 2737"


@pytest.fixture
def ask(capsys):
    def run(*words):
        status = main([*map(str, words), "--json"])
        printed = capsys.readouterr()
        (line,) = printed.out.splitlines()
        return status, json.loads(line), printed.err

    return run


@pytest.fixture
def screenshot(tmp_path):
    path = tmp_path / "截图 1.png"
    vision.save_png(path, Painter().draw(Game(Options(seed=3))))
    return path


def digits(swaps):
    return " ".join("".join(str(number) for cell in swap for number in cell) for swap in swaps)


def test_solve_lists_the_reference_swaps_in_scan_order(ask):
    status, answer, _ = ask("solve", REFERENCE, "--strategy", "template")
    assert (status, digits(answer["swaps"])) == (0, SCAN_ORDER)


def test_solve_reads_standard_input(ask, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(REFERENCE.read_text().encode("utf-16"))))
    assert sorted(digits(ask("solve", "-")[1]["swaps"]).split()) == sorted(SCAN_ORDER.split())


def test_solve_prints_swaps_from_one(capsys):
    assert main(["solve", str(REFERENCE), "--strategy", "template"]) == 0
    assert "1. (1,4)-(2,4)" in capsys.readouterr().out


def test_solve_on_text_loads_no_heavy_package():
    script = "import sys; from swappilot.cli import main; main(['solve', sys.argv[1]]); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script, REFERENCE], capture_output=True, text=True
    ).stdout.split()
    assert "solver" in loaded
    assert not {"cv2", "pydantic", "pyautogui", "tkinter", "mss"} & set(loaded)


def test_solve_takes_the_target_games_screenshot(ask, shared):
    answer = ask("solve", shared / "screenshots/ttaxc-1.png", "--strategy", "template")[1]
    assert digits(answer["swaps"]) == SCAN_ORDER


def test_read_gives_no_kind_under_the_dialog(ask, shared):
    picture = shared / "screenshots/ttaxc-2.png"
    status, answer, _ = ask("read", picture, "--profile", "tiantian", "--region", "13,-4,371,371")
    assert (status, answer["board"]) == (1, None)
    assert {row[1:6] for row in answer["cells"][1:6]} == {"?????"}


def test_calibrate_then_read_with_an_overlay(ask, screenshot, tmp_path):
    calibrated = ask("calibrate", "--image", screenshot, "--profile", "练习", "--yes")[1]
    status, answer, _ = ask("read", screenshot, "--profile", "练习", "--overlay", tmp_path / "叠加.png")
    assert (status, answer["cells"], store.default_name()) == (0, calibrated["cells"], "练习")
    assert answer["board"] == pytest.approx(Painter().board_box, abs=3)
    truth = "".join(Game(Options(seed=3)).resting())
    assert len(set(zip("".join(answer["cells"]), truth, strict=True))) == len(set(truth))
    assert vision.load_image(tmp_path / "叠加.png").shape[:2] == vision.load_image(screenshot).shape[:2]


def test_the_target_games_rules_come_by_look_or_by_name(ask, screenshot, shared):
    ask("calibrate", "--image", screenshot, "--profile", "plain", "--yes")
    ask("calibrate", "--image", screenshot, "--profile", "named", "--game", "tiantian", "--yes")
    ask("calibrate", "--image", shared / "screenshots/ttaxc-1.png", "--profile", "seen", "--yes")
    overlaps = [store.load(name).timing.overlap for name in ("plain", "named", "seen")]
    assert overlaps == ["unknown", "taken", "taken"]


def test_a_picture_with_no_board_is_status_1(ask, tmp_path):
    vision.save_png(tmp_path / "grey.png", np.full((300, 300, 3), 128, np.uint8))
    status, answer, _ = ask("read", tmp_path / "grey.png")
    assert (status, answer["board"]) == (1, None)
    assert ask("calibrate", "--image", tmp_path / "grey.png", "--yes")[0] == 1
    assert store.saved_names() == []


@pytest.mark.parametrize(
    "typed", [["-1500,-200,640,640"], ["-1500,", "-200,", "640,", "640"], ["-1500，-200，640，640"]]
)
def test_a_negative_region_survives_the_command_line(typed):
    assert parse_arguments(["calibrate", "--region", *typed, "--yes"]).region == (-1500, -200, 640, 640)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("solve {folder}/none.txt", "there is no file"),
        ("solve {folder}", "it is a folder"),
        ("solve {folder}/ragged.txt", "ragged.txt, line 3"),
        ("solve {folder}/huge.txt", "1 MB"),
        ("read {folder}/cut.png", "cut.png"),
        ("read {picture} --region 5000,0,300,300", "off the screen or picture"),
        ("read {picture} --region 1,2,3", "left,top,width,height"),
        ("read {picture} --size 3x40", "ROWSxCOLS"),
        ("read {picture} --profile nope", 'no profile "nope"'),
        ("read {picture} --overlay {picture}", "replace the screenshot"),
        ("play --seconds 0", "above 0"),
        ("replay {folder}", "holds no record"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(ask, screenshot, tmp_path, words, complaint):
    (tmp_path / "ragged.txt").write_text("1 2 3 4\n2 3 4 1\n1 2 3\n4 1 2 3\n")
    (tmp_path / "huge.txt").write_text("1 " * 600_000)
    (tmp_path / "cut.png").write_bytes(screenshot.read_bytes()[:2000])
    status, answer, said = ask(*(word.format(folder=tmp_path, picture=screenshot) for word in words.split()))
    assert status == 2
    assert complaint in answer["error"]
    assert said == f"error: {answer['error']}\n"


def test_a_console_that_is_not_utf8_gets_no_traceback(tmp_path):
    command = [sys.executable, "-m", "swappilot", "solve", tmp_path / "棋盘.txt"]
    run = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp437"}, capture_output=True)
    assert run.returncode == 2
    assert b"there is no file" in run.stderr


@pytest.mark.x11
@pytest.mark.parametrize("command", ["play", "calibrate", "windows"])
def test_no_display_is_said_plainly(ask, command):
    status, answer, _ = ask(command)
    assert status == 2
    assert "display" in answer["error"].lower()


@pytest.mark.x11
def test_the_demo_plays_in_memory_with_no_display(ask):
    status, answer, said = ask("demo", "--seconds", 3, "--seed", 1)
    assert (status, answer["screen"]) == (0, "memory")
    assert answer["swaps"] >= answer["confirmed"] >= 3
    assert "in memory" in said
