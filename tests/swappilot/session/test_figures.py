"""What the panel relies on."""

import re

import pytest

from fixtures.faults import practice_profile
from swappilot.profiles import Keeper
from swappilot.record import Recorder, write_report
from swappilot.session import Plan, State
from tests.swappilot.scenes import Scene


def test_the_report_has_the_statuss_pace_in_both_languages_though_a_board_was_away(tmp_path, monkeypatch):
    scene = Scene(round_s=3)
    with Recorder(tmp_path, scene.desktop) as recorder:
        scene.at(6, scene.game.restart)
        status = scene.run(8, Plan(Keeper(practice_profile())), recorder)
    assert status.played_s == pytest.approx(5, abs=0.5)
    for language, name in (("en", "Swaps a minute"), ("zh_CN", "每分钟交换")):
        monkeypatch.setenv("LANGUAGE", language)
        page = write_report(tmp_path).read_text(encoding="utf-8")
        assert re.search(rf"<b>(\d+)</b>{name}", page)[1] == f"{status.swaps_per_minute:.0f}"


def test_the_mouse_may_move_while_the_board_is_held_up():
    scene = Scene(round_s=60)
    scene.at(2, lambda: scene.game.veil(0.3))
    scene.note_state_at(8.5)
    scene.at(8.6, lambda: scene.desktop.move(900, 500))
    scene.run(9)
    assert (scene.states, scene.controls.playing) == ({8.5: State.DIMMED}, True)
