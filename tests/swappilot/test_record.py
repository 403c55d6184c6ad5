import json
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import vision
from swappilot.errors import BadInputError
from swappilot.profiles import Pace
from swappilot.record import Recorder, events, log_result, logged_results, replay, write_report
from swappilot.session import Plan

from .scenes import Scene

TITLE = "<script>alert(1)</script> 消除"


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder, scene = tmp_path_factory.mktemp("记录") / "a record", Scene()
    scene.desktop.window = replace(scene.desktop.window, title=TITLE)
    scene.desktop.set_at(2, hears_presses=False)
    scene.desktop.set_at(3.5, hears_presses=True)
    scene.at(5, scene.game.popup)
    scene.at(5.4, lambda: scene.game.popup(False))
    with Recorder(folder, scene.desktop) as recorder:
        return folder, scene.run(7, Plan(), recorder, pace=Pace.FAST), scene


@pytest.fixture
def copy(recorded, tmp_path):
    return Path(shutil.copytree(recorded[0], tmp_path / "copy"))


def test_a_replay_decides_the_same(recorded):
    folder, status, _ = recorded
    assert status.swaps > 5
    assert replay(folder) == (status.swaps, [])


def test_a_replay_shows_a_decision_that_differs(copy):
    path = copy / events.EVENTS_FILE
    path.write_text(path.read_text().replace('"style":"drag"', '"style":"clicks"', 1))
    first = replay(copy)[1][0]
    assert (first.recorded["style"], first.replayed["style"]) == ("clicks", "drag")


def test_only_the_board_is_kept(recorded):
    folder, _, scene = recorded
    (shape,) = {vision.load_image(path).shape[:2] for path in (folder / "frames").iterdir()}
    assert shape == pytest.approx(scene.desktop.board[2:], abs=3)


def test_the_report_stands_alone_and_keeps_a_title_as_text(recorded):
    page = (recorded[0] / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;alert(1)&lt;/script&gt; 消除" in page
    assert "http" not in page.replace("base64,", "\0").split("\0")[0]
    assert "The game did not react" in page
    assert "data:image/jpeg" in page


def test_a_record_cut_off_by_a_kill_is_read(copy):
    path = copy / events.EVENTS_FILE
    data = path.read_bytes()
    path.write_bytes(data[: data.index(b'"order"', len(data) // 2)])
    swaps, differences = replay(copy)
    assert swaps > 0
    assert differences == []
    assert "swappilot report" in write_report(copy).read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_again_by_an_editor_is_the_same(recorded, copy, encoding):
    path = copy / events.EVENTS_FILE
    path.write_text(path.read_text(), encoding=encoding, newline="\r\n")
    assert replay(copy) == replay(recorded[0])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "no swappilot record"),
        (json.dumps({"format": events.FORMAT, "version": 2}), "Upgrade"),
        (json.dumps({"format": events.FORMAT, "version": 1}) + '\n{"t": 1}\n', "line 2"),
        (
            json.dumps(events.HEADING)
            + '\n{"begin": {"play": {}, "timing": {}}}\n{"t": NaN, "counts": {}}\n',
            "line 3",
        ),
        (json.dumps({"format": events.FORMAT, "version": 1}) + "\n\x00garbage\n", "line 2"),
    ],
)
def test_a_bad_record_is_refused(tmp_path, text, complaint):
    (tmp_path / events.EVENTS_FILE).write_text(text)
    with pytest.raises(BadInputError, match=complaint):
        replay(tmp_path)


def test_a_record_is_never_overwritten(copy):
    with pytest.raises(BadInputError, match="new folder"), Recorder(copy, Scene().desktop):
        pass


@pytest.mark.parametrize(("beside", "has_frames"), [(None, True), (99, False)])
def test_frames_are_kept_of_a_board_that_overhangs_its_window_unless_onto_another(
    tmp_path, beside, has_frames
):
    scene = Scene()
    middle = scene.desktop.client_rect(scene.desktop.window.handle)
    middle = middle.left + middle.width // 3
    desktop = SimpleNamespace(window_at=lambda x, _: 1 if x > middle else beside)
    with Recorder(tmp_path, desktop) as recorder:
        scene.run(1, recorder=recorder)
    assert any((tmp_path / "frames").iterdir()) == has_frames


def test_the_cap_ends_the_record_and_not_play(tmp_path, monkeypatch):
    monkeypatch.setattr(events, "MOST_FRAME_BYTES", 100_000)
    monkeypatch.setattr(events, "MOST_EVENT_BYTES", 20_000)
    scene = Scene()
    with Recorder(tmp_path, scene.desktop) as recorder:
        scene.run(4, recorder=recorder)
    assert sum(path.stat().st_size for path in (tmp_path / "frames").iterdir()) <= 100_000
    assert (tmp_path / events.EVENTS_FILE).stat().st_size <= 20_000
    assert recorder.is_full
    assert scene.presses_between(3, 4)
    assert replay(tmp_path)[1] == []


@pytest.mark.parametrize("seconds", ["NaN", "Infinity", "1e999", "-1", "null"])
def test_a_logged_round_with_no_true_length_is_passed_over(config_folder, seconds):
    start = '{"at":"2026-01-01T10:00:00Z","game":"a","outcome":null,"score":7,"moves_left":null,'
    start += '"swaps":1,"seconds":'
    (config_folder / "results.jsonl").write_text(f"{start}2}}\n{start}{seconds}}}\n\0\0\0", "utf-8-sig")
    log_result(logged_results()[0])
    assert [each.seconds for each in logged_results()] == [2, 2]
