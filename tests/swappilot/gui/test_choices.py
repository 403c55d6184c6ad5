import numpy as np
import pytest

from capture import Rect, Window
from fixtures.faults import practice_profile
from swappilot.devices import MaskedScreen, binding_for
from swappilot.gui.panel.games import likely_games
from swappilot.gui.panel.preferences import Choice, Preferences
from swappilot.gui.panel.worker import explain
from swappilot.profiles import Keys, Pace, store, tiantian_profile
from tests.swappilot.scenes import Scene


def test_every_choice_is_kept():
    changes = {
        "game": binding_for(Window(1, "羊村", "class", "program", 1)),
        "rounds": 8,
        "losses": 2,
        "hints_only": True,
        "profile": "mine",
        "pace": Pace.FAST,
        "strategy": "greedy",
        "goal": "pieces",
        "keys": Keys(start_pause="F6", quit="F7"),
        "records": True,
        "restarts": True,
        "size": (500, 700),
    }
    assert changes.keys() == Choice.model_fields.keys() - {"version"}
    Preferences().choose(**changes)
    assert Preferences().choice == Choice(**changes)


@pytest.mark.parametrize("text", ["", '{"hints_only": tr', '{"version": 2}', '{"rounds": 0}', "\0\0\0"])
def test_choices_that_cannot_be_read_never_take_the_mouse(text):
    assert not Preferences().choice.hints_only
    (store.home() / "panel.json").write_text(text)
    assert Preferences().choice.hints_only


def test_a_kind_to_collect_is_no_goal_in_another_game():
    kind = practice_profile().kinds[1]
    choice = Choice(goal=kind.key)
    assert choice.settings(practice_profile(), is_practice=False).goal == kind.letter
    assert choice.settings(tiantian_profile(), is_practice=False).goal is None


def test_the_game_that_was_picked_comes_first_and_then_tiantian():
    titles = "天天爱消除攻略 - Browser", "Sheep", "天天爱消除"
    page, sheep, game = windows = [Window(at, title, str(at), str(at), 1) for at, title in enumerate(titles)]
    assert likely_games(windows, None, binding_for(sheep)) == [game]
    assert likely_games(windows, "practice", None) == [game]
    assert likely_games(windows, binding_for(sheep), None) == [sheep]
    assert likely_games([sheep], None, binding_for(sheep)) == [sheep]
    assert likely_games([sheep], "practice", binding_for(sheep)) == []
    assert likely_games([page, game], binding_for(sheep), None) == [game]


def test_an_error_loses_its_command():
    error = ValueError('there is no profile "x". Choose another, or run `swappilot calibrate`.')
    assert explain(error) == 'There is no profile "x".'
    assert (
        explain(ValueError("`rows` = 99: too many. Correct that.")) == "`rows` = 99: too many. Correct that."
    )


def test_our_own_windows_are_not_read_as_the_games():
    desktop, area = Scene().desktop, Rect(100, 100, 200, 200)
    masked = MaskedScreen(desktop, lambda: [Rect(250, 0, 300, 150), Rect(900, 0, 50, 50)]).grab(area)
    expected = desktop.grab(area)
    assert expected[:50, 150:].all()
    expected[:50, 150:] = 0
    assert np.array_equal(masked, expected)
