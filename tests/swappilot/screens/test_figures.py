import pytest

from swappilot.ocr import Text
from swappilot.screens.figures import figures_in


def read(*placed):
    texts = [Text(words, left, top, left + 2 * len(words), top + 3, 0.99) for words, left, top in placed]
    return [(each.value, each.label and each.label.name.lower()) for each in figures_in(texts)]


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("Score:1,080", [(1080, "score")]),
        ("得分：６１０", [(610, "score")]),
        ("Best score 900", [(900, "other")]),
        ("Points: 36 Untimed game Possible moves:", [(36, "score")]),
        ("Level 3 Score 120 Moves 20", [(3, "other"), (120, "score"), (20, "moves")]),
        ("20 moves 300 points", [(20, "moves"), (300, "score")]),
        ("第 12 关", [(12, "other")]),
        ("Lv.7", [(7, "other")]),
        ("剩余 20 步", [(20, "moves")]),
        ("目标 1200 分", [(1200, "goal")]),
        ("Time 1:05", [(65, "time")]),
        ("57s", [(57, "time")]),
        ("x2 +0:05 +400 50% 0:1", []),
    ],
)
def test_a_texts_own_words_label_its_numbers(words, figures):
    assert read((words, 0, 0)) == figures


def test_labels_go_to_the_numbers_under_them_or_over_them():
    over = ("SCORE", 0, 0), ("120", 2, 4), ("MOVES", 0, 8), ("20", 2, 12), ("7", 60, 4)
    under = ("120", 2, 0), ("SCORE", 0, 3.5), ("20", 2, 10), ("MOVES", 0, 13.5), ("7", 60, 4)
    assert read(*over) == read(*under) == [(120, "score"), (20, "moves"), (7, None)]


def test_labels_go_to_the_numbers_after_them_in_a_row():
    row = ("Time", 0, 0), ("57", 10, 0), ("Score", 16, 0), ("610", 28, 0)
    assert read(*row) == [(57, "time"), (610, "score")]
