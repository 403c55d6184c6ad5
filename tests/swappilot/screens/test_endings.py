import numpy as np
import pytest

from swappilot.profiles import Line
from swappilot.screens import Screen, round_end


def ending(text, last_score=None):
    lines = [
        Line(each, 50, 32 * at, 200, 30 if at == 0 else 22, False) for at, each in enumerate(text.split("/"))
    ]
    return round_end(Screen(np.zeros((400, 300, 3), np.uint8), tuple(lines)), None, last_score)


@pytest.mark.parametrize(
    ("text", "outcome", "score"),
    [
        ("Level won!/Score 12,400/Best 99,000", "won", 12_400),
        ("LEVEL 12 COMPLETE/Your score/8.250/High score/9.000", "won", 8250),
        ("过关啦!/得分 870/获得铃铛×5", "won", 870),
        ("闯关成功/12400分", "won", 12_400),
        ("Out of moves!/+5 moves/900 coins", "lost", None),
        ("Level not completed/Target score 5000/Score 4100", "lost", 4100),
        ("Game over/Score/1500/15000", "lost", 1500),
        ("未能过关/得分:470", "lost", 470),
        ("Oh no, you have run out of moves this time", "lost", None),
        ("Time's up!/49,750/Play again", None, 49_750),
    ],
)
def test_an_end_is_read(text, outcome, score):
    assert ending(text) == (True, outcome, score)


@pytest.mark.parametrize(
    "text",
    [
        "Level 3/Complete the orders in 20 moves to win",
        "第3关/过关分数 5000",
        "消除覆盖果冻的棋子,清完所有果冻过关!",
        "Clear all the jelly from the board to win",
        "No more moves/Shuffling",
        "Paused",
    ],
)
def test_these_end_nothing(text):
    assert not ending(text).is_said


def test_a_bare_number_under_the_last_score_is_not_the_final_one():
    assert ending("Level won!/3", last_score=900).score is None
