from collections import Counter

import numpy as np
import pytest

from solver import Board, Bonuses, best_swap
from swappilot.ocr import Text
from swappilot.player import Counts, Pay
from swappilot.practice import Game, Options, Painter
from swappilot.profiles import CounterPlaces
from swappilot.screens import CounterReader, Snapshot
from swappilot.screens.page import Page
from swappilot.screens.roles import Roles
from vision import Grid


def played(columns, kinds="RGBRGB", places=None, chosen=()):
    """Each column is one place's texts, swap after swap."""
    roles = Roles(places or CounterPlaces())
    roles.chosen = frozenset(chosen)
    for swaps, texts in enumerate(zip(*columns, strict=True)):
        row = [Text(words, 20 * at, 2, 20 * at + 10, 5, 0.99) for at, words in enumerate(texts)]
        roles.take(row, Counter(kinds[:swaps]))
    return roles


MOVES, SCORE = ["20", "19", "18", "17"], ["0", "300", "1,200", "１２,５００"]


def test_counters_are_told_apart_by_how_they_change():
    roles = played(
        [
            ["Level 3"] * 4,
            ["0:59", "0:58", "0:57", "0:56"],
            SCORE,
            ["果冻18", "果冻15", "果冻15", "果冻14"],
            MOVES,
        ]
    )
    assert roles.counts == Counts(
        12_500, moves_left=17, goal_left=14, may_count_moves=True, goal_is_ground=True
    )
    assert roles.places == CounterPlaces(score=(45, 3.5), moves_left=(85, 3.5))


def test_seconds_that_run_down_are_neither_moves_nor_a_goal():
    assert played([["60", "59", "57", "54", "52"]]).counts == Counts(may_count_moves=True)


def test_a_count_that_falls_with_a_kind_makes_it_the_goal():
    assert played([["30", "27", "27", "27", "23", "23", "22"]]).counts.wanted == (("R", 22),)


def test_the_users_place_is_believed():
    assert played([SCORE, ["5", "6", "7", "8"]], places=CounterPlaces(score=(25, 3))).counts.score == 8


@pytest.mark.parametrize(
    ("chosen", "score", "moves_left"),
    [((), 700, 13), (["counters.score"], 3, 13), (["counters.moves_left"], 700, 3)],
)
def test_a_place_whose_number_does_not_behave_is_given_up_unless_the_user_set_it(chosen, score, moves_left):
    columns = [["3"] * 8, [str(100 * swaps) for swaps in range(8)], [str(20 - swaps) for swaps in range(8)]]
    roles = played(columns, "RGB" * 3, CounterPlaces(score=(5, 3), moves_left=(5, 3)), chosen)
    assert (roles.counts.score, roles.counts.moves_left) == (score, moves_left)


def test_a_game_that_counts_no_moves_loses_their_place():
    roles = played([["3"] * 8], "RGB" * 3, CounterPlaces(moves_left=(5, 3)))
    assert (roles.places, roles.counts) == (CounterPlaces(), Counts(may_count_moves=False))


def test_the_practice_games_score_is_read():
    game, painter = Game(Options(seed=1)), Painter()
    with CounterReader() as reader:
        for swaps in range(4):
            for act, cell in zip((game.press, game.release), best_swap(Board(game.resting())), strict=True):
                act(*game.layout.centre(cell))
            game.advance(5 * (swaps + 1))
            picture, board = painter.draw(game).copy(), Grid(*painter.board_box, 7, 7)
            reader.offer(Snapshot(picture, board, Counter(R=swaps), 0, CounterPlaces()))
            reader.catch_up(120)
        assert reader.counts_of(0) == Counts(score=game.tally.score, may_count_moves=False)


def test_the_score_shows_what_pays_and_the_next_round_knows_it():
    roles, score, pay = Roles(CounterPlaces()), 0, Pay()
    for swaps, step in enumerate([Pay(1, 3), Pay(1, 6, 3), Pay(1, 4, 0, 1), Pay(1, 9, 9)] * 4):
        roles.take([Text(str(score), 0, 2, 10, 5, 0.99)], Counter(R=swaps), pay)
        score, pay = score + 10 * (step.pieces + step.wave + 2 * step.four), pay.plus(step)
    roles.begin_round()
    assert roles.counts == Counts(combos=True, bonuses=Bonuses(wave=1, four=2))


def test_a_lone_digit_that_the_search_for_text_misses_is_read_in_its_place():
    def read(picture, is_one_line):
        shown = int(picture.max()) // 50
        is_found = shown and (is_one_line or shown == 4)
        return [Text(str(shown), 10, 10, 30, 30, 0.99)] if is_found else []

    page, seen = Page(read), []
    for digit in (4, 3, 0, 1):
        image = np.full((150, 100, 3), 50 * digit, np.uint8)
        seen.append(
            [text.words for text in page.texts(image, Grid(0, 50, 100, 100, 7, 7)) if text.confidence]
        )
    assert seen == [["4"], ["3"], [], ["1"]]


def test_the_score_is_found_in_fast_play_where_the_board_never_rests():
    roles = Roles(CounterPlaces())
    for at, score in enumerate([0, 870, 5080, 6880, 8180]):
        words = [f"Combo {7 * at}", str(score), str(2 * at), "Best 99000"]
        roles.take([Text(each, 20 * n, 2, 20 * n + 10, 5, 0.99) for n, each in enumerate(words)], None)
    assert roles.counts == Counts(score=8180)


def test_a_doubtful_number_is_read_in_its_place_once_however_often_it_has_been_found():
    calls = []

    def read(picture, is_one_line):
        calls.append(is_one_line)
        return [Text("5", 4, 4, 14, 18, 0.6)]

    page = Page(read)
    for shade in (0, 100, 200, 0, 100, 200):
        calls.clear()
        page.texts(np.full((100, 100, 3), shade, np.uint8), Grid(0, 40, 100, 60, 4, 4))
    assert calls == [False, True]
