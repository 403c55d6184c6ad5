import subprocess
import sys
from pathlib import Path

import pytest

from swappilot.errors import BadInputError
from swappilot.profiles import store
from swappilot.profiles.format import BoardPlace, Timing, WindowBinding, tiantian_profile

FORMAT_1 = Path(__file__).parents[2] / "fixtures/formats/profile-1.toml"


@pytest.fixture
def profile():
    window = WindowBinding(title='雷电 "模拟器" [1]\n# \\', size=(480, 854))
    board = BoardPlace(rows=7, cols=7, region=(-1500, -200, 640, 640))
    return tiantian_profile().changed(window=window, board=board)


def test_a_profile_comes_back_whole_and_becomes_the_default(profile):
    store.save("我的 游戏", profile, as_default=True)
    assert store.load(store.default_name()) == profile


def test_a_profile_of_format_1_still_opens_whole():
    profile = store.load(str(FORMAT_1))
    assert profile.window.title == "swappilot practice"
    assert (profile.size, profile.play.pace, profile.hotkeys.quit) == ((7, 7), "fast", "F9")
    assert [button.name for button in profile.buttons] == ["play again"]
    assert sum(kind.role == "piece" for kind in profile.palette.kinds) == 7


@pytest.mark.parametrize(
    "typed", ['pace = "AUTO"', "pace\u3000＝\u00a0“auto”", 'pace = "ａｕｔｏ " # 快，不慢']
)
def test_a_choice_is_understood_as_people_type_it(profile, typed):
    path = store.save("game", profile)
    text = path.read_text(encoding="utf-8")
    assert 'pace = "auto"' in text
    path.write_text(text.replace('pace = "auto"', typed), encoding="utf-8", newline="\r")
    assert store.load("game") == profile
    assert store.save("game", profile) == path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_profile_edited_in_notepad_keeps_its_comments(profile, encoding):
    path = store.save("game", profile)
    text = path.read_text(encoding="utf-8").replace("[timing]", "# 别改\n[timing]")
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert store.load("game") == profile
    slower = profile.changed(timing=Timing(hold_s=0.27))
    store.save("game", slower)
    assert store.load("game") == slower
    assert "# 别改" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("version = 5", "version = 6", "newer swappilot"),
        ("version = 5", "", "no `version`"),
        ("hold_s =", "hold =", "no key `timing.hold` .did you mean `hold_s`"),
        ("rows = 7", "rows = 70", "`board.rows` = 70"),
        ('pace = "auto"', "pace = fast", "not valid TOML.*line"),
        ('pace = "auto"', 'pace = "quick"', "'careful' or 'fast'"),
        ('quit = "F9"', 'quit = "F99"', "hotkeys.quit"),
        ('quit = "F9"', 'quit = "f8"', "different keys"),
        ("looks = [", 'looks = ["x",', "kinds"),
    ],
)
def test_a_mistake_is_named_and_the_file_is_not_replaced(profile, right, wrong, complaint):
    path = store.save("game", profile)
    text = path.read_text(encoding="utf-8").replace(right, wrong)
    path.write_text(text, encoding="utf-8")
    with pytest.raises(BadInputError, match=complaint):
        store.load("game")
    with pytest.raises(BadInputError, match=complaint):
        store.save("game", profile)
    assert path.read_text(encoding="utf-8") == text


@pytest.mark.parametrize("name", ["", "../up", "a:b", "NUL"])
def test_a_name_that_cannot_be_a_file_is_refused(name):
    with pytest.raises(BadInputError, match="cannot name a profile"):
        store.path_of(name)


def test_a_mistyped_name_lists_the_right_ones(profile):
    store.save("gweled", profile)
    with pytest.raises(BadInputError, match="gweled, tiantian"):
        store.load("gwelled")


@pytest.mark.parametrize(("dies_in", "survivor_s"), [("fsync", 0.05), ("unlink", 0.27)])
def test_a_kill_while_saving_leaves_the_old_profile_or_the_new(profile, dies_in, survivor_s):
    store.save("game", profile)
    script = (
        "import os; from swappilot.profiles import store; from swappilot.profiles.format import Timing\n"
        "profile = store.load('game').changed(timing=Timing(hold_s=0.27))\n"
        f"os.{dies_in} = lambda *_: os._exit(9)\n"
        "store.save('game', profile)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert store.load("game").timing.hold_s == survivor_s
    assert store.saved_names() == ["game"]
