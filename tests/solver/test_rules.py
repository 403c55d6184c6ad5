import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings, strategies

from fixtures.oracle import special_of, true_rules
from solver import (
    Board,
    Cell,
    Footing,
    Layers,
    Match,
    Rules,
    SetOff,
    Special,
    Swap,
    Tap,
    best_move,
    cleared_by,
    foreseen,
    foreseen_events,
    foreseen_pay,
    legal_swaps,
    long_matches,
    search,
    without_pieces,
)
from solver.batch import is_piece, matches
from solver.endgame import WinChance
from solver.goals import Goal
from solver.position import Position
from solver.simulator import unseen_refills
from solver.specials import with_blasts
from swappilot.practice import Options, Tally
from swappilot.practice.field import Field
from swappilot.practice.levels import COUNT, level
from swappilot.practice.pieces import Piece
from swappilot.practice.powers import prizes, way_of


def dealt(seed, number, rules_seed):
    """A field of the practice game with a few specials on it, and the same as a Board."""
    dice, options = random.Random(seed), Options(kinds=4, level=number, rules_seed=rules_seed)
    field = Field(options, dice, Tally(), level(number))
    field._refill = lambda: Piece("?")
    powers = list(prizes(False, rules_seed).values())
    for spot in dice.sample(sorted(field.pieces.keys() - field.level.locks), 4):
        power = dice.choice([power for power in powers if power != "tapped kind"])
        field.pieces[spot] = Piece(field.pieces[spot].letter if way_of(power) == "matched" else "*", power)
    return field, board_of(field, options), true_rules(options).believed()


def board_of(field, options):
    spots = [[(row, col) for col in range(options.cols)] for row in range(options.rows)]
    shut = field.level.holes | field.level.stones
    letters = {spot: piece.letter for spot, piece in field.pieces.items()} | dict.fromkeys(shut, "#")
    empty = {spot for row in spots for spot in row} - letters.keys()
    layers = (field.level.stones, empty, field.level.locks, field.level.targets, (), field.level.cracked)
    return Board(
        ["".join(letters.get(spot, "?") for spot in row) for row in spots],
        {Cell(*spot): special_of(piece.power) for spot, piece in field.pieces.items() if piece.power},
        Layers(*(frozenset(map(Cell._make, each)) for each in layers)),
    )


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    strategies.integers(), strategies.integers(0, COUNT), strategies.integers(1, 10_000), strategies.data()
)
def test_a_move_does_the_same_under_the_practice_games_own_rules(seed, number, rules_seed, data):
    field, board, rules = dealt(seed, number, rules_seed)
    taps = [Tap(cell) for cell, special in board.specials.items() if special.set_off is SetOff.TAPPED]
    # A fresh deal may hold a square, which that game clears with the first move.
    moves = [] if rules.square and long_matches(board) else legal_swaps(board, rules) + taps
    if not moves:
        return
    move = data.draw(strategies.sampled_from(moves))
    if isinstance(move, Tap):
        field.tap(move.cell, 0)
    else:
        field.swap(*move, 0)
        field.step()
    going = {spot: piece for spot, piece in field.pieces.items() if piece.motion == "clear"}
    assert cleared_by(board, move, rules) - board.layers.empty == going.keys()

    position = Position(board, rules)
    batch, struck = position.begin([[move]])
    cleared = with_blasts(batch.cells, matches(batch.cells, rules) | struck & is_piece(batch.cells))
    assert set(map(tuple, np.argwhere(cleared[:, :, 0]).tolist())) == going.keys()
    position.simulator.clear(batch, cleared)
    unseen_refills(batch.cells, position.simulator.open_cells(batch), np.arange(1))
    field.step()
    if not any(piece.leaves for piece in going.values()):  # Where a special is left differs between games.
        assert position.board_of(batch) == board_of(field, Options(level=number))


@pytest.mark.parametrize(
    ("rows", "match"),
    [
        ("RRGRB BWRYP GBPWY", Match.FOUR),
        ("RRGRR BWRYP GBPWY", Match.FIVE),
        ("WBRYP RRGWB GBRWY YPRGB", Match.CORNER),
        ("WRGYP BRRWB GBRWY", None),
    ],
)
def test_each_match_leaves_what_the_table_says(rows, match):
    board = Board(rows.split())
    swap = next(swap for swap in legal_swaps(board) if (0, 2) in swap or match is None)
    assert set(long_matches(board, swap).values()) - {Match.SQUARE} == {match} - {None}
    reds = Counter("".join(foreseen(board, swap).cells))["R"]
    for each in (Match.FOUR, Match.FIVE, Match.CORNER):
        after = foreseen(board, swap, Rules(**{each.value: Special.MATCHED_ROW}))
        assert Counter("".join(after.cells))["R"] == reds + (each is match)


def test_a_square_is_a_match_only_where_it_leaves_something():
    board, swap = Board(["RRBY", "RGRP", "BYPG", "YPGB"]), Swap(Cell(1, 1), Cell(1, 2))
    rules = Rules(square=Special.SWAPPED_AREA)
    assert swap not in legal_swaps(board)
    assert swap in legal_swaps(board, rules)
    assert cleared_by(board, swap, rules) == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_pieces_get_below_a_blocker_only_where_they_slide():
    board = Board(["B#YP", "GWPY", "WBRG", "RRGB"], layers=Layers(blockers=frozenset({Cell(0, 1)})))
    swap = Swap(Cell(2, 2), Cell(3, 2))
    assert foreseen(board, swap).layers.empty == {(1, 1)}
    assert not foreseen(board, swap, Rules(slides=True)).layers.empty


def test_two_specials_that_are_swapped_together_both_go_off():
    specials = {Cell(1, 1): Special.SWAPPED_ROW, Cell(1, 2): Special.SWAPPED_COLUMN}
    board = Board(["RGBY", "G**P", "BYPG", "YPGB"], specials)
    assert len(cleared_by(board, Swap(Cell(1, 1), Cell(1, 2)))) == 7


def test_a_special_is_set_off_where_it_reaches_the_target():
    layers = Layers(targets=frozenset({Cell(3, 2)}))
    board = Board(["RGBY", "G*WP", "BYPG", "YPGB"], {Cell(1, 1): Special.SWAPPED_COLUMN}, layers)
    assert best_move(board) == Swap(Cell(1, 1), Cell(1, 2))


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [("row", "row", 13), ("area", "area", 25), ("area", "column", 33), ("kind", "kind", 49)],
)
def test_two_specials_that_combine_clear_more(one, other, count):
    swap, rows = Swap(Cell(3, 2), Cell(3, 3)), [("RGBYPWO" * 2)[row : row + 7] for row in range(7)]
    specials = {
        cell: Special.named(f"tapped {reach}") for cell, reach in zip(swap, (one, other), strict=True)
    }
    board = Board(Board(rows).showing(dict.fromkeys(swap, "*")).cells, specials)
    assert swap not in legal_swaps(board)
    assert best_move(board, rules=Rules(combines=True), thorough=True, goal="pieces") == swap
    assert len(cleared_by(board, swap, Rules(combines=True))) == count


def test_a_layered_target_takes_two_clears():
    targets, swap = frozenset({Cell(0, 0), Cell(0, 1)}), Swap(Cell(0, 1), Cell(1, 1))
    board = Board(
        ["RGRB", "BRWY", "GBPW", "YWGP"], layers=Layers(targets=targets, cracked=frozenset({Cell(0, 1)}))
    )
    assert not foreseen(board, swap).layers.targets
    after = foreseen(board, swap, Rules(layered_targets=True)).layers
    assert after.targets == after.cracked == {(0, 0)}


def test_a_cascades_second_clear_pays_double_where_there_are_combos():
    board, swap = Board(["PGGY", "RRBG", "WYRW", "OPYO"]), Swap(Cell(1, 2), Cell(2, 2))
    assert [foreseen_pay(board, swap, Rules(combos=combos)) for combos in (False, True)] == [6, 9]


@pytest.mark.parametrize("turns", [False, True])
def test_an_upright_four_leaves_a_turned_stripe_where_stripes_turn(turns):
    position = Position(Board(["RGB", "RBG", "GRY", "RYB"]), Rules(four=Special.MATCHED_ROW, turns=turns))
    batch, _ = position.begin([[Swap(Cell(2, 0), Cell(2, 1))]])
    position.simulator.settle(batch)
    assert [each.reach for each in position.board_of(batch).specials.values()] == [
        "column" if turns else "row"
    ]


@pytest.mark.parametrize(("was_there", "blockers"), [({(0, 0)}, 2), ({(0, 0), (2, 2)}, 1)])
def test_a_blocker_spreads_only_after_a_move_that_wore_none(was_there, blockers):
    position = Position(Board(["#GB", "RBG", "GRY"], layers=Layers(blockers=frozenset({Cell(0, 0)}))))
    batch, _ = position.begin([[]])
    position.simulator.spread(batch, position.mask(was_there)[..., None], np.random.default_rng(0))
    after = position.board_of(batch).layers.blockers
    assert (len(after), after <= {(0, 0), (0, 1), (1, 0)}) == (blockers, True)


def test_a_plain_pair_clears_only_what_each_would():
    swap = Swap(Cell(2, 1), Cell(2, 2))
    board = Board(["RGBYP", "BYPRG", "P**BY", "GBYPR", "YPRGB"], dict.fromkeys(swap, Special.TAPPED_AREA))
    sizes = [len(cleared_by(board, swap, Rules(combines=True, plain_two_areas=it))) for it in (False, True)]
    assert sizes == [25, 12]
    assert len(cleared_by(board, swap, Rules(combines=True, plain_two_lines=True))) == 25


def test_with_one_that_clears_a_kind_every_piece_of_the_partners_kind_goes_off_as_it_would():
    swap = Swap(Cell(0, 0), Cell(0, 1))
    specials = {Cell(0, 0): Special.SWAPPED_KIND, Cell(0, 1): Special.MATCHED_ROW}
    cleared = cleared_by(Board(["*RGB", "GBYG", "BYRB", "YGBY"], specials), swap, Rules(combines=True))
    assert cleared == {(row, col) for row in (0, 2) for col in range(4)}


@pytest.mark.parametrize(
    ("footing", "column"), [(Footing.HOLDING, "A#?C"), (Footing.FALLING, "?A#C"), (Footing.PASSED, "?#AC")]
)
def test_a_blocker_over_a_gap_holds_falls_or_is_passed(footing, column):
    board = Board(["AGB", "#BG", "CYP", "RRY"], layers=Layers(blockers=frozenset({Cell(1, 0)})))
    after = without_pieces(board, {Cell(3, 0)}, Rules(blocker_footing=footing))
    assert "".join(row[0] for row in after.cells) == column


@pytest.mark.parametrize("bomb", [Cell(0, 0), Cell(4, 4)])
def test_a_bomb_is_matched_before_a_longer_line(bomb):
    rows = ["RRGRBY", "BYPGYP", "WWBWWG", "GPWYOB", "YBOPOW", "PGYOWY"]
    board = Board(rows, layers=Layers(bombs=frozenset({bomb}), urgent=frozenset({bomb})))
    assert bomb not in cleared_by(board, best_move(Board(rows)))
    assert bomb in cleared_by(board, best_move(board))
    assert Board.parse(str(board)) == board


def test_on_a_bombs_last_move_nothing_is_worth_more_than_matching_it():
    rows, bomb = ["RRGRBY", "BYPGYP", "WWBWWG", "GPWYOB", "YBOPOW", "PGYOWY"], frozenset({Cell(0, 0)})
    targets = frozenset(Cell(row, col) for row in range(1, 6) for col in range(6))
    board = Board(rows, layers=Layers(targets=targets, bombs=bomb, urgent=bomb))
    rules = Rules(five=Special.SWAPPED_KIND)
    hits = (
        bomb <= cleared_by(board, best_move(board, rules=rules, thorough=True, fuse=it)) for it in (None, 1)
    )
    assert [*hits] == [False, True]


def test_a_bomb_that_is_matched_is_paid_as_no_special():
    board = Board(["RRGR", "BYPG", "WPBW"], layers=Layers(bombs=frozenset({Cell(0, 0)})))
    assert foreseen_events(board, Swap(Cell(0, 2), Cell(0, 3)), Rules()) == (3, 0, 0, 0, 0)


@pytest.mark.parametrize("drops_move", [False, True])
def test_a_thing_to_bring_down_is_swapped_down_where_the_rules_allow(drops_move):
    board = Board(["?RRB", "RGBY", "GBYP", "YPWG"], layers=Layers(drops=frozenset({Cell(0, 0)})))
    rules, swap = Rules(drops_move=drops_move), Swap(Cell(0, 0), Cell(1, 0))
    assert best_move(board, rules=rules) == (swap if drops_move else None)
    assert len(cleared_by(board, swap, rules)) == 3 * drops_move


def test_a_bomb_falls_with_its_piece():
    board = Board(["AGB", "YBG", "RYP"], layers=Layers(bombs=frozenset({Cell(0, 0)})))
    assert without_pieces(board, {Cell(2, 0)}, Rules()).layers.bombs == {(1, 0)}


def test_the_search_gives_the_same_answer_on_two_threads_as_on_one(monkeypatch):
    targets = frozenset({Cell(0, 5), Cell(5, 0), Cell(5, 5)})
    board = Board(
        ["RRGRBY", "BYPGYP", "WWBWWG", "GPWYOB", "YBOPOW", "PGYOWY"], layers=Layers(targets=targets)
    )
    evaluator, plans = WinChance(Position(board), Goal({}), 4), [[swap] for swap in legal_swaps(board)]
    shared = search.search(evaluator, plans, [search.Stage(width=4, swaps=2, samples=200)])
    monkeypatch.setattr(search, "_BOARDS_TO_SHARE", 10**6)
    alone = search.search(evaluator, plans, [search.Stage(width=4, swaps=2, samples=200)])
    assert shared[0] == alone[0]
    assert shared[1] == pytest.approx(alone[1], abs=0.5)


@pytest.mark.parametrize(("locks_shield", "column", "targets"), [(False, "?GB", 0), (True, "GBR", 1)])
def test_a_lock_may_spare_its_piece_and_the_target_below(locks_shield, column, targets):
    cage = frozenset({Cell(2, 0)})
    board = Board(["GYPW", "BPWY", "RRGR"], layers=Layers(locked=cage, targets=cage))
    after = foreseen(board, Swap(Cell(2, 2), Cell(2, 3)), Rules(locks_shield=locks_shield))
    assert "".join(row[0] for row in after.cells) == column
    assert (len(after.layers.targets), after.layers.locked) == (targets, set())


def test_a_thing_that_has_come_down_leaves_and_its_column_falls_further():
    board = Board(["GYP", "?PW", "RBY", "#GB"], layers=Layers(drops=frozenset({Cell(1, 0)})))
    after = without_pieces(board, {Cell(2, 0)}, Rules())
    assert ("".join(row[0] for row in after.cells), after.layers.drops) == ("??G#", set())


def test_the_last_move_brings_down_the_last_thing():
    rows = ["WW#WBY", "Y###PG", "BBGBYP", "G?BGPW", "YRRGRB"]
    blockers = frozenset(Cell(*at) for at in [(0, 2), (1, 1), (1, 2), (1, 3)])
    board = Board(rows, layers=Layers(blockers=blockers, drops=frozenset({Cell(3, 1)})))
    move = best_move(board, thorough=True, moves_left=1)
    assert not foreseen(board, move).layers.drops


@pytest.mark.parametrize("blockers_move", [False, True])
def test_a_blocker_is_swapped_where_the_rules_allow_and_a_hole_never(blockers_move):
    board = Board(["#RRB", "RGBY", "#PPG", "PYWB"], layers=Layers(blockers=frozenset({Cell(0, 0)})))
    swaps = legal_swaps(board, Rules(blockers_move=blockers_move))
    assert swaps == [Swap(Cell(0, 0), Cell(1, 0))] * blockers_move
