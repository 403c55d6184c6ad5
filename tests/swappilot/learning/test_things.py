"""What is no special: a piece in some dress, a lock, a bomb, or a thing to bring down."""

import pytest

from solver import Board, Cell, Layers, Swap, legal_swaps
from swappilot.learning import Counts
from tests.swappilot.learning.test_learner import Level

THING = Cell(2, 0)
# Swapping the R at (2, 2) with the X below it lines up the thing, if that is an X.
ROWS, THROUGH_IT = "RGBY GRYB 1XRP BYXG PWBW", Swap(Cell(2, 2), Cell(3, 2))
TARGET = Layers(targets=frozenset({Cell(4, 3)}))


def dealt(rows=ROWS, **seen):
    """A level that came with the thing, and in which other pieces have since come."""
    level = Level(rows, seen=seen, four="nothing", square="nothing")
    for top in ("RGXP", rows[:4]):
        level.show(top + rows[4:], **seen)
    return level


def with_layers(level, layers, symbols=None):
    return level.believed(Board(level.last.board.showing(symbols or {}).cells, layers=layers))


def test_a_piece_that_shows_through_ice_is_that_piece_and_nothing_to_bring_down():
    believed = dealt(hues={THING: "X"}, glazed=frozenset({THING})).believed()
    assert (believed[THING], believed.layers) == ("X", Layers())


@pytest.mark.parametrize("is_taken", [False, True])
@pytest.mark.parametrize("is_an_emblem", [False, True])
def test_one_swap_settles_whether_a_dealt_thing_is_the_kind_that_it_suggests(is_taken, is_an_emblem):
    rows, seen = (
        (ROWS.replace("1", "X"), {"emblems": {THING: 1}}) if is_an_emblem else (ROWS, {"hues": {THING: "X"}})
    )
    level = dealt(rows, **seen)
    level.believed()
    assert level.learner.advice.trials == {THROUGH_IT}
    level.make(THROUGH_IT, is_taken=is_taken)
    level.show(rows, **seen)
    believed = level.believed()
    assert (believed[THING], believed.layers.drops) == (("X", set()) if is_taken else ("?", {THING}))
    assert not level.learner.advice.trials


def test_no_trial_is_made_before_a_levels_pieces_have_moved():
    level = Level(ROWS, four="nothing")
    level.show(ROWS, hues={THING: "X"})
    assert (level.believed().layers.drops, level.learner.advice.trials) == ({THING}, set())


def test_among_targets_a_dealt_thing_is_a_lock_and_stays_one_when_it_looks_like_a_blocker():
    level = dealt(hues={THING: "X"})
    believed = with_layers(level, TARGET)
    assert (believed[THING], believed.layers.locked) == ("X", {THING})
    level.show(ROWS.replace("1", "?"))
    believed = with_layers(level, TARGET._replace(blockers=frozenset({THING})), {THING: "#"})
    assert (believed[THING], believed.layers.locked, believed.layers.blockers) == ("X", {THING}, set())


def test_each_kind_that_could_free_an_unread_lock_is_tried_once():
    level, lock = dealt(ROWS.replace("1", "?")), Layers(locked=frozenset({THING}))
    level.learner.note_order(with_layers(level, lock), THROUGH_IT)
    assert level.learner.advice.trials == {THROUGH_IT}
    level.learner.note_result(THROUGH_IT, is_taken=False, is_fair=True)
    assert with_layers(level, lock)[THING] != "X"


@pytest.mark.parametrize("is_taken", [False, True])
def test_a_piece_is_swapped_with_a_thing_to_bring_down_until_that_is_refused(is_taken):
    level, swap = dealt("RGBY GRYB 1XXP XYRG PWBW"), Swap(THING, Cell(3, 0))
    assert swap in legal_swaps(level.believed(), level.learner.advice.rules)
    assert THING in level.learner.advice.unpressable
    level.make(swap, is_taken=is_taken)
    level.show("RGBY GRYB 1XXP XYRG PWBW")
    level.believed()
    assert level.learner.advice.rules.drops_move is is_taken


def test_an_island_is_played_for_but_never_pressed():
    level, island = Level("##BYR ##YBG ##RPW ##XGB"), {Cell(0, 0): "?", Cell(1, 0): "R", Cell(3, 0): "B"}
    level.show("##BYR ##YBG ##RPW ##XGB", islands=island)
    believed = level.believed()
    assert (believed[1, 0], believed.layers.drops) == ("R", {(0, 0)})
    assert level.learner.advice.unpressable == island.keys()


def test_the_bomb_whose_number_is_least_is_urgent_and_its_number_is_followed():
    rows, bombs = "RRGRB BWRYP GBPWY YPWGB WGYBP", {Cell(2, 4): 1, Cell(4, 0): 1}
    level = Level(rows, four="nothing")
    level.show(rows, emblems=bombs)
    counts = {"has_bombs": True, "bomb_looks": (1,), "fuses": ((Cell(2, 4), 9), (Cell(4, 0), 3))}
    assert (level.believed(**counts).layers.urgent, level.learner.advice.fuse) == ({(4, 0)}, 3)
    level.make(Swap(Cell(0, 2), Cell(1, 2)))
    level.show("YGPWB BWGYP" + rows[11:], emblems=bombs)
    assert level.believed(**counts, fuses_ago=1).layers.bombs == bombs.keys()
    assert level.learner.advice.fuse == 2


@pytest.mark.parametrize(("is_taken", "words"), [(True, "swapped homing"), (False, "nothing")])
def test_where_moves_are_counted_one_swap_shows_whether_a_square_is_a_match(is_taken, words):
    rows, square = "RGBYP GBYPR BYPRG WWRYB WPWGY", Swap(Cell(4, 1), Cell(4, 2))
    level, counts = Level(rows), Counts(moves_left=20)._asdict()
    for top in ("GRBYP", "RGBYP"):
        level.show(top + rows[5:])
    level.learner.note_order(level.believed(**counts), square)
    assert level.learner.advice.trials == {square}
    level.learner.note_result(square, is_taken=is_taken, is_fair=True)
    level.believed(**counts)
    assert (level.learner.worded_rules.square, level.learner.advice.trials) == (words, set())


def test_a_kind_too_rare_to_be_learned_is_dragged_onto_until_it_will_not_move():
    level, swap = dealt("RGBY GRYB 1XXP XYRG PWBW"), Swap(THING, Cell(3, 0))
    believed = with_layers(level, TARGET)
    assert swap in legal_swaps(believed)
    assert THING in level.learner.advice.unpressable
    level.learner.note_order(believed, swap)
    level.learner.note_result(swap, is_taken=False, is_fair=True)
    assert swap not in legal_swaps(with_layers(level, TARGET))


def test_where_both_ends_are_clicked_a_thing_that_has_never_fallen_is_not_moved_as_a_rare_kind():
    level = dealt("RGBY GRYB 1XXP XYRG PWBW")
    board = Board(level.last.board.cells, layers=TARGET)
    believed = level.learner.believed(board, set(), Counts(), level.now, is_dragged=False, is_racing=False)
    assert not any(THING in swap for swap in legal_swaps(believed))


@pytest.mark.parametrize("is_taken", [False, True])
def test_a_bomb_of_no_known_kind_is_tried_as_each_and_its_look_keeps_the_one_that_matches(is_taken):
    level, counts = dealt(), {"has_bombs": True, "bomb_looks": (1,), "fuses": ((THING, 8),)}
    believed = level.believed(**counts)
    assert (believed.layers.drops, believed.specials) == (set(), {})
    assert THROUGH_IT in level.learner.advice.trials
    level.learner.note_order(believed, THROUGH_IT)
    level.learner.note_result(THROUGH_IT, is_taken=is_taken, is_fair=True)
    level.show(ROWS)
    believed = level.believed(**counts)
    assert (believed[THING] == "X", THING in believed.layers.bombs) == (is_taken, True)


def test_a_bomb_is_supposed_to_be_of_the_likeliest_kind_that_has_not_been_refused():
    counts, far = {"has_bombs": True, "bomb_looks": (1,), "fuses": ((Cell(4, 3), 8),)}, Cell(4, 3)
    level = dealt("RGBY GRYB PXRP BYXG PWB1", likeliest={far: "XP"})
    level.believed(**counts)
    believed = level.believed(**counts)
    assert (believed[far], believed.layers.bombs, level.learner.advice.trials) == ("X", {far}, set())


def test_a_refused_line_of_rare_things_is_not_made_for_ever():
    rows, line = "RGBY GRYB 11XP YR1G PWBW", Swap(Cell(2, 2), Cell(3, 2))
    level, offered = dealt(rows), []
    level.tracker.odd_tracks[Cell(3, 2)].has_fallen = True
    for _ in range(4):
        believed = with_layers(level, TARGET)
        offered.append(line in legal_swaps(believed))
        level.learner.note_order(believed, line)
        level.learner.note_result(line, is_taken=False, is_fair=True)
    assert (offered[0], offered[-1]) == (True, False)


@pytest.mark.parametrize(("footing", "is_tried"), [("holding", False), ("falling", True)])
def test_a_piece_is_swapped_with_a_blocker_that_falls_until_that_is_refused(footing, is_tried):
    rows, swap = "RGBY GRYB PXXP XYRG PWBW", Swap(THING, Cell(3, 0))
    level, blocker = Level(rows, footing=footing), (Layers(blockers=frozenset({THING})), {THING: "#"})
    level.show("RGXP" + rows[4:])
    believed = with_layers(level, *blocker)
    assert (swap in legal_swaps(believed, level.learner.advice.rules)) is is_tried
    assert (THING in level.learner.advice.unpressable) is is_tried
    level.learner.note_order(believed, swap)
    level.learner.note_result(swap, is_taken=False, is_fair=True)
    assert swap not in legal_swaps(with_layers(level, *blocker), level.learner.advice.rules)


def test_a_number_that_was_read_while_pieces_fell_makes_no_bomb_of_what_landed_there():
    believed = dealt(hues={THING: "X"}).believed(has_bombs=True, bomb_looks=(2,), fuses=((THING, 2),))
    assert not believed.layers.urgent


@pytest.mark.parametrize(("wanted", "is_a_drop"), [((), True), ((("R", 9),), False)])
def test_what_falls_in_where_only_kinds_are_counted_is_not_to_be_brought_down(wanted, is_a_drop):
    level = dealt(ROWS.replace("1", "P"))
    level.show("_GBY _RYB _XRP BYXG PWBW", 0.1)
    level.show(ROWS, fallen=frozenset({THING}))
    assert (THING in level.believed(wanted=wanted).layers.drops) is is_a_drop


@pytest.mark.parametrize(
    ("under", "goal_left", "show"), [([], None, True), ([(0, 0)], None, False), ([], 1, True), ([], 4, False)]
)
def test_blockers_hide_no_targets_if_the_counter_says_so_or_else_those_that_went_hid_none(
    under, goal_left, show
):
    level, blockers = Level(ROWS.replace("1", "W")), frozenset(Cell(0, col) for col in range(3))
    open_board = Board(
        level.last.board.cells, layers=Layers(targets=TARGET.targets.union(map(Cell._make, under)))
    )
    closed = Board(
        open_board.showing(dict.fromkeys(blockers, "#")).cells, layers=TARGET._replace(blockers=blockers)
    )
    level.learner.believed(closed, set(), Counts(), 0, is_dragged=True, is_racing=False)
    assert not level.learner.advice.rules.targets_show
    level.learner.believed(
        open_board, set(), Counts(goal_left=goal_left), 0, is_dragged=True, is_racing=False
    )
    assert level.learner.advice.rules.targets_show == show


@pytest.mark.parametrize("is_locked", [False, True])
def test_a_lone_empty_cell_under_a_free_piece_is_a_hole(is_locked):
    level, void = Level(ROWS.replace("1", "?")), frozenset({THING})
    locked = frozenset({Cell(1, 0)} if is_locked else ())
    believed = with_layers(level, Layers(empty=void, targets=void, locked=locked))
    assert (believed[THING], believed.layers.targets) == (("?", void) if is_locked else ("#", set()))
